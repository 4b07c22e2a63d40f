/* A `Geometry` and a `Position` in the forms that the searches read, each held in a capsule. */
#include "logic.h"

static const char TABLES[] = "sudoku_core.logic.tables", POSITION[] = "sudoku_core.logic.position";

static bool read_houses(Tables *geo, PyObject *houses)
{
    for (int house = 0; house < geo->house_count; house++) {
        if (!read_mask(PyTuple_GetItem(houses, house), geo->houses[house].word, geo->area))
            return false;
        if (count_all(geo->houses[house].word, CELL_WORDS) != geo->size) {
            PyErr_SetString(PyExc_ValueError, "a house has a cell for each digit");
            return false;
        }
        int at = 0;
        EACH_CELL(cell, geo->houses[house])
            geo->members[house][at++] = (uint8_t)cell;
    }
    return true;
}

/* Which of a house's members are among some cells. */
static uint16_t members_among(const Tables *geo, int house, const Cells *cells)
{
    unsigned found = 0;
    for (int at = 0; at < geo->size; at++)
        found |= (unsigned)has(cells->word, geo->members[house][at]) << at;
    return (uint16_t)found;
}

static void find_seats(Tables *geo)
{
    int seats = 0, lines = 2 * geo->size;
    for (int cell = 0; cell < geo->area; cell++) {
        Cells own = {{0}};
        add(own.word, cell);
        for (int turn = 0; turn < geo->house_count; turn++) {
            int house = turn < lines + geo->boxes ? (turn + lines) % (lines + geo->boxes) : turn;
            if (has(geo->houses[house].word, cell))
                geo->seats[seats++] =
                    (Seat){(uint8_t)house, (uint8_t)lowest(members_among(geo, house, &own))};
        }
        geo->first_seat[cell + 1] = seats;
    }
    for (int house = 0; house < geo->house_count; house++)
        for (int other = 0; other < geo->house_count; other++)
            if (other != house && any(both(geo->houses[house], geo->houses[other])))
                geo->crossings[house][geo->crossing_count[house]++] =
                    (Crossing){(uint16_t)other, members_among(geo, house, &geo->houses[other]),
                               members_among(geo, other, &geo->houses[house])};
}

/* `forbidden` has the pairs of candidates that a rule between two cells forbids. */
static bool read_clashes(Tables *geo, PyObject *peers, PyObject *forbidden)
{
    for (int cell = 0; cell < geo->area; cell++) {
        if (!read_mask(PyTuple_GetItem(peers, cell), geo->peers[cell].word, geo->area))
            return false;
        for (int digit = 1; digit <= geo->size; digit++) {
            Word *own = geo->clashes + candidate_of(geo, digit, cell) * geo->words;
            add_cells(geo, own, digit, geo->peers[cell]);
            for (int other = 1; other <= geo->size; other++)
                if (other != digit)
                    add(own, candidate_of(geo, other, cell));
        }
    }
    for (Py_ssize_t at = 0; at < PyList_Size(forbidden); at++) {
        int one, other, total = geo->area * geo->size;
        if (!PyArg_ParseTuple(PyList_GetItem(forbidden, at), "ii", &one, &other))
            return false;
        if (one < 0 || one >= total || other < 0 || other >= total) {
            PyErr_SetString(PyExc_ValueError, "a candidate is beyond the board");
            return false;
        }
        add(geo->clashes + one * geo->words, other);
        add(geo->clashes + other * geo->words, one);
    }
    return true;
}

SEARCH(tables)
{
    int size, boxes;
    PyObject *houses, *peers, *ruled, *forbidden;
    if (!PyArg_ParseTuple(args, "iiO!O!OO!", &size, &boxes, &PyTuple_Type, &houses, &PyTuple_Type,
                          &peers, &ruled, &PyList_Type, &forbidden))
        return NULL;
    Py_ssize_t house_count = PyTuple_Size(houses);
    if (size < 1 || size > MOST_DIGITS || boxes < 0 || boxes > size || house_count > MOST_HOUSES
        || house_count < 2 * size + boxes || PyTuple_Size(peers) != size * size)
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
    if (read_houses(geo, houses) && read_clashes(geo, peers, forbidden)
        && read_mask(ruled, geo->ruled.word, geo->area))
        find_seats(geo);
    return capsule_of(geo, TABLES, Py_None);
}

void set_position(Position *now, const Tables *geo, const Word *open)
{
    now->geo = geo;
    copy(now->open, open, geo->words);
    memset(now->places, 0, sizeof now->places);
    memset(now->options, 0, (size_t)geo->area * sizeof *now->options);
    memset(now->spots, 0, (size_t)geo->house_count * sizeof *now->spots);
    int digit = 1, plane = 0;
    EACH(candidate, open, geo->words) {
        for (; candidate >= plane + geo->area; plane += geo->area)
            digit++;
        int cell = candidate - plane;
        add(now->places[digit].word, cell);
        now->options[cell] |= 1u << digit;
        EACH_SEAT(seat, geo, cell)
            now->spots[seat->house][digit] |= (uint16_t)(1u << seat->at);
    }
}

SEARCH(position)
{
    PyObject *tables, *number;
    Word open[MOST_WORDS];
    if (!PyArg_ParseTuple(args, "OO", &tables, &number))
        return NULL;
    const Tables *geo = PyCapsule_GetPointer(tables, TABLES);
    if (!geo || !read_mask(number, open, geo->area * geo->size))
        return NULL;
    Position *now = PyMem_Malloc(sizeof(Position));
    if (!now)
        return PyErr_NoMemory();
    set_position(now, geo, open);
    return capsule_of(now, POSITION, tables);
}

/* The owner keeps its capsule as `native`, so that outlives the call. */
static int native_of(PyObject *owner, const char *name, void *pointer)
{
    PyObject *capsule = PyObject_GetAttrString(owner, "native");
    void *found = capsule ? PyCapsule_GetPointer(capsule, name) : NULL;
    Py_XDECREF(capsule);
    memcpy(pointer, &found, sizeof found);
    return found != NULL;
}

int tables_of(PyObject *geometry, void *tables) { return native_of(geometry, TABLES, tables); }
int position_of(PyObject *value, void *position) { return native_of(value, POSITION, position); }

bool read_digits(PyObject *value, const Position *now, uint32_t *digits)
{
    const Tables *geo = now->geo;
    Word placed[MOST_WORDS];
    PyObject *number = PyObject_GetAttrString(value, "placed");
    bool is_read = number && read_mask(number, placed, geo->area * geo->size);
    Py_XDECREF(number);
    memcpy(digits, now->options, (size_t)geo->area * sizeof *digits);
    EACH(candidate, placed, is_read ? geo->words : 0)
        digits[candidate % geo->area] |= 2u << candidate / geo->area;
    return is_read;
}

SEARCH(options_of)
{
    const Position *now;
    if (!PyArg_ParseTuple(args, "O&", position_of, &now))
        return NULL;
    PyObject *options = PyList_New(now->geo->area);
    for (int cell = 0; options && cell < now->geo->area; cell++) {
        PyObject *digits = PyLong_FromUnsignedLong(now->options[cell]);
        if (!digits || PyList_SetItem(options, cell, digits) < 0)
            Py_CLEAR(options);
    }
    return options;
}
