/* The canonical form of a grid. engines/classic.py has its twin, and says how it works. */
#include "canonical.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_SIDE = 16, MAX_LINES = 2 * MAX_SIDE, STAMPS = 63 };

/* The rows, then the columns; and the digits, from 1. */
typedef struct {
    uint64_t lines[MAX_LINES], digits[MAX_SIDE + 1];
} Colours;

typedef struct {
    const uint8_t *cells;
    int size, widths[2]; /* the lines in a band, and in a stack */
    int given_count;
    struct {
        uint8_t row, column, digit;
    } givens[MAX_SIDE * MAX_SIDE];
    uint8_t *best;
    bool has_best;
    uint8_t path[MAX_LINES], best_path[MAX_LINES]; /* the lines that were singled out */
} Colouring;

static inline uint64_t mix(uint64_t number)
{
    number = (number ^ number >> 31) * 0x9E3779B97F4A7C15;
    return number ^ number >> 29;
}

static void recolour(const Colouring *work, Colours *colours)
{
    uint64_t *lines = colours->lines, *digits = colours->digits, heard[MAX_LINES];
    for (int at = 0; at < work->given_count; at++)
        digits[work->givens[at].digit] +=
            mix(lines[work->givens[at].row] + lines[work->givens[at].column]);
    memcpy(heard, lines, sizeof heard);
    for (int at = 0; at < work->given_count; at++) {
        int row = work->givens[at].row, column = work->givens[at].column;
        uint64_t digit = digits[work->givens[at].digit];
        heard[row] += mix(lines[column] ^ digit);
        heard[column] += mix(lines[row] ^ digit);
    }
    for (int side = 0; side < 2; side++) {
        int first = side * work->size, stop = first + work->size, width = work->widths[side];
        uint64_t whole = 0;
        for (int line = first; line < stop; line++)
            whole += heard[line] = mix(heard[line]);
        for (int start = first; start < stop; start += width) {
            uint64_t band = mix(whole);
            for (int line = start; line < start + width; line++)
                band += heard[line];
            for (int line = start; line < start + width; line++)
                lines[line] = mix(heard[line] + mix(band)) << 6 | (lines[line] & STAMPS);
        }
    }
}

/* Recolour while that breaks ties. Return the least colour that is still shared, if any is. */
static bool refine(const Colouring *work, Colours *colours, uint64_t *shared)
{
    for (int before = MAX_LINES, repeats;; before = repeats) {
        recolour(work, colours);
        repeats = 0;
        for (int line = 1; line < 2 * work->size; line++) {
            uint64_t own = colours->lines[line];
            bool is_repeat = false;
            for (int other = 0; other < line; other++)
                is_repeat |= colours->lines[other] == own;
            *shared = is_repeat && (!repeats || own < *shared) ? own : *shared;
            repeats += is_repeat;
        }
        if (!repeats || repeats >= before)
            return repeats;
    }
}

/* Put each band's lines in the order of their colours, and the bands by their first lines. */
static void put_in_order(const uint64_t *lines, int size, int width, int *order)
{
    uint64_t least[MAX_SIDE];
    for (int band = 0; band * width < size; band++) {
        least[band] = UINT64_MAX;
        for (int line = band * width; line < (band + 1) * width; line++)
            least[band] = lines[line] < least[band] ? lines[line] : least[band];
    }
    for (int band = 0; band * width < size; band++) {
        int start = 0;
        for (int other = 0; other * width < size; other++)
            start += width * (least[other] < least[band]);
        for (int line = band * width; line < (band + 1) * width; line++) {
            int place = start;
            for (int other = band * width; other < (band + 1) * width; other++)
                place += lines[other] < lines[line];
            order[place] = line;
        }
    }
}

static void arrange(const Colouring *work, const uint64_t *lines, uint8_t *form)
{
    int size = work->size, orders[2][MAX_SIDE];
    put_in_order(lines, size, work->widths[0], orders[0]);
    put_in_order(lines + size, size, work->widths[1], orders[1]);
    bool turns =
        work->widths[0] == work->widths[1] && lines[size + orders[1][0]] < lines[orders[0][0]];
    for (int line = 0; line < size; line++)
        orders[0][line] *= size;
    uint8_t names[MAX_SIDE + 1] = {0}, named = 0;
    for (int down = 0; down < size; down++)
        for (int across = 0; across < size; across++) {
            uint8_t digit = work->cells[orders[turns][down] + orders[!turns][across]];
            if ((digit != 0) & !names[digit])
                names[digit] = ++named;
            *form++ = names[digit];
        }
}

/* Return the depth at which the search is to go on. */
static int explore(Colouring *work, Colours colours, int depth)
{
    uint64_t shared = 0;
    if (!refine(work, &colours, &shared)) {
        uint8_t form[MAX_SIDE * MAX_SIDE];
        size_t length = (size_t)work->size * work->size;
        arrange(work, colours.lines, form);
        int order = work->has_best ? memcmp(form, work->best, length) : -1, parting = 0;
        if (order < 0) {
            memcpy(work->best, form, length);
            memcpy(work->best_path, work->path, sizeof work->path);
            work->has_best = true;
        }
        while (parting < depth && work->path[parting] == work->best_path[parting])
            parting++;
        return order ? depth : parting;
    }
    for (int line = 0; line < 2 * work->size; line++)
        if (colours.lines[line] == shared) {
            Colours split = colours;
            split.lines[line] += depth + 1;
            work->path[depth] = (uint8_t)line;
            int resume = explore(work, split, depth + 1);
            if (resume < depth)
                return resume;
        }
    return depth;
}

void canonical_form(const uint8_t *cells, int box_rows, int box_columns, uint8_t *form)
{
    int size = box_rows * box_columns;
    Colouring work = {cells, size, {box_rows, box_columns}, .best = form};
    Colours colours = {0};
    for (int row = 0; row < size; row++) {
        colours.lines[row] = (uint64_t)box_rows << 6;
        colours.lines[size + row] = (uint64_t)box_columns << 6;
        for (int column = 0; column < size; column++, cells++) {
            work.givens[work.given_count].row = (uint8_t)row;
            work.givens[work.given_count].column = (uint8_t)(size + column);
            work.givens[work.given_count].digit = *cells;
            work.given_count += *cells != 0;
        }
    }
    explore(&work, colours, 0);
}
