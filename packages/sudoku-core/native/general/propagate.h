/* Deduce all that follows from what was struck. */
#include "board.h"
#include "cages.h"
#include "machines.h"
#include "sums.h"

static ALWAYS_INLINE bool tell_of_cell(Board *board, unsigned number)
{
    const Cell *cell = &board->model->cells[number];
    uint32_t mask = board->now.masks[number];
    for (int word = 0; word < board->model->filter_words; word++)
        board->due[word] |= cell->watchers[word];
    if (is_single(mask)) {
        board->now.placed[lowest_bit(mask)] |= cell->houses;
        board->now.open[number / 64] &= ~(1ull << number % 64);
        if (!strike(board, cell->peers, lowest_bit(mask)))
            return false;
    }
    for (int at = 0; at < cell->arc_count; at++) {
        const Arc *arc = &cell->arcs[at];
        uint32_t left = 0;
        for (int four = 0; four < (SIZE + 3) / 4; four++)
            left |= arc->supports[four][mask >> 4 * four & 15];
        if (!keep(board, arc->target, left))
            return false;
    }
    return true;
}

static bool run_filter(Board *board, const Filter *filter)
{
    switch (filter->kind) {
    case CAGE:
        return filter_cage(board, &filter->group, &filter->cage);
    case EQUATION:
        return filter_equation(board, &filter->group, &filter->equation);
    default:
        return filter_machine(board, &filter->group, &filter->machine);
    }
}

/* Take the lowest bit out of a set, and return its place, or -1. */
static ALWAYS_INLINE int take(uint64_t *set, int words)
{
    for (int word = 0; word < words; word++)
        if (set[word]) {
            int place = lowest_bit64(set[word]);
            set[word] &= set[word] - 1;
            return 64 * word + place;
        }
    return -1;
}

static void forget_changes(Board *board)
{
    memset(board->changed, 0, sizeof board->changed);
    memset(board->stale, 0, sizeof board->stale);
    memset(board->due, 0, board->model->filter_words * sizeof *board->due);
    board->stale_digits = 0;
}

static ALWAYS_INLINE bool tell_of_cells(Board *board)
{
    for (int cell; (cell = take(board->changed, WORDS)) >= 0;)
        if (!tell_of_cell(board, cell))
            return false;
    return true;
}

static ALWAYS_INLINE bool look_at_houses(Board *board, int digit)
{
    const Group *houses = board->model->houses;
    uint64_t stale = board->stale[digit] & ~board->now.placed[digit];
    board->stale_digits ^= 1u << digit;
    board->stale[digit] = 0;
    FOR_EACH_BIT(house, stale)
        if (may_help(board, &houses[house], digit) && !need(board, &houses[house], digit))
            return false;
    return true;
}

/* The filters and the houses take turns. Filters go first, since they find most dead ends. */
static bool propagate(Board *board)
{
    const Model *model = board->model;
    if (!tell_of_cells(board))
        return false;
    for (;;) {
        for (int next; (next = take(board->due, model->filter_words)) >= 0;)
            if (!run_filter(board, &model->filters[next]) || !tell_of_cells(board))
                return false;
        if (!board->stale_digits)
            return true;
        while (board->stale_digits)
            if (!look_at_houses(board, lowest_bit(board->stale_digits)) || !tell_of_cells(board))
                return false;
    }
}
