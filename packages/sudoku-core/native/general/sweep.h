/* One sweep over sixteen positions at once. A cell is a vector, with its candidates in each
 * position, and no branch depends on them. A dead end shows as a cell with no candidate. */
#include <immintrin.h>

enum { LANES = 16 };
typedef int16_t Lanes __attribute__((vector_size(2 * LANES)));
typedef uint8_t Table __attribute__((vector_size(16)));

#define LANEWISE(name, instruction)                                                                \
    static ALWAYS_INLINE Lanes name(Lanes a, Lanes b)                                              \
    {                                                                                              \
        return (Lanes)instruction((__m256i)a, (__m256i)b);                                         \
    }
LANEWISE(lesser, _mm256_min_epi16)
LANEWISE(greater, _mm256_max_epi16)
/* These two stop at the ends of the range, which the bounds of a dead end can reach. */
LANEWISE(plus, _mm256_adds_epi16)
LANEWISE(minus, _mm256_subs_epi16)

static ALWAYS_INLINE Lanes splat(int number) { return (Lanes){0} + (int16_t)number; }
static ALWAYS_INLINE Lanes where_single(Lanes digits) { return (digits & (digits - 1)) == 0; }

/* Look up each byte in a table. A lane below 16 has a high byte of 0, so entry 0 must be 0. */
static ALWAYS_INLINE Lanes look_up(Table table, Lanes index)
{
    return (Lanes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)table), (__m256i)index);
}

static ALWAYS_INLINE Lanes count_digits(Lanes digits)
{
    const Table counts = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return look_up(counts, digits & 15) + look_up(counts, digits >> 4 & 15) +
           look_up(counts, digits >> 8);
}

/* The highest digit, counted from 1. */
static ALWAYS_INLINE Lanes highest_digit(Lanes digits)
{
    const Table low = {0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4};
    const Table middle = {0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8};
    const Table high = {0, 9, 10, 10, 11, 11, 11, 11};
    return greater(greater(look_up(low, digits & 15), look_up(middle, digits >> 4 & 15)),
                   look_up(high, digits >> 8));
}

/* The digits from 1 to `last`, which may be any number. */
static ALWAYS_INLINE Lanes digits_up_to(Lanes last)
{
    const Table low = {0, 1, 3, 7, 15, 31, 63, 127, 255, 255, 255, 255};
    const Table high = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 3, 7};
    last = lesser(greater(last, splat(0)), splat(SIZE));
    return look_up(low, last) | look_up(high, last) << 8;
}

/* An area and a house that share several cells. It lists those that only the area has, and then
 * those that only the house has. */
typedef struct {
    uint8_t own_count, other_count, cells[2 * SIZE];
} Overlap;

/* A cage, or a house, which is a cage with one set of digits. */
typedef struct {
    const Group *group;
    const Digits *sets;
    int set_count, overlap_count;
    const Overlap *overlaps;
} Area;

/* Keep the digits of the sets that the cells can still make, and place the hidden singles.
 * Return the digits that are in all those sets. */
static ALWAYS_INLINE Lanes sweep_cells(Lanes *cells, const Area *area, int count)
{
    const int *own = area->group->cells;
    Lanes masks[SIZE], once = {0}, twice = {0}, placed = {0}, repeated = {0};
    for (int at = 0; at < count; at++) {
        Lanes mask = masks[at] = cells[own[at]], single = mask & where_single(mask);
        twice |= once & mask, once |= mask;
        repeated |= placed & single, placed |= single;
    }
    Lanes possible = {0}, optional = {0};
    for (int number = 0; number < area->set_count; number++) {
        Lanes set = splat(area->sets[number]), scarcest = set;
        for (int at = 0; at < count; at++)
            scarcest = lesser(scarcest, masks[at] & set);
        Lanes alive = ((set & ~once) == 0) & (scarcest > 0);
        possible |= set & alive, optional |= ~set & alive;
    }
    possible &= repeated == 0;
    Lanes needed = possible & ~optional, hidden = needed & ~twice;
    for (int at = 0; at < count; at++) {
        Lanes mask = masks[at] & possible & ~(placed & ~where_single(masks[at]));
        cells[own[at]] = mask & (hidden | ((mask & hidden) == 0));
    }
    return needed;
}

static ALWAYS_INLINE void sweep_area(Lanes *cells, const Area *area)
{
    Lanes needed;
    switch (area->group->count) { /* with a fixed count, the cells stay in registers */
    case 2: needed = sweep_cells(cells, area, 2); break;
    case 3: needed = sweep_cells(cells, area, 3); break;
    case 4: needed = sweep_cells(cells, area, 4); break;
    case 5: needed = sweep_cells(cells, area, 5); break;
    case 6: needed = sweep_cells(cells, area, 6); break;
    case 9: needed = sweep_cells(cells, area, 9); break;
    default: needed = sweep_cells(cells, area, area->group->count);
    }
    /* A digit that it needs, and has only where it overlaps a house, leaves the rest of that. */
    for (int number = 0; number < area->overlap_count; number++) {
        const Overlap *overlap = &area->overlaps[number];
        const uint8_t *cell = overlap->cells;
        Lanes staying = ~needed;
        for (int left = overlap->own_count; left--;)
            staying |= cells[*cell++];
        for (int left = overlap->other_count; left--;)
            cells[*cell++] &= staying;
    }
}

/* Keep each cell of a sum within what the bounds of the others allow. */
static void sweep_equations(Lanes *cells, const Model *model)
{
    /* By cell: the most that it can add with a weight of 1, and with one of -1. */
    Lanes most[SIZE * SIZE][2];
    for (int cell = 0; cell < model->cell_count; cell++) {
        most[cell][0] = highest_digit(cells[cell]);
        most[cell][1] = -highest_digit(cells[cell] & -cells[cell]);
    }
    for (int number = 0; number < model->filter_count; number++) {
        const Filter *filter = &model->filters[number];
        if (filter->kind != EQUATION)
            continue;
        const int *own = filter->group.cells, *weights = filter->equation.weights;
        Lanes over = splat(filter->equation.total), under = -over; /* the slack at each end */
        for (int at = 0; at < filter->group.count; at++) {
            under = plus(under, most[own[at]][weights[at] < 0]);
            over = plus(over, most[own[at]][weights[at] > 0]);
        }
        for (int at = 0; at < filter->group.count; at++) {
            Lanes *high = &most[own[at]][weights[at] < 0], *low = &most[own[at]][weights[at] > 0];
            Lanes before = *high;
            *high = lesser(*high, minus(over, *low));
            *low = lesser(*low, minus(under, before));
        }
    }
    for (int cell = 0; cell < model->cell_count; cell++)
        cells[cell] &= digits_up_to(most[cell][0]) & ~digits_up_to(minus(splat(-1), most[cell][1]));
}
