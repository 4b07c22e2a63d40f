/* What differs between compilers. */
#ifndef SUDOKU_COMPILER_H
#define SUDOKU_COMPILER_H

#include <stdint.h>

/* SUDOKU_PLAIN_C lets the tests build what a compiler without GNU extensions would get. */
#if defined(__GNUC__) && !defined(SUDOKU_PLAIN_C)
#define HAS_GNU_C 1
#define UNROLLED _Pragma("GCC unroll 32")
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define HAS_GNU_C 0
#define UNROLLED
#define ALWAYS_INLINE inline
#endif

/* GCC for Windows does not align the stack as AVX needs. */
#if HAS_GNU_C && defined(__x86_64__) && !defined(_WIN32)
#define HAS_X86_KERNELS 1
#else
#define HAS_X86_KERNELS 0
#endif

static inline int count_bits(uint32_t word)
{
    /* Compilers know this idiom, and use one instruction where the target has it. */
    word -= word >> 1 & 0x55555555;
    word = (word & 0x33333333) + (word >> 2 & 0x33333333);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
}

/* The place of the lowest set bit; `word` is not 0. */
static inline int lowest_bit(uint32_t word)
{
#if HAS_GNU_C
    return __builtin_ctz(word);
#else
    return count_bits(~word & (word - 1));
#endif
}

#endif
