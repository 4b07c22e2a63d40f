/* The twin of searches/webs.py: chains of one digit. */
#include "searches.h"

enum { LONGEST = 8 };

typedef struct {
    Cells start, end, cells, sees_start;
    Cells reach[LONGEST]; /* by length less one: the cells that see the end of a chain from here */
    int house, first_next, next_count;
} Link;

typedef struct {
    const Position *marks;
    int digit, count, room;
    Link *links;
    int *next;
    const Link *path[LONGEST];
    PyObject *found;
} Web;

static void add_link(Web *web, int house, uint32_t start, uint32_t end)
{
    if (web->count == web->room) {
        Link *links = PyMem_Realloc(web->links, (size_t)(2 * web->room + 64) * sizeof(Link));
        if (!links) {
            PyErr_NoMemory();
            Py_CLEAR(web->found);
            return;
        }
        web->links = links;
        web->room = 2 * web->room + 64;
    }
    const Tables *geo = web->marks->geo;
    Link *link = &web->links[web->count++];
    link->house = house;
    link->start = picked(geo, house, start);
    link->end = picked(geo, house, end);
    link->cells = either(link->start, link->end);
    link->sees_start = seeing(geo, link->start, web->marks->places[web->digit]);
    link->reach[0] = seeing(geo, link->end, web->marks->places[web->digit]);
}

static void add_both_ways(Web *web, int house, uint32_t here, uint32_t half)
{
    add_link(web, house, half, here ^ half);
    add_link(web, house, here ^ half, half);
}

/* Whether some other house holds all these members of a house. */
static bool is_crossed(const Tables *geo, int house, uint32_t members)
{
    for (int at = 0; at < geo->crossing_count[house]; at++)
        if (!(members & ~(uint32_t)geo->crossings[house][at]))
            return true;
    return false;
}

static void add_groups(Web *web, int house, uint32_t here)
{
    const Tables *geo = web->marks->geo;
    uint32_t halves[MOST_HOUSES];
    int count = 0;
    for (int at = 0; at < geo->crossing_count[house]; at++) {
        uint32_t inside = here & geo->crossings[house][at], outside = here ^ inside;
        if (!outside)
            return;
        if (inside && is_crossed(geo, house, outside))
            halves[count++] = inside < outside ? inside : outside;
    }
    for (uint32_t last = 0;;) { /* each once, least first */
        uint32_t least = here;
        for (int at = 0; at < count; at++)
            least = halves[at] > last && halves[at] < least ? halves[at] : least;
        if (least == here)
            return;
        add_both_ways(web, house, here, last = least);
    }
}

static bool is_linked(const Web *web, Cells cells)
{
    for (int index = 0; index < web->count; index += 2)
        if (!memcmp(&web->links[index].cells, &cells, sizeof cells))
            return true;
    return false;
}

static void find_links(Web *web, bool grouped)
{
    const Tables *geo = web->marks->geo;
    web->count = 0;
    for (int house = 0; house < geo->house_count; house++) {
        uint32_t here = web->marks->spots[house][web->digit];
        if (ones(here) == 2 && !is_linked(web, picked(geo, house, here)))
            add_both_ways(web, house, here, 1u << lowest(here));
        else if (ones(here) > 2 && grouped)
            add_groups(web, house, here);
    }
}

static void find_reach(Web *web, int longest)
{
    int used = 0;
    for (Link *link = web->links; link < web->links + web->count; link++) {
        link->first_next = used;
        for (int index = 0; index < web->count; index++)
            if (!any(without(web->links[index].start, link->reach[0]))
                && !any(both(web->links[index].end, link->cells)))
                web->next[used++] = index;
        link->next_count = used - link->first_next;
    }
    for (int length = 1; length < longest; length++)
        for (Link *link = web->links; link < web->links + web->count; link++) {
            Cells reach = {{0}};
            for (int at = 0; at < link->next_count; at++)
                reach =
                    either(reach, web->links[web->next[link->first_next + at]].reach[length - 1]);
            link->reach[length] = reach;
        }
}

static void report_chain(Web *web, int length, Cells losers)
{
    PyObject *links = PyTuple_New(length);
    for (int at = 0; links && at < length; at++) {
        const Link *own = web->path[at];
        PyObject *link =
            Py_BuildValue("NNi", cells_value(own->start), cells_value(own->end), own->house);
        if (!link || PyTuple_SetItem(links, at, link) < 0)
            Py_CLEAR(links);
    }
    report(&web->found, "iNN", web->digit, links, cells_value(losers));
}

static void extend(Web *web, int depth, const Link *link, Cells targets, Cells used, int left)
{
    targets = without(both(targets, link->reach[left]), link->cells);
    if (!any(targets) || any(both(used, link->cells)) || !web->found)
        return;
    web->path[depth] = link;
    for (int at = 0; left && at < link->next_count; at++) {
        const Link *next = &web->links[web->next[link->first_next + at]];
        extend(web, depth + 1, next, targets, either(used, link->cells), left - 1);
    }
    if (!left && is_less(web->path[0]->start, link->end))
        report_chain(web, depth + 1, targets);
}

SEARCH(digit_chains)
{
    Web web = {0};
    int shortest, longest, grouped;
    if (!PyArg_ParseTuple(args, "O&iip", position_of, &web.marks, &shortest, &longest, &grouped))
        return NULL;
    if (shortest < 1 || longest > LONGEST)
        return PyErr_Format(PyExc_ValueError, "a chain has from 1 to %d links", LONGEST);
    web.found = PyList_New(0);
    for (web.digit = 1; web.found && web.digit <= web.marks->geo->size; web.digit++) {
        find_links(&web, grouped);
        if (web.count < 2 * shortest)
            continue;
        if (!(web.next = allocate((size_t)web.count * (size_t)web.count, sizeof(int)))) {
            Py_CLEAR(web.found);
            break;
        }
        find_reach(&web, longest);
        for (int length = shortest; length <= longest; length++)
            for (const Link *link = web.links; link < web.links + web.count; link++)
                extend(&web, 0, link, link->sees_start, (Cells){{0}}, length - 1);
        PyMem_Free(web.next);
    }
    PyMem_Free(web.links);
    return web.found;
}
