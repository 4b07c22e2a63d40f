/* The twin of `agreements` in searches/verdicts.py, and of `Supposition.follow_links`.
 *
 * The open candidates are numbered here as nodes, in order, which keeps their sets short.
 */
#include "searches.h"

enum { MOST_NODES = MOST_CELLS * MOST_DIGITS };
enum { IS_TRUE, IS_FALSE, SIDES };

typedef struct {
    const Position *marks;
    int count, words;
    uint16_t candidate[MOST_NODES], node[MOST_NODES];
    Word *partners, *clashes; /* a set for each node */
    Word *reached[SIDES];     /* the same: what its truth makes true, and false */
    uint16_t *round[SIDES];   /* by two nodes: when the first reaches the second */
} Chains;

typedef struct {
    int need, count;
    uint16_t nodes[MOST_DIGITS];
} Cases;

static Word *set_of(const Chains *self, Word *sets, int node) { return sets + node * self->words; }

static void add_nodes(const Chains *self, const Word *candidates, Word *nodes)
{
    for (int at = 0; at < self->marks->geo->words; at++)
        for (Word left = candidates[at] & self->marks->open[at]; left; left &= left - 1)
            add(nodes, self->node[at * 64 + lowest(left)]);
}

static void follow_links(Chains *self, int start)
{
    int words = self->words;
    Word *known[SIDES] = {set_of(self, self->reached[IS_TRUE], start),
                          set_of(self, self->reached[IS_FALSE], start)};
    Word fresh[MOST_WORDS], next[MOST_WORDS];
    clear(fresh, words);
    add(fresh, start);
    for (int turn = 0; next_bit(fresh, words, 0) >= 0; turn++) {
        int side = turn % SIDES;
        add_all(known[side], fresh, words);
        clear(next, words);
        EACH(node, fresh, words) {
            self->round[side][start * self->count + node] = (uint16_t)(turn / SIDES);
            add_all(next, set_of(self, side == IS_TRUE ? self->clashes : self->partners, node),
                    words);
        }
        for (int at = 0; at < words; at++)
            fresh[at] =
                next[at] & ~known[IS_FALSE][at] & ~(side == IS_FALSE ? known[IS_TRUE][at] : 0);
    }
}

static void report_soonest(const Chains *self, const Cases *cases, int side, PyObject **found)
{
    Word common[MOST_WORDS];
    copy(common, set_of(self, self->reached[side], cases->nodes[0]), self->words);
    for (int one = 1; one < cases->count; one++)
        for (int at = 0; at < self->words; at++)
            common[at] &= set_of(self, self->reached[side], cases->nodes[one])[at];
    int best = -1, least = 0;
    EACH(node, common, self->words) {
        int rounds = 0;
        for (int one = 0; one < cases->count; one++)
            rounds += self->round[side][cases->nodes[one] * self->count + node];
        if (best < 0 || rounds < least) {
            best = node;
            least = rounds;
        }
    }
    if (best >= 0)
        report(found, "iOiO", 2 * least + (side == IS_TRUE ? 1 : 2) * cases->count,
               PyTuple_GetItem(self->marks->geo->need_masks, cases->need), self->candidate[best],
               side == IS_TRUE ? Py_True : Py_False);
}

/* Add a need with three options or more to a list. It takes the place of one with the same. */
static int list_need(const Chains *self, int need, Cases *list, int count)
{
    const Tables *geo = self->marks->geo;
    Cases own = {.need = need};
    for (int at = 0; at < geo->size; at++)
        if (has(self->marks->open, geo->needs[need][at]))
            own.nodes[own.count++] = self->node[geo->needs[need][at]];
    if (own.count < 3)
        return count;
    int at = 0;
    while (at < count && memcmp(list[at].nodes, own.nodes, sizeof own.nodes))
        at++;
    list[at] = own;
    return at < count ? count : count + 1;
}

static void find_agreements(Chains *self, bool in_cells, Cases *list, PyObject **found)
{
    const Tables *geo = self->marks->geo;
    for (int node = 0; node < self->count; node++) {
        Word partners[MOST_WORDS];
        find_partners(self->marks, self->candidate[node], false, partners);
        add_nodes(self, partners, set_of(self, self->partners, node));
        add_nodes(self, clashes_of(geo, self->candidate[node]), set_of(self, self->clashes, node));
    }
    for (int node = 0; node < self->count; node++)
        follow_links(self, node);
    int count = 0;
    bool is_listed[MOST_NEEDS] = {false}, has_tier = true;
    for (int tier = in_cells ? 0 : 1; has_tier && (!in_cells || !tier); tier++) {
        has_tier = false;
        for (int node = 0; node < self->count; node++) {
            const int *own = &geo->first_need[self->candidate[node]];
            if (own[0] + tier >= own[1])
                continue;
            int need = geo->needs_of[own[0] + tier];
            count = is_listed[need] ? count : list_need(self, need, list, count);
            is_listed[need] = has_tier = true;
        }
    }
    for (const Cases *cases = list; cases < list + count; cases++)
        for (int side = IS_TRUE; side < SIDES; side++)
            report_soonest(self, cases, side, found);
}

SEARCH(agreements)
{
    Chains self;
    int in_cells;
    if (!PyArg_ParseTuple(args, "O&p", position_of, &self.marks, &in_cells))
        return NULL;
    const Tables *geo = self.marks->geo;
    self.count = 0;
    EACH(candidate, self.marks->open, geo->words) {
        self.candidate[self.count] = (uint16_t)candidate;
        self.node[candidate] = (uint16_t)self.count++;
    }
    self.words = (self.count + 63) / 64;
    size_t set_size = (size_t)(self.count * self.words),
           table_size = (size_t)(self.count * self.count);
    Word *sets = allocate(4 * set_size, sizeof(Word));
    uint16_t *rounds = allocate(SIDES * table_size, sizeof(uint16_t));
    Cases *list = allocate((size_t)geo->need_count, sizeof(Cases));
    PyObject *found = sets && rounds && list ? PyList_New(0) : NULL;
    if (found) {
        self.partners = sets;
        self.clashes = sets + set_size;
        for (size_t side = IS_TRUE; side < SIDES; side++) {
            self.reached[side] = sets + (2 + side) * set_size;
            self.round[side] = rounds + side * table_size;
        }
        find_agreements(&self, in_cells, list, &found);
    }
    PyMem_Free(sets);
    PyMem_Free(rounds);
    PyMem_Free(list);
    return found;
}
