/* The first step of locked candidates, subsets and fish, as in techniques/covers.py. */
#include "logic.h"

#define TWO(n) n, n + 1, n + 1, n + 2
#define FOUR(n) TWO(n), TWO(n + 1), TWO(n + 1), TWO(n + 2)
#define SIX(n) FOUR(n), FOUR(n + 1), FOUR(n + 1), FOUR(n + 2)
#define EIGHT(n) SIX(n), SIX(n + 1), SIX(n + 1), SIX(n + 2)
static const uint8_t ONES[512] = {EIGHT(0), EIGHT(1)};

/* `ones` for a set of digits or of a house's members. */
static inline int digits_in(uint32_t mask) { return ONES[mask & 511] + ONES[mask >> 9]; }

typedef struct {
    int width;
    uint32_t masks[MOST_DIGITS], owns[MOST_DIGITS];
    Visit *visit;
    void *context;
} Tight;

static bool extend(const Tight *tight, int below, int left, uint32_t chosen, uint32_t bits)
{
    for (int index = left - 1; index < below; index++) {
        uint32_t now = bits | tight->masks[index], taken = chosen | tight->owns[index];
        int count = digits_in(now);
        if (left > 1 ? count <= tight->width && extend(tight, index, left - 1, taken, now)
                     : count == tight->width && tight->visit(tight->context, taken, now))
            return true;
    }
    return false;
}

bool each_tight_set(const uint32_t *masks, int count, int size, int width, int least, Visit *visit,
                    void *context)
{
    Tight tight;
    int narrow = 0;
    tight.width = width;
    tight.visit = visit;
    tight.context = context;
    for (int at = 0; at < count; at++) {
        tight.masks[narrow] = masks[at];
        tight.owns[narrow] = 1u << at;
        narrow += (unsigned)(digits_in(masks[at]) - least) <= (unsigned)(width - least);
    }
    return size > 0 && narrow >= size && extend(&tight, narrow, size, 0, 0);
}

/* The place that a digit has left in another house of the base's kind, once it loses some. */
static int single_after(const Position *now, int digit, int base, Cells losers)
{
    const Tables *geo = now->geo;
    for (int house = 0; house < geo->house_count; house++) {
        if (kind_of(geo, house) != kind_of(geo, base) || !any(both(geo->houses[house], losers)))
            continue;
        Cells left = without(both(now->places[digit], geo->houses[house]), losers);
        if (count_all(left.word, CELL_WORDS) == 1)
            return candidate_of(geo, digit, next_bit(left.word, CELL_WORDS, 0));
    }
    return -1;
}

/* A test of every digit at once, with no branch, which most crossings fail. */
static bool may_be_locked(const uint16_t *base, const uint16_t *other, Crossing cover)
{
    uint16_t found = 0, outside = (uint16_t)~cover.here, beyond = (uint16_t)~cover.there;
    for (int digit = 1; digit <= MOST_DIGITS; digit++)
        found |=
            (uint16_t)((base[digit] != 0) & !(base[digit] & outside) & !!(other[digit] & beyond));
    return found;
}

bool find_locked(const Position *now, bool from_line, bool is_direct, Step *step)
{
    const Tables *geo = now->geo;
    int lines = 2 * geo->size;
    for (int base = from_line ? 0 : lines; base < (from_line ? lines : geo->house_count); base++)
        for (int at = 0; at < geo->crossing_count[base]; at++) {
            Crossing cover = geo->crossings[base][at];
            if (!several(cover.here)
                || !may_be_locked(now->spots[base], now->spots[cover.other], cover))
                continue;
            for (int digit = 1; digit <= geo->size; digit++) {
                uint32_t here = now->spots[base][digit];
                uint32_t others = now->spots[cover.other][digit] & ~(uint32_t)cover.there;
                if (here & ~(uint32_t)cover.here || !others || !several(here))
                    continue;
                Cells losers = picked(geo, cover.other, others);
                if (!is_direct)
                    add_cells(geo, step->remove, digit, losers);
                if (!is_direct || (step->place = single_after(now, digit, base, losers)) >= 0)
                    return true;
            }
        }
    return false;
}

/* Some masks with as many bits in all as there are masks, which the other masks must then lose. */
typedef struct {
    int count;
    bool wants_single;
    uint32_t masks[MOST_DIGITS], bits, losers;
} Locked;

static bool is_useful(void *context, uint32_t chosen, uint32_t bits)
{
    Locked *set = context;
    set->bits = bits;
    set->losers = 0;
    EACH_OF(at, ~chosen & ((1u << set->count) - 1))
        if (set->masks[at] & bits && (!set->wants_single || just_one(set->masks[at] & ~bits)))
            set->losers |= 1u << at;
    return set->losers != 0;
}

static bool find_set(Locked *set, int size)
{
    return each_tight_set(set->masks, set->count, size, size, 2, is_useful, set);
}

bool find_naked(const Position *now, int size, Step *step)
{
    const Tables *geo = now->geo;
    Locked set = {.count = geo->size};
    for (int house = 0; house < geo->house_count; house++) {
        for (int at = 0; at < geo->size; at++)
            set.masks[at] = now->options[geo->members[house][at]];
        if (find_set(&set, size)) {
            EACH_OF(digit, set.bits)
                add_cells(geo, step->remove, digit, picked(geo, house, set.losers));
            return true;
        }
    }
    return false;
}

bool find_hidden(const Position *now, int size, bool is_direct, Step *step)
{
    const Tables *geo = now->geo;
    Locked set = {.count = geo->size, .wants_single = is_direct};
    for (int house = 0; house < geo->house_count; house++) {
        for (int at = 0; at < geo->size; at++)
            set.masks[at] = now->spots[house][at + 1];
        if (!find_set(&set, size))
            continue;
        if (is_direct) {
            int at = lowest(set.losers), member = lowest(set.masks[at] & ~set.bits);
            step->place = candidate_of(geo, at + 1, geo->members[house][member]);
        }
        EACH_OF(at, is_direct ? 0 : set.losers)
            add_cells(geo, step->remove, at + 1, picked(geo, house, set.bits));
        return true;
    }
    return false;
}

bool find_fish(const Position *now, int size, Step *step)
{
    const Tables *geo = now->geo;
    Locked set = {.count = geo->size};
    for (int digit = 1; digit <= geo->size; digit++)
        for (int first_line = 0; first_line <= geo->size; first_line += geo->size) {
            for (int line = 0; line < geo->size; line++)
                set.masks[line] = now->spots[first_line + line][digit];
            if (find_set(&set, size)) {
                EACH_OF(line, set.losers)
                    add_cells(geo, step->remove, digit, picked(geo, first_line + line, set.bits));
                return true;
            }
        }
    return false;
}
