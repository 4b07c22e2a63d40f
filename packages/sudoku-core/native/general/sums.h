/* The filter for weighted sums. solving/general/sums.py has its twin. */

static inline uint32_t from_lowest(uint32_t digits) { return digits | (0 - digits); }
static inline uint32_t up_to_highest(uint32_t digits) { return (2u << highest_bit(digits)) - 1; }

/* The first so many digits. */
static inline uint32_t first_digits(int count)
{
    return (1u << (count < 0 ? 0 : count > MAX_SIZE ? MAX_SIZE : count)) - 1;
}

static inline uint32_t mirrored(uint32_t digits)
{
    digits = (digits & 0x5555) << 1 | (digits >> 1 & 0x5555);
    digits = (digits & 0x3333) << 2 | (digits >> 2 & 0x3333);
    digits = (digits & 0x0F0F) << 4 | (digits >> 4 & 0x0F0F);
    return (digits & 0xFF) << 8 | digits >> 8;
}

/* The digits a for which own * a + other * b = total with some b of `digits`. The weights are 1
 * or -1. If the two cells see each other, a is not b. */
static ALWAYS_INLINE uint32_t partners(uint32_t digits, int own, int other, int total, bool sees)
{
    int shift = own * total;
    if (own != other)
        return abs(shift) > 15 || (sees && !shift) ? 0 : (uint32_t)((uint64_t)digits << (15 + shift) >> 15);
    if ((unsigned)shift > 30)
        return 0;
    digits &= ~((uint32_t)(sees & ~shift & 1) << shift / 2);
    return (uint32_t)((uint64_t)mirrored(digits) << shift >> 15);
}

/* With two or three open cells, keep exactly the digits that are in some way to make the total. */
static bool filter_exactly(Board *board, const Group *group, const Equation *equation)
{
    const Digits *masks = board->now.masks;
    int cells[4], weights[4], count = 0, total = equation->total;
    for (int at = 0; at < group->count; at++) {
        uint32_t mask = masks[cells[count] = group->cells[at]];
        weights[count] = equation->weights[at];
        /* Digits count from 0 here, so an open cell has given 1 already. */
        total -= weights[count] * (1 + (is_single(mask) ? lowest_bit(mask) : 0));
        count += !is_single(mask);
    }
    const Cell *a = &board->model->cells[cells[0]], *b = &board->model->cells[cells[1]];
    bool a_sees_b = has_cell(a->peers, cells[1]);
    uint32_t for_a = 0, for_b = 0, for_c = 0;
    if (count == 2) {
        for_a = masks[cells[0]] & partners(masks[cells[1]], weights[0], weights[1], total, a_sees_b);
        for_b = partners(for_a, weights[1], weights[0], total, a_sees_b);
        return keep(board, cells[0], for_a) && keep(board, cells[1], for_b);
    }
    uint32_t a_sees_c = has_cell(a->peers, cells[2]), b_sees_c = has_cell(b->peers, cells[2]);
    FOR_EACH_BIT(digit, masks[cells[2]]) {
        int rest = total - weights[2] * (int)digit;
        uint32_t in_a = masks[cells[0]] & ~(a_sees_c << digit);
        uint32_t in_b = masks[cells[1]] & ~(b_sees_c << digit);
        for_a |= in_a &= partners(in_b, weights[0], weights[1], rest, a_sees_b);
        for_b |= partners(in_a, weights[1], weights[0], rest, a_sees_b);
        for_c |= (uint32_t)(in_a != 0) << digit;
    }
    return keep(board, cells[0], for_a) && keep(board, cells[1], for_b) &&
           keep(board, cells[2], for_c);
}

/* A part's candidates, and the lowest and the highest different digits that its cells can take. */
typedef struct {
    uint32_t any, lowest, highest;
} Span;

/* Keep the digits that take a part at most `rise` over its least sum and `fall` under its most. */
static ALWAYS_INLINE bool trim_part(Board *board, const int *cells, int count, Span span, int rise,
                                    int fall)
{
    for (int at = 0; at < count; at++) {
        uint32_t mask = board->now.masks[cells[at]];
        /* If this cell took another digit, the others could shift to free at best these two. */
        uint32_t spare = span.any & ~span.lowest & from_lowest(mask);
        int top = highest_bit(span.lowest & ~from_lowest(spare));
        spare = span.any & ~span.highest & up_to_highest(mask);
        int bottom = lowest_bit(span.highest & ~0u << highest_bit(spare | 1));
        if (!keep(board, cells[at], first_digits(top + rise + 1) & ~first_digits(bottom - fall)))
            return false;
    }
    return true;
}

static bool filter_by_bounds(Board *board, const Group *group, const Equation *equation)
{
    const Digits *masks = board->now.masks;
    Span spans[SIZE * SIZE];
    int over = equation->total, under = -equation->total; /* the slack at each end */
    int widest = 0;
    for (int part = 0, first = 0; part < equation->part_count; first += equation->sizes[part++]) {
        const int *cells = group->cells + first;
        int count = equation->sizes[part], weight = equation->weights[first];
        int least = count, most = count;
        Span span = {0};
        for (int at = 0; at < count; at++)
            span.any |= masks[cells[at]];
        for (int at = 0; at < count; at++) {
            uint32_t up = span.any & ~span.lowest & from_lowest(masks[cells[at]]);
            uint32_t down = span.any & ~span.highest & up_to_highest(masks[cells[at]]);
            if (!up || !down)
                return false;
            least += lowest_bit(up), span.lowest |= 1u << lowest_bit(up);
            most += highest_bit(down), span.highest |= 1u << highest_bit(down);
        }
        over -= weight * (weight > 0 ? least : most);
        under += weight * (weight > 0 ? most : least);
        int width = abs(weight) * (highest_bit(span.any) - lowest_bit(span.any));
        widest = width > widest ? width : widest;
        spans[part] = span;
    }
    if (over < 0 || under < 0)
        return false;
    if (over >= widest && under >= widest)
        return true;
    for (int part = 0, first = 0; part < equation->part_count; first += equation->sizes[part++]) {
        int weight = equation->weights[first];
        int rise = weight > 0 ? over : under, fall = weight > 0 ? under : over;
        if (!equation->is_unit)
            rise /= abs(weight), fall /= abs(weight);
        if (!trim_part(board, group->cells + first, equation->sizes[part], spans[part], rise, fall))
            return false;
    }
    return true;
}

static bool filter_equation(Board *board, const Group *group, const Equation *equation)
{
    int open = 0;
    for (int word = 0; word < WORDS; word++)
        open += count_bits64(board->now.open[word] & group->bits[word]);
    if (equation->is_unit && (open == 2 || open == 3))
        return filter_exactly(board, group, equation);
    return filter_by_bounds(board, group, equation);
}
