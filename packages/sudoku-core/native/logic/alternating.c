/* The twin of searches/alternating.py.
 *
 * Only candidates that have a strong link take part. They are numbered here as nodes, in the order
 * of the candidates, which keeps their sets to a word or two.
 */
#include "searches.h"

enum { MOST_NODES = MOST_CELLS * MOST_DIGITS };

typedef struct {
    const Position *marks;
    int count, words, length;
    uint16_t candidate[MOST_NODES], node[MOST_NODES];
    uint16_t order[MOST_NODES]; /* in which chains' starts are reported */
    Word starts[MOST_WORDS];
    Word *next, *useful;        /* a set for each node */
    Word *ends[MOST_NODES + 2]; /* the same, by length less one */
} Web;

static Word *set_of(const Web *web, Word *sets, int node) { return sets + node * web->words; }

static Word *new_sets(const Web *web)
{
    return allocate((size_t)(web->count * web->words), sizeof(Word));
}

/* Add the nodes among what some candidates rule out, or among those candidates themselves. */
static void add_nodes(const Web *web, const Word *candidates, bool ruled_out, Word *nodes)
{
    const Tables *geo = web->marks->geo;
    Word found[MOST_WORDS];
    if (ruled_out) {
        clear(found, geo->words);
        EACH(candidate, candidates, geo->words)
            add_all(found, clashes_of(geo, candidate), geo->words);
        candidates = found;
    }
    for (int at = 0; at < geo->words; at++)
        for (Word left = candidates[at] & web->starts[at]; left; left &= left - 1)
            add(nodes, web->node[at * 64 + lowest(left)]);
}

static bool weave(Web *web, bool in_cells)
{
    const Position *marks = web->marks;
    const Tables *geo = marks->geo;
    Word own[MOST_WORDS];
    clear(web->starts, geo->words);
    EACH(candidate, marks->open, geo->words) {
        find_partners(marks, candidate, in_cells, own);
        if (next_bit(own, geo->words, 0) >= 0) {
            add(web->starts, candidate);
            web->candidate[web->count] = (uint16_t)candidate;
            web->node[candidate] = web->order[web->count] = (uint16_t)web->count;
            web->count++;
        }
    }
    for (int cell = 0, at = 0; in_cells && cell < geo->area; cell++)
        EACH_OF(digit, ones(marks->options[cell]) == 2 ? marks->options[cell] : 0)
            web->order[at++] = web->node[(digit - 1) * geo->area + cell];
    web->words = web->count / 64 + 1;
    web->next = new_sets(web);
    web->useful = new_sets(web);
    web->ends[web->length++] = new_sets(web);
    if (!web->next || !web->useful || !web->ends[0])
        return false;
    for (int node = 0; node < web->count; node++) {
        find_partners(marks, web->candidate[node], in_cells, own);
        add_nodes(web, own, false, set_of(web, web->ends[0], node));
        add_nodes(web, own, true, set_of(web, web->next, node));
        drop(set_of(web, web->next, node), node);
        for (int at = 0; at < geo->words; at++)
            own[at] = clashes_of(geo, web->candidate[node])[at] & marks->open[at];
        add_nodes(web, own, true, set_of(web, web->useful, node));
    }
    return true;
}

/* Add a link to every chain. False if none got further, or with an error set. */
static bool grow(Web *web)
{
    Word *before = web->ends[web->length - 1], *now = new_sets(web);
    if (!now)
        return false;
    web->ends[web->length++] = now;
    copy(now, before, web->count * web->words);
    for (int node = 0; node < web->count; node++)
        EACH(other, set_of(web, web->next, node), web->words)
            add_all(set_of(web, now, node), set_of(web, before, other), web->words);
    return memcmp(now, before, (size_t)(web->count * web->words) * sizeof(Word)) != 0;
}

static void report_path(const Web *web, int start, int end, PyObject **found)
{
    PyObject *path = PyList_New(0);
    for (int left = web->length - 2; left >= 0; left--) {
        const Word *next = set_of(web, web->next, start), *ends = set_of(web, web->ends[0], start);
        int after = next_bit(next, web->words, 0), partner = next_bit(ends, web->words, 0);
        while (!has(set_of(web, web->ends[left], after), end))
            after = next_bit(next, web->words, after + 1);
        while (!has(clashes_of(web->marks->geo, web->candidate[partner]), web->candidate[after]))
            partner = next_bit(ends, web->words, partner + 1);
        report(&path, "i", web->candidate[start]);
        report(&path, "i", web->candidate[partner]);
        start = after;
    }
    report(&path, "i", web->candidate[start]);
    report(&path, "i", web->candidate[end]);
    report(found, "N", path ? PyList_AsTuple(path) : NULL);
    Py_XDECREF(path);
}

static void report_fresh(const Web *web, PyObject **found)
{
    for (int at = 0; at < web->count; at++) {
        int start = web->order[at];
        Word fresh[MOST_WORDS + 1];
        for (int word = 0; word < web->words; word++)
            fresh[word] = set_of(web, web->ends[web->length - 1], start)[word]
                          & ~set_of(web, web->ends[web->length - 2], start)[word]
                          & set_of(web, web->useful, start)[word];
        EACH(end, fresh, web->words)
            if (end >= start)
                report_path(web, start, end, found);
    }
}

SEARCH(alternating_paths)
{
    const Position *marks;
    int in_cells, shortest, one_length;
    if (!PyArg_ParseTuple(args, "O&pip", position_of, &marks, &in_cells, &shortest, &one_length))
        return NULL;
    Web *web = allocate(1, sizeof(Web));
    if (!web)
        return NULL;
    web->marks = marks;
    PyObject *found = weave(web, in_cells) ? PyList_New(0) : NULL;
    while (found && !(one_length && PyList_Size(found)) && grow(web))
        if (web->length >= shortest)
            report_fresh(web, &found);
    if (PyErr_Occurred())
        Py_CLEAR(found);
    while (web->length)
        PyMem_Free(web->ends[--web->length]);
    PyMem_Free(web->next);
    PyMem_Free(web->useful);
    PyMem_Free(web);
    return found;
}
