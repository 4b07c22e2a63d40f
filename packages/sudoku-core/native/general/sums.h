/* The filter for weighted sums. engines/general_python.py has its twin. */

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
    if (own != other) {
        bool is_possible = abs(shift) <= 15 && (shift || !sees);
        return is_possible ? (uint32_t)((uint64_t)digits << (15 + shift) >> 15) : 0;
    }
    if ((unsigned)shift > 30)
        return 0;
    digits &= ~((uint32_t)(sees & ~shift & 1) << shift / 2);
    return (uint32_t)((uint64_t)mirrored(digits) << shift >> 15);
}

enum { FEW = 3 }; /* solving for four exactly saves as much time as it takes */

/* The open cells of an equation, and the digits of each that are in some way to make the total. */
typedef struct {
    int cells[FEW + 1], weights[FEW + 1];
    uint32_t sees[FEW][FEW]; /* 1 where two cells must differ */
    uint32_t possible[FEW];
} Few;

/* Find the ways for the first two cells, and say whether there is any. */
static ALWAYS_INLINE bool try_two(Few *few, uint32_t a, uint32_t b, int total)
{
    a &= partners(b, few->weights[0], few->weights[1], total, few->sees[1][0]);
    few->possible[0] |= a;
    few->possible[1] |= partners(a, few->weights[1], few->weights[0], total, few->sees[1][0]);
    return a != 0;
}

static ALWAYS_INLINE void try_three(Few *few, uint32_t a, uint32_t b, uint32_t c, int total)
{
    const uint32_t *sees = few->sees[2];
    FOR_EACH_BIT(digit, c) {
        int rest = total - few->weights[2] * (int)digit;
        bool fits = try_two(few, a & ~(sees[0] << digit), b & ~(sees[1] << digit), rest);
        few->possible[2] |= (uint32_t)fits << digit;
    }
}

static bool filter_exactly(Board *board, const Group *group, const Equation *equation)
{
    Few few = {0};
    uint32_t masks[FEW + 1] = {0};
    int count = 0, total = equation->total;
    for (int at = 0; at < group->count; at++) {
        uint32_t mask = masks[count] = board->now.masks[group->cells[at]];
        few.cells[count] = group->cells[at];
        few.weights[count] = equation->weights[at];
        /* Digits count from 0 here, so an open cell has given 1 already. */
        total -= equation->weights[at] * (1 + (is_single(mask) ? lowest_bit(mask) : 0));
        count += !is_single(mask);
    }
    const Cell *cells = board->model->cells;
    for (int at = 1; at < FEW; at++)
        for (int other = 0; other < at; other++)
            few.sees[at][other] = has_cell(cells[few.cells[at]].peers, few.cells[other]);
    if (count == 2)
        try_two(&few, masks[0], masks[1], total);
    else
        try_three(&few, masks[0], masks[1], masks[2], total);
    for (int at = 0; at < count; at++)
        if (!keep(board, few.cells[at], few.possible[at]))
            return false;
    return true;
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
    if (equation->is_unit && 2 <= open && open <= FEW)
        return filter_exactly(board, group, equation);
    return filter_by_bounds(board, group, equation);
}
