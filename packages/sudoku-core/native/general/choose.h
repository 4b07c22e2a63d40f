/* Where to guess. engines/general_python.py has the twin, and says why. */

/* Costs fit 11 bits, so that sixteen of them add up in one lane of a vector. */
enum { DEAREST = 2047, FIRST_COST = 600, HALF_LIFE = 22, FIRST_POPS = 800 };

typedef int16_t Costs[SIZE * SIZE][MAX_SIZE];

typedef struct {
    int cell, digit;
} Guess;

static inline int cost_of(int struck)
{
    int halvings = struck / HALF_LIFE, rest = struck % HALF_LIFE;
    return halvings > 10 ? 1 : 1 + ((DEAREST - 1 - rest * (DEAREST / 2) / HALF_LIFE) >> halvings);
}

/* Return the least sum of a cell's costs, times MAX_CELLS, plus that cell. Add up the houses'. */
static inline int add_costs(const Board *board, Costs costs, int16_t by_house[][MAX_SIZE])
{
    static const Digits BITS[MAX_SIZE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                          256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    int least = INT32_MAX;
    memset(by_house, 0, board->model->house_count * sizeof *by_house);
    for (int word = 0; word < WORDS; word++)
        FOR_EACH_BIT(place, board->now.open[word]) {
            int cell = 64 * word + (int)place;
            Digits mask = board->now.masks[cell];
            int16_t own[MAX_SIZE], sum = 0;
            ROLLED for (int digit = 0; digit < MAX_SIZE; digit++) {
                own[digit] = costs[cell][digit] & ((Digits)(mask & BITS[digit]) ? -1 : 0);
                sum += own[digit];
            }
            FOR_EACH_BIT(house, board->model->cells[cell].houses)
                ROLLED for (int digit = 0; digit < MAX_SIZE; digit++)
                    by_house[house][digit] += own[digit];
            least = sum * MAX_CELLS + cell < least ? sum * MAX_CELLS + cell : least;
        }
    return least;
}

/* List the digits of the cheapest cell, or the places of a digit in a house. Return how many. */
static int list_options(const Board *board, Costs costs, int house_tenths, Guess *options)
{
    int16_t by_house[MAX_HOUSES][MAX_SIZE], fewest = INT16_MAX;
    int least = add_costs(board, costs, by_house), count = 0;
    /* A digit that is placed has the sum 0, which the subtraction makes the largest of all. */
    const int16_t *sums = (const int16_t *)by_house;
    for (int at = 0; at < board->model->house_count * MAX_SIZE; at++) {
        int16_t sum = (sums[at] - 1) & INT16_MAX;
        fewest = sum < fewest ? sum : fewest;
    }
    if (fewest == INT16_MAX || (fewest + 1) * house_tenths >= least / MAX_CELLS * 10) {
        FOR_EACH_BIT(digit, board->now.masks[least % MAX_CELLS])
            options[count++] = (Guess){least % MAX_CELLS, (int)digit};
        return count;
    }
    int at = 0;
    while (sums[at] != fewest + 1)
        at++;
    const uint64_t *house = board->model->houses[at / MAX_SIZE].bits;
    const uint64_t *places = board->now.places[at % MAX_SIZE];
    for (int word = 0; word < WORDS; word++)
        FOR_EACH_BIT(place, house[word] & places[word] & board->now.open[word])
            options[count++] = (Guess){64 * word + (int)place, at % MAX_SIZE};
    return count;
}

static Guess choose(const Board *board, Costs costs, Style *style)
{
    Guess options[MAX_SIZE];
    int count = list_options(board, costs, style->house_tenths, options), best = 0;
    if (style->seed) {
        style->seed = (unsigned)(style->seed * 48271ull % 2147483647);
        return options[style->seed % count];
    }
    for (int at = 0, most = 0; at < count; at++) {
        int cost = costs[options[at].cell][options[at].digit];
        if (cost > most)
            most = cost, best = at;
    }
    return options[best];
}
