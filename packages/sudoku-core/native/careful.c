/* The search for grids that lose the kernel: sparse ones, whose contradiction hides in a few houses
 * while the kernel tries every way to fill the others.
 *
 * It counts how often each constraint fails, branches on the fewest options per failure, and starts
 * again with twice the patience whenever it runs out. The failures soon lead it to those houses.
 */
#include "engine.h"

/* A constraint is met by exactly one of nine candidates: a cell has one digit, and a row, a column
 * and a box each have every digit once. A candidate is `cell * 9 + digit`. */
enum { IN_CELL, IN_ROW, IN_COLUMN, IN_BOX, KINDS, CONSTRAINTS = KINDS * CELLS };
enum { FIRST_PATIENCE = 30 };

typedef struct {
    uint16_t options[CONSTRAINTS]; /* a bit for each candidate that is left */
} Cover;

typedef struct {
    Engine *engine;
    Task *task;
    uint64_t limit, patience, dead_ends;
    uint64_t failures[CONSTRAINTS];
    uint16_t candidate_at[CONSTRAINTS][DIGITS];
    struct {
        uint16_t constraint, bit;
    } places[CELLS * DIGITS][KINDS];
    uint16_t forced[CONSTRAINTS + 1]; /* a guess, and at most one from each constraint */
    int forced_count;
} Search;

static void build_tables(Search *search)
{
    for (int candidate = 0; candidate < CELLS * DIGITS; candidate++) {
        int cell = candidate / 9, digit = candidate % 9, row = cell / 9, col = cell % 9;
        int box = row / 3 * 3 + col / 3;
        int numbers[KINDS] = {cell, row * 9 + digit, col * 9 + digit, box * 9 + digit};
        int options[KINDS] = {digit, col, row, row % 3 * 3 + col % 3};
        for (int kind = 0; kind < KINDS; kind++) {
            int constraint = kind * CELLS + numbers[kind];
            search->candidate_at[constraint][options[kind]] = (uint16_t)candidate;
            search->places[candidate][kind].constraint = (uint16_t)constraint;
            search->places[candidate][kind].bit = (uint16_t)(1u << options[kind]);
        }
    }
}

/* Remove a candidate that is still there. Return false if a constraint has none left. */
static bool eliminate(Search *search, Cover *cover, int candidate)
{
    for (int kind = 0; kind < KINDS; kind++) {
        int constraint = search->places[candidate][kind].constraint;
        uint32_t left = cover->options[constraint] ^= search->places[candidate][kind].bit;
        if (!left) {
            search->failures[constraint]++;
            return false;
        }
        if (!(left & (left - 1)))
            search->forced[search->forced_count++] =
                search->candidate_at[constraint][lowest_bit(left)];
    }
    return true;
}

/* Place the forced candidates, and those that they force. Return false at a contradiction. */
static bool propagate(Search *search, Cover *cover)
{
    for (int next = 0; next < search->forced_count; next++) {
        int candidate = search->forced[next];
        for (int kind = 0; kind < KINDS; kind++) {
            int constraint = search->places[candidate][kind].constraint;
            uint32_t rivals = cover->options[constraint] ^ search->places[candidate][kind].bit;
            for (; rivals; rivals &= rivals - 1)
                if (!eliminate(search, cover, search->candidate_at[constraint][lowest_bit(rivals)]))
                    return false;
        }
    }
    return true;
}

/* The unmet constraint with the fewest options per failure, or -1 if all are met. */
static int choose_constraint(const Search *search, const Cover *cover)
{
    int best = -1;
    uint64_t best_options = 1, best_weight = 0;
    for (int constraint = 0; constraint < CONSTRAINTS; constraint++) {
        uint64_t options = (uint64_t)count_bits(cover->options[constraint]);
        uint64_t weight = search->failures[constraint] + 1;
        if (options > 1 && weight * best_options > best_weight * options)
            best = constraint, best_options = options, best_weight = weight;
    }
    return best;
}

static void copy_solution(const Cover *cover, Position *solution)
{
    *solution = (Position){0};
    for (int cell = 0; cell < CELLS; cell++)
        solution->candidates[cell / BAND_CELLS][lowest_bit(cover->options[cell])] |= cell_bit(cell);
}

/* Return false to end the whole search: at the limit, out of patience, or told to stop. */
static bool explore(Search *search, Cover *cover)
{
    if (must_stop(search->engine))
        return false;
    if (!propagate(search, cover))
        return ++search->dead_ends < search->patience;

    int constraint = choose_constraint(search, cover);
    if (constraint < 0) {
        if (search->task->count == 0)
            copy_solution(cover, &search->task->solution);
        search->dead_ends = 0;
        return ++search->task->count < search->limit;
    }
    for (uint32_t options = cover->options[constraint]; options; options &= options - 1) {
        Cover guess = *cover;
        search->forced[0] = search->candidate_at[constraint][lowest_bit(options)];
        search->forced_count = 1;
        if (!explore(search, &guess))
            return false;
    }
    return true;
}

static bool read_cover(Search *search, const Position *start, Cover *cover)
{
    for (int constraint = 0; constraint < CONSTRAINTS; constraint++)
        cover->options[constraint] = 0777;
    search->forced_count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        for (int digit = 0; digit < DIGITS; digit++)
            if (!(start->candidates[cell / BAND_CELLS][digit] & cell_bit(cell))
                && !eliminate(search, cover, cell * 9 + digit))
                return false;
    return true;
}

void careful_search(Engine *engine, Task *task, uint64_t limit)
{
    Search search = {.engine = engine, .task = task, .limit = limit};
    build_tables(&search);
    for (search.patience = FIRST_PATIENCE;; search.patience *= 2) {
        Cover cover;
        task->count = search.dead_ends = 0;
        if (read_cover(&search, &task->start, &cover))
            explore(&search, &cover);
        if (search.dead_ends < search.patience)
            return;
    }
}
