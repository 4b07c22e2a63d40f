/* `digit_chains` of techniques/chains.py, and the best chain of two links for basic.c. */
#include "logic.h"

enum { LONGEST = 8 };

typedef struct {
    Cells start, end, cells, sees_start;
    Cells reach[LONGEST]; /* by length less one: the cells that see the end of a chain from here */
    int house, first_next, next_count;
} Link;

typedef struct {
    const Position *now;
    int digit, count, room;
    Link *links;
    int *next;
    const Link *path[LONGEST];
    PyObject *found; /* the list to report to; or else */
    Step *best;      /* the simplest chain of two links so far */
    bool has_failed;
} Links;

static void add_link(Links *all, int house, uint32_t start, uint32_t end)
{
    if (all->count == all->room) {
        Link *links = PyMem_Realloc(all->links, (size_t)(2 * all->room + 64) * sizeof(Link));
        if (!links) {
            PyErr_NoMemory();
            all->has_failed = true;
            return;
        }
        all->links = links;
        all->room = 2 * all->room + 64;
    }
    const Tables *geo = all->now->geo;
    Link *link = &all->links[all->count++];
    link->house = house;
    link->start = picked(geo, house, start);
    link->end = picked(geo, house, end);
    link->cells = either(link->start, link->end);
    link->sees_start = seeing(geo, link->start, all->now->places[all->digit]);
    link->reach[0] = seeing(geo, link->end, all->now->places[all->digit]);
}

static void add_both_ways(Links *all, int house, uint32_t here, uint32_t half)
{
    add_link(all, house, half, here ^ half);
    add_link(all, house, here ^ half, half);
}

/* Whether some other house holds all these members of a house. */
static bool is_crossed(const Tables *geo, int house, uint32_t members)
{
    for (int at = 0; at < geo->crossing_count[house]; at++)
        if (!(members & ~(uint32_t)geo->crossings[house][at].here))
            return true;
    return false;
}

static void add_groups(Links *all, int house, uint32_t here)
{
    const Tables *geo = all->now->geo;
    uint32_t halves[MOST_HOUSES];
    int count = 0;
    for (int at = 0; at < geo->crossing_count[house]; at++) {
        uint32_t inside = here & geo->crossings[house][at].here, outside = here ^ inside;
        if (!outside)
            return;
        /* Three places or more split in two only where one half has several of them. */
        if (several(inside) && is_crossed(geo, house, outside))
            halves[count++] = inside < outside ? inside : outside;
    }
    for (uint32_t last = 0;;) { /* each once, least first */
        uint32_t least = here;
        for (int at = 0; at < count; at++)
            least = halves[at] > last && halves[at] < least ? halves[at] : least;
        if (least == here)
            return;
        add_both_ways(all, house, here, last = least);
    }
}

static bool is_linked(const Links *all, Cells cells)
{
    for (int index = 0; index < all->count; index += 2)
        if (!memcmp(&all->links[index].cells, &cells, sizeof cells))
            return true;
    return false;
}

static void find_links(Links *all, bool grouped)
{
    const Tables *geo = all->now->geo;
    all->count = 0;
    for (int house = 0; house < geo->house_count; house++) {
        uint32_t here = all->now->spots[house][all->digit];
        if (!several(here))
            continue;
        bool is_pair = !several(here & (here - 1));
        if (is_pair && !is_linked(all, picked(geo, house, here)))
            add_both_ways(all, house, here, 1u << lowest(here));
        else if (!is_pair && grouped)
            add_groups(all, house, here);
    }
}

static void find_reach(Links *all, int longest)
{
    int used = 0;
    for (Link *link = all->links; link < all->links + all->count; link++) {
        link->first_next = used;
        for (int index = 0; index < all->count; index++)
            if (!any(without(all->links[index].start, link->reach[0]))
                && !any(both(all->links[index].end, link->cells)))
                all->next[used++] = index;
        link->next_count = used - link->first_next;
    }
    for (int length = 1; length < longest; length++)
        for (Link *link = all->links; link < all->links + all->count; link++) {
            Cells reach = {{0}};
            for (int at = 0; at < link->next_count; at++)
                reach =
                    either(reach, all->links[all->next[link->first_next + at]].reach[length - 1]);
            link->reach[length] = reach;
        }
}

static void report_chain(Links *all, int length, Cells losers)
{
    PyObject *links = PyTuple_New(length);
    for (int at = 0; links && at < length; at++) {
        const Link *own = all->path[at];
        PyObject *link =
            Py_BuildValue("NNi", cells_value(own->start), cells_value(own->end), own->house);
        if (!link || PyTuple_SetItem(links, at, link) < 0)
            Py_CLEAR(links);
    }
    report(&all->found, "iNN", all->digit, links, cells_value(losers));
}

/* Whether some cells of a box lie on one row, or on one column. */
static bool lie_on(const Tables *geo, Cells cells, bool a_row)
{
    int cell = next_bit(cells.word, CELL_WORDS, 0);
    int line = a_row ? cell / geo->size : geo->size + cell % geo->size;
    return !any(without(cells, geo->houses[line]));
}

static int name_of(const Tables *geo, const Link *one, const Link *other)
{
    int kinds = 1 << kind_of(geo, one->house) | 1 << kind_of(geo, other->house);
    bool is_group = count_all(one->cells.word, CELL_WORDS) > 2;
    int groups = is_group + (count_all(other->cells.word, CELL_WORDS) > 2);
    if (!groups)
        return kinds >> BOXES ? TURBOT_FISH : several((Word)kinds) ? KITE : SKYSCRAPER;
    const Link *own = is_group ? one : other;
    bool is_cross = kind_of(geo, own->house) == BOXES
                    && ((lie_on(geo, own->start, true) && lie_on(geo, own->end, false))
                        || (lie_on(geo, own->start, false) && lie_on(geo, own->end, true)));
    return groups == 1 && several((Word)kinds) && is_cross ? EMPTY_RECTANGLE : GROUPED_TURBOT_FISH;
}

static void keep_simplest(Links *all, Cells losers)
{
    const Tables *geo = all->now->geo;
    int method = name_of(geo, all->path[0], all->path[1]);
    if (method < all->best->method) {
        all->best->method = method;
        clear(all->best->remove, geo->words);
        add_cells(geo, all->best->remove, all->digit, losers);
    }
}

static void extend(Links *all, int depth, const Link *link, Cells targets, Cells used, int left)
{
    targets = without(both(targets, link->reach[left]), link->cells);
    if (!any(targets) || any(both(used, link->cells)))
        return;
    all->path[depth] = link;
    for (int at = 0; left && at < link->next_count; at++) {
        const Link *next = &all->links[all->next[link->first_next + at]];
        extend(all, depth + 1, next, targets, either(used, link->cells), left - 1);
    }
    if (left || !is_less(all->path[0]->start, link->end))
        return;
    if (all->best)
        keep_simplest(all, targets);
    else if (all->found)
        report_chain(all, depth + 1, targets);
}

static void find_chains(Links *all, int shortest, int longest, bool grouped)
{
    for (all->digit = 1; all->digit <= all->now->geo->size; all->digit++) {
        find_links(all, grouped);
        if (all->count < 2 * shortest)
            continue;
        size_t most = (size_t)all->count * (size_t)all->count;
        if (all->has_failed || !(all->next = allocate(most, sizeof(int))))
            break;
        find_reach(all, longest);
        for (int length = shortest; length <= longest; length++)
            for (const Link *link = all->links; link < all->links + all->count; link++)
                extend(all, 0, link, link->sees_start, (Cells){{0}}, length - 1);
        PyMem_Free(all->next);
    }
    PyMem_Free(all->links);
}

bool find_two_links(const Position *now, Step *step)
{
    step->method = METHODS;
    find_chains(&(Links){.now = now, .best = step}, 2, 2, true);
    return step->method < METHODS;
}

SEARCH(digit_chains)
{
    Links all = {0};
    int shortest, longest, grouped;
    if (!PyArg_ParseTuple(args, "O&iip", position_of, &all.now, &shortest, &longest, &grouped))
        return NULL;
    if (shortest < 1 || longest > LONGEST)
        return PyErr_Format(PyExc_ValueError, "a chain has from 1 to %d links", LONGEST);
    if ((all.found = PyList_New(0)))
        find_chains(&all, shortest, longest, grouped);
    if (PyErr_Occurred())
        Py_CLEAR(all.found);
    return all.found;
}
