/* Depth-first search. engines/general_python.py takes the same steps. */
#include <stdlib.h>
#include <string.h>

#include "propagate.h"

#include "choose.h"

/* A guess, and the position before it. */
typedef struct {
    Position position;
    Guess guess;
    int64_t count; /* the solutions before it */
} Frame;

typedef struct {
    Tally tally;
    Board board;
    Style style;
    int probe; /* the next candidate to probe, as size * cell + digit */
    Costs costs;
    Frame frames[SIZE * SIZE]; /* each guess fills a cell */
    uint64_t room[];           /* for the board's `due` and `layers` */
} Search;

/* Keep only some digits in a cell, and deduce what follows. If one is left, learn its cost. */
static bool settle(Search *search, int cell, uint32_t digits, bool is_probe)
{
    Board *board = &search->board;
    int before = board->now.candidates;
    uint32_t left = board->now.masks[cell] & digits;
    search->tally.pops++;
    bool is_alive = keep(board, cell, digits) && propagate(board);
    if (!is_alive)
        forget_changes(board);
    if (left && is_single(left)) {
        int cost = is_alive ? cost_of(before - board->now.candidates) : 1;
        int16_t *known = &search->costs[cell][lowest_bit(left)];
        bool is_informed = search->style.probes || search->tally.pops > FIRST_POPS;
        int trust = is_probe ? 0 : is_informed ? 7 : 6; /* in eighths */
        *known = (int16_t)((trust * *known + (8 - trust) * cost) / 8);
    }
    return is_alive;
}

static Guess take_back(Search *search)
{
    const Frame *frame = &search->frames[--search->tally.height];
    search->board.now = frame->position;
    return frame->guess;
}

/* The digits that have the same places as this one, which is among them. */
static uint32_t digits_like(const Board *board, int digit)
{
    const Position *now = &board->now;
    uint32_t like = 0;
    for (int other = 0; other < board->model->size; other++)
        like |= (uint32_t)!memcmp(now->places[other], now->places[digit], sizeof *now->places)
                << other;
    return like;
}

/* Take back guesses until the opposite of one can stand. */
static void step_back(Search *search)
{
    while (search->tally.height) {
        bool was_vain = search->frames[search->tally.height - 1].count == search->tally.count;
        Guess guess = take_back(search);
        uint32_t done = 1u << guess.digit;
        if (search->style.swaps && was_vain)
            done = digits_like(&search->board, guess.digit);
        if (settle(search, guess.cell, ~done, false))
            return;
    }
    search->tally.is_over = true;
}

static bool next_probe(Search *search, Guess *guess)
{
    const Model *model = search->board.model;
    while (search->style.probes && search->probe < model->size * model->cell_count) {
        *guess = (Guess){search->probe / model->size, search->probe % model->size};
        search->probe++;
        uint32_t mask = search->board.now.masks[guess->cell];
        if (mask >> guess->digit & 1 && !is_single(mask))
            return true;
    }
    return false;
}

static void advance(Tally *tally, int64_t pops, int64_t count)
{
    Search *search = (Search *)tally;
    Board *board = &search->board;
    if (!tally->pops) {
        tally->pops = 1;
        tally->is_over = tally->is_over || !propagate(board);
    }
    while (!tally->is_over && tally->count < count) {
        if (board->now.candidates == board->model->cell_count) {
            tally->count++;
            for (int cell = 0; cell < board->model->cell_count; cell++)
                tally->solution[cell] = (uint8_t)(lowest_bit(board->now.masks[cell]) + 1);
            step_back(search);
            continue;
        }
        if (tally->pops >= pops)
            return;
        Guess guess;
        bool is_probe = next_probe(search, &guess);
        if (!is_probe)
            guess = choose(board, search->costs, &search->style);
        Frame *frame = &search->frames[tally->height++];
        frame->position = board->now, frame->guess = guess, frame->count = tally->count;
        if (!settle(search, guess.cell, 1u << guess.digit, is_probe))
            step_back(search);
        else if (is_probe)
            take_back(search);
    }
}

static Tally *start(const Model *model, const Digits *masks, Style style)
{
    size_t room = (model->filter_words + model->layer_words) * sizeof(uint64_t);
    Search *search = malloc(sizeof *search + room);
    if (!search)
        return NULL;
    memset(search, 0, offsetof(Search, frames));
    search->style = style;
    Board *board = &search->board;
    board->model = model;
    board->due = search->room;
    board->layers = search->room + model->filter_words;
    forget_changes(board);
    for (int cell = 0; cell < model->cell_count; cell++) {
        uint64_t bit = 1ull << cell % 64;
        board->now.masks[cell] = masks[cell];
        board->now.candidates += count_bits(masks[cell]);
        board->now.open[cell / 64] |= bit;
        board->changed[cell / 64] |= bit;
        FOR_EACH_BIT(digit, masks[cell])
            board->now.places[digit][cell / 64] |= bit;
        for (int digit = 0; digit < MAX_SIZE; digit++)
            search->costs[cell][digit] = FIRST_COST;
        search->tally.is_over |= !masks[cell];
    }
    for (int digit = 0; digit < model->size; digit++)
        board->stale[digit] = model->house_count ? ~0ull >> (64 - model->house_count) : 0;
    board->stale_digits = (1u << model->size) - 1;
    return &search->tally;
}
