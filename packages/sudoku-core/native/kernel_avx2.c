/* The kernel on AVX2: eight lanes. */
#include "engine.h"

#if HAS_X86_KERNELS
#include <immintrin.h>

#define KERNEL kernel_avx2
#define TARGET __attribute__((target("avx2,popcnt")))
#define INLINE static ALWAYS_INLINE TARGET
#define LANES 8
typedef uint32_t vec __attribute__((vector_size(4 * LANES)));

#include "lanes.h"

INLINE vec where_zero(vec a) { return (vec)(a == 0); }
INLINE LaneSet zero_lanes(vec a) { return (LaneSet)_mm256_movemask_ps((__m256)where_zero(a)); }

/* Each lane takes the lane of `a` that the low three bits of its index name. */
INLINE vec permute(vec a, vec index)
{
    return (vec)_mm256_permutevar8x32_epi32((__m256i)a, (__m256i)index);
}

INLINE vec load(const uint32_t *words) { return (vec)_mm256_loadu_si256((const __m256i *)words); }

#define HAS_LOOKUP
INLINE vec look_up(const uint32_t table[8], vec index) { return permute(load(table), index); }

/* A lane for each hexadecimal digit of a number, in its low bits. */
INLINE vec unpack(uint32_t digits) { return splat(digits) >> (vec){0, 4, 8, 12, 16, 20, 24, 28}; }

INLINE void push_lanes(Stack *stack, const Nodes *nodes, LaneSet lanes)
{
    uint32_t sources = 0;
    UNROLLED for (int lane = LANES - 1; lane >= 0; lane--)
        sources = lanes >> lane & 1 ? sources << 4 | (uint32_t)lane : sources;
    vec order = unpack(sources);
    int top = stack->size;
    UNROLLED for (int word = 0; word < NODE_WORDS; word++)
        _mm256_storeu_si256((__m256i *)&stack->words[word][top],
                            (__m256i)permute(nodes->words[word], order));
    stack->size = top + count_bits(lanes);
}

INLINE void pop_lanes(Stack *stack, Nodes *nodes, LaneSet lanes)
{
    uint32_t flags = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++)
        flags |= (lanes >> lane & 1) << 4 * lane;
    /* The product's n-th digit is the number of flags before the n-th. */
    vec order = unpack(flags * 0x11111110), staying = where_zero(unpack(flags) & 1);
    int top = stack->size -= count_bits(lanes);
    UNROLLED for (int word = 0; word < NODE_WORDS; word++)
        nodes->words[word] =
            choose(staying, nodes->words[word], permute(load(&stack->words[word][top]), order));
}

#include "search.h"
#endif
