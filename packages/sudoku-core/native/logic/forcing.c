/* Forcing chains: `Search.conclusions` and `Search.trail` of techniques/forcing.py.
 *
 * Beyond what the Python does, a branch that has run out of singles can go on with locked
 * candidates, pairs and X-wings, and then with the chains of an inner search.
 *
 * The open candidates are numbered as nodes, cell by cell, which keeps their sets to a few words.
 */
#include "logic.h"

#include <stdlib.h>

/* `Kind` and `Why` in the Python. */
enum { NISHIO, SIMPLE, MULTIPLE, DYNAMIC, PLUS, NESTED_SIMPLE, NESTED_MULTIPLE, NESTED_DYNAMIC,
       NESTED_PLUS, CLASH, SHORT_RULES, RULES, RULES_PLUS, NESTED_RULES, KINDS };
enum { SUPPOSED, EXCLUDED, LAST_OPTION, BY_CLUE, BY_PATTERN, BY_CHAIN };

enum { UNLIMITED = 1 << 20, NONE = -1, WORK_BETWEEN_CHECKS = 1 << 18 };
enum { MOST_CHOICES = MOST_CELLS + MOST_HOUSES * MOST_DIGITS };
/* A node's `why` is a choice if it is true. If false, it is a node, or a record after FIRST_RECORD.
 */
enum { FIRST_RECORD = MOST_CANDIDATES, IS_SUPPOSED = UINT16_MAX };
enum { ONE_OPTION = 1 << 20 }; /* a choice's tally is this for each option, plus their nodes */

static const struct {
    bool is_dynamic, refutes, has_cases, supposes_false, has_patterns;
    int rounds;   /* of clues and singles; 0 for a chain that uses no clue */
    int inner[4]; /* the searches to go on with, up to a NISHIO */
} MODES[KINDS] = {
    [NISHIO] = {true, true, false, true, false, 0, {0}},
    [SIMPLE] = {false, true, false, false, false, 0, {0}},
    [MULTIPLE] = {false, false, true, false, false, 0, {0}},
    [DYNAMIC] = {true, true, true, true, false, 0, {0}},
    [PLUS] = {true, true, true, true, true, 0, {0}},
    [NESTED_SIMPLE] = {true, true, true, false, true, 0, {SIMPLE}},
    [NESTED_MULTIPLE] = {true, true, true, false, true, 0, {MULTIPLE}},
    [NESTED_DYNAMIC] = {true, true, true, false, true, 0, {MULTIPLE, DYNAMIC}},
    [NESTED_PLUS] = {true, true, true, false, true, 0, {MULTIPLE, DYNAMIC, PLUS}},
    [CLASH] = {true, true, false, false, false, 1, {0}},
    [SHORT_RULES] = {true, true, false, false, false, 4, {0}},
    [RULES] = {true, true, false, false, false, UNLIMITED, {0}},
    [RULES_PLUS] = {true, true, false, false, true, UNLIMITED, {0}},
    [NESTED_RULES] = {true, true, false, false, true, UNLIMITED, {CLASH, SHORT_RULES, RULES}},
};

/* Why some candidates are false, where it is not just that they clash with a true one. */
typedef struct {
    int why, first, second, time; /* as `trail` gives them */
    int size;                     /* of an inner proof */
    int first_parent, parent_count;
} Record;

typedef struct {
    Word *known[2];        /* the false nodes and the true ones */
    uint16_t *why, *sizes; /* by node; a size is 0 until it is asked for */
    int first_record;
    int end, end_why; /* the node that is both true and false, and the `why` of its second value */
    int broken;       /* the record of a clue that cannot be kept */
} Branch;

/* The shortest proof that a node is true or false: by a clash, a choice, or a node's two values. */
typedef struct {
    int size, choice, pivot;
} Proof;

/* What all the searches of one call share. */
typedef struct {
    Clues *clues;
    PyObject *check_in;
    long long work, next_check, most_work;
    bool has_stopped;
} Call;

typedef struct Search {
    Call *call;
    struct Search *inner;
    bool is_inner;
    int kind, count, words, choice_count;
    Position now;
    uint16_t candidate[MOST_CANDIDATES], node[MOST_CANDIDATES];
    uint8_t cell[MOST_CANDIDATES], digit[MOST_CANDIDATES];
    int first_clash[MOST_CANDIDATES + 1], first_choice[MOST_CANDIDATES + 1];
    uint16_t choices[MOST_CHOICES * MOST_DIGITS]; /* by node, from `first_choice` */
    uint16_t options[MOST_CHOICES][MOST_DIGITS], choice_name[MOST_CHOICES];
    uint32_t whole[MOST_CHOICES], tally[MOST_CHOICES];
    uint16_t *clashes; /* by node, from `first_clash` */
    Word *clash_sets, *clues_by_cell;
    Branch branches[MOST_CANDIDATES + 1]; /* one for each node, and one for a false start */
    Proof proofs[MOST_CANDIDATES][2];
    /* The branch in hand: its nodes by value, in the order of their finding, and all in one list.
     */
    uint16_t queue[2][MOST_CANDIDATES + 1], trail[MOST_CANDIDATES + 1];
    int queued[2], followed[2], length;
    uint32_t digits[MOST_CELLS], base_digits[MOST_CELLS];
    Word stale[MOST_CLUES / 64];
    Record *records;
    uint16_t *parents;
    int record_count, record_room, parent_count, parent_room;
    /* For walks through a proof. */
    uint16_t walked[MOST_CANDIDATES + 1];
    unsigned seen[MOST_CANDIDATES], paid[MOST_CANDIDATES], relied[MOST_CANDIDATES], stamp, bill;
    int walk_length;
    void *memory;
    size_t memory_size;
} Search;

static bool fail(Call *call)
{
    if (!PyErr_Occurred())
        PyErr_NoMemory();
    call->has_stopped = true;
    return false;
}

static void free_search(Search *search)
{
    if (search) {
        free_search(search->inner);
        PyMem_Free(search->records);
        PyMem_Free(search->parents);
        PyMem_Free(search->memory);
        PyMem_Free(search);
    }
}

static int options_in(const Search *search, int choice)
{
    return search->whole[choice] / ONE_OPTION;
}
static int clue_words(const Search *search) { return clue_count(search->call->clues) / 64 + 1; }

static bool is_known(const Branch *branch, int node)
{
    return has(branch->known[0], node) || has(branch->known[1], node);
}

static void join_choice(Search *search, int node, int name, int16_t *numbers, int *used)
{
    if (numbers[name] < 0) {
        numbers[name] = (int16_t)search->choice_count;
        search->choice_name[search->choice_count] = (uint16_t)name;
        search->whole[search->choice_count++] = 0;
    }
    int choice = numbers[name];
    search->options[choice][options_in(search, choice)] = (uint16_t)node;
    search->whole[choice] += (uint32_t)(ONE_OPTION + node);
    search->choices[(*used)++] = (uint16_t)choice;
}

static void number_nodes(Search *search)
{
    const Tables *geo = search->now.geo;
    int16_t numbers[MOST_CHOICES];
    int used = 0;
    memset(numbers, -1, (size_t)(geo->area + geo->house_count * geo->size) * sizeof *numbers);
    search->count = search->choice_count = 0;
    for (int cell = 0; cell < geo->area; cell++)
        EACH_OF(digit, search->now.options[cell]) {
            int node = search->count++;
            search->candidate[node] = (uint16_t)candidate_of(geo, digit, cell);
            search->node[search->candidate[node]] = (uint16_t)node;
            search->cell[node] = (uint8_t)cell;
            search->digit[node] = (uint8_t)digit;
            if (search->kind != NISHIO)
                join_choice(search, node, cell, numbers, &used);
            EACH_SEAT(seat, geo, cell)
                join_choice(search, node, geo->area + seat->house * geo->size + digit - 1, numbers,
                            &used);
            search->first_choice[node + 1] = used;
        }
    search->words = search->count / 64 + 1;
}

/* List each node's clashes: those of its choices in their order, and then any by other rules. */
static void list_clashes(Search *search)
{
    const Tables *geo = search->now.geo;
    int used = 0;
    clear(search->clash_sets, search->count * search->words);
    for (int node = 0; node < search->count; node++) {
        Word *set = search->clash_sets + node * search->words;
        add(set, node);
        for (int at = search->first_choice[node]; at < search->first_choice[node + 1]; at++)
            for (int choice = search->choices[at], k = 0; k < options_in(search, choice); k++)
                if (!has(set, search->options[choice][k]))
                    add(set, search->clashes[used++] = search->options[choice][k]);
        for (int at = 0; any(geo->ruled) && at < geo->words; at++) {
            Word left = clashes_of(geo, search->candidate[node])[at] & search->now.open[at];
            for (; left; left &= left - 1) {
                uint16_t other = search->node[at * 64 + lowest(left)];
                if (!has(set, other)
                    && (search->kind != NISHIO || search->digit[other] == search->digit[node]))
                    add(set, search->clashes[used++] = other);
            }
        }
        drop(set, node);
        search->first_clash[node + 1] = used;
    }
}

/* Make a search ready for a position. `digits` has each cell's candidates or its placed digit. */
static bool prepare(Search *search, int kind, const Tables *geo, const Word *open,
                    const uint32_t *digits)
{
    search->kind = kind;
    set_position(&search->now, geo, open);
    number_nodes(search);
    size_t count = (size_t)search->count, words = (size_t)search->words;
    size_t branches = MODES[kind].has_cases ? count + 1 : 1;
    size_t clue_sets = MODES[kind].rounds ? (size_t)(geo->area * clue_words(search)) : 0;
    size_t all_words = (count + 2 * branches) * words + clue_sets;
    size_t size = all_words * sizeof(Word) + (count + 2 * branches) * count * sizeof(uint16_t) + 1;
    if (size > search->memory_size) {
        PyMem_Free(search->memory);
        search->memory = PyMem_Malloc(size);
        search->memory_size = search->memory ? size : 0;
        if (!search->memory)
            return fail(search->call);
    }
    search->clash_sets = search->memory;
    search->clues_by_cell = search->clash_sets + count * words;
    Word *sets = search->clues_by_cell + clue_sets;
    uint16_t *numbers = (uint16_t *)(search->clash_sets + all_words);
    for (size_t at = 0; at <= count; at++) {
        size_t own = branches > 1 ? at : 0;
        search->branches[at] = (Branch){{sets + 2 * own * words, sets + (2 * own + 1) * words},
                                        numbers + 2 * own * count, numbers + (2 * own + 1) * count,
                                        0, NONE, 0, NONE};
    }
    search->clashes = numbers + 2 * branches * count;
    list_clashes(search);
    memset(search->proofs, 0, count * sizeof *search->proofs);
    search->record_count = search->parent_count = 0;
    clear(search->clues_by_cell, (int)clue_sets);
    for (int index = 0; clue_sets && index < clue_count(search->call->clues); index++) {
        const Clue *clue = clue_at(search->call->clues, index);
        for (int at = 0; at < clue->count; at++)
            add(search->clues_by_cell + clue->cells[at] * clue_words(search), index);
    }
    memcpy(search->base_digits, digits, (size_t)geo->area * sizeof *digits);
    return true;
}

/* Give a node a value, and say whether the branch still holds. */
static inline bool learn(Search *search, Branch *branch, int node, int value, int why)
{
    if (has(branch->known[value], node))
        return true;
    if (has(branch->known[!value], node)) {
        branch->end = node;
        branch->end_why = why;
        return false;
    }
    add(branch->known[value], node);
    branch->why[node] = (uint16_t)why;
    search->queue[value][search->queued[value]++] = search->trail[search->length++] =
        (uint16_t)node;
    return true;
}

static inline bool follow_true(Search *search, Branch *branch)
{
    int node = search->queue[1][search->followed[1]++];
    for (int at = search->first_clash[node], end = search->first_clash[node + 1]; at < end; at++)
        if (!learn(search, branch, search->clashes[at], 0, node))
            return false;
    return true;
}

static inline bool follow_false(Search *search, Branch *branch, bool is_dynamic)
{
    int node = search->queue[0][search->followed[0]++];
    for (int at = search->first_choice[node], end = search->first_choice[node + 1]; at < end;
         at++) {
        int choice = search->choices[at];
        uint32_t left = search->tally[choice] - (uint32_t)(ONE_OPTION + node);
        if (is_dynamic)
            search->tally[choice] = left;
        if (left / ONE_OPTION == 1 && !learn(search, branch, left % ONE_OPTION, 1, choice))
            return false;
    }
    return true;
}

static bool is_waiting(const Search *search, int value)
{
    return search->followed[value] < search->queued[value];
}

/* Start a record with room for its parents, and return the `why` that names it; or NONE. */
static int open_record(Search *search, const Branch *branch, Record record)
{
    if (search->record_count == search->record_room) {
        size_t room = (size_t)(search->record_room = 2 * search->record_room + 64);
        Record *records = PyMem_Realloc(search->records, room * sizeof(Record));
        if (!records)
            return fail(search->call), NONE;
        search->records = records;
    }
    if (search->parent_count + search->count > search->parent_room) {
        size_t room = (size_t)(search->parent_room = 2 * (search->parent_room + search->count));
        uint16_t *parents = PyMem_Realloc(search->parents, room * sizeof(uint16_t));
        if (!parents)
            return fail(search->call), NONE;
        search->parents = parents;
    }
    record.first_parent = search->parent_count;
    search->records[search->record_count] = record;
    search->stamp++;
    return FIRST_RECORD + search->record_count++ - branch->first_record;
}

static void add_parent(Search *search, int node)
{
    if (search->seen[node] != search->stamp) {
        search->seen[node] = search->stamp;
        search->parents[search->parent_count++] = (uint16_t)node;
        search->records[search->record_count - 1].parent_count++;
    }
}

/* Make parents of the options that a choice has lost, among the first `lost` false nodes. */
static void add_lost(Search *search, const Word *lost, int choice)
{
    for (int at = 0; at < options_in(search, choice); at++)
        if (has(lost, search->options[choice][at]))
            add_parent(search, search->options[choice][at]);
}

/* Ask each clue whose cells have changed, all about the same candidates. */
static bool ask_clues(Search *search, Branch *branch, int *asked)
{
    const Tables *geo = search->now.geo;
    int words = clue_words(search), time = search->length;
    clear(search->stale, words);
    for (; *asked < search->queued[0]; ++*asked) {
        int node = search->queue[0][*asked], cell = search->cell[node];
        search->digits[cell] &= ~(1u << search->digit[node]);
        add_all(search->stale, search->clues_by_cell + cell * words, words);
    }
    EACH(index, search->stale, words) {
        const Clue *clue = clue_at(search->call->clues, index);
        uint32_t kept[MOST_CLUE_CELLS];
        for (int at = 0; at < clue->count; at++)
            kept[at] = search->digits[clue->cells[at]];
        search->call->work += 4 * clue->count;
        bool holds = narrow(search->call->clues, index, kept);
        int why = NONE;
        for (int at = 0; at < clue->count; at++)
            EACH_OF(digit, holds ? search->digits[clue->cells[at]] & ~kept[at] : 2) {
                int node = holds ? search->node[candidate_of(geo, digit, clue->cells[at])] : 0;
                if (holds && has(branch->known[0], node))
                    continue;
                if (why == NONE) {
                    why = open_record(search, branch, (Record){BY_CLUE, index, 0, time, 0, 0, 0});
                    for (int k = 0; why != NONE && k < clue->count; k++) {
                        int cell = clue->cells[k];
                        EACH_OF(lost, search->base_digits[cell] & ~search->digits[cell])
                            add_parent(search, search->node[candidate_of(geo, lost, cell)]);
                    }
                }
                if (!holds && why != NONE)
                    branch->broken = why;
                if (!holds || why == NONE || !learn(search, branch, node, 0, why))
                    return false;
            }
    }
    return true;
}

/* Make some nodes false, by a pattern of one or two choices. They are all unknown so far. */
static void use_pattern(Search *search, Branch *branch, const Word *lost, const Word *losers,
                        int first, int second, int time)
{
    EACH(node, losers, search->words) {
        if (is_known(branch, node))
            continue;
        int other = second == NONE ? NONE : search->choice_name[second];
        int why = open_record(
            search, branch, (Record){BY_PATTERN, search->choice_name[first], other, time, 0, 0, 0});
        if (why == NONE)
            return;
        Word needed[MOST_WORDS + 1]; /* an option that clashes with the loser may as well stay */
        for (int at = 0; at < search->words; at++)
            needed[at] =
                lost[at] & ~(second == NONE ? search->clash_sets[node * search->words + at] : 0);
        add_lost(search, needed, first);
        if (second != NONE)
            add_lost(search, needed, second);
        learn(search, branch, node, 0, why);
    }
}

/* The unknown nodes that clash with two nodes. Say whether there are any. */
static bool clash_with_both(const Search *search, const Word *lost, int one, int other,
                            Word *losers)
{
    Word found = 0;
    for (int at = 0, words = search->words; at < words; at++)
        found |= losers[at] = search->clash_sets[one * words + at]
                              & search->clash_sets[other * words + at] & ~lost[at];
    return found != 0;
}

static int options_left(const Search *search, const Word *lost, int choice, int *left)
{
    int count = 0;
    for (int at = 0; at < options_in(search, choice); at++)
        if (!has(lost, search->options[choice][at]))
            left[count++] = search->options[choice][at];
    return count;
}

/* Locked candidates: what clashes with every option of a choice is false. Or else a pair or an
 * X-wing: two choices of two options, which clash across so that one of each clash is true. */
static void use_patterns(Search *search, Branch *branch)
{
    Word lost[MOST_WORDS + 1], losers[MOST_WORDS + 1];
    int time = search->length, left[MOST_DIGITS], words = search->words;
    copy(lost, branch->known[0], words);
    search->call->work += search->choice_count;
    for (int choice = 0; choice < search->choice_count; choice++) {
        if (search->tally[choice] == search->whole[choice]
            || search->tally[choice] < 2 * ONE_OPTION)
            continue;
        int count = options_left(search, lost, choice, left);
        if (!clash_with_both(search, lost, left[0], left[count - 1], losers))
            continue;
        for (int k = 1; k + 1 < count; k++)
            for (int at = 0; at < words; at++)
                losers[at] &= search->clash_sets[left[k] * words + at];
        use_pattern(search, branch, lost, losers, choice, NONE, time);
    }
    for (int choice = 0, go = search->length == time; go && choice < search->choice_count;
         choice++) {
        if (search->tally[choice] == search->whole[choice]
            || search->tally[choice] / ONE_OPTION != 2)
            continue;
        options_left(search, lost, choice, left);
        for (int k = search->first_clash[left[0]]; k < search->first_clash[left[0] + 1]; k++) {
            int near = search->clashes[k];
            for (int at = search->first_choice[near];
                 near != left[1] && !has(lost, near) && at < search->first_choice[near + 1]; at++) {
                int second = search->choices[at];
                int far = (int)(search->tally[second] % ONE_OPTION) - near;
                if (search->tally[second] / ONE_OPTION != 2 || far == left[0]
                    || !has(search->clash_sets + left[1] * words, far))
                    continue;
                if (clash_with_both(search, lost, left[0], near, losers))
                    use_pattern(search, branch, lost, losers, choice, second, time);
                if (clash_with_both(search, lost, left[1], far, losers))
                    use_pattern(search, branch, lost, losers, choice, second, time);
            }
        }
    }
}

/* Walks through a proof. `walked` gathers the nodes that it rests on, each once. */

static inline void reach(Search *search, int node)
{
    if (search->seen[node] != search->stamp) {
        search->seen[node] = search->stamp;
        search->walked[search->walk_length++] = (uint16_t)node;
    }
}

/* Reach the parents of a node's value, and return the size of any inner proof not yet paid for. */
static inline int reach_parents(Search *search, const Branch *branch, int node, bool value, int why)
{
    if (why == IS_SUPPOSED)
        return 0;
    if (value) {
        for (int at = 0, count = options_in(search, why); at < count; at++)
            if (search->options[why][at] != node)
                reach(search, search->options[why][at]);
        return 0;
    }
    if (why < FIRST_RECORD) {
        reach(search, why);
        return 0;
    }
    const Record *record = &search->records[branch->first_record + why - FIRST_RECORD];
    for (int at = 0; at < record->parent_count; at++)
        reach(search, search->parents[record->first_parent + at]);
    bool is_paid = search->paid[node] == search->bill;
    search->paid[node] = search->bill;
    return is_paid ? 0 : record->size;
}

/* The number of statements in the proof of a node's value. */
static int walk(Search *search, const Branch *branch, int node, bool value, int why)
{
    search->stamp++;
    search->walk_length = 0;
    int size = 1 + reach_parents(search, branch, node, value, why);
    for (int at = 0; at < search->walk_length; at++) {
        int own = search->walked[at];
        size +=
            1 + reach_parents(search, branch, own, has(branch->known[1], own), branch->why[own]);
    }
    return size;
}

typedef int Walker(Search *search, const Branch *branch, int node, bool value, int why);

/* Walk both sides of the clash that a branch ends in. */
static int walk_clash(Search *search, const Branch *branch, Walker *walker)
{
    search->bill++;
    if (branch->broken != NONE)
        return walker(search, branch, 0, false, branch->broken);
    bool value = has(branch->known[1], branch->end);
    return walker(search, branch, branch->end, value, branch->why[branch->end])
           + walker(search, branch, branch->end, !value, branch->end_why);
}

static int size_of(Search *search, Branch *branch, int node, bool value)
{
    if (!branch->sizes[node]) {
        search->bill++;
        int size = walk(search, branch, node, value, branch->why[node]);
        branch->sizes[node] = (uint16_t)(size < UINT16_MAX ? size : UINT16_MAX);
    }
    return branch->sizes[node];
}

static void offer(Search *search, int node, bool value, Proof proof)
{
    Proof *best = &search->proofs[node][value];
    if (!best->size || proof.size < best->size)
        *best = proof;
}

static bool suppose(Search *search, Branch *branch, int node, bool value);

/* Note what a choice or a clue of an inner proof had lost before the inner search began. */
static void rely_on_choice(Search *inner, int name)
{
    const Tables *geo = inner->now.geo;
    int house = (name - geo->area) / geo->size, digit = (name - geo->area) % geo->size + 1;
    for (int at = 0; at < geo->size; at++)
        inner->relied[name < geo->area ? candidate_of(geo, at + 1, name)
                                       : candidate_of(geo, digit, geo->members[house][at])] =
            inner->bill;
}

static void rely_on(Search *inner, const Branch *branch, bool value, int why)
{
    if (why == IS_SUPPOSED || (!value && why < FIRST_RECORD))
        return;
    if (value) {
        rely_on_choice(inner, inner->choice_name[why]);
        return;
    }
    const Record *record = &inner->records[branch->first_record + why - FIRST_RECORD];
    if (record->why == BY_CLUE) {
        const Clue *clue = clue_at(inner->call->clues, record->first);
        for (int at = 0; at < clue->count; at++)
            rely_on_choice(inner, clue->cells[at]);
        return;
    }
    rely_on_choice(inner, record->first);
    if (record->second != NONE)
        rely_on_choice(inner, record->second);
}

static int walk_relying(Search *inner, const Branch *branch, int node, bool value, int why)
{
    walk(inner, branch, node, value, why);
    rely_on(inner, branch, value, why);
    for (int at = 0; at < inner->walk_length; at++)
        rely_on(inner, branch, has(branch->known[1], inner->walked[at]),
                branch->why[inner->walked[at]]);
    return 0;
}

/* Mark in `relied`, with the present `bill`, what an inner proof that a node is false has read. */
static void find_reliance(Search *inner, int node)
{
    int choice = inner->proofs[node][0].choice;
    if (choice == NONE) {
        if (!MODES[inner->kind].has_cases) /* then the branches were not kept */
            suppose(inner, &inner->branches[node], node, true);
        walk_clash(inner, &inner->branches[node], walk_relying);
        return;
    }
    inner->bill++;
    rely_on_choice(inner, inner->choice_name[choice]);
    for (int at = 0; at < options_in(inner, choice); at++) {
        const Branch *branch = &inner->branches[inner->options[choice][at]];
        walk_relying(inner, branch, node, false, branch->why[node]);
    }
}

static void search_all(Search *search, const uint16_t *starts, int count, int enough);

static int by_value(const void *one, const void *other)
{
    return (*(const int64_t *)one > *(const int64_t *)other)
           - (*(const int64_t *)one < *(const int64_t *)other);
}

/* Make false all that an inner search refutes, shortest proof first. */
static void use_chains(Search *search, Branch *branch, int kind)
{
    const Tables *geo = search->now.geo;
    if (!search->inner && !(search->inner = allocate(1, sizeof(Search)))) {
        fail(search->call);
        return;
    }
    Search *inner = search->inner;
    Word open[MOST_WORDS];
    inner->call = search->call;
    inner->is_inner = true;
    copy(open, search->now.open, geo->words);
    for (int at = 0; at < search->length; at++)
        drop(open, search->candidate[search->trail[at]]);
    if (!prepare(inner, kind, geo, open, search->digits))
        return;
    search_all(inner, NULL, inner->count, UNLIMITED);
    int64_t order[MOST_CANDIDATES];
    int count = 0, time = search->length, lost = search->queued[0];
    for (int node = 0; node < inner->count; node++)
        if (inner->proofs[node][0].size)
            order[count++] = (int64_t)inner->proofs[node][0].size * MOST_CANDIDATES + node;
    qsort(order, (size_t)count, sizeof *order, by_value);
    for (int at = 0; at < count && !search->call->has_stopped; at++) {
        int node = (int)(order[at] % MOST_CANDIDATES);
        Proof proof = inner->proofs[node][0];
        int name = proof.choice == NONE ? NONE : inner->choice_name[proof.choice];
        find_reliance(inner, node);
        int why =
            open_record(search, branch, (Record){BY_CHAIN, kind, name, time, proof.size, 0, 0});
        if (why == NONE)
            return;
        for (int k = 0; k < lost; k++)
            if (inner->relied[search->candidate[search->queue[0][k]]] == inner->bill)
                add_parent(search, search->queue[0][k]);
        learn(search, branch, search->node[inner->candidate[node]], 0, why);
    }
}

/* Go on from a branch that has run out of singles, and say whether anything followed. */
static bool go_further(Search *search, Branch *branch)
{
    int length = search->length;
    if (MODES[search->kind].has_patterns)
        use_patterns(search, branch);
    for (const int *kind = MODES[search->kind].inner; *kind && search->length == length; kind++)
        if (!search->call->has_stopped)
            use_chains(search, branch, *kind);
    return search->length > length && !search->call->has_stopped;
}

/* Follow what is true before what is false, one candidate at a time, as the scale does. */
static bool follow_singles(Search *search, Branch *branch)
{
    bool is_dynamic = MODES[search->kind].is_dynamic;
    do
        while (is_waiting(search, 1) || is_waiting(search, 0))
            if (!(is_waiting(search, 1) ? follow_true(search, branch)
                                        : follow_false(search, branch, is_dynamic)))
                return false;
    while (go_further(search, branch));
    return true;
}

/* Ask the clues and place the singles in turn, for so many rounds. */
static bool follow_rules(Search *search, Branch *branch)
{
    int rounds = MODES[search->kind].rounds, asked = 0;
    memcpy(search->digits, search->base_digits, sizeof search->digits);
    for (;;) {
        while (is_waiting(search, 1))
            if (!follow_true(search, branch))
                return false;
        for (int pass = 0; pass < 2; pass++) {
            while (is_waiting(search, 0))
                if (!follow_false(search, branch, true))
                    return false;
            if (!pass && rounds > 0) {
                if (!ask_clues(search, branch, &asked))
                    return false;
                rounds -= is_waiting(search, 0);
            }
        }
        if (rounds <= 0)
            return true;
        if (is_waiting(search, 1))
            rounds--;
        else if (asked == search->queued[0] && !go_further(search, branch))
            return true;
    }
}

/* Follow a supposition, and say whether it ends in a clash. */
static bool suppose(Search *search, Branch *branch, int node, bool value)
{
    Call *call = search->call;
    if (!MODES[search->kind].has_cases)
        search->record_count = search->parent_count = 0;
    clear(branch->known[0], 2 * search->words);
    memset(branch->sizes, 0, (size_t)search->count * sizeof *branch->sizes);
    memcpy(search->tally, search->whole, (size_t)search->choice_count * sizeof *search->tally);
    branch->first_record = search->record_count;
    branch->end = branch->broken = NONE;
    search->queued[0] = search->queued[1] = search->followed[0] = search->followed[1] = 0;
    search->length = 0;
    learn(search, branch, node, value, IS_SUPPOSED);
    if (MODES[search->kind].rounds)
        follow_rules(search, branch);
    else
        follow_singles(search, branch);
    if ((call->work += 20 + search->length) > call->next_check && !call->has_stopped) {
        call->next_check = call->work + WORK_BETWEEN_CHECKS;
        PyObject *result = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(call->check_in);
        call->has_stopped = !result || call->work > call->most_work;
        Py_XDECREF(result);
    }
    return branch->end != NONE || branch->broken != NONE;
}

/* Offer whatever some branches all prove. */
static void offer_common(Search *search, Branch **cases, int count, int choice, int pivot)
{
    for (int value = !search->is_inner; value >= 0; value--)
        for (int at = 0; at < search->words; at++) {
            Word common = ~(Word)0;
            for (int k = 0; k < count; k++)
                common &= cases[k]->known[value][at];
            for (; common; common &= common - 1) {
                int node = at * 64 + lowest(common), size = 0;
                int best = search->proofs[node][value].size;
                for (int k = 0; k < count && (!best || size < best); k++)
                    size += size_of(search, cases[k], node, value);
                offer(search, node, value, (Proof){size, choice, pivot});
            }
        }
}

/* Suppose each of some nodes, or of all, until `enough` are refuted. */
static void search_all(Search *search, const uint16_t *starts, int count, int enough)
{
    int kind = search->kind, refuted = 0;
    bool is_static = !MODES[kind].is_dynamic;
    bool refutes = MODES[kind].refutes || search->is_inner;
    Word harmless[MOST_WORDS + 1] = {0};
    for (int at = 0; at < count && refuted < enough && !search->call->has_stopped; at++) {
        int node = starts ? starts[at] : at;
        Branch *branch = &search->branches[node], *opposite = &search->branches[search->count];
        if (has(harmless, node))
            continue;
        if (suppose(search, branch, node, true)) {
            /* A plain chain reads the same from either end, so it counts its clash once. */
            if (refutes)
                offer(search, node, false,
                      (Proof){walk_clash(search, branch, walk) - is_static, NONE, NONE});
            refuted += refutes;
        } else if (kind == SIMPLE || MODES[kind].rounds == UNLIMITED)
            add_all(harmless, branch->known[1], search->words); /* these force no more than it */
        if (!MODES[kind].supposes_false || search->is_inner)
            continue;
        if (suppose(search, opposite, node, false))
            offer(search, node, true, (Proof){walk_clash(search, opposite, walk), NONE, NONE});
        if (MODES[kind].has_cases && ones(search->now.options[search->cell[node]]) > 2)
            offer_common(search, (Branch *[]){branch, opposite}, 2, NONE, node);
    }
    if (!MODES[kind].has_cases || starts || search->call->has_stopped || (is_static && refuted))
        return;
    for (int choice = 0; choice < search->choice_count; choice++) {
        Branch *cases[MOST_DIGITS];
        for (int at = 0; at < options_in(search, choice); at++)
            cases[at] = &search->branches[search->options[choice][at]];
        /* The scale starts a plain chain's cases only from a cell of three candidates or more. */
        int digits = ones(search->now.options[search->cell[search->options[choice][0]]]);
        if (options_in(search, choice) > 1 + is_static && (digits > 2 || !is_static))
            offer_common(search, cases, options_in(search, choice), choice, NONE);
    }
}

/* Read the arguments that both calls start with: a position, the kind, the clues and `check_in`. */
static Search *begin(Call *call, PyObject *args)
{
    const Position *now;
    int kind;
    uint32_t digits[MOST_CELLS];
    PyObject *first = PyTuple_GetSlice(args, 0, 4);
    bool is_read = first
                   && PyArg_ParseTuple(first, "O&iO&O", position_of, &now, &kind, clues_of,
                                       &call->clues, &call->check_in)
                   && read_digits(PyTuple_GetItem(args, 0), now, digits);
    Py_XDECREF(first);
    if (!is_read)
        return NULL;
    if (kind < 0 || kind >= KINDS || (MODES[kind].rounds && !call->clues))
        return PyErr_SetString(PyExc_ValueError, "there is no such kind of chain"), NULL;
    Search *search = allocate(1, sizeof(Search));
    if (search)
        search->call = call;
    if (search && !prepare(search, kind, now->geo, now->open, digits))
        return free_search(search), NULL;
    return search;
}

static int node_of(const Search *search, long candidate)
{
    const Tables *geo = search->now.geo;
    if (candidate >= 0 && candidate < geo->area * geo->size
        && has(search->now.open, (int)candidate))
        return search->node[candidate];
    if (!PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "only an open candidate can be supposed");
    return NONE;
}

static PyObject *finish(Search *search, PyObject *found)
{
    free_search(search);
    if (PyErr_Occurred())
        Py_CLEAR(found);
    return found;
}

SEARCH(conclusions)
{
    Call call = {.next_check = WORK_BETWEEN_CHECKS};
    PyObject *given, *unused;
    int enough;
    if (!PyArg_ParseTuple(args, "OOOOOiL", &unused, &unused, &unused, &unused, &given, &enough,
                          &call.most_work))
        return NULL;
    Search *search = begin(&call, args);
    if (!search)
        return NULL;
    uint16_t starts[MOST_CANDIDATES];
    Py_ssize_t count = given == Py_None ? search->count : PyList_Size(given);
    for (Py_ssize_t at = 0; given != Py_None && at < count && at < search->count; at++)
        starts[at] = (uint16_t)node_of(search, PyLong_AsLong(PyList_GetItem(given, at)));
    if (PyErr_Occurred())
        return finish(search, NULL);
    search_all(search, given == Py_None ? NULL : starts,
               count < search->count ? (int)count : search->count, enough);
    PyObject *found = PyErr_Occurred() ? NULL : PyList_New(0);
    for (int node = 0; found && node < search->count; node++)
        for (int value = 0; value < 2; value++) {
            Proof proof = search->proofs[node][value];
            if (proof.size)
                report(&found, "iiOii", proof.size, search->candidate[node],
                       value ? Py_True : Py_False,
                       proof.choice == NONE ? NONE : search->choice_name[proof.choice],
                       proof.pivot == NONE ? NONE : search->candidate[proof.pivot]);
        }
    return finish(search, found);
}

static void report_entry(const Search *search, int node, bool value, int why, PyObject **found)
{
    Record record = {SUPPOSED, 0, 0, 0, 0, 0, 0};
    if (why != IS_SUPPOSED)
        record = value              ? (Record){LAST_OPTION, search->choice_name[why], 0, 0, 0, 0, 0}
                 : why < FIRST_RECORD ? (Record){EXCLUDED, search->candidate[why], 0, 0, 0, 0, 0}
                                      : search->records[why - FIRST_RECORD];
    report(found, "iOiiii", node == NONE ? NONE : search->candidate[node],
           value ? Py_True : Py_False, record.why, record.first, record.second, record.time);
}

SEARCH(trail)
{
    Call call = {.next_check = WORK_BETWEEN_CHECKS, .most_work = LLONG_MAX};
    PyObject *unused;
    int candidate, value;
    if (!PyArg_ParseTuple(args, "OOOOip", &unused, &unused, &unused, &unused, &candidate, &value))
        return NULL;
    Search *search = begin(&call, args);
    int node = search ? node_of(search, candidate) : NONE;
    if (node == NONE)
        return finish(search, NULL);
    Branch *branch = &search->branches[0];
    suppose(search, branch, node, value);
    PyObject *found = PyErr_Occurred() ? NULL : PyList_New(0);
    for (int at = 0; found && at < search->length; at++) {
        node = search->trail[at];
        report_entry(search, node, has(branch->known[1], node), branch->why[node], &found);
    }
    if (found && branch->end != NONE)
        report_entry(search, branch->end, has(branch->known[0], branch->end), branch->end_why,
                     &found);
    if (found && branch->broken != NONE)
        report_entry(search, NONE, false, branch->broken, &found);
    return finish(search, found);
}
