/* What the searches read, and how they hand back what they find.
 *
 * A search that has the name of a Python function returns what that does, in the same order, and
 * the Python function says what it means.
 */
#ifndef SUDOKU_LOGIC_H
#define SUDOKU_LOGIC_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "masks.h"

enum { MOST_HOUSES = 128, MOST_CANDIDATES = MOST_CELLS * MOST_DIGITS };
enum { ROWS, COLUMNS, BOXES, EXTRAS };

/* Where a cell lies: a house, and the cell's place among its members. */
typedef struct {
    uint8_t house, at;
} Seat;

/* The cells that a house shares with another, as members of the one and of the other. */
typedef struct {
    uint16_t other, here, there;
} Crossing;

/* A `Geometry`. It never changes once it is made. */
typedef struct {
    int size, area, words, boxes, house_count;
    Cells houses[MOST_HOUSES], peers[MOST_CELLS], ruled;
    uint8_t members[MOST_HOUSES][MOST_DIGITS];
    Seat seats[MOST_HOUSES * MOST_DIGITS]; /* by cell: its box, row, column and other houses */
    int first_seat[MOST_CELLS + 1], crossing_count[MOST_HOUSES];
    Crossing crossings[MOST_HOUSES][MOST_HOUSES];
    Word clashes[]; /* `words` for each candidate */
} Tables;

/* The open candidates of a `Position`, in each form that a search wants. */
typedef struct {
    const Tables *geo;
    Word open[MOST_WORDS];
    Cells places[MOST_DIGITS + 1];
    uint32_t options[MOST_CELLS];
    uint16_t spots[MOST_HOUSES][MOST_DIGITS + 1]; /* by house and digit: the members that have it */
} Position;

#define EACH_SEAT(seat, geo, cell) \
    for (const Seat *seat = (geo)->seats + (geo)->first_seat[cell], \
                    *seat##_end = (geo)->seats + (geo)->first_seat[(cell) + 1]; \
         seat < seat##_end; seat++)

static inline int kind_of(const Tables *geo, int house)
{
    int size = geo->size;
    return house < size ? ROWS : house < 2 * size ? COLUMNS
           : house < 2 * size + geo->boxes ? BOXES : EXTRAS;
}

static inline int candidate_of(const Tables *geo, int digit, int cell)
{
    return (digit - 1) * geo->area + cell;
}

static inline const Word *clashes_of(const Tables *geo, int candidate)
{
    return geo->clashes + (size_t)candidate * (size_t)geo->words;
}

/* Add one digit in some cells to a set of candidates. */
static inline void add_cells(const Tables *geo, Word *candidates, int digit, Cells cells)
{
    EACH_CELL(cell, cells)
        add(candidates, candidate_of(geo, digit, cell));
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

/* module.c */
bool read_mask(PyObject *number, Word *set, int bits);
PyObject *mask_value(const Word *set, int words);
PyObject *cells_value(Cells cells);
/* Append a value to a list. On failure, release the list and make it NULL, which it then stays. */
void report(PyObject **found, const char *format, ...);
void *allocate(size_t count, size_t size);
/* Hand some memory to a capsule, or free it if an error is set. */
PyObject *capsule_of(void *memory, const char *name, PyObject *kept);

/* tables.c. The first two are converters for "O&", from a `Geometry` and from a `Position`. */
int tables_of(PyObject *geometry, void *tables);
int position_of(PyObject *value, void *position);
/* Give each cell its candidates or its placed digit, from a `Position`. */
bool read_digits(PyObject *value, const Position *now, uint32_t *digits);
void set_position(Position *now, const Tables *geo, const Word *open);

/* sets.c: call `visit` with each choice of `size` masks that have `width` bits in all, each mask
 * having at least `least`. It stops, and returns true, as soon as `visit` does. */
typedef bool Visit(void *context, uint32_t chosen, uint32_t bits);
bool each_tight_set(const uint32_t *masks, int count, int size, int width, int least, Visit *visit,
                    void *context);

/* The techniques that basic.c takes by itself, in the order of `BASIC` in catalogue.py. */
enum {
    FULL_HOUSE, SINGLE_IN_BOX, SINGLE_IN_LINE, DIRECT_POINTING, DIRECT_CLAIMING, DIRECT_PAIR,
    NAKED_SINGLE, DIRECT_TRIPLE, POINTING, CLAIMING, NAKED_PAIR, X_WING, HIDDEN_PAIR, NAKED_TRIPLE,
    SWORDFISH, HIDDEN_TRIPLE, SKYSCRAPER, KITE, TURBOT_FISH, EMPTY_RECTANGLE, GROUPED_TURBOT_FISH,
    XY_WING, XYZ_WING, UNIQUE_RECTANGLE, UNIQUE_LOOP, NAKED_QUAD, JELLYFISH, HIDDEN_QUAD, METHODS
};

/* A candidate to place, or else -1 and some to remove. */
typedef struct {
    int method, surcharge, place;
    Word remove[MOST_WORDS];
} Step;

/* Each gives the first step of its technique, and says whether there is one. */
bool find_locked(const Position *now, bool from_line, bool is_direct, Step *step);
bool find_naked(const Position *now, int size, Step *step);
bool find_hidden(const Position *now, int size, bool is_direct, Step *step);
bool find_fish(const Position *now, int size, Step *step);
bool find_two_links(const Position *now, Step *step);
bool find_pincers(const Position *now, int pivot_size, Step *step);
bool find_unique_loop(const Position *now, Step *step);

/* clues.c */
enum { MOST_CLUES = 2048, MOST_CLUE_CELLS = 32 };

typedef struct {
    int kind, count;
    const int32_t *cells, *data;
} Clue;

typedef struct Clues Clues;
int clues_of(PyObject *capsule, void *clues); /* a converter for "O&"; None gives NULL */
int clue_count(const Clues *clues);
const Clue *clue_at(const Clues *clues, int index);
/* Narrow the digits of a clue's cells, and say whether it can still be kept. */
bool narrow(Clues *clues, int index, uint32_t *options);

#define SEARCHES(X) \
    X(tables) X(position) X(clues) X(options_of) X(first_basic) X(take_basic) X(rate_basic) \
    X(wing_sets) X(aligned_sets) X(digit_chains) X(alternating_paths) X(narrowing) X(conclusions) \
    X(trail)
#define SEARCH(name) PyObject *logic_##name(PyObject *Py_UNUSED(module), PyObject *args)
#define DECLARE(name) SEARCH(name);
SEARCHES(DECLARE)

#endif
