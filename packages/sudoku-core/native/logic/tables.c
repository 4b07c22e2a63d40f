/* A `Geometry` and a `Marks` in the forms that the searches read, each held in a capsule. */
#include "searches.h"

static const char TABLES[] = "sudoku_core.logic.tables", POSITION[] = "sudoku_core.logic.position";

static bool refuse(const char *cause)
{
    PyErr_SetString(PyExc_ValueError, cause);
    return false;
}

static bool read_houses(Tables *geo, PyObject *houses, PyObject *peers)
{
    for (int house = 0; house < geo->house_count; house++) {
        if (!read_mask(PyTuple_GetItem(houses, house), geo->houses[house].word, geo->area))
            return false;
        if (count_all(geo->houses[house].word, CELL_WORDS) != geo->size)
            return refuse("a house has a cell for each digit");
        int at = 0;
        EACH_CELL(cell, geo->houses[house])
            geo->members[house][at++] = (uint8_t)cell;
    }
    int seats = 0;
    for (int cell = 0; cell < geo->area; cell++) {
        if (!read_mask(PyTuple_GetItem(peers, cell), geo->peers[cell].word, geo->area))
            return false;
        for (int house = 0; house < geo->house_count; house++)
            for (int at = 0; at < geo->size && has(geo->houses[house].word, cell); at++)
                if (geo->members[house][at] == cell)
                    geo->seats[seats++] = (Seat){(uint8_t)house, (uint8_t)at};
        geo->first_seat[cell + 1] = seats;
    }
    for (int house = 0; house < geo->house_count; house++)
        for (int other = 0; other < geo->house_count; other++) {
            unsigned shared = 0;
            for (int at = 0; at < geo->size; at++)
                shared |= (unsigned)has(geo->houses[other].word, geo->members[house][at]) << at;
            if (shared && other != house)
                geo->crossings[house][geo->crossing_count[house]++] = (uint16_t)shared;
        }
    return true;
}

static bool read_needs(Tables *geo, PyObject *needs, PyObject *clashes)
{
    int total = geo->area * geo->size;
    for (int need = 0; need < geo->need_count; need++) {
        Word set[MOST_WORDS];
        if (!read_mask(PyTuple_GetItem(needs, need), set, total))
            return false;
        if (count_all(set, geo->words) != geo->size)
            return refuse("a need has as many candidates as there are digits");
        int at = 0;
        EACH(candidate, set, geo->words) {
            geo->needs[need][at++] = (uint16_t)candidate;
            geo->first_need[candidate]++;
        }
    }
    /* Turn the counts into ends, and then fill each list from its end. */
    for (int candidate = 1; candidate <= total; candidate++)
        geo->first_need[candidate] += geo->first_need[candidate - 1];
    for (int need = geo->need_count - 1; need >= 0; need--)
        for (int at = 0; at < geo->size; at++)
            geo->needs_of[--geo->first_need[geo->needs[need][at]]] = (uint16_t)need;
    for (int candidate = 0; candidate < total; candidate++) {
        Word *own = geo->clashes + candidate * geo->words;
        if (!read_mask(PyTuple_GetItem(clashes, candidate), own, total))
            return false;
    }
    return true;
}

/* A capsule's context is the object that its memory refers to. */
static void release(PyObject *capsule)
{
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
    PyMem_Free(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
}

static PyObject *capsule_of(void *memory, const char *name, PyObject *kept)
{
    PyObject *capsule = PyErr_Occurred() ? NULL : PyCapsule_New(memory, name, release);
    if (capsule)
        PyCapsule_SetContext(capsule, Py_NewRef(kept));
    else
        PyMem_Free(memory);
    return capsule;
}

SEARCH(tables)
{
    int size, boxes;
    PyObject *houses, *peers, *needs, *clashes;
    if (!PyArg_ParseTuple(args, "iiO!O!O!O!", &size, &boxes, &PyTuple_Type, &houses, &PyTuple_Type,
                          &peers, &PyTuple_Type, &needs, &PyTuple_Type, &clashes))
        return NULL;
    Py_ssize_t house_count = PyTuple_Size(houses);
    if (size < 1 || size > MOST_DIGITS || boxes < 0 || boxes > size || house_count > MOST_HOUSES
        || house_count < 2 * size + boxes || PyTuple_Size(peers) != size * size
        || PyTuple_Size(needs) != size * (size + house_count)
        || PyTuple_Size(clashes) != size * size * size)
        return PyErr_Format(PyExc_ValueError, "these are not the tables of a board");
    int total = size * size * size, words = (total + 63) / 64;
    Tables *geo = allocate(1, sizeof(Tables) + (size_t)(total * words) * sizeof(Word));
    if (!geo)
        return NULL;
    geo->size = size;
    geo->area = size * size;
    geo->words = words;
    geo->boxes = boxes;
    geo->house_count = (int)house_count;
    geo->need_count = (int)PyTuple_Size(needs);
    geo->need_masks = needs;
    if (read_houses(geo, houses, peers))
        read_needs(geo, needs, clashes);
    return capsule_of(geo, TABLES, needs);
}

SEARCH(position)
{
    PyObject *tables, *open;
    if (!PyArg_ParseTuple(args, "OO", &tables, &open))
        return NULL;
    const Tables *geo = PyCapsule_GetPointer(tables, TABLES);
    Position *marks = geo ? allocate(1, sizeof(Position)) : NULL;
    if (!marks)
        return NULL;
    marks->geo = geo;
    if (read_mask(open, marks->open, geo->area * geo->size))
        EACH(candidate, marks->open, geo->words) {
            int digit = candidate / geo->area + 1, cell = candidate % geo->area;
            add(marks->places[digit].word, cell);
            marks->options[cell] |= 1u << digit;
            EACH_SEAT(seat, geo, cell)
                marks->spots[seat->house][digit] |= (uint16_t)(1u << seat->at);
        }
    return capsule_of(marks, POSITION, tables);
}

int position_of(PyObject *marks, void *position)
{
    /* The `Marks` caches the capsule, so that outlives the call. */
    PyObject *capsule = PyObject_GetAttrString(marks, "native");
    if (!capsule)
        return 0;
    const Position *found = *(const Position **)position = PyCapsule_GetPointer(capsule, POSITION);
    Py_DECREF(capsule);
    return found != NULL;
}

SEARCH(options_of)
{
    const Position *marks;
    if (!PyArg_ParseTuple(args, "O&", position_of, &marks))
        return NULL;
    PyObject *options = PyList_New(marks->geo->area);
    for (int cell = 0; options && cell < marks->geo->area; cell++) {
        PyObject *digits = PyLong_FromUnsignedLong(marks->options[cell]);
        if (!digits || PyList_SetItem(options, cell, digits) < 0)
            Py_CLEAR(options);
    }
    return options;
}

/* `Marks.partners` of one candidate, or with `in_cells` only its cell's. */
void find_partners(const Position *marks, int candidate, bool in_cells, Word *partners)
{
    const Tables *geo = marks->geo;
    int digit = candidate / geo->area + 1, cell = candidate % geo->area;
    Word others = marks->options[cell] & ~(1u << digit);
    clear(partners, geo->words);
    if (just_one(others))
        add(partners, (lowest(others) - 1) * geo->area + cell);
    if (!in_cells)
        EACH_SEAT(seat, geo, cell) {
            others = marks->spots[seat->house][digit] & ~(1u << seat->at);
            if (just_one(others))
                add(partners, candidate - cell + geo->members[seat->house][lowest(others)]);
        }
}
