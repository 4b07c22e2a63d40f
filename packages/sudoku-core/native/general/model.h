/* A shape as the general engine sees it. engines/model.py says what each part means.
 * A model never changes once it is read, so any number of threads can search it. */
#ifndef SUDOKU_MODEL_H
#define SUDOKU_MODEL_H

#include <stdbool.h>
#include <stddef.h>

#include "../compiler.h"

enum {
    MAX_SIZE = 16,
    MAX_CELLS = MAX_SIZE * MAX_SIZE,
    MAX_WORDS = MAX_CELLS / 64,
    MAX_HOUSES = 64,
    SET_BLOCK = 8, /* a cage's sets are padded with empty ones to whole vectors */
};

/* Digit d is bit d - 1. Everywhere else, the engine counts digits from 0. */
typedef uint16_t Digits;

/* Some cells, as a list and as bits. A machine has only the list, in which they may repeat. */
typedef struct {
    int count;
    const int *cells;
    uint64_t bits[MAX_WORDS];
} Group;

/* What each four bits of the source's candidates leave in the target. */
typedef struct {
    int target;
    Digits supports[4][16];
} Arc;

typedef struct {
    int set_count;
    const Digits *sets;
} Cage;

/* Its cells come part by part. */
typedef struct {
    int total, part_count;
    const int *weights; /* by cell */
    const int *sizes;   /* by part */
    bool is_unit;       /* every weight is 1 or -1 */
} Equation;

typedef struct {
    bool remembers; /* its cells see each other */
    int state_count;
    const int *transitions; /* by state, then digit */
    const int *accepting;   /* 0 or 1, by state */
} Machine;

typedef struct {
    enum { CAGE, EQUATION, MACHINE, KINDS } kind;
    Group group;
    union {
        Cage cage;
        Equation equation;
        Machine machine;
    };
} Filter;

typedef struct {
    uint64_t peers[MAX_WORDS];
    uint64_t houses;    /* a bit for each house that it is in */
    uint64_t *watchers; /* a bit for each filter on it */
    int arc_count;
    const Arc *arcs;
} Cell;

typedef struct {
    int size, cell_count, house_count, filter_count;
    int filter_words;   /* the length of a set of filters */
    size_t layer_words; /* the room that the largest machine needs */
    Cell cells[MAX_CELLS];
    Group houses[MAX_HOUSES];
    Filter *filters;
    void *allocations; /* a chain of all the memory that it owns */
} Model;

typedef struct {
    const struct Searcher *searcher;
    int64_t pops, count;
    int height; /* of the stack */
    uint8_t solution[MAX_CELLS]; /* the last that was counted */
    bool is_over;
} Tally;

/* How to guess. engines/model.py says what each part means. */
typedef struct {
    unsigned char house_tenths;
    int probes, swaps, any_steps;
    unsigned seed;
} Style;

/* The search, compiled once for boards that fit two words and once for the others. */
typedef struct Searcher {
    /* Return memory for free(), which starts with its Tally, or NULL if there is none. */
    Tally *(*start)(const Model *model, const Digits *masks, Style style);
    /* Go on until there are so many pops or solutions in all, or nothing is left. */
    void (*advance)(Tally *search, int64_t pops, int64_t count);
} Searcher;
extern const Searcher small_searcher, small_avx2_searcher, large_searcher, lane_searcher;
bool suits_lanes(const Model *model);

#endif
