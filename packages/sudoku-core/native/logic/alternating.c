/* `_plain_paths` of techniques/chains.py, with candidates in place of groups.
 *
 * Only candidates that have a strong link take part. They are numbered here as nodes, in the order
 * of the candidates, which keeps their sets to a word or two.
 */
#include "logic.h"

enum { MOST_NODES = MOST_CELLS * MOST_DIGITS };

typedef struct {
    const Position *now;
    int count, words, length;
    uint16_t candidate[MOST_NODES], node[MOST_NODES];
    Word starts[MOST_WORDS];
    Word *next, *useful;        /* a set for each node */
    Word *ends[MOST_NODES + 2]; /* the same, by length less one */
} Links;

static Word *set_of(const Links *all, Word *sets, int node) { return sets + node * all->words; }

static Word *new_sets(const Links *all)
{
    return allocate((size_t)(all->count * all->words), sizeof(Word));
}

/* Add the nodes among what some candidates rule out, or among those candidates themselves. */
static void add_nodes(const Links *all, const Word *candidates, bool ruled_out, Word *nodes)
{
    const Tables *geo = all->now->geo;
    Word found[MOST_WORDS];
    if (ruled_out) {
        clear(found, geo->words);
        EACH(candidate, candidates, geo->words)
            add_all(found, clashes_of(geo, candidate), geo->words);
        candidates = found;
    }
    for (int at = 0; at < geo->words; at++)
        for (Word left = candidates[at] & all->starts[at]; left; left &= left - 1)
            add(nodes, all->node[at * 64 + lowest(left)]);
}

/* The candidates that are true if this one is false: by its cell, or else by any of its choices. */
static void find_partners(const Position *now, int candidate, bool in_cells, Word *partners)
{
    const Tables *geo = now->geo;
    int digit = candidate / geo->area + 1, cell = candidate % geo->area;
    Word others = now->options[cell] & ~(1u << digit);
    clear(partners, geo->words);
    if (just_one(others))
        add(partners, candidate_of(geo, lowest(others), cell));
    if (!in_cells)
        EACH_SEAT(seat, geo, cell) {
            others = now->spots[seat->house][digit] & ~(1u << seat->at);
            if (just_one(others))
                add(partners, candidate - cell + geo->members[seat->house][lowest(others)]);
        }
}

static bool find_links(Links *all, bool in_cells)
{
    const Position *now = all->now;
    const Tables *geo = now->geo;
    Word own[MOST_WORDS];
    clear(all->starts, geo->words);
    EACH(candidate, now->open, geo->words) {
        find_partners(now, candidate, in_cells, own);
        if (next_bit(own, geo->words, 0) >= 0) {
            add(all->starts, candidate);
            all->candidate[all->count] = (uint16_t)candidate;
            all->node[candidate] = (uint16_t)all->count;
            all->count++;
        }
    }
    all->words = all->count / 64 + 1;
    all->next = new_sets(all);
    all->useful = new_sets(all);
    all->ends[all->length++] = new_sets(all);
    if (!all->next || !all->useful || !all->ends[0])
        return false;
    for (int node = 0; node < all->count; node++) {
        find_partners(now, all->candidate[node], in_cells, own);
        add_nodes(all, own, false, set_of(all, all->ends[0], node));
        add_nodes(all, own, true, set_of(all, all->next, node));
        drop(set_of(all, all->next, node), node);
        for (int at = 0; at < geo->words; at++)
            own[at] = clashes_of(geo, all->candidate[node])[at] & now->open[at];
        add_nodes(all, own, true, set_of(all, all->useful, node));
    }
    return true;
}

/* Add a link to every chain. False if none got further, or with an error set. */
static bool grow(Links *all)
{
    Word *before = all->ends[all->length - 1], *now = new_sets(all);
    if (!now)
        return false;
    all->ends[all->length++] = now;
    copy(now, before, all->count * all->words);
    for (int node = 0; node < all->count; node++)
        EACH(other, set_of(all, all->next, node), all->words)
            add_all(set_of(all, now, node), set_of(all, before, other), all->words);
    return memcmp(now, before, (size_t)(all->count * all->words) * sizeof(Word)) != 0;
}

static void report_path(const Links *all, int start, int end, PyObject **found)
{
    PyObject *path = PyList_New(0);
    for (int left = all->length - 2; left >= 0; left--) {
        const Word *next = set_of(all, all->next, start), *ends = set_of(all, all->ends[0], start);
        int after = next_bit(next, all->words, 0), partner = next_bit(ends, all->words, 0);
        while (!has(set_of(all, all->ends[left], after), end))
            after = next_bit(next, all->words, after + 1);
        while (!has(clashes_of(all->now->geo, all->candidate[partner]), all->candidate[after]))
            partner = next_bit(ends, all->words, partner + 1);
        report(&path, "i", all->candidate[start]);
        report(&path, "i", all->candidate[partner]);
        start = after;
    }
    report(&path, "i", all->candidate[start]);
    report(&path, "i", all->candidate[end]);
    report(found, "N", path);
}

static void report_fresh(const Links *all, PyObject **found)
{
    for (int start = 0; start < all->count; start++) {
        Word fresh[MOST_WORDS + 1];
        for (int word = 0; word < all->words; word++)
            fresh[word] = set_of(all, all->ends[all->length - 1], start)[word]
                          & ~set_of(all, all->ends[all->length - 2], start)[word]
                          & set_of(all, all->useful, start)[word];
        EACH(end, fresh, all->words)
            if (end >= start)
                report_path(all, start, end, found);
    }
}

SEARCH(alternating_paths)
{
    const Position *now;
    int in_cells, shortest;
    if (!PyArg_ParseTuple(args, "O&pi", position_of, &now, &in_cells, &shortest))
        return NULL;
    Links *all = allocate(1, sizeof(Links));
    if (!all)
        return NULL;
    all->now = now;
    PyObject *found = find_links(all, in_cells) ? PyList_New(0) : NULL;
    while (found && (in_cells || !PyList_Size(found)) && grow(all))
        if (all->length >= shortest)
            report_fresh(all, &found);
    if (PyErr_Occurred())
        Py_CLEAR(found);
    while (all->length)
        PyMem_Free(all->ends[--all->length]);
    PyMem_Free(all->next);
    PyMem_Free(all->useful);
    PyMem_Free(all);
    return found;
}
