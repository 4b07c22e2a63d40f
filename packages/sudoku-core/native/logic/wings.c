/* Wings and aligned exclusion, as in techniques/wings.py. */
#include "logic.h"

/* The cells that have from `least` to `most` candidates. */
static Cells cells_with(const Position *now, int least, int most)
{
    Cells cells = {{0}};
    for (int cell = 0; cell < now->geo->area; cell++)
        if (ones(now->options[cell]) >= least && ones(now->options[cell]) <= most)
            add(cells.word, cell);
    return cells;
}

bool find_pincers(const Position *now, int pivot_size, Step *step)
{
    const Tables *geo = now->geo;
    Cells pivots = cells_with(now, pivot_size, pivot_size), pairs = cells_with(now, 2, 2);
    EACH_CELL(pivot, pivots) {
        Cells near = both(geo->peers[pivot], pairs);
        uint32_t own = now->options[pivot];
        EACH_CELL(one, near) {
            drop(near.word, one);
            EACH_CELL(other, near) {
                uint32_t shared = now->options[one] & now->options[other];
                if (!just_one(shared)
                    || (now->options[one] ^ now->options[other]) != (own & ~shared))
                    continue;
                Cells losers = both(geo->peers[one], geo->peers[other]);
                losers = both(own & shared ? both(losers, geo->peers[pivot]) : losers,
                              now->places[lowest(shared)]);
                if (any(losers)) {
                    add_cells(geo, step->remove, lowest(shared), losers);
                    return true;
                }
            }
        }
    }
    return false;
}

typedef struct {
    const Position *now;
    int house;
    Cells tips;
    PyObject *found;
} Wings;

static bool try_tips(void *context, uint32_t chosen, uint32_t digits)
{
    Wings *wings = context;
    const Position *now = wings->now;
    const Tables *geo = now->geo;
    Cells cells = picked(geo, wings->house, chosen);
    EACH_CELL(tip, wings->tips) {
        uint32_t pair = now->options[tip], tied = 0;
        EACH_OF(digit, pair & ~digits ? 0 : pair)
            if (!any(both(now->places[digit], without(cells, geo->peers[tip]))))
                tied |= 1u << digit;
        if (!tied)
            continue;
        Word remove[MOST_WORDS];
        Cells wing = cells;
        clear(remove, geo->words);
        add(wing.word, tip);
        EACH_OF(digit, tied == pair ? digits : pair & ~tied)
            add_cells(geo, remove, digit,
                      seeing(geo, both(now->places[digit], wing), now->places[digit]));
        if (next_bit(remove, geo->words, 0) >= 0)
            report(&wings->found, "iNiIN", wings->house, cells_value(cells), tip, tied,
                   mask_value(remove, geo->words));
    }
    return false;
}

SEARCH(wing_sets)
{
    Wings wings;
    int size;
    if (!PyArg_ParseTuple(args, "O&i", position_of, &wings.now, &size))
        return NULL;
    const Tables *geo = wings.now->geo;
    Cells pairs = cells_with(wings.now, 2, 2);
    wings.found = PyList_New(0);
    for (wings.house = 0; wings.found && wings.house < geo->house_count; wings.house++) {
        uint32_t masks[MOST_DIGITS];
        for (int at = 0; at < geo->size; at++)
            masks[at] = wings.now->options[geo->members[wings.house][at]];
        wings.tips = without(pairs, geo->houses[wings.house]);
        each_tight_set(masks, geo->size, size - 1, size, 1, try_tips, &wings);
    }
    return wings.found;
}

enum { MOST_ALIGNED = 3 };

typedef struct {
    const Position *now;
    int size, cells[MOST_ALIGNED], watcher_count;
    uint32_t taken[MOST_ALIGNED], kept[MOST_ALIGNED], watchers[MOST_CELLS];
    Cells empty, small;
    PyObject *found;
} Aligned;

/* The second test is for the compiler, which cannot see that `size` is in bounds. */
static bool is_last(const Aligned *set, int at)
{
    return at + 1 >= set->size || at + 1 >= MOST_ALIGNED;
}

/* Try each digit in one cell after another, and note those that leave every watcher a digit. */
static void fill_aligned(Aligned *set, int at, uint32_t used)
{
    uint32_t left = set->now->options[set->cells[at]];
    for (int before = 0; before < at; before++)
        if (has(set->now->geo->peers[set->cells[at]].word, set->cells[before]))
            left &= ~set->taken[before];
    for (int index = 0; index < set->watcher_count; index++)
        if (!several(set->watchers[index] & ~used))
            left &= ~(set->watchers[index] & ~used);
    if (!is_last(set, at))
        EACH_OF(digit, left)
            fill_aligned(set, at + 1, used | (set->taken[at] = 1u << digit));
    else if ((set->taken[at] = left))
        for (int index = 0; index < set->size; index++)
            set->kept[index] |= set->taken[index];
}

static void try_aligned(Aligned *set, Cells cells, Cells watchers)
{
    const Position *now = set->now;
    const Tables *geo = now->geo;
    bool is_joined = set->size == 2;
    for (int at = 0; at < set->size; at++)
        is_joined |= any(both(both(cells, set->small), geo->peers[set->cells[at]]));
    if (!is_joined)
        return;
    set->watcher_count = 0;
    EACH_CELL(cell, watchers)
        set->watchers[set->watcher_count++] = now->options[cell];
    memset(set->kept, 0, sizeof set->kept);
    fill_aligned(set, 0, 0);
    Word remove[MOST_WORDS];
    clear(remove, geo->words);
    for (int at = 0; at < set->size; at++)
        EACH_OF(digit, now->options[set->cells[at]] & ~set->kept[at])
            add(remove, candidate_of(geo, digit, set->cells[at]));
    if (next_bit(remove, geo->words, 0) >= 0)
        report(&set->found, "NNN", cells_value(cells), cells_value(watchers),
               mask_value(remove, geo->words));
}

static void choose_aligned(Aligned *set, int at, Cells cells, Cells watchers)
{
    int cell = at ? set->cells[at - 1] : -1;
    while ((cell = next_bit(set->empty.word, CELL_WORDS, cell + 1)) >= 0) {
        Cells common = both(watchers, set->now->geo->peers[cell]), chosen = cells;
        if (!any(common) || count_all(common.word, CELL_WORDS) < 2)
            continue;
        add(chosen.word, set->cells[at] = cell);
        if (!is_last(set, at))
            choose_aligned(set, at + 1, chosen, common);
        else
            try_aligned(set, chosen, common);
    }
}

SEARCH(aligned_sets)
{
    Aligned set;
    if (!PyArg_ParseTuple(args, "O&i", position_of, &set.now, &set.size))
        return NULL;
    if (set.size < 2 || set.size > MOST_ALIGNED)
        return PyErr_Format(PyExc_ValueError, "two or three cells are aligned");
    set.empty = cells_with(set.now, 2, MOST_DIGITS);
    set.small = cells_with(set.now, 2, set.size);
    if ((set.found = PyList_New(0)))
        choose_aligned(&set, 0, (Cells){{0}}, set.small);
    return set.found;
}
