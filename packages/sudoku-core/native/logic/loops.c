/* The simplest unique rectangle or loop, as in techniques/uniqueness.py. */
#include "logic.h"

enum { LARGEST_SUBSET = 8, HOUSE_WORDS = MOST_HOUSES / 64 };

typedef struct {
    const Position *now;
    uint32_t pair;
    Cells usable;
    Step *best;
    int best_price, best_count;
    /* The loop in hand: its length, the cells with extras, and a house that has all those. */
    int length, house, rest_count;
    Cells roof;
    uint32_t masks[MOST_DIGITS];
    uint8_t rest[MOST_DIGITS];
} Loops;

/* The houses that have a cell of each side of the loop. */
typedef struct {
    Word side[2][HOUSE_WORDS];
} Sides;

/* Consider removing some digits from some cells, at so many tenths above the loop's own price. */
static void offer(Loops *all, uint32_t digits, Cells cells, int tenths)
{
    const Tables *geo = all->now->geo;
    Word remove[MOST_WORDS];
    clear(remove, geo->words);
    EACH_OF(digit, digits)
        add_cells(geo, remove, digit, both(cells, all->now->places[digit]));
    int count = count_all(remove, geo->words), is_loop = all->length > 4;
    int surcharge = (all->length < 8 ? 0 : all->length == 8 ? 1 : 4) + tenths;
    int price = 2 * (surcharge + is_loop) + is_loop; /* a rectangle wins a tie */
    if (count && (price != all->best_price ? price < all->best_price : count > all->best_count)) {
        all->best_price = price;
        all->best_count = count;
        all->best->method = is_loop ? UNIQUE_LOOP : UNIQUE_RECTANGLE;
        all->best->surcharge = surcharge;
        copy(all->best->remove, remove, geo->words);
    }
}

static bool offer_subset(void *context, uint32_t chosen, uint32_t digits)
{
    Loops *all = context;
    Cells others = {{0}};
    for (int at = 0; chosen & 1 && at < all->rest_count; at++)
        if (!(chosen >> (at + 1) & 1) && all->masks[at + 1])
            add(others.word, all->rest[at]);
    int helpers = ones(chosen) - 1, hidden = count_all(others.word, CELL_WORDS);
    int tenths = helpers < hidden ? helpers : hidden;
    if (hidden)
        offer(all, digits, others, tenths < 3 ? tenths : 3);
    return false;
}

static void try_house(Loops *all, int house, uint32_t extras)
{
    const Position *now = all->now;
    const Tables *geo = now->geo;
    all->rest_count = 0;
    all->masks[0] = extras;
    uint32_t roof = 0;
    for (int at = 0; at < geo->size; at++) {
        uint8_t cell = geo->members[house][at];
        if (has(all->roof.word, cell))
            roof |= 1u << at;
        else {
            all->rest[all->rest_count++] = cell;
            all->masks[all->rest_count] = now->options[cell];
        }
    }
    EACH_OF(digit, ones(roof) == 2 ? all->pair : 0)
        if (now->spots[house][digit] == roof)
            offer(all, all->pair ^ 1u << digit, all->roof, 0);
    for (int size = ones(extras); several(extras) && size <= LARGEST_SUBSET; size++)
        each_tight_set(all->masks, all->rest_count + 1, size, size, 1, offer_subset, all);
}

static void try_loop(Loops *all, Cells cells, Cells roof, uint32_t extras)
{
    const Tables *geo = all->now->geo;
    all->length = count_all(cells.word, CELL_WORDS);
    all->roof = roof;
    if (count_all(roof.word, CELL_WORDS) < 2) {
        offer(all, all->pair, roof, 0);
        return;
    }
    if (just_one(extras))
        offer(all, extras, seeing(geo, roof, all->now->places[lowest(extras)]), 0);
    for (int house = 0; house < geo->house_count; house++)
        if (!any(without(roof, geo->houses[house])))
            try_house(all, house, extras);
}

/* Put a cell on one side, unless one of its houses has a cell there already. */
static bool join(const Tables *geo, Word *side, int cell)
{
    EACH_SEAT(seat, geo, cell) {
        if (has(side, seat->house))
            return false;
        add(side, seat->house);
    }
    return true;
}

static void grow(Loops *all, Cells cells, Sides sides, Cells roof, uint32_t extras)
{
    const Tables *geo = all->now->geo;
    Word unpaired[HOUSE_WORDS];
    for (int at = 0; at < HOUSE_WORDS; at++)
        unpaired[at] = sides.side[0][at] ^ sides.side[1][at];
    int house = next_bit(unpaired, HOUSE_WORDS, 0);
    if (house < 0) {
        try_loop(all, cells, roof, extras);
        return;
    }
    Cells options = without(both(all->usable, geo->houses[house]), cells);
    EACH_CELL(cell, options) {
        uint32_t more = all->now->options[cell] & ~all->pair;
        Cells longer = cells, wider = roof;
        Sides next = sides;
        add(longer.word, cell);
        if (more)
            add(wider.word, cell);
        if ((!several(extras | more) || count_all(wider.word, CELL_WORDS) < 3)
            && join(geo, next.side[has(sides.side[0], house)], cell))
            grow(all, longer, next, wider, extras | more);
    }
}

bool find_unique_loop(const Position *now, Step *step)
{
    const Tables *geo = now->geo;
    Loops all = {.now = now, .best = step, .best_price = INT_MAX};
    Cells started = geo->ruled;
    for (int start = 0; start < geo->area; start++) {
        if (ones(all.pair = now->options[start]) != 2)
            continue;
        Cells cells = {{0}};
        Sides sides = {{{0}}};
        all.usable = without(
            both(now->places[lowest(all.pair)], now->places[lowest(all.pair & (all.pair - 1))]),
            started);
        add(cells.word, start);
        add(started.word, start);
        join(geo, sides.side[0], start);
        if (count_all(all.usable.word, CELL_WORDS) > 3 && has(all.usable.word, start))
            grow(&all, cells, sides, (Cells){{0}}, 0);
    }
    return all.best_count > 0;
}
