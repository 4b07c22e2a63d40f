/* What the searches read, and how they hand back what they find.
 *
 * Each search is the twin of the Python function of the same name, which says what it means.
 */
#ifndef SUDOKU_LOGIC_SEARCHES_H
#define SUDOKU_LOGIC_SEARCHES_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "masks.h"

enum { MOST_HOUSES = 128, MOST_NEEDS = MOST_CELLS + MOST_HOUSES * MOST_DIGITS };

/* Where a cell lies: a house, and the cell's place among its members. */
typedef struct {
    uint8_t house, at;
} Seat;

/* A `Geometry`. It never changes once it is made. */
typedef struct {
    int size, area, words, boxes, house_count, need_count;
    Cells houses[MOST_HOUSES], peers[MOST_CELLS];
    uint8_t members[MOST_HOUSES][MOST_DIGITS];
    /* By house: which of its members each other house has, for those that have any. */
    uint16_t crossings[MOST_HOUSES][MOST_HOUSES];
    int crossing_count[MOST_HOUSES];
    Seat seats[MOST_HOUSES * MOST_DIGITS];
    int first_seat[MOST_CELLS + 1];
    uint16_t needs[MOST_NEEDS][MOST_DIGITS]; /* each one's candidates, lowest first */
    uint16_t needs_of[MOST_NEEDS * MOST_DIGITS];
    int first_need[MOST_CELLS * MOST_DIGITS + 1];
    PyObject *need_masks;
    Word clashes[]; /* `words` for each candidate */
} Tables;

/* The open candidates of a `Marks`, in each form that a search wants. */
typedef struct {
    const Tables *geo;
    Word open[MOST_WORDS];
    Cells places[MOST_DIGITS + 1];
    uint32_t options[MOST_CELLS];
    uint16_t spots[MOST_HOUSES][MOST_DIGITS + 1]; /* by house and digit: the members that have it */
} Position;

#define EACH_SEAT(seat, geo, cell) \
    for (const Seat *seat = (geo)->seats + (geo)->first_seat[cell]; \
         seat < (geo)->seats + (geo)->first_seat[(cell) + 1]; seat++)
#define EACH_NEED(need, geo, candidate) \
    for (const uint16_t *need = (geo)->needs_of + (geo)->first_need[candidate]; \
         need < (geo)->needs_of + (geo)->first_need[(candidate) + 1]; need++)

static inline const Word *clashes_of(const Tables *geo, int candidate)
{
    return geo->clashes + (size_t)candidate * (size_t)geo->words;
}

/* The cells of `among` that see every one of `cells`. */
static inline Cells seeing(const Tables *geo, Cells cells, Cells among)
{
    EACH_CELL(cell, cells)
        among = both(among, geo->peers[cell]);
    return among;
}

/* The members of a house at the chosen places. */
static inline Cells picked(const Tables *geo, int house, uint32_t chosen)
{
    Cells cells = {{0}};
    EACH_OF(at, chosen)
        add(cells.word, geo->members[house][at]);
    return cells;
}

/* values.c */
bool read_mask(PyObject *number, Word *set, int bits);
PyObject *mask_value(const Word *set, int words);
PyObject *cells_value(Cells cells);
/* Append a value to a list. On failure, release the list and make it NULL, which it then stays. */
void report(PyObject **found, const char *format, ...);
void *allocate(size_t count, size_t size);

/* tables.c. `position_of` is a converter for "O&": from a `Marks` to a `const Position *`. */
int position_of(PyObject *marks, void *position);
void find_partners(const Position *marks, int candidate, bool in_cells, Word *partners);

#define SEARCHES(X) \
    X(tables) X(position) X(options_of) X(looks_in) X(scan) X(locks) X(tight_sets) X(naked_sets) \
    X(hidden_sets) X(fish_sets) X(wing_sets) X(digit_chains) X(alternating_paths) X(refutations) \
    X(agreements)
#define SEARCH(name) PyObject *logic_##name(PyObject *Py_UNUSED(module), PyObject *args)
#define DECLARE(name) SEARCH(name);
SEARCHES(DECLARE)

#endif
