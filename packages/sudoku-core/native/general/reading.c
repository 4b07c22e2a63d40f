#include "reading.h"

#include <stdlib.h>
#include <string.h>

/* With these limits, no sum leaves 32 bits. */
enum { MAX_WEIGHTS = 1 << 24, MAX_TOTAL = 1 << 29, MAX_ITEMS = 1 << 20, MAX_LAYER_WORDS = 1 << 27 };

/* The functions that return a bool or a pointer have raised if it is false or NULL. */
static bool require(bool condition)
{
    if (!condition && !PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "expected a model whose numbers are in range");
    return condition;
}

/* Return zeroed memory that lives as long as the model. */
static void *allocate(Model *model, size_t count, size_t size)
{
    uint64_t *block = calloc(1, sizeof *block + count * size);
    if (!block)
        return PyErr_NoMemory();
    memcpy(block, &model->allocations, sizeof model->allocations);
    model->allocations = block;
    return block + 1;
}

void free_model(Model *model)
{
    for (void *block; (block = model->allocations); free(block))
        memcpy(&model->allocations, block, sizeof block);
    free(model);
}

static bool read_length(PyObject *list, int least, int most, int *length)
{
    Py_ssize_t size = PyList_Size(list);
    *length = (int)size;
    return require(least <= size && size <= most);
}

/* Read a tuple of exactly `count` numbers. */
static bool read_numbers(PyObject *tuple, int count, long least, long most, int *numbers)
{
    if (!require(PyTuple_Size(tuple) == count))
        return false;
    for (int at = 0; at < count; at++) {
        long number = PyLong_AsLong(PyTuple_GetItem(tuple, at));
        if (!require(least <= number && number <= most && (number != -1 || !PyErr_Occurred())))
            return false;
        numbers[at] = (int)number;
    }
    return true;
}

/* Read a tuple of any length. */
static int *read_tuple(Model *model, PyObject *tuple, long most, int *count)
{
    Py_ssize_t size = PyTuple_Size(tuple);
    if (!require(0 <= size && size <= MAX_ITEMS))
        return NULL;
    int *numbers = allocate(model, *count = (int)size, sizeof *numbers);
    return numbers && read_numbers(tuple, *count, 0, most, numbers) ? numbers : NULL;
}

/* Read an integer that has a bit for each of some cells. */
static bool read_mask(const Model *model, PyObject *mask, uint64_t *bits)
{
    if (!require(PyLong_CheckExact(mask)))
        return false;
    PyObject *rest = Py_NewRef(mask), *shift = PyLong_FromLong(64);
    bool good = true;
    for (int left = model->cell_count; rest && left > 0; left -= 64, bits++) {
        *bits = PyLong_AsUnsignedLongLongMask(rest);
        good &= left >= 64 || !(*bits >> left);
        PyObject *higher = PyNumber_Rshift(rest, shift);
        Py_DECREF(rest);
        rest = higher;
    }
    good &= rest && PyObject_Not(rest) == 1;
    Py_XDECREF(rest);
    Py_DECREF(shift);
    return require(good);
}

/* Add a mask of at most `size` new cells to a group, whose list is `cells`. Return how many. */
static int extend_group(const Model *model, PyObject *mask, Group *group, int *cells)
{
    uint64_t bits[MAX_WORDS] = {0};
    int count = 0;
    if (!cells || !read_mask(model, mask, bits))
        return 0;
    group->cells = cells;
    for (int word = 0; word < MAX_WORDS; group->bits[word] |= bits[word], word++)
        for (uint64_t rest = bits[word]; rest; rest &= rest - 1) {
            if (!require(count++ < model->size && !(rest & group->bits[word])))
                return 0;
            cells[group->count++] = 64 * word + lowest_bit64(rest);
        }
    return require(count > 0) ? count : 0;
}

static int read_group(Model *model, PyObject *mask, Group *group)
{
    return extend_group(model, mask, group, allocate(model, model->size, sizeof(int)));
}

static bool read_peers(Model *model, PyObject *masks)
{
    int count;
    bool good = read_length(masks, model->cell_count, model->cell_count, &count);
    for (int cell = 0; good && cell < count; cell++)
        good = read_mask(model, PyList_GetItem(masks, cell), model->cells[cell].peers);
    return good;
}

static bool read_houses(Model *model, PyObject *masks)
{
    if (!read_length(masks, 0, MAX_HOUSES, &model->house_count))
        return false;
    for (int number = 0; number < model->house_count; number++) {
        Group *house = &model->houses[number];
        if (!require(read_group(model, PyList_GetItem(masks, number), house) == model->size))
            return false;
        for (int at = 0; at < house->count; at++)
            model->cells[house->cells[at]].houses |= 1ull << number;
    }
    return true;
}

/* The arcs are ((source, target), supports), in the order of their sources. */
static bool read_arcs(Model *model, PyObject *items)
{
    int count, source, last = 0, supports[MAX_SIZE];
    if (!read_length(items, 0, MAX_ITEMS, &count))
        return false;
    Arc *arc = allocate(model, count, sizeof *arc);
    for (int number = 0; arc && number < count; number++, arc++, last = source) {
        PyObject *tuple;
        if (!PyArg_Parse(PyList_GetItem(items, number), "((ii)O)", &source, &arc->target, &tuple) ||
            !read_numbers(tuple, model->size, 0, 0xFFFF, supports) ||
            !require(last <= source && source < model->cell_count && 0 <= arc->target &&
                     arc->target < model->cell_count))
            return false;
        for (int digit = 0; digit < model->size; digit++)
            for (int bits = 0; bits < 16; bits++)
                arc->supports[digit / 4][bits] |= bits >> digit % 4 & 1 ? supports[digit] : 0;
        if (!model->cells[source].arc_count++)
            model->cells[source].arcs = arc;
    }
    return arc != NULL;
}

/* A cage is (mask, sets). */
static bool read_cage(Model *model, PyObject *item, Filter *filter)
{
    PyObject *mask, *tuple;
    if (!PyArg_ParseTuple(item, "OO", &mask, &tuple) || !read_group(model, mask, &filter->group))
        return false;
    int count = 0, *numbers = read_tuple(model, tuple, (1 << model->size) - 1, &count);
    Cage *cage = &filter->cage;
    cage->set_count = (count + SET_BLOCK - 1) / SET_BLOCK * SET_BLOCK;
    Digits *sets = numbers ? allocate(model, cage->set_count, sizeof *sets) : NULL;
    for (int at = 0; sets && at < count; at++)
        sets[at] = (Digits)numbers[at];
    return (cage->sets = sets) != NULL;
}

/* An equation is (parts, total), and each part is (mask, weight). */
static bool read_equation(Model *model, PyObject *item, Filter *filter)
{
    PyObject *parts, *mask;
    int total, count, weight;
    if (!PyArg_ParseTuple(item, "Oi", &parts, &total) ||
        !read_length(parts, 1, model->cell_count, &count))
        return false;
    int room = count * model->size, *cells = allocate(model, 2 * room + count, sizeof *cells);
    if (!cells)
        return false;
    int *weights = cells + room, *sizes = weights + room;
    int64_t magnitude = 0;
    for (int part = 0; part < count; part++) {
        if (!PyArg_Parse(PyList_GetItem(parts, part), "(Oi)", &mask, &weight) ||
            !require(weight) || !(sizes[part] = extend_group(model, mask, &filter->group, cells)))
            return false;
        for (int at = filter->group.count - sizes[part]; at < filter->group.count; at++)
            magnitude += llabs(weights[at] = weight);
    }
    filter->equation = (Equation){total, count, weights, sizes, magnitude == filter->group.count};
    return require(magnitude <= MAX_WEIGHTS && llabs(total) <= MAX_TOTAL);
}

/* A machine is (cells, transitions, the states that accept, whether it remembers). */
static bool read_machine(Model *model, PyObject *item, Filter *filter)
{
    PyObject *cells, *rows, *ends;
    int remembers, size = model->size, end_count;
    if (!PyArg_ParseTuple(item, "OO!Op", &cells, &PyTuple_Type, &rows, &ends, &remembers) ||
        !require(0 < PyTuple_Size(rows) && PyTuple_Size(rows) <= MAX_ITEMS))
        return false;
    Group *group = &filter->group;
    int states = (int)PyTuple_Size(rows);
    int *transitions = allocate(model, states * (size + 1), sizeof *transitions);
    const int *listed = transitions ? read_tuple(model, ends, states - 1, &end_count) : NULL;
    if (!listed || !(group->cells = read_tuple(model, cells, model->cell_count - 1, &group->count)))
        return false;
    for (int state = 0; state < states; state++)
        if (!read_numbers(PyTuple_GetItem(rows, state), size, -1, states - 1,
                          transitions + state * size))
            return false;
    int *accepting = transitions + states * size;
    for (int at = 0; at < end_count; at++)
        accepting[listed[at]] = 1;
    filter->machine = (Machine){remembers, states, transitions, accepting};
    uint64_t words = (states + 1ull) * (group->count + 1);
    model->layer_words = words > model->layer_words ? (size_t)words : model->layer_words;
    return require(group->count && words <= MAX_LAYER_WORDS);
}

/* There is a list for each kind. */
static bool read_filters(Model *model, PyObject *lists[KINDS])
{
    bool (*const readers[KINDS])(Model *, PyObject *, Filter *) = {read_cage, read_equation,
                                                                   read_machine};
    int counts[KINDS];
    for (int kind = 0; kind < KINDS; model->filter_count += counts[kind++])
        if (!read_length(lists[kind], 0, MAX_ITEMS, &counts[kind]))
            return false;
    int words = model->filter_words = (model->filter_count + 63) / 64;
    uint64_t *watchers = allocate(model, (size_t)model->cell_count * words, sizeof *watchers);
    model->filters = allocate(model, model->filter_count, sizeof *model->filters);
    if (!watchers || !model->filters)
        return false;
    for (int cell = 0; cell < model->cell_count; cell++)
        model->cells[cell].watchers = watchers + cell * words;
    for (int kind = 0, number = 0; kind < KINDS; kind++)
        for (int item = 0; item < counts[kind]; item++, number++) {
            Filter *filter = &model->filters[number];
            filter->kind = kind;
            if (!readers[kind](model, PyList_GetItem(lists[kind], item), filter))
                return false;
            const Group *group = &filter->group;
            for (int at = 0; at < group->count; at++)
                model->cells[group->cells[at]].watchers[number / 64] |= 1ull << number % 64;
        }
    return true;
}

Model *read_model(PyObject *args)
{
    int size;
    PyObject *peers, *houses, *arcs, *filters[KINDS];
    if (!PyArg_ParseTuple(args, "iOOOOOO", &size, &peers, &houses, &arcs, &filters[CAGE],
                          &filters[EQUATION], &filters[MACHINE]) ||
        !require(0 < size && size <= MAX_SIZE))
        return NULL;
    Model *model = calloc(1, sizeof *model);
    if (!model)
        return (Model *)PyErr_NoMemory();
    model->size = size;
    model->cell_count = size * size;
    if (read_peers(model, peers) && read_houses(model, houses) && read_arcs(model, arcs) &&
        read_filters(model, filters))
        return model;
    free_model(model);
    return NULL;
}
