/* The kernel on AVX-512: sixteen lanes. */
#include "engine.h"

#if HAS_X86_KERNELS
#include <immintrin.h>

#define KERNEL kernel_avx512
#define TARGET __attribute__((target("avx512f,popcnt")))
#define INLINE static ALWAYS_INLINE TARGET
#define LANES 16
#define HAS_TERNARY_LOGIC
typedef uint32_t vec __attribute__((vector_size(4 * LANES)));

#include "lanes.h"

/* Any function of three inputs is one instruction, named by its truth table. */
enum { A = 0xF0, B = 0xCC, C = 0xAA };
#define LOGIC(table, a, b, c) \
    ((vec)_mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), (table) & 0xFF))

INLINE vec or3(vec a, vec b, vec c) { return LOGIC(A | B | C, a, b, c); }
INLINE vec or_both(vec a, vec b, vec c) { return LOGIC(A | (B & C), a, b, c); }
INLINE vec choose(vec mask, vec a, vec b) { return LOGIC((A & B) | (~A & C), mask, a, b); }
INLINE vec clear_except(vec a, vec clear, vec keep) { return LOGIC(A & (~B | C), a, clear, keep); }
INLINE vec where_zero(vec a) { return (vec)(a == 0); }
INLINE LaneSet zero_lanes(vec a) { return _mm512_testn_epi32_mask((__m512i)a, (__m512i)a); }

#define HAS_LOOKUP
INLINE vec look_up(const uint32_t table[8], vec index)
{
    __m512i twice = _mm512_broadcast_i64x4(_mm256_loadu_si256((const __m256i *)table));
    return (vec)_mm512_permutexvar_epi32((__m512i)index, twice);
}

#define LANE_NUMBERS _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

INLINE void push_lanes(Stack *stack, const Nodes *nodes, LaneSet lanes)
{
    __m512i order = _mm512_maskz_compress_epi32((__mmask16)lanes, LANE_NUMBERS);
    int top = stack->size;
    UNROLLED for (int word = 0; word < NODE_WORDS; word++)
        _mm512_storeu_si512(&stack->words[word][top],
                            _mm512_permutexvar_epi32(order, (__m512i)nodes->words[word]));
    stack->size = top + count_bits(lanes);
}

INLINE void pop_lanes(Stack *stack, Nodes *nodes, LaneSet lanes)
{
    __m512i order = _mm512_maskz_expand_epi32((__mmask16)lanes, LANE_NUMBERS);
    int top = stack->size -= count_bits(lanes);
    UNROLLED for (int word = 0; word < NODE_WORDS; word++)
        nodes->words[word] = (vec)_mm512_mask_permutexvar_epi32(
            (__m512i)nodes->words[word], (__mmask16)lanes, order,
            _mm512_loadu_si512(&stack->words[word][top]));
}

#include "search.h"
#endif
