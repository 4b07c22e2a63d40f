/* Sets of cells and of candidates, with their bits in the order that geometry.py gives. */
#ifndef SUDOKU_LOGIC_MASKS_H
#define SUDOKU_LOGIC_MASKS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_DIGITS = 16, MOST_CELLS = 256, CELL_WORDS = 4, MOST_WORDS = 64 };

typedef uint64_t Word;

typedef struct {
    Word word[CELL_WORDS];
} Cells;

static inline int ones(Word word)
{
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    return (int)((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u) >> 56);
}

/* The place of the lowest set bit; `word` is not 0. */
static inline int lowest(Word word)
{
#if defined(__GNUC__) && !defined(SUDOKU_PLAIN_C)
    return __builtin_ctzll(word);
#else
    return ones(~word & (word - 1));
#endif
}

static inline bool several(Word word) { return (word & (word - 1)) != 0; }
static inline bool just_one(Word word) { return word && !several(word); }

static inline bool has(const Word *set, int bit) { return (set[bit >> 6] >> (bit & 63)) & 1; }
static inline void add(Word *set, int bit) { set[bit >> 6] |= (Word)1 << (bit & 63); }
static inline void drop(Word *set, int bit) { set[bit >> 6] &= ~((Word)1 << (bit & 63)); }

/* The lowest set bit from `from` on, or -1. */
static inline int next_bit(const Word *set, int words, int from)
{
    int at = from >> 6;
    if (at >= words)
        return -1;
    Word word = set[at] & (~(Word)0 << (from & 63));
    while (!word && ++at < words)
        word = set[at];
    return word ? at * 64 + lowest(word) : -1;
}

#define EACH(bit, set, words) \
    for (int bit = next_bit(set, words, 0); bit >= 0; bit = next_bit(set, words, bit + 1))
#define EACH_CELL(cell, cells) EACH(cell, (cells).word, CELL_WORDS)
#define EACH_OF(bit, small) \
    for (int bit##_left = (int)(small), bit; bit##_left && (bit = lowest((Word)bit##_left), 1); \
         bit##_left &= bit##_left - 1)

static inline void clear(Word *set, int words) { memset(set, 0, (size_t)words * sizeof(Word)); }

static inline void copy(Word *set, const Word *other, int words)
{
    memcpy(set, other, (size_t)words * sizeof(Word));
}

static inline void add_all(Word *set, const Word *other, int words)
{
    for (int at = 0; at < words; at++)
        set[at] |= other[at];
}

static inline int count_all(const Word *set, int words)
{
    int count = 0;
    for (int at = 0; at < words; at++)
        count += ones(set[at]);
    return count;
}

/* The lowest bit that two sets share, or -1. */
static inline int first_shared(const Word *one, const Word *other, int words)
{
    for (int at = 0; at < words; at++)
        if (one[at] & other[at])
            return at * 64 + lowest(one[at] & other[at]);
    return -1;
}

static inline Cells both(Cells one, Cells other)
{
    for (int at = 0; at < CELL_WORDS; at++)
        one.word[at] &= other.word[at];
    return one;
}

static inline Cells either(Cells one, Cells other)
{
    for (int at = 0; at < CELL_WORDS; at++)
        one.word[at] |= other.word[at];
    return one;
}

static inline Cells without(Cells one, Cells other)
{
    for (int at = 0; at < CELL_WORDS; at++)
        one.word[at] &= ~other.word[at];
    return one;
}

static inline bool any(Cells cells)
{
    return (cells.word[0] | cells.word[1] | cells.word[2] | cells.word[3]) != 0;
}

/* Whether one set is the lesser, as a number. */
static inline bool is_less(Cells one, Cells other)
{
    for (int at = CELL_WORDS - 1; at >= 0; at--)
        if (one.word[at] != other.word[at])
            return one.word[at] < other.word[at];
    return false;
}

#endif
