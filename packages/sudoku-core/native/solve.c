/* Run tasks through the kernel, and hand those that it loses to the careful search. */
#include <string.h>

#include "engine.h"

void solve_tasks(Engine *engine, Task *tasks, int task_count, uint64_t limit)
{
    engine->kernel(engine, tasks, task_count, limit);
    for (int number = 0; number < task_count && !engine->stopped; number++)
        if (tasks[number].lost)
            careful_search(engine, &tasks[number], limit);
}

void solve_lines(Engine *engine, const uint8_t *lines, size_t line_count, uint8_t limit,
                 uint8_t *counts, uint8_t *solutions)
{
    Task *tasks = engine->tasks;
    for (size_t first = 0; first < line_count; first += MAX_TASKS) {
        size_t batch = line_count - first < MAX_TASKS ? line_count - first : MAX_TASKS;
        for (size_t number = 0; number < batch; number++)
            read_position(lines + (first + number) * LINE, &tasks[number].start);
        solve_tasks(engine, tasks, (int)batch, limit);
        if (engine->stopped)
            return;
        memcpy(solutions + first * LINE, lines + first * LINE, batch * LINE);
        for (size_t number = 0; number < batch; number++) {
            counts[first + number] = (uint8_t)tasks[number].count;
            if (tasks[number].count)
                write_solution(&tasks[number].solution, '1', solutions + (first + number) * LINE);
        }
    }
}

bool is_whole_lines(const uint8_t *block, size_t size)
{
    if (size % LINE)
        return false;
    for (size_t start = 0; start < size; start += LINE) {
        const uint8_t *line = block + start;
        uint8_t bad = line[CELLS] != '\n';
        for (int cell = 0; cell < CELLS; cell++) /* with no early exit, so that it is vectorised */
            bad |= ((uint8_t)(line[cell] - '0') > 9) & (line[cell] != '.');
        if (bad)
            return false;
    }
    return true;
}
