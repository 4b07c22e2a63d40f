/* A 9x9 position as bit boards: a word for each digit in each band of three rows.
 *
 * A word has a field of ten bits for each box of the band. Nine are its cells, column by column,
 * and the tenth, the guard, stays clear so that a carry can stop there:
 *
 *      0  3  6 | 10 13 16 | 20 23 26
 *      1  4  7 | 11 14 17 | 21 24 27
 *      2  5  8 | 12 15 18 | 22 25 28
 */
#ifndef SUDOKU_POSITION_H
#define SUDOKU_POSITION_H

#include <stdint.h>

enum { DIGITS = 9, BANDS = 3, BAND_CELLS = 27, CELLS = 81 };

#define IN_EACH_BOX(bits) ((uint32_t)(bits) * (1u | 1u << 10 | 1u << 20))
#define ALL_CELLS IN_EACH_BOX(0777)
#define GUARDS IN_EACH_BOX(01000)
#define TOP_ROW IN_EACH_BOX(0111)
#define LEFT_COLUMNS IN_EACH_BOX(0007)

typedef struct {
    uint32_t candidates[BANDS][DIGITS]; /* digits count from 0 here */
    uint32_t solved[BANDS];             /* cells that are known to have one candidate */
} Position;

/* The bit of a cell, which counts in reading order, in the words of its band. */
static inline uint32_t cell_bit(int cell)
{
    int row = cell / 9 % 3, col = cell % 9;
    return 1u << (col / 3 * 10 + col % 3 * 3 + row);
}

/* A cell's digit is the low four bits of its byte, and 1 to 9 are givens. So the bytes may be
 * numbers with 0 for a blank, or text with `0` or `.` for a blank. */
void read_position(const uint8_t cells[CELLS], Position *position);

/* Write a full grid's digits, with `one` standing for the digit 1. */
void write_solution(const Position *solution, uint8_t one, uint8_t cells[CELLS]);

#endif
