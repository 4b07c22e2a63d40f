/* The clues of a variant, for chains: each narrows its cells' digits as its Python class does.
 *
 * Each comes as an array of 32-bit numbers, from `_packed` in techniques/rules.py. A set of
 * digits has bit 1 for the digit 1, and a set of combinations has a bit for each set of digits.
 */
#include "logic.h"

enum { SUM, PAIRS, AUTOMATON, SAME_DIGITS };
enum { MEMOS = 1 << 15, MOST_TOTAL = MOST_DIGITS * (MOST_DIGITS + 1) / 2, WIDEST_SUM = 1 << 12 };

static const char CLUES[] = "sudoku_core.logic.clues";

typedef struct {
    uint64_t key;
    uint16_t kept[MOST_DIGITS + 4]; /* without the unused bit 0 */
} Memo;

struct Clues {
    int size, count, words; /* `words` hold a set of combinations */
    Clue clues[MOST_CLUES];
    Memo memos[MEMOS];
    uint8_t totals[1 << MOST_DIGITS]; /* of each combination */
    uint8_t reach[MOST_CLUE_CELLS + 1][WIDEST_SUM], goals[2][WIDEST_SUM];
    Word room[]; /* for the sets of one narrowing */
};

static const Word LACKING[6] = {0x5555555555555555u, 0x3333333333333333u, 0x0F0F0F0F0F0F0F0Fu,
                                0x00FF00FF00FF00FFu, 0x0000FFFF0000FFFFu, 0x00000000FFFFFFFFu};

/* Add to `after` each combination of `before` that lacks a digit, with that digit put in. */
static void put(Word *after, const Word *before, int digit, int words)
{
    if (digit <= 6)
        for (int at = 0; at < words; at++)
            after[at] |= (before[at] & LACKING[digit - 1]) << (1 << (digit - 1));
    else
        for (int at = 0, leap = 1 << (digit - 7); at < words; at++)
            if (!(at & leap))
                after[at + leap] |= before[at];
}

/* Add to `useful` each combination of `before` that a digit turns into a wanted one, if any. */
static bool take_back(Word *useful, const Word *before, const Word *wanted, int digit, int words)
{
    Word found = 0;
    for (int at = 0, leap = digit > 6 ? 1 << (digit - 7) : 0; at < words; at++) {
        Word sources = digit <= 6  ? wanted[at] >> (1 << (digit - 1)) & LACKING[digit - 1]
                       : at & leap ? 0
                                   : wanted[at + leap];
        useful[at] |= sources &= before[at];
        found |= sources;
    }
    return found != 0;
}

/* Some cells of a sum that have one weight and all differ. */
typedef struct {
    int weight, count, total_count, totals[MOST_TOTAL + 1];
    uint32_t *options;
    Word *layers;
} Group;

static void fill_group(const Clues *all, Group *group)
{
    int words = all->words;
    bool is_total[MOST_TOTAL + 1] = {0};
    clear(group->layers, (group->count + 1) * words);
    group->layers[0] = 1;
    for (int at = 0; at < group->count; at++)
        EACH_OF(digit, group->options[at])
            put(group->layers + (at + 1) * words, group->layers + at * words, digit, words);
    group->total_count = 0;
    EACH(way, group->layers + group->count * words, words)
        if (!is_total[all->totals[way]]) {
            is_total[all->totals[way]] = true;
            group->totals[group->total_count++] = all->totals[way];
        }
}

static void keep_totals(const Clues *all, Group *group, const bool *is_wanted, Word *useful)
{
    int words = all->words;
    Word *wanted = group->layers + group->count * words;
    EACH(way, wanted, words)
        if (!is_wanted[all->totals[way]])
            drop(wanted, way);
    for (int at = group->count - 1; at >= 0; at--, wanted -= words) {
        clear(useful, words);
        EACH_OF(digit, group->options[at])
            if (!take_back(useful, wanted - words, wanted, digit, words))
                group->options[at] ^= 1u << digit;
        copy(wanted - words, useful, words);
    }
}

/* The data: the total, the number of groups, and each one's weight and number of cells. */
static void narrow_sum(Clues *all, const Clue *clue, uint32_t *options)
{
    Group groups[MOST_CLUE_CELLS];
    int count = clue->data[1], low[MOST_CLUE_CELLS + 1] = {0}, high[MOST_CLUE_CELLS + 1] = {0};
    Word *room = all->room + all->words;
    all->reach[0][0] = 1; /* by group: what those before it can add up to, from `low` on */
    for (int index = 0, first = 0; index < count; first += groups[index++].count) {
        Group *group = &groups[index];
        group->weight = clue->data[2 + 2 * index];
        group->count = clue->data[3 + 2 * index];
        group->options = options + first;
        group->layers = room;
        room += (group->count + 1) * all->words;
        fill_group(all, group);
        int least = INT_MAX, most = INT_MIN, span = high[index] - low[index] + 1;
        for (int at = 0; at < group->total_count; at++) {
            int term = group->totals[at] *= group->weight;
            least = term < least ? term : least;
            most = term > most ? term : most;
        }
        if (!group->total_count) {
            options[0] = 0;
            return;
        }
        low[index + 1] = low[index] + least;
        high[index + 1] = high[index] + most;
        if (high[index + 1] - low[index + 1] >= WIDEST_SUM)
            return;
        memset(all->reach[index + 1], 0, (size_t)(span + most - least));
        for (int at = 0; at < group->total_count; at++) {
            uint8_t *after = all->reach[index + 1] + group->totals[at] - least;
            for (int sum = 0; sum < span; sum++)
                after[sum] |= all->reach[index][sum];
        }
    }
    for (int sum = low[count]; sum <= high[count]; sum++)
        all->goals[count & 1][sum - low[count]] = sum == clue->data[0];
    for (int index = count - 1; index >= 0; index--) {
        Group *group = &groups[index];
        bool is_wanted[MOST_TOTAL + 1] = {0};
        int span = high[index] - low[index] + 1;
        uint8_t *goals = memset(all->goals[index & 1], 0, (size_t)span);
        for (int at = 0; at < group->total_count; at++) {
            const uint8_t *after =
                all->goals[~index & 1] + (low[index] + group->totals[at] - low[index + 1]);
            uint8_t met = 0;
            for (int sum = 0; sum < span; sum++) {
                goals[sum] |= after[sum];
                met |= after[sum] & all->reach[index][sum];
            }
            if (group->weight)
                is_wanted[group->totals[at] / group->weight] = met;
            else
                memset(is_wanted, met, sizeof is_wanted);
        }
        keep_totals(all, group, is_wanted, all->room);
    }
}

/* The data: whether all differ, then by cell, other cell and the first's digit, the other's. */
static uint32_t fitting(const Clues *all, const Clue *clue, int one, int other, uint32_t digits)
{
    const int32_t *fits = clue->data + 1 + (one * clue->count + other) * (all->size + 1);
    uint32_t found = 0;
    EACH_OF(digit, digits)
        found |= (uint32_t)fits[digit];
    return found;
}

static bool fill_pairs(const Clues *all, const Clue *clue, const uint32_t *options, uint32_t unset,
                       int at, int digit, uint32_t *kept)
{
    uint32_t now[MOST_DIGITS], digits = 0;
    int tightest = -1;
    unset &= ~(1u << at);
    for (int other = 0; other < clue->count; other++) {
        digits |= now[other] = other == at
                                   ? 1u << digit
                                   : options[other] & fitting(all, clue, at, other, 1u << digit);
        if (!now[other])
            return false;
        if (unset >> other & 1 && (tightest < 0 || ones(now[other]) < ones(now[tightest])))
            tightest = other;
    }
    if (clue->data[0] && ones(digits) < clue->count)
        return false;
    for (int other = 0; !unset && other < clue->count; other++)
        kept[other] |= now[other];
    EACH_OF(option, unset ? now[tightest] : 0)
        if (fill_pairs(all, clue, now, unset, tightest, option, kept))
            return true;
    return !unset;
}

static void narrow_pairs(const Clues *all, const Clue *clue, uint32_t *options)
{
    uint32_t every = (1u << clue->count) - 1, kept[MOST_DIGITS] = {0};
    for (uint32_t waiting = every; waiting;) {
        int one = lowest(waiting);
        waiting ^= 1u << one;
        EACH_OF(other, every ^ 1u << one) {
            uint32_t fits = fitting(all, clue, one, other, options[one]);
            waiting |= (uint32_t)((options[other] & ~fits) != 0) << other;
            options[other] &= fits;
        }
    }
    for (int at = 0; clue->count > 2 && at < clue->count; at++)
        EACH_OF(digit, options[at])
            if (!(kept[at] >> digit & 1) && !fill_pairs(all, clue, options, every, at, digit, kept))
                options[at] ^= 1u << digit;
}

/* The data: whether digits differ, the number of states, and for each whether it accepts and then
 * the state after each digit. A layer has, by state, the combinations that reach it. */
static void narrow_automaton(Clues *all, const Clue *clue, uint32_t *options)
{
    int differ = clue->data[0], states = clue->data[1], words = differ ? all->words : 1;
    int layer = states * words;
    const int32_t *table = clue->data + 2;
    Word *useful = all->room, *layers = useful + words;
    clear(layers, (clue->count + 1) * layer);
    layers[0] = 1;
    for (int at = 0; at < clue->count; at++)
        for (int state = 0; state < states; state++) {
            Word *before = layers + at * layer + state * words, *next = layers + (at + 1) * layer;
            EACH_OF(digit, next_bit(before, words, 0) < 0 ? 0 : options[at]) {
                int after = table[state * (all->size + 1) + digit];
                if (after >= 0 && differ)
                    put(next + after * words, before, digit, words);
                else if (after >= 0)
                    next[after] = 1;
            }
        }
    for (int state = 0; state < states; state++)
        if (!table[state * (all->size + 1)])
            clear(layers + clue->count * layer + state * words, words);
    for (int at = clue->count - 1; at >= 0; at--) {
        uint32_t kept = 0;
        for (int state = 0; state < states; state++) {
            Word *before = layers + at * layer + state * words, *next = layers + (at + 1) * layer;
            if (next_bit(before, words, 0) < 0)
                continue;
            clear(useful, words);
            EACH_OF(digit, options[at]) {
                int after = table[state * (all->size + 1) + digit];
                if (after >= 0
                    && (differ ? take_back(useful, before, next + after * words, digit, words)
                               : next[after] && (useful[0] = 1)))
                    kept |= 1u << digit;
            }
            copy(before, useful, words);
        }
        options[at] = kept;
    }
}

/* The first half of the cells hold the same digits as the second. */
static void narrow_same(const Clues *all, const Clue *clue, uint32_t *options)
{
    uint32_t given[MOST_CLUE_CELLS];
    int half = clue->count / 2;
    memcpy(given, options, (size_t)clue->count * sizeof *given);
    for (int one = 0, other = half; one <= half; one += half, other -= half)
        for (uint32_t own = 2; own <= 1u << all->size; own <<= 1) {
            int certain = 0, places = 0;
            for (int at = 0; at < half; at++) {
                certain += given[one + at] == own;
                places += (given[other + at] & own) != 0;
            }
            if (places < certain)
                options[0] = 0;
            for (int at = 0; places == certain && at < half; at++) {
                options[one + at] &= given[one + at] == own ? own : ~own;
                options[other + at] &= given[other + at] & own ? own : ~0u;
            }
        }
}

bool narrow(Clues *all, int index, uint32_t *options)
{
    const Clue *clue = &all->clues[index];
    uint64_t key = ((uint64_t)index + 1) * 0xD6E8FEB86659FD93u;
    for (int at = 0; at < clue->count; at++) {
        key = (key ^ options[at]) * 0x9E3779B97F4A7C15u;
        key ^= key >> 32;
    }
    Memo *memo = &all->memos[key % MEMOS];
    bool fits = (size_t)clue->count <= sizeof memo->kept / sizeof *memo->kept, is_kept = true;
    if (fits && memo->key == key)
        for (int at = 0; at < clue->count; at++)
            options[at] = (uint32_t)memo->kept[at] << 1;
    else if (clue->kind == SUM)
        narrow_sum(all, clue, options);
    else if (clue->kind == PAIRS)
        narrow_pairs(all, clue, options);
    else if (clue->kind == AUTOMATON)
        narrow_automaton(all, clue, options);
    else
        narrow_same(all, clue, options);
    for (int at = 0; at < clue->count; at++) {
        is_kept &= options[at] != 0;
        if (fits)
            memo->kept[at] = (uint16_t)(options[at] >> 1);
    }
    if (fits)
        memo->key = key;
    return is_kept;
}

int clue_count(const Clues *all) { return all->count; }
const Clue *clue_at(const Clues *all, int index) { return &all->clues[index]; }

int clues_of(PyObject *capsule, void *clues)
{
    *(Clues **)clues = capsule == Py_None ? NULL : PyCapsule_GetPointer(capsule, CLUES);
    return !PyErr_Occurred();
}

/* (size, a tuple with the bytes of each clue): its kind, number of cells, cells and data. */
SEARCH(clues)
{
    int size;
    PyObject *packed;
    if (!PyArg_ParseTuple(args, "iO!", &size, &PyTuple_Type, &packed))
        return NULL;
    if (size < 1 || size > MOST_DIGITS || PyTuple_Size(packed) > MOST_CLUES)
        return PyErr_Format(PyExc_ValueError, "these are not the clues of a board");
    int count = (int)PyTuple_Size(packed), words = size > 6 ? 1 << (size - 6) : 1;
    size_t room = (size_t)(2 * MOST_CLUE_CELLS * words);
    for (int index = 0; index < count; index++) {
        const int32_t *own = (const int32_t *)PyBytes_AsString(PyTuple_GetItem(packed, index));
        if (!own)
            return NULL;
        if (own[1] > (own[0] == PAIRS ? MOST_DIGITS : MOST_CLUE_CELLS))
            return PyErr_Format(PyExc_ValueError, "a clue has too many cells");
        const int32_t *data = own + 2 + own[1];
        if (own[0] == AUTOMATON) {
            size_t layers = (size_t)(own[1] + 1) * (size_t)(data[1] * (data[0] ? words : 1));
            room = layers > room ? layers : room;
        }
    }
    Clues *all = allocate(1, sizeof(Clues) + (room + (size_t)words) * sizeof(Word));
    if (!all)
        return NULL;
    all->size = size;
    all->count = count;
    all->words = words;
    for (unsigned way = 1; way < 1u << size; way++)
        all->totals[way] = (uint8_t)(all->totals[way & (way - 1)] + lowest(way) + 1);
    for (int index = 0; index < count; index++) {
        const int32_t *own = (const int32_t *)PyBytes_AsString(PyTuple_GetItem(packed, index));
        all->clues[index] = (Clue){own[0], own[1], own + 2, own + 2 + own[1]};
    }
    return capsule_of(all, CLUES, packed);
}

/* (position, clues): the index of each clue that rules something out. */
SEARCH(narrowing)
{
    const Position *now;
    Clues *all;
    uint32_t digits[MOST_CELLS];
    if (!PyArg_ParseTuple(args, "O&O&", position_of, &now, clues_of, &all)
        || !read_digits(PyTuple_GetItem(args, 0), now, digits))
        return NULL;
    PyObject *found = PyList_New(0);
    for (int index = 0; all && index < all->count; index++) {
        const Clue *clue = &all->clues[index];
        uint32_t kept[MOST_CLUE_CELLS], lost = 0;
        for (int at = 0; at < clue->count; at++)
            kept[at] = digits[clue->cells[at]];
        narrow(all, index, kept);
        for (int at = 0; at < clue->count; at++)
            lost |= digits[clue->cells[at]] ^ kept[at];
        if (lost)
            report(&found, "i", index);
    }
    return found;
}
