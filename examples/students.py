"""Read a puzzle, test a move, and count its solutions with a stack: python students.py FILE"""

import sys

from sudoku_core import Grid


def first_empty_cell(grid: Grid) -> tuple[int, int] | None:
    """Return the row and the column of the first blank, or None if the grid is full."""
    for row, col in grid.shape.cells:
        if grid[row, col] == 0:
            return row, col
    return None


def count_solutions(puzzle: Grid) -> int:
    """Return 0, 1, or 2 for several."""
    count = 0
    stack = [puzzle] if puzzle.is_valid() else []
    while stack and count < 2:
        grid = stack.pop()
        cell = first_empty_cell(grid)
        if cell is None:
            count += 1
            continue
        # At a dead end nothing is pushed, so the next pop is the step back.
        for digit in grid.candidates(*cell):  # those that are a valid move there
            stack.append(grid.place(*cell, digit))  # a copy, with one more digit
    return count


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    puzzle = Grid.from_file(sys.argv[1])
    print(puzzle)
    print("Does a 2 fit in the top left cell?", puzzle.is_valid_move(0, 0, 2))
    print(["No solution.", "One solution.", "More than one solution."][count_solutions(puzzle)])
