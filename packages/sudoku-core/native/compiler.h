/* What differs between compilers. */
#ifndef SUDOKU_COMPILER_H
#define SUDOKU_COMPILER_H

#include <stdint.h>

/* SUDOKU_PLAIN_C lets the tests build what a compiler without GNU extensions would get. */
#if defined(__GNUC__) && !defined(SUDOKU_PLAIN_C)
#define HAS_GNU_C 1
#define UNROLLED _Pragma("GCC unroll 32")
#define ROLLED _Pragma("GCC unroll 1") /* a short loop is vectorised only if it stays a loop */
#else
#define HAS_GNU_C 0
#define UNROLLED
#define ROLLED
#endif

#if HAS_GNU_C && defined(__OPTIMIZE__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

#ifdef _MSC_VER
#include <intrin.h>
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

static inline int count_bits64(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

/* The place of the lowest set bit; `word` is not 0. */
static inline int lowest_bit(uint32_t word)
{
#if HAS_GNU_C
    return __builtin_ctz(word);
#elif defined(_MSC_VER)
    unsigned long place;
    _BitScanForward(&place, word);
    return (int)place;
#else
    return count_bits(~word & (word - 1));
#endif
}

static inline int lowest_bit64(uint64_t word)
{
#if HAS_GNU_C
    return __builtin_ctzll(word);
#else
    return (uint32_t)word ? lowest_bit((uint32_t)word) : 32 + lowest_bit((uint32_t)(word >> 32));
#endif
}

/* The place of the highest set bit; `word` is not 0. */
static inline int highest_bit(uint32_t word)
{
#if HAS_GNU_C
    return 31 ^ __builtin_clz(word);
#elif defined(_MSC_VER)
    unsigned long place;
    _BitScanReverse(&place, word);
    return (int)place;
#else
    for (int shift = 1; shift < 32; shift *= 2)
        word |= word >> shift;
    return count_bits(word) - 1;
#endif
}

static inline int highest_bit64(uint64_t word)
{
#if HAS_GNU_C
    return 63 ^ __builtin_clzll(word);
#else
    return word >> 32 ? 32 + highest_bit((uint32_t)(word >> 32)) : highest_bit((uint32_t)word);
#endif
}

#endif
