/* The two steps of making a minimal puzzle. A seed must give the same puzzle on both engines, so
 * these give exactly what `fill` and `thin` give in engines/classic.py. */
#include "engine.h"

typedef struct {
    const double *draws;
    uint8_t *cells;
    uint32_t rows[9], columns[9], boxes[9]; /* the digits in use */
} Filling;

static bool complete(Filling *filling, int cell)
{
    if (cell == CELLS)
        return true;
    uint32_t *row = &filling->rows[cell / 9], *column = &filling->columns[cell % 9];
    uint32_t *box = &filling->boxes[cell / 27 * 3 + cell % 9 / 3];
    int digits[DIGITS], count = 0;
    for (uint32_t free = 0777 ^ (*row | *column | *box); free; free &= free - 1)
        digits[count++] = lowest_bit(free);

    int first = (int)(filling->draws[cell] * count);
    for (int tried = 0; tried < count; tried++) {
        int digit = digits[(first + tried) % count];
        uint32_t bit = 1u << digit;
        *row ^= bit, *column ^= bit, *box ^= bit;
        filling->cells[cell] = (uint8_t)(digit + 1);
        if (complete(filling, cell + 1))
            return true;
        *row ^= bit, *column ^= bit, *box ^= bit;
    }
    return false;
}

void fill_grid(const double draws[CELLS], uint8_t cells[CELLS])
{
    Filling filling = {.draws = draws, .cells = cells};
    complete(&filling, 0);
}

void thin_grid(Engine *engine, uint8_t cells[CELLS], const Group *groups, int group_count)
{
    for (const Group *group = groups; group < groups + group_count; group++) {
        uint8_t digits[CELLS];
        for (int member = 0; member < group->size; member++) {
            digits[member] = cells[group->cells[member]];
            cells[group->cells[member]] = 0;
        }

        /* A second solution would have to differ from the first in one of these cells. */
        Task *tasks = engine->tasks;
        for (int member = 0; member < group->size; member++) {
            int cell = group->cells[member];
            read_position(cells, &tasks[member].start);
            tasks[member].start.candidates[cell / BAND_CELLS][digits[member] - 1] ^= cell_bit(cell);
        }
        solve_tasks(engine, tasks, group->size, 1);
        if (engine->stopped)
            return;

        bool needed = false;
        for (int member = 0; member < group->size; member++)
            needed |= tasks[member].count > 0;
        for (int member = 0; needed && member < group->size; member++)
            cells[group->cells[member]] = digits[member];
    }
}
