#ifndef SUDOKU_CANONICAL_H
#define SUDOKU_CANONICAL_H

#include <stdint.h>

/* Write the canonical form of a grid of up to 16x16: a digit for each cell, 0 for a blank. */
void canonical_form(const uint8_t *cells, int box_rows, int box_columns, uint8_t *form);

#endif
