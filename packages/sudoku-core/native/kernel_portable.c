/* The kernel for any processor: four lanes, which GCC and Clang map to SSE2, NEON or whatever there
 * is, or one lane with other compilers. */
#include "engine.h"

#define KERNEL kernel_portable
#define TARGET
#define INLINE static ALWAYS_INLINE

#if HAS_GNU_C
#define LANES 4
typedef uint32_t vec __attribute__((vector_size(4 * LANES)));
#include "lanes.h"

INLINE vec where_zero(vec a) { return (vec)(a == 0); }

INLINE LaneSet zero_lanes(vec a)
{
    vec bits = where_zero(a) & (vec){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}
#else
#define LANES 1
typedef uint32_t vec;
#include "lanes.h"

INLINE vec where_zero(vec a) { return a ? 0 : ~0u; }
INLINE LaneSet zero_lanes(vec a) { return a == 0; }
#endif

INLINE void push_lanes(Stack *stack, const Nodes *nodes, LaneSet lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        int lane = lowest_bit(lanes), top = stack->size++;
        UNROLLED for (int word = 0; word < NODE_WORDS; word++)
            stack->words[word][top] = nodes->by_lane[word][lane];
    }
}

INLINE void pop_lanes(Stack *stack, Nodes *nodes, LaneSet lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        int lane = lowest_bit(lanes), top = --stack->size;
        UNROLLED for (int word = 0; word < NODE_WORDS; word++)
            nodes->by_lane[word][lane] = stack->words[word][top];
    }
}

#include "search.h"
