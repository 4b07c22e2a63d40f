/* The twins of searches/sets.py: locks, subsets, fish and wings. */
#include "searches.h"

#include <stdlib.h>

enum { MOST_SETS = 12870 }; /* the ways to choose 8 of 16 */

typedef struct {
    uint32_t chosen, bits;
} Set;

typedef struct {
    int width, count;
    Set narrow[MOST_DIGITS], sets[MOST_SETS];
} Tight;

static void extend(Tight *tight, int below, int left, Set so_far)
{
    for (int index = left - 1; index < below; index++) {
        Set own = tight->narrow[index], set = {so_far.chosen | own.chosen, so_far.bits | own.bits};
        int count = ones(set.bits);
        if (left > 1 && count <= tight->width)
            extend(tight, index, left - 1, set);
        else if (count == tight->width)
            tight->sets[tight->count++] = set;
    }
}

/* Find the choices of `size` masks, each of `least` bits or more, with `width` bits in all. */
static void find_tight(Tight *tight, const uint32_t *masks, int count, int size, int width,
                       int least)
{
    int narrow = 0;
    for (int at = 0; at < count; at++)
        if (masks[at] && ones(masks[at]) >= least && ones(masks[at]) <= width)
            tight->narrow[narrow++] = (Set){1u << at, masks[at]};
    tight->width = width;
    tight->count = 0;
    if (size > 0)
        extend(tight, narrow, size, (Set){0, 0});
}

static void find_locked(Tight *tight, const uint32_t *masks, int count, int size)
{
    find_tight(tight, masks, count, size, size, 2);
    int kept = 0;
    for (int index = 0; index < tight->count; index++) {
        Set set = tight->sets[index];
        uint32_t others = 0;
        EACH_OF(at, ~set.chosen & ((1u << count) - 1))
            others |= masks[at];
        if (set.bits & others)
            tight->sets[kept++] = set;
    }
    tight->count = kept;
}

static void options_in(const Position *marks, int house, uint32_t *masks)
{
    for (int at = 0; at < marks->geo->size; at++)
        masks[at] = marks->options[marks->geo->members[house][at]];
}

typedef void Finder(const Position *marks, int size, Tight *tight, PyObject **found);

static PyObject *run(Finder *find, PyObject *args)
{
    const Position *marks;
    int size;
    if (!PyArg_ParseTuple(args, "O&i", position_of, &marks, &size))
        return NULL;
    Tight *tight = PyMem_Malloc(sizeof(Tight));
    PyObject *found = tight ? PyList_New(0) : PyErr_NoMemory();
    if (found)
        find(marks, size, tight, &found);
    PyMem_Free(tight);
    return found;
}

static void find_naked(const Position *marks, int size, Tight *tight, PyObject **found)
{
    const Tables *geo = marks->geo;
    uint32_t masks[MOST_DIGITS];
    for (int house = 0; house < geo->house_count; house++) {
        options_in(marks, house, masks);
        find_locked(tight, masks, geo->size, size);
        for (Set *set = tight->sets; set < tight->sets + tight->count; set++)
            report(found, "iNI", house, cells_value(picked(geo, house, set->chosen)), set->bits);
    }
}

static int by_last_cells(const void *left, const void *right)
{
    const Set *one = left, *other = right;
    return one->bits != other->bits ? (int)other->bits - (int)one->bits
                                    : (int)one->chosen - (int)other->chosen;
}

static void find_hidden(const Position *marks, int size, Tight *tight, PyObject **found)
{
    const Tables *geo = marks->geo;
    uint32_t masks[MOST_DIGITS];
    for (int house = 0; house < geo->house_count; house++) {
        for (int digit = 1; digit <= geo->size; digit++)
            masks[digit - 1] = marks->spots[house][digit];
        find_locked(tight, masks, geo->size, size);
        if (tight->count > 1)
            qsort(tight->sets, (size_t)tight->count, sizeof(Set), by_last_cells);
        for (Set *set = tight->sets; set < tight->sets + tight->count; set++)
            report(found, "iNI", house, cells_value(picked(geo, house, set->bits)),
                   set->chosen << 1);
    }
}

static void find_fish(const Position *marks, int size, Tight *tight, PyObject **found)
{
    int lines = marks->geo->size;
    uint32_t masks[MOST_DIGITS];
    for (int digit = 1; digit <= lines; digit++)
        for (int first_line = 0; first_line <= lines; first_line += lines) {
            for (int line = 0; line < lines; line++)
                masks[line] = marks->spots[first_line + line][digit];
            find_locked(tight, masks, lines, size);
            for (Set *set = tight->sets; set < tight->sets + tight->count; set++)
                report(found, "iOII", digit, first_line ? Py_False : Py_True, set->chosen,
                       set->bits);
        }
}

static void try_wing(const Position *marks, int house, Set set, int tip, PyObject **found)
{
    const Tables *geo = marks->geo;
    Cells cells = picked(geo, house, set.chosen), wing = cells;
    Cells unseen = without(cells, geo->peers[tip]);
    uint32_t pair = marks->options[tip], tied = 0;
    EACH_OF(digit, pair)
        tied |= (uint32_t)!any(both(marks->places[digit], unseen)) << digit;
    if (!tied)
        return;
    Word remove[MOST_WORDS];
    clear(remove, geo->words);
    add(wing.word, tip);
    EACH_OF(digit, tied == pair ? set.bits : pair & ~tied) {
        Cells losers = seeing(geo, both(marks->places[digit], wing), marks->places[digit]);
        EACH_CELL(cell, losers)
            add(remove, (digit - 1) * geo->area + cell);
    }
    if (next_bit(remove, geo->words, 0) >= 0)
        report(found, "iNiIN", house, cells_value(cells), tip, tied,
               mask_value(remove, geo->words));
}

static void find_wings(const Position *marks, int size, Tight *tight, PyObject **found)
{
    const Tables *geo = marks->geo;
    uint32_t masks[MOST_DIGITS];
    int tips[MOST_CELLS], tip_count = 0;
    for (int cell = 0; cell < geo->area; cell++)
        if (ones(marks->options[cell]) == 2)
            tips[tip_count++] = cell;
    for (int house = 0; house < geo->house_count; house++) {
        options_in(marks, house, masks);
        find_tight(tight, masks, geo->size, size - 1, size, 1);
        for (Set *set = tight->sets; set < tight->sets + tight->count; set++)
            for (int *tip = tips; tip < tips + tip_count; tip++)
                if (!(marks->options[*tip] & ~set->bits) && !has(geo->houses[house].word, *tip))
                    try_wing(marks, house, *set, *tip, found);
    }
}

SEARCH(naked_sets) { return run(find_naked, args); }
SEARCH(hidden_sets) { return run(find_hidden, args); }
SEARCH(fish_sets) { return run(find_fish, args); }
SEARCH(wing_sets) { return run(find_wings, args); }

SEARCH(tight_sets)
{
    PyObject *given;
    int size;
    unsigned char spare;
    if (!PyArg_ParseTuple(args, "O!ib", &PyTuple_Type, &given, &size, &spare))
        return NULL;
    if (PyTuple_Size(given) > MOST_DIGITS || size > MOST_DIGITS)
        return PyErr_Format(PyExc_ValueError, "there are at most %d masks", MOST_DIGITS);
    uint32_t masks[MOST_DIGITS];
    int count = (int)PyTuple_Size(given);
    for (int at = 0; at < count; at++) {
        masks[at] = (uint32_t)PyLong_AsUnsignedLong(PyTuple_GetItem(given, at));
        if (PyErr_Occurred())
            return NULL;
    }
    Tight *tight = PyMem_Malloc(sizeof(Tight));
    if (!tight)
        return PyErr_NoMemory();
    find_tight(tight, masks, count, size, size + spare, 1);
    PyObject *found = PyList_New(0);
    for (Set *set = tight->sets; found && set < tight->sets + tight->count; set++)
        report(&found, "II", set->chosen, set->bits);
    PyMem_Free(tight);
    return found;
}

SEARCH(locks)
{
    const Position *marks;
    const unsigned char *crossings;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(args, "O&y#", position_of, &marks, &crossings, &length))
        return NULL;
    const Tables *geo = marks->geo;
    for (Py_ssize_t at = 0; at < length; at++)
        if (crossings[at] >= geo->house_count)
            return PyErr_Format(PyExc_ValueError, "there is no house %d", crossings[at]);
    PyObject *found = PyList_New(0);
    for (int digit = 1; found && digit <= geo->size; digit++)
        for (Py_ssize_t at = 0; at + 1 < length; at += 2) {
            int base = crossings[at], cover = crossings[at + 1];
            if (!several(marks->spots[base][digit]))
                continue;
            Cells here = both(marks->places[digit], geo->houses[base]);
            if (!any(without(here, geo->houses[cover]))
                && ones(marks->spots[cover][digit]) > ones(marks->spots[base][digit]))
                report(&found, "iii", digit, base, cover);
        }
    return found;
}
