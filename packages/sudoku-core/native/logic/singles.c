/* The run of singles that most of a solve consists of: `scan` in rating.py, and pace.py. */
#include "searches.h"

enum { FULL_HOUSE, IN_A_BOX, IN_A_LINE };

typedef struct {
    Word in_boxes[MOST_WORDS], in_rows[MOST_WORDS], in_columns[MOST_WORDS];
} Singles;

static void find_lone(const Position *marks, int first_house, int count, Word *lone)
{
    const Tables *geo = marks->geo;
    clear(lone, geo->words);
    for (int house = first_house; house < first_house + count; house++)
        for (int digit = 1; digit <= geo->size; digit++) {
            Word spots = marks->spots[house][digit];
            if (just_one(spots))
                add(lone, (digit - 1) * geo->area + geo->members[house][lowest(spots)]);
        }
}

static void find_singles(const Position *marks, Singles *singles)
{
    int size = marks->geo->size;
    find_lone(marks, 0, size, singles->in_rows);
    find_lone(marks, size, size, singles->in_columns);
    find_lone(marks, 2 * size, marks->geo->boxes, singles->in_boxes);
}

static double looks(const Tables *geo, const Singles *singles, const Word *placed)
{
    int in_lines = 0;
    for (int at = 0; at < geo->words; at++)
        in_lines += ones((singles->in_rows[at] | singles->in_columns[at]) & ~singles->in_boxes[at]);
    double chances = 1 + count_all(singles->in_boxes, geo->words) + in_lines / 2.0;
    return (geo->area - count_all(placed, geo->words)) / chances;
}

static bool read_placed(PyObject *args, const Tables *geo, Word *placed)
{
    PyObject *number = PyObject_GetAttrString(PyTuple_GetItem(args, 0), "placed");
    bool is_read = number && read_mask(number, placed, geo->area * geo->size);
    Py_XDECREF(number);
    return is_read;
}

SEARCH(looks_in)
{
    const Position *marks;
    Word placed[MOST_WORDS];
    Singles singles;
    if (!PyArg_ParseTuple(args, "O&", position_of, &marks)
        || !read_placed(args, marks->geo, placed))
        return NULL;
    find_singles(marks, &singles);
    return PyFloat_FromDouble(looks(marks->geo, &singles, placed));
}

/* The first candidate of a cell that is the last empty one of a house, or -1. */
static int full_house(const Position *marks, const uint32_t *empty)
{
    const Tables *geo = marks->geo;
    int best = -1;
    for (int house = 0; house < geo->house_count; house++) {
        int cell = just_one(empty[house]) ? geo->members[house][lowest(empty[house])] : -1;
        if (cell >= 0 && marks->options[cell]) {
            int candidate = (lowest(marks->options[cell]) - 1) * geo->area + cell;
            best = best < 0 || candidate < best ? candidate : best;
        }
    }
    return best;
}

static void strike(Position *marks, int digit, int cell)
{
    drop(marks->open, (digit - 1) * marks->geo->area + cell);
    drop(marks->places[digit].word, cell);
    marks->options[cell] &= ~(1u << digit);
    EACH_SEAT(seat, marks->geo, cell)
        marks->spots[seat->house][digit] &= (uint16_t)~(1u << seat->at);
}

static void place(Position *marks, int digit, int cell)
{
    Cells losers = both(marks->places[digit], marks->geo->peers[cell]);
    EACH_CELL(peer, losers)
        strike(marks, digit, peer);
    EACH_OF(option, marks->options[cell])
        strike(marks, option, cell);
}

static void fill(const Tables *geo, uint32_t *empty, int cell)
{
    EACH_SEAT(seat, geo, cell)
        empty[seat->house] &= ~(1u << seat->at);
}

SEARCH(scan)
{
    const Position *start;
    int rungs, top = -1;
    double total;
    Word placed[MOST_WORDS];
    if (!PyArg_ParseTuple(args, "O&id", position_of, &start, &rungs, &total)
        || !read_placed(args, start->geo, placed))
        return NULL;
    const Tables *geo = start->geo;
    Position marks = *start;
    uint32_t empty[MOST_HOUSES];
    for (int house = 0; house < geo->house_count; house++)
        empty[house] = (1u << geo->size) - 1;
    EACH(candidate, placed, geo->words)
        fill(geo, empty, candidate % geo->area);
    for (;;) {
        Singles singles;
        find_singles(&marks, &singles);
        int rung = FULL_HOUSE, next = full_house(&marks, empty);
        if (next < 0) {
            rung = IN_A_BOX;
            next = next_bit(singles.in_boxes, geo->words, 0);
        }
        if (next < 0) {
            rung = IN_A_LINE;
            next = next_bit(singles.in_rows, geo->words, 0);
        }
        if (next < 0)
            next = next_bit(singles.in_columns, geo->words, 0);
        if (next < 0 || rung >= rungs)
            break;
        top = rung > top ? rung : top;
        total += looks(geo, &singles, placed);
        add(placed, next);
        fill(geo, empty, next % geo->area);
        place(&marks, next / geo->area + 1, next % geo->area);
    }
    return Py_BuildValue("NNid", mask_value(marks.open, geo->words), mask_value(placed, geo->words),
                         top, total);
}
