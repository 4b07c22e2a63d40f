/* The parts of the C engine, as they see each other. Only module.c knows of Python. */
#ifndef SUDOKU_ENGINE_H
#define SUDOKU_ENGINE_H

#include <stdbool.h>
#include <stddef.h>

#include "compiler.h"
#include "position.h"

/* A position to search, and what was found. */
typedef struct {
    Position start;
    Position solution; /* one of them, if count > 0 */
    uint64_t count;
    bool lost; /* the kernel gave up, and left it to careful_search */
} Task;

/* A node of the search is a Position's words and then the number of its Task. */
enum { NODE_WORDS = BANDS * DIGITS + BANDS + 1, MAX_LANES = 16 };

/* Room for every lane to guess in every cell. The tests shrink it, to see it overflow safely. */
#ifndef STACK_NODES
#define STACK_NODES 2048
#endif

/* The nodes that wait for a lane. They lie word by word, so one load fetches a word of many. */
typedef struct {
    uint32_t words[NODE_WORDS][STACK_NODES + MAX_LANES];
    int size;
} Stack;

enum { MAX_TASKS = 128 };
typedef struct Engine Engine;

/* The fast search, compiled once for each set of vector instructions. */
typedef void Kernel(Engine *engine, Task *tasks, int task_count, uint64_t limit);
Kernel kernel_avx512, kernel_avx2, kernel_portable;

/* The working memory of one call. Nothing is shared, so threads need no lock. */
struct Engine {
    Kernel *kernel;
    bool (*should_stop)(Engine *engine);
    uint32_t steps;
    bool stopped; /* once set, everything returns early and no result holds */
    Stack stack;
    Task tasks[MAX_TASKS]; /* room for the caller's tasks */
};

/* Count a step of work, and every few hundredths of a second ask whether to stop. */
static inline bool must_stop(Engine *engine)
{
    if (++engine->steps % (1u << 16) == 0 && !engine->stopped)
        engine->stopped = engine->should_stop(engine);
    return engine->stopped;
}

/* solve.c: count each task's solutions up to the limit. */
void solve_tasks(Engine *engine, Task *tasks, int task_count, uint64_t limit);

/* solve.c: the same for lines of 81 characters and a newline. `solutions` gets a line for each:
 * a solution, or the line itself. */
enum { LINE = CELLS + 1 };
void solve_lines(Engine *engine, const uint8_t *lines, size_t line_count, uint8_t limit,
                 uint8_t *counts, uint8_t *solutions);

/* solve.c: whether a block is such lines, of digits and dots, and nothing else. */
bool is_whole_lines(const uint8_t *block, size_t size);

/* careful.c: a slower search that learns from its dead ends. */
void careful_search(Engine *engine, Task *task, uint64_t limit);

/* generate.c: the twins of `fill` and `thin` in the Python engine. */
typedef struct {
    int size;
    uint8_t cells[CELLS];
} Group;
void fill_grid(const double draws[CELLS], uint8_t cells[CELLS]);
void thin_grid(Engine *engine, uint8_t cells[CELLS], const Group *groups, int group_count);

#endif
