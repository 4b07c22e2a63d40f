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

static bool read_length(PyObject *tuple, int least, int most, int *length)
{
    Py_ssize_t size = PyTuple_Size(tuple);
    *length = (int)size;
    return require(least <= size && size <= most);
}

static int *read_numbers(Model *model, PyObject *tuple, long least, long most, int *count)
{
    if (!read_length(tuple, 0, MAX_ITEMS, count))
        return NULL;
    int *numbers = allocate(model, *count, sizeof *numbers);
    for (int at = 0; numbers && at < *count; at++) {
        long number = PyLong_AsLong(PyTuple_GetItem(tuple, at));
        if (!require(least <= number && number <= most && (number != -1 || !PyErr_Occurred())))
            return NULL;
        numbers[at] = (int)number;
    }
    return numbers;
}

static bool read_group(Model *model, PyObject *tuple, Group *group)
{
    group->cells = read_numbers(model, tuple, 0, model->cell_count - 1, &group->count);
    for (int at = 0; group->cells && at < group->count; at++)
        group->bits[group->cells[at] / 64] |= 1ull << group->cells[at] % 64;
    return group->cells && require(group->count > 0);
}

/* Each cell's peers are 32 bytes, the lowest bit first. */
static void read_peers(Model *model, const uint8_t *bytes)
{
    for (int cell = 0; cell < model->cell_count; cell++)
        for (int at = 0; at < MAX_CELLS / 8; at++)
            model->cells[cell].peers[at / 8] |= (uint64_t)*bytes++ << at % 8 * 8;
}

static bool read_houses(Model *model, PyObject *houses)
{
    if (!read_length(houses, 0, MAX_HOUSES, &model->house_count))
        return false;
    for (int number = 0; number < model->house_count; number++) {
        Group *house = &model->houses[number];
        if (!read_group(model, PyTuple_GetItem(houses, number), house) ||
            !require(house->count == model->size))
            return false;
        for (int at = 0; at < house->count; at++)
            model->cells[house->cells[at]].houses |= 1ull << number;
    }
    return true;
}

/* The arcs are (source, target, supports), in the order of their sources. */
static bool read_arcs(Model *model, PyObject *items)
{
    int count, source, last = 0, digits;
    if (!read_length(items, 0, MAX_ITEMS, &count))
        return false;
    Arc *arc = allocate(model, count, sizeof *arc);
    for (int number = 0; arc && number < count; number++, arc++, last = source) {
        PyObject *tuple;
        if (!PyArg_Parse(PyTuple_GetItem(items, number), "(iiO)", &source, &arc->target, &tuple))
            return false;
        const int *supports = read_numbers(model, tuple, 0, 0xFFFF, &digits);
        if (!require(supports && digits == model->size && last <= source && 0 <= arc->target &&
                     source < model->cell_count && arc->target < model->cell_count))
            return false;
        for (int digit = 0; digit < digits; digit++)
            for (int bits = 0; bits < 16; bits++)
                arc->supports[digit / 4][bits] |= bits >> digit % 4 & 1 ? supports[digit] : 0;
        if (!model->cells[source].arc_count++)
            model->cells[source].arcs = arc;
    }
    return arc != NULL;
}

static bool read_cage(Model *model, Filter *filter, const int *numbers, int count)
{
    Cage *cage = &filter->cage;
    cage->set_count = (count + SET_BLOCK - 1) / SET_BLOCK * SET_BLOCK;
    Digits *sets = allocate(model, cage->set_count, sizeof *sets);
    for (int at = 0; sets && at < count; at++)
        sets[at] = (Digits)numbers[at];
    cage->sets = sets;
    return sets && require(filter->group.count <= model->size);
}

/* The numbers are the total, each cell's weight, and each part's size. */
static bool read_equation(Model *model, Filter *filter, const int *numbers, int count)
{
    int cells = filter->group.count, parts = count - 1 - cells;
    if (!require(0 < parts && parts <= cells && cells <= model->cell_count))
        return false;
    Equation *equation = &filter->equation;
    *equation = (Equation){numbers[0], parts, numbers + 1, numbers + 1 + cells, true};
    int64_t weights = 0, sizes = 0;
    bool good = true;
    for (int at = 0; at < cells; at++) {
        good &= equation->weights[at] != 0;
        equation->is_unit &= abs(equation->weights[at]) == 1;
        weights += abs(equation->weights[at]);
    }
    for (int at = 0; at < parts; at++) {
        good &= equation->sizes[at] > 0;
        sizes += equation->sizes[at];
    }
    int different = 0;
    for (int word = 0; word < MAX_WORDS; word++)
        different += count_bits64(filter->group.bits[word]);
    return require(good && sizes == cells && different == cells && weights <= MAX_WEIGHTS);
}

/* The numbers are whether it remembers, the transitions, and whether each state accepts. */
static bool read_machine(Model *model, Filter *filter, const int *numbers, int count)
{
    int size = model->size, states = count / (size + 1);
    if (!require(states > 0 && count % (size + 1) == 1))
        return false;
    Machine *machine = &filter->machine;
    *machine = (Machine){numbers[0] != 0, states, numbers + 1, numbers + 1 + states * size};
    uint64_t words = (states + 1ull) * (filter->group.count + 1);
    bool good = words <= MAX_LAYER_WORDS;
    for (int at = 0; at < states * size; at++)
        good &= -1 <= machine->transitions[at] && machine->transitions[at] < states;
    model->layer_words = words > model->layer_words ? (size_t)words : model->layer_words;
    return require(good);
}

/* A filter is (kind, cells, numbers). */
static bool read_filter(Model *model, PyObject *item, Filter *filter)
{
    int kind, count;
    PyObject *cells, *tuple;
    if (!PyArg_Parse(item, "(iOO)", &kind, &cells, &tuple) ||
        !read_group(model, cells, &filter->group))
        return false;
    const int *numbers = read_numbers(model, tuple, -MAX_TOTAL, MAX_TOTAL, &count);
    if (!numbers)
        return false;
    filter->kind = kind;
    switch (kind) {
    case CAGE:
        return read_cage(model, filter, numbers, count);
    case EQUATION:
        return read_equation(model, filter, numbers, count);
    default:
        return require(kind == MACHINE) && read_machine(model, filter, numbers, count);
    }
}

static bool read_filters(Model *model, PyObject *items)
{
    if (!read_length(items, 0, MAX_ITEMS, &model->filter_count))
        return false;
    int words = model->filter_words = (model->filter_count + 63) / 64;
    uint64_t *watchers = allocate(model, (size_t)model->cell_count * words, sizeof *watchers);
    model->filters = allocate(model, model->filter_count, sizeof *model->filters);
    if (!watchers || !model->filters)
        return false;
    for (int cell = 0; cell < model->cell_count; cell++)
        model->cells[cell].watchers = watchers + cell * words;
    for (int number = 0; number < model->filter_count; number++) {
        Filter *filter = &model->filters[number];
        if (!read_filter(model, PyTuple_GetItem(items, number), filter))
            return false;
        for (int at = 0; at < filter->group.count; at++)
            model->cells[filter->group.cells[at]].watchers[number / 64] |= 1ull << number % 64;
    }
    return true;
}

Model *read_model(PyObject *args)
{
    int size;
    const uint8_t *peers;
    Py_ssize_t length;
    PyObject *houses, *arcs, *filters;
    if (!PyArg_ParseTuple(args, "iy#OOO", &size, &peers, &length, &houses, &arcs, &filters) ||
        !require(0 < size && size <= MAX_SIZE && length == size * size * MAX_CELLS / 8))
        return NULL;
    Model *model = calloc(1, sizeof *model);
    if (!model)
        return (Model *)PyErr_NoMemory();
    model->size = size;
    model->cell_count = size * size;
    read_peers(model, peers);
    if (read_houses(model, houses) && read_arcs(model, arcs) && read_filters(model, filters))
        return model;
    free_model(model);
    return NULL;
}
