/* A solve with the basic techniques, which is all that most puzzles need.
 *
 * It takes the steps that `Solve` in solves.py would take, without a call into Python for each.
 */
#include "logic.h"

enum { CELLS = EXTRAS + 1 };

typedef struct {
    Position now;
    /* By kind of house, and for cells: candidates that were left alone there, open or not. */
    Word lone[CELLS + 1][MOST_WORDS], placed[MOST_WORDS];
    uint32_t empty[MOST_HOUSES]; /* by house: its members that hold no digit */
    int empty_count, peak, hardest;
    uint32_t used;
    double looks;
} Solve;

static void note_house(Solve *solve, int house, int digit)
{
    const Tables *geo = solve->now.geo;
    uint32_t spots = solve->now.spots[house][digit];
    if (just_one(spots))
        add(solve->lone[kind_of(geo, house)],
            candidate_of(geo, digit, geo->members[house][lowest(spots)]));
}

static void note_cell(Solve *solve, int cell)
{
    uint32_t options = solve->now.options[cell];
    if (just_one(options))
        add(solve->lone[CELLS], candidate_of(solve->now.geo, lowest(options), cell));
}

static void fill(Solve *solve, int candidate)
{
    add(solve->placed, candidate);
    solve->empty_count--;
    EACH_SEAT(seat, solve->now.geo, candidate % solve->now.geo->area)
        solve->empty[seat->house] &= ~(1u << seat->at);
}

/* Work out all the rest from `solve->now` and the digits that are placed. */
static void begin(Solve *solve, const Word *placed, double looks)
{
    const Tables *geo = solve->now.geo;
    for (int kind = 0; kind <= CELLS; kind++)
        clear(solve->lone[kind], geo->words);
    clear(solve->placed, geo->words);
    for (int house = 0; house < geo->house_count; house++) {
        solve->empty[house] = (1u << geo->size) - 1;
        for (int digit = 1; digit <= geo->size; digit++)
            note_house(solve, house, digit);
    }
    for (int cell = 0; cell < geo->area; cell++)
        note_cell(solve, cell);
    solve->empty_count = geo->area;
    solve->peak = solve->hardest = 0;
    solve->used = 0;
    solve->looks = looks;
    EACH(candidate, placed, geo->words)
        fill(solve, candidate);
}

static void strike(Solve *solve, int digit, int cell)
{
    Position *now = &solve->now;
    drop(now->open, candidate_of(now->geo, digit, cell));
    drop(now->places[digit].word, cell);
    now->options[cell] &= ~(1u << digit);
    note_cell(solve, cell);
    EACH_SEAT(seat, now->geo, cell) {
        now->spots[seat->house][digit] &= (uint16_t)~(1u << seat->at);
        note_house(solve, seat->house, digit);
    }
}

static void take(Solve *solve, const Step *step)
{
    const Tables *geo = solve->now.geo;
    if (step->place < 0) {
        EACH(candidate, step->remove, geo->words)
            strike(solve, candidate / geo->area + 1, candidate % geo->area);
        return;
    }
    int digit = step->place / geo->area + 1, cell = step->place % geo->area;
    Cells losers = both(solve->now.places[digit], geo->peers[cell]);
    fill(solve, step->place);
    EACH_CELL(peer, losers)
        strike(solve, digit, peer);
    EACH_OF(option, solve->now.options[cell])
        strike(solve, option, cell);
}

/* `looks_in` of solves.py. */
static double looks_in(const Solve *solve)
{
    int in_boxes = 0, in_lines = 0;
    for (int at = 0; at < solve->now.geo->words; at++) {
        Word open = solve->now.open[at], boxed = solve->lone[BOXES][at] & open;
        in_boxes += ones(boxed);
        in_lines += ones((solve->lone[ROWS][at] | solve->lone[COLUMNS][at]) & open & ~boxed);
    }
    return solve->empty_count / (1 + in_boxes + in_lines / 2.0);
}

static bool find_full_house(const Solve *solve, Step *step)
{
    const Tables *geo = solve->now.geo;
    for (int house = 0; house < geo->house_count; house++) {
        if (!just_one(solve->empty[house]))
            continue;
        int cell = geo->members[house][lowest(solve->empty[house])];
        if (solve->now.options[cell]) {
            int candidate = candidate_of(geo, lowest(solve->now.options[cell]), cell);
            step->place = step->place < 0 || candidate < step->place ? candidate : step->place;
        }
    }
    return step->place >= 0;
}

static bool find_single(const Solve *solve, int kind, Step *step)
{
    step->place = first_shared(solve->lone[kind], solve->now.open, solve->now.geo->words);
    return step->place >= 0;
}

/* Techniques that take their turn together are all found by the first of them. */
static bool find(const Solve *solve, int method, Step *step)
{
    const Position *now = &solve->now;
    switch (step->method = method) {
    case FULL_HOUSE: return find_full_house(solve, step);
    case SINGLE_IN_BOX: return find_single(solve, BOXES, step);
    case SINGLE_IN_LINE: return find_single(solve, ROWS, step) || find_single(solve, COLUMNS, step);
    case DIRECT_POINTING: return find_locked(now, false, true, step);
    case DIRECT_CLAIMING: return find_locked(now, true, true, step);
    case DIRECT_PAIR: return find_hidden(now, 2, true, step);
    case NAKED_SINGLE: return find_single(solve, CELLS, step);
    case DIRECT_TRIPLE: return find_hidden(now, 3, true, step);
    case POINTING: return find_locked(now, false, false, step);
    case CLAIMING: return find_locked(now, true, false, step);
    case NAKED_PAIR: return find_naked(now, 2, step);
    case X_WING: return find_fish(now, 2, step);
    case HIDDEN_PAIR: return find_hidden(now, 2, false, step);
    case NAKED_TRIPLE: return find_naked(now, 3, step);
    case SWORDFISH: return find_fish(now, 3, step);
    case HIDDEN_TRIPLE: return find_hidden(now, 3, false, step);
    case SKYSCRAPER: return find_two_links(now, step);
    case XY_WING: return find_pincers(now, 2, step);
    case XYZ_WING: return find_pincers(now, 3, step);
    case UNIQUE_RECTANGLE: return find_unique_loop(now, step);
    case NAKED_QUAD: return find_naked(now, 4, step);
    case JELLYFISH: return find_fish(now, 4, step);
    case HIDDEN_QUAD: return find_hidden(now, 4, false, step);
    default: return false;
    }
}

/* The first method that finds a step, or METHODS. One whose rating is 0 is not tried. */
static int find_first(const Solve *solve, const uint8_t *ratings, Step *step)
{
    step->place = -1;
    step->surcharge = 0;
    clear(step->remove, solve->now.geo->words);
    int method = 0;
    while (method < METHODS && !((!ratings || ratings[method]) && find(solve, method, step)))
        method++;
    return method;
}

static void run(Solve *solve, const uint8_t *ratings, int ceiling)
{
    Step step;
    while (solve->empty_count && find_first(solve, ratings, &step) < METHODS) {
        int rating = ratings[step.method] + step.surcharge;
        if (!ratings[step.method] || rating > ceiling)
            return;
        if (rating > solve->peak) {
            solve->peak = rating;
            solve->hardest = step.method;
        }
        solve->used |= 1u << step.method;
        solve->looks += looks_in(solve);
        EACH(candidate, step.remove, solve->now.geo->words)
            if (!has(solve->now.open, candidate))
                drop(step.remove, candidate);
        take(solve, &step);
    }
}

static bool begin_at(Solve *solve, const Position *now, PyObject *number, double looks)
{
    Word placed[MOST_WORDS];
    if (!read_mask(number, placed, now->geo->area * now->geo->size))
        return false;
    solve->now = *now;
    begin(solve, placed, looks);
    return true;
}

static PyObject *refuse_ratings(void)
{
    return PyErr_Format(PyExc_ValueError, "there are %d basic techniques", METHODS);
}

/* (position, placed): the first basic technique that may have a step. Those before it have none. */
SEARCH(first_basic)
{
    const Position *now;
    PyObject *placed;
    Solve solve;
    Step step;
    if (!PyArg_ParseTuple(args, "O&O", position_of, &now, &placed)
        || !begin_at(&solve, now, placed, 0))
        return NULL;
    int method = find_first(&solve, NULL, &step);
    return PyErr_Occurred() ? NULL : PyLong_FromLong(method);
}

/* (position, placed, ratings, ceiling, looks), with ratings in tenths: take every step, and return
 * the open and placed candidates, the highest rating, its technique, those used, and the looks. */
SEARCH(take_basic)
{
    const Position *now;
    const uint8_t *ratings;
    Py_ssize_t count;
    PyObject *placed;
    int ceiling;
    double looks;
    Solve solve;
    if (!PyArg_ParseTuple(args, "O&Oy#id", position_of, &now, &placed, &ratings, &count, &ceiling,
                          &looks)
        || !begin_at(&solve, now, placed, looks))
        return NULL;
    if (count != METHODS)
        return refuse_ratings();
    run(&solve, ratings, ceiling);
    if (PyErr_Occurred())
        return NULL;
    return Py_BuildValue("NNiiId", mask_value(solve.now.open, now->geo->words),
                         mask_value(solve.placed, now->geo->words), solve.peak, solve.hardest,
                         solve.used, solve.looks);
}

static void begin_line(Solve *solve, const Tables *geo, const char *line)
{
    Word open[MOST_WORDS], placed[MOST_WORDS];
    clear(placed, geo->words);
    clear(open, geo->words);
    for (int cell = 0; cell < geo->area; cell++)
        if (line[cell] >= '1' && line[cell] <= '0' + geo->size) {
            int candidate = candidate_of(geo, line[cell] - '0', cell);
            add(placed, candidate);
            add_all(open, clashes_of(geo, candidate), geo->words);
        }
    for (int at = 0; at < geo->words; at++)
        open[at] = ~(open[at] | placed[at]);
    for (int beyond = geo->area * geo->size; beyond < 64 * geo->words; beyond++)
        drop(open, beyond);
    set_position(&solve->now, geo, open);
    begin(solve, placed, 0);
}

/* (geometry, lines, ratings): for each line, its empty cells, highest rating, that rating's
 * technique and its looks; or None where the basic techniques do not finish it. */
SEARCH(rate_basic)
{
    const Tables *geo;
    const char *lines;
    const uint8_t *ratings;
    Py_ssize_t length, count;
    if (!PyArg_ParseTuple(args, "O&y#y#", tables_of, &geo, &lines, &length, &ratings, &count))
        return NULL;
    if (count != METHODS)
        return refuse_ratings();
    PyObject *found = PyList_New(0);
    for (Py_ssize_t at = 0; found && at + geo->area <= length; at += geo->area + 1) {
        Solve solve;
        begin_line(&solve, geo, lines + at);
        int empty_count = solve.empty_count;
        run(&solve, ratings, INT_MAX);
        if (PyErr_Occurred() || PyErr_CheckSignals())
            Py_CLEAR(found);
        else if (solve.empty_count)
            report(&found, "O", Py_None);
        else
            report(&found, "iiid", empty_count, solve.peak, solve.hardest, solve.looks);
    }
    return found;
}
