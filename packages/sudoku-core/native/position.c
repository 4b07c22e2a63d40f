/* Bytes to bit boards, and back. */
#include "position.h"

#include "compiler.h"

void read_position(const uint8_t cells[CELLS], Position *position)
{
    for (int band = 0; band < BANDS; band++) {
        uint32_t holding[16] = {0}, givens = 0;
        UNROLLED for (int cell = 0; cell < BAND_CELLS; cell++)
            holding[cells[band * BAND_CELLS + cell] & 15] |= cell_bit(cell);
        UNROLLED for (int digit = 0; digit < DIGITS; digit++)
            givens |= holding[digit + 1];
        UNROLLED for (int digit = 0; digit < DIGITS; digit++)
            position->candidates[band][digit] = holding[digit + 1] | (ALL_CELLS ^ givens);
        position->solved[band] = givens;
    }
}

void write_solution(const Position *solution, uint8_t one, uint8_t cells[CELLS])
{
    static const uint8_t cell_of_bit[30] = {
        0, 9, 18, 1, 10, 19, 2, 11, 20, 0,
        3, 12, 21, 4, 13, 22, 5, 14, 23, 0,
        6, 15, 24, 7, 16, 25, 8, 17, 26, 0,
    };
    for (int band = 0; band < BANDS; band++, cells += BAND_CELLS)
        UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
            uint32_t word = solution->candidates[band][digit];
            UNROLLED for (int box = 0; box < 3; box++, word &= word - 1)
                cells[cell_of_bit[lowest_bit(word)]] = (uint8_t)(one + digit);
        }
}
