/* The kernel: a depth-first search in every lane, all fed by one stack.
 *
 * A lane that reaches a dead end takes the newest node from the stack, whichever task it is of. So
 * the lanes work on many easy puzzles at once, or on the branches of one hard puzzle.
 */
#include "propagate.h"

#include "branch.h"

/* Sweeps with no solution and no new task, before the search counts as lost. The hardest known
 * puzzles need a small part of this. */
enum { PATIENCE = 32000 / LANES };

INLINE void push_task(Stack *stack, Task *tasks, int number)
{
    uint32_t words[TASK_WORD];
    memcpy(words, &tasks[number].start, sizeof words);
    int top = stack->size++;
    UNROLLED for (int word = 0; word < TASK_WORD; word++)
        stack->words[word][top] = words[word];
    stack->words[TASK_WORD][top] = (uint32_t)number;
    tasks[number].count = 0;
    tasks[number].lost = false;
}

INLINE void copy_lane(const Nodes *nodes, int lane, Position *position)
{
    uint32_t words[TASK_WORD];
    UNROLLED for (int word = 0; word < TASK_WORD; word++)
        words[word] = nodes->by_lane[word][lane];
    memcpy(position, words, sizeof words);
}

/* Take a task's nodes off the stack. */
INLINE void drop_task(Stack *stack, uint32_t number)
{
    int kept = 0;
    for (int node = 0; node < stack->size; node++) {
        if (stack->words[TASK_WORD][node] == number)
            continue;
        for (int word = 0; kept != node && word < NODE_WORDS; word++)
            stack->words[word][kept] = stack->words[word][node];
        kept++;
    }
    stack->size = kept;
}

/* Count the solutions in these lanes. Return the lanes of the tasks that reached the limit. */
INLINE LaneSet record(const Nodes *nodes, LaneSet finished, Stack *stack, Task *tasks,
                      uint64_t limit)
{
    LaneSet done = 0;
    for (; finished; finished &= (finished - 1) & ~done) {
        int lane = lowest_bit(finished);
        uint32_t number = nodes->by_lane[TASK_WORD][lane];
        Task *task = &tasks[number];
        if (task->count == 0)
            copy_lane(nodes, lane, &task->solution);
        if (++task->count == limit) {
            done |= zero_lanes(nodes->task ^ number);
            drop_task(stack, number);
        }
    }
    return done;
}

/* Mark every task that is under way as lost. */
INLINE void give_up(const Nodes *nodes, LaneSet busy, Stack *stack, Task *tasks)
{
    for (; busy; busy &= busy - 1)
        tasks[nodes->by_lane[TASK_WORD][lowest_bit(busy)]].lost = true;
    while (stack->size)
        tasks[stack->words[TASK_WORD][--stack->size]].lost = true;
}

/* The first `count` of these lanes, or all of them if they are fewer. */
INLINE LaneSet first_lanes(LaneSet lanes, int count)
{
    if (count >= count_bits(lanes))
        return lanes;
    LaneSet rest = lanes;
    while (count--)
        rest &= rest - 1;
    return lanes ^ rest;
}

TARGET void KERNEL(Engine *engine, Task *tasks, int task_count, uint64_t limit)
{
    Stack *stack = &engine->stack;
    Nodes nodes, others;
    memset(&nodes, 0, sizeof nodes);
    LaneSet busy = 0;
    int started = 0, patience = PATIENCE;
    stack->size = 0;

    while (!must_stop(engine)) {
        LaneSet idle = ALL_LANES ^ busy;
        for (; stack->size < count_bits(idle) && started < task_count; patience = PATIENCE)
            push_task(stack, tasks, started++);
        LaneSet fed = first_lanes(idle, stack->size);
        if (fed)
            pop_lanes(stack, &nodes, fed);
        busy |= fed;
        if (!busy)
            return;

        Outcome outcome = sweep(&nodes);
        if (outcome.finished & busy) {
            busy &= ~record(&nodes, outcome.finished & busy, stack, tasks, limit);
            patience = PATIENCE;
        }
        busy &= ~(outcome.dead | outcome.finished);

        if (--patience == 0 || stack->size + LANES > STACK_NODES) {
            give_up(&nodes, busy, stack, tasks);
            busy = 0;
        } else if (outcome.stuck & busy) {
            branch(&nodes, &outcome, &others);
            push_lanes(stack, &others, outcome.stuck & busy);
        }
    }
}
