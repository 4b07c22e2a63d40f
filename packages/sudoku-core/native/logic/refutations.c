/* The twin of `refutations` in searches/verdicts.py, and of the `Supposition` behind it. */
#include "searches.h"

/* Each round but the first and the last fills a cell. */
enum { MOST_ROUNDS = MOST_CELLS + 2, DEAD_ENDS_TRIED = 3, SETTLED = 64 };

typedef struct {
    Word is_true[MOST_WORDS], is_false[MOST_WORDS], left[MOST_WORDS];
} Round;

typedef struct {
    const Tables *geo;
    int first_need; /* the cells' needs come first, and a search of one digit skips them */
    Word open[MOST_WORDS], known[MOST_WORDS];
    /* By need: its candidates at the start, and those left, plus SETTLED once it has forced one. */
    uint8_t start_counts[MOST_NEEDS], counts[MOST_NEEDS];
    uint16_t unmet[MOST_NEEDS], dead_ends[MOST_NEEDS];
    int unmet_count, dead_count, last;
    Round rounds[MOST_ROUNDS];
} Supposition;

static int count_in(const Tables *geo, int need, const Word *set)
{
    int count = 0;
    for (int at = 0; at < geo->size; at++)
        count += has(set, geo->needs[need][at]);
    return count;
}

/* The first candidate of a need that is in a set, which has one. */
static int first_in(const Tables *geo, int need, const Word *set)
{
    int at = 0;
    while (at < geo->size - 1 && !has(set, geo->needs[need][at]))
        at++;
    return geo->needs[need][at];
}

/* Whether one need is the lesser, as a mask. */
static bool is_lesser(const Tables *geo, int one, int other)
{
    for (int at = geo->size - 1; at >= 0; at--)
        if (geo->needs[one][at] != geo->needs[other][at])
            return geo->needs[one][at] < geo->needs[other][at];
    return false;
}

/* Work out what the last round's true candidates, and any false ones that it has, leave. */
static void settle(Supposition *self, const Word *before)
{
    const Tables *geo = self->geo;
    Round *round = &self->rounds[self->last];
    EACH(candidate, round->is_true, geo->words)
        add_all(round->is_false, clashes_of(geo, candidate), geo->words);
    for (int at = 0; at < geo->words; at++) {
        round->is_false[at] &= before[at];
        round->left[at] = before[at] ^ round->is_false[at];
        self->known[at] |= round->is_true[at];
    }
    EACH(candidate, round->is_false, geo->words)
        EACH_NEED(need, geo, candidate)
            self->counts[*need]--;
}

static void follow_singles(Supposition *self, int candidate, bool is_true)
{
    const Tables *geo = self->geo;
    Round *round = self->rounds;
    self->last = self->dead_count = 0;
    memcpy(self->counts, self->start_counts, (size_t)geo->need_count);
    clear(self->known, geo->words);
    clear(round->is_true, geo->words);
    clear(round->is_false, geo->words);
    add(is_true ? round->is_true : round->is_false, candidate);
    for (settle(self, self->open); self->last + 1 < MOST_ROUNDS; round++) {
        Round *next = round + 1;
        bool is_forced = false;
        clear(next->is_true, geo->words);
        for (const uint16_t *need = self->unmet; need < self->unmet + self->unmet_count; need++) {
            if (!(self->counts[*need] % SETTLED)) {
                self->dead_ends[self->dead_count++] = *need;
            } else if (self->counts[*need] == 1) {
                int single = first_in(geo, *need, round->left);
                self->counts[*need] += SETTLED;
                if (!has(self->known, single)) {
                    add(next->is_true, single);
                    is_forced = true;
                }
            }
        }
        if (self->dead_count || !is_forced)
            break;
        clear(next->is_false, geo->words);
        self->last++;
        settle(self, round->left);
    }
    if (self->last && first_shared(round->is_true, round->is_false, geo->words) >= 0) {
        int kept = 0;
        for (int at = 0; at < self->dead_count; at++) {
            int need = self->dead_ends[at];
            if (count_in(geo, need, round[-1].left) == 1
                && has(round->is_true, first_in(geo, need, round[-1].left)))
                self->dead_ends[kept++] = (uint16_t)need;
        }
        self->dead_count = kept;
    }
}

/* The need that forces a candidate with the fewest statements beyond the `used` false ones. */
static int cheapest_need(const Supposition *self, int candidate, const Word *left, const Word *used)
{
    const Tables *geo = self->geo;
    int best = -1, least = 0;
    EACH_NEED(need, geo, candidate) {
        if (*need < self->first_need || count_in(geo, *need, left) != 1)
            continue;
        int cost = self->start_counts[*need] - count_in(geo, *need, used);
        if (best < 0 || cost < least || (cost == least && is_lesser(geo, *need, best))) {
            best = *need;
            least = cost;
        }
    }
    return best;
}

static void add_others(const Supposition *self, int need, int candidate, Word *set)
{
    for (int at = 0; at < self->geo->size; at++) {
        int other = self->geo->needs[need][at];
        if (other != candidate && has(self->open, other))
            add(set, other);
    }
}

/* The size of the trace of some false candidates, which it adds to. */
static int trace_size(const Supposition *self, Word *is_false)
{
    const Tables *geo = self->geo;
    int words = geo->words, size = count_all(self->rounds[0].is_true, words);
    for (const Round *round = &self->rounds[self->last]; round > self->rounds; round--) {
        Word is_true[MOST_WORDS], wanted[MOST_WORDS];
        for (int at = 0; at < words; at++) {
            is_true[at] = 0;
            wanted[at] = is_false[at] & round->is_false[at];
        }
        EACH(candidate, wanted, words)
            if (first_shared(clashes_of(geo, candidate), is_true, words) < 0) {
                int cause = first_shared(clashes_of(geo, candidate), round->is_true, words);
                if (cause >= 0)
                    add(is_true, cause);
            }
        EACH(candidate, is_true, words) {
            add_others(self, cheapest_need(self, candidate, round[-1].left, is_false), candidate,
                       is_false);
            size++;
        }
    }
    return size + count_all(is_false, words);
}

static int clash_size(const Supposition *self, int need)
{
    Word others[MOST_WORDS] = {0}, own[MOST_WORDS] = {0};
    int last = first_in(self->geo, need, self->rounds[self->last].is_false);
    add(own, last);
    add_others(self, need, last, others);
    return trace_size(self, others) + 1 + trace_size(self, own);
}

/* Suppose a candidate true or false, and report the opposite if that ends in a clash. */
static bool refute(Supposition *self, int candidate, bool is_true, PyObject **found)
{
    follow_singles(self, candidate, is_true);
    int best = -1, least = 0;
    for (int at = 0; at < self->dead_count && at < DEAD_ENDS_TRIED; at++) {
        int need = self->dead_ends[at], size = clash_size(self, need);
        if (best < 0 || size < least || (size == least && is_lesser(self->geo, need, best))) {
            best = need;
            least = size;
        }
    }
    if (best >= 0)
        report(found, "iOiO", least, PyTuple_GetItem(self->geo->need_masks, best), candidate,
               is_true ? Py_False : Py_True);
    return best >= 0;
}

static void refute_all(Supposition *self, PyObject **found)
{
    const Tables *geo = self->geo;
    memset(self->start_counts, 0, (size_t)geo->need_count);
    EACH(candidate, self->open, geo->words)
        EACH_NEED(need, geo, candidate)
            self->start_counts[*need]++;
    self->unmet_count = 0;
    for (int need = self->first_need; need < geo->need_count; need++)
        if (self->start_counts[need])
            self->unmet[self->unmet_count++] = (uint16_t)need;
    Word harmless[MOST_WORDS] = {0}, standing[MOST_WORDS];
    copy(standing, self->open, geo->words);
    EACH(candidate, self->open, geo->words) {
        if (has(harmless, candidate))
            continue;
        if (refute(self, candidate, true, found))
            drop(standing, candidate);
        else
            add_all(harmless, self->known, geo->words);
    }
    EACH(candidate, standing, geo->words)
        if (first_shared(clashes_of(geo, candidate), standing, geo->words) < 0)
            refute(self, candidate, false, found);
}

SEARCH(refutations)
{
    const Position *marks;
    int one_digit;
    if (!PyArg_ParseTuple(args, "O&p", position_of, &marks, &one_digit))
        return NULL;
    Supposition *self = PyMem_Malloc(sizeof(Supposition));
    if (!self)
        return PyErr_NoMemory();
    const Tables *geo = self->geo = marks->geo;
    PyObject *found = PyList_New(0);
    self->first_need = one_digit ? geo->area : 0;
    if (!one_digit) {
        copy(self->open, marks->open, geo->words);
        refute_all(self, &found);
    }
    for (int digit = 1; one_digit && digit <= geo->size; digit++) {
        clear(self->open, geo->words);
        EACH_CELL(cell, marks->places[digit])
            add(self->open, (digit - 1) * geo->area + cell);
        refute_all(self, &found);
    }
    PyMem_Free(self);
    return found;
}
