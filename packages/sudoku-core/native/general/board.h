/* The candidates, and the one way to strike them, which notes what must be looked at again.
 * The file that includes this one defines SIZE and WORDS. */
#include "model.h"

/* The candidates twice over: by cell, and by digit. */
typedef struct {
    Digits masks[SIZE * SIZE];
    uint64_t places[SIZE][WORDS];
    uint64_t placed[SIZE]; /* by digit: the houses that have it */
    uint64_t open[WORDS];  /* the cells that have no digit */
    int candidates;
} Position;

typedef struct {
    const Model *model;
    Position now;
    uint64_t changed[WORDS]; /* the cells whose peers, arcs and filters have not been told */
    uint64_t stale[SIZE];    /* by digit: the houses in which it lost a place */
    uint32_t stale_digits;
    uint64_t *due;    /* the filters to run */
    uint64_t *layers; /* room for a machine */
} Board;

/* Run the statement that follows for each set bit of a word. It cannot use `break`. */
#define FOR_EACH_BIT(place, word)                                                                  \
    for (uint64_t rest_ = (word), place; rest_ && (place = lowest_bit64(rest_), true);             \
         rest_ &= rest_ - 1)

static inline bool is_single(uint32_t digits) { return !(digits & (digits - 1)); }

static inline bool has_cell(const uint64_t *cells, unsigned cell)
{
    return cells[cell / 64] >> cell % 64 & 1;
}

/* Strike all other digits from a cell. Like all that follows, return false at a dead end. */
static ALWAYS_INLINE bool keep(Board *board, unsigned cell, uint32_t digits)
{
    uint32_t lost = board->now.masks[cell] & ~digits;
    if (!lost)
        return true;
    if (!(board->now.masks[cell] ^= lost))
        return false;
    uint64_t bit = 1ull << cell % 64, houses = board->model->cells[cell].houses;
    board->changed[cell / 64] |= bit;
    board->stale_digits |= lost;
    FOR_EACH_BIT(digit, lost) {
        board->now.places[digit][cell / 64] ^= bit;
        board->stale[digit] |= houses;
        board->now.candidates--;
    }
    return true;
}

/* Strike a digit from some cells. */
static ALWAYS_INLINE bool strike(Board *board, const uint64_t *cells, unsigned digit)
{
    for (int word = 0; word < WORDS; word++) {
        uint64_t hits = cells[word] & board->now.places[digit][word];
        board->now.places[digit][word] ^= hits;
        board->changed[word] |= hits;
        FOR_EACH_BIT(place, hits) {
            if (!(board->now.masks[64 * word + place] ^= 1u << digit))
                return false;
            board->stale[digit] |= board->model->cells[64 * word + place].houses;
            board->stale_digits |= 1u << digit;
            board->now.candidates--;
        }
    }
    return true;
}

/* Whether `need` can do anything, by the first and last places alone. Most often it cannot, and
 * this tells so with no branch to mispredict. */
static ALWAYS_INLINE bool may_help(const Board *board, const Group *group, unsigned digit)
{
    const uint64_t *places = board->now.places[digit];
    uint64_t low = 0, high = 0; /* the first and last words that have a place */
    unsigned first = 0, last = 0;
    for (int word = 0; word < WORDS; word++) {
        uint64_t own = places[word] & group->bits[word];
        uint64_t is_first = 0 - (uint64_t)(low == 0), is_last = 0 - (uint64_t)(own != 0);
        low |= own & is_first, first += 64 & is_first & ~is_last;
        high = own | (high & ~is_last), last ^= (last ^ 64 * word) & is_last;
    }
    if (!low)
        return true;
    first += lowest_bit64(low), last += highest_bit64(high);
    const Cell *cells = board->model->cells;
    const uint64_t *one = cells[first].peers, *other = cells[last].peers;
    uint64_t seen = first == last;
    for (int word = 0; word < WORDS; word++)
        seen |= places[word] & ~group->bits[word] & one[word] & other[word];
    return seen != 0;
}

/* A group must hold a digit. Place it if one cell can, and strike it where all those cells see. */
static ALWAYS_INLINE bool need(Board *board, const Group *group, unsigned digit)
{
    const uint64_t *places = board->now.places[digit];
    uint64_t seen[WORDS], any = 0;
    int count = 0, cell = 0;
    for (int word = 0; word < WORDS; word++)
        seen[word] = places[word] & ~group->bits[word];
    for (int word = 0; word < WORDS; word++)
        FOR_EACH_BIT(place, places[word] & group->bits[word]) {
            cell = 64 * word + (int)place;
            any = 0;
            for (int other = 0; other < WORDS; other++)
                any |= seen[other] &= board->model->cells[cell].peers[other];
            if (count++ && !any)
                return true;
        }
    return count > 1 ? strike(board, seen, digit) : count && keep(board, cell, 1u << digit);
}
