"""Variant boards that are built around a known solution, so that no solver is needed."""

from itertools import pairwise
from random import Random

from sudoku_core import Grid, Shape
from sudoku_core import rules as r
from sudoku_core.logic import Board


def solved(rng, size):
    """Return a full classic grid, as a digit for each (row, col)."""
    shape = Shape.of_size(size)
    high, wide = shape.box_rows, shape.box_cols

    def order(blocks, each):
        shuffled = rng.sample(range(blocks), blocks)
        return [block * each + at for block in shuffled for at in rng.sample(range(each), each)]

    rows, cols = order(wide, high), order(high, wide)
    digits = rng.sample(range(1, size + 1), size)
    return {
        (row, col): digits[(rows[row] % high * wide + rows[row] // high + cols[col]) % size]
        for row, col in shape.cells
    }


def beside(digits, cell):
    row, col = cell
    near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [other for other in near if other in digits]


def walk(rng, digits, start, length, fits):
    cells = [start]
    while len(cells) < length:
        ways = [c for c in beside(digits, cells[-1]) if c not in cells and fits(cells, c)]
        if not ways:
            break
        cells.append(rng.choice(ways))
    return cells


def killer(rng, digits):
    left = set(digits)

    def fits(cage, cell):
        return cell in left and digits[cell] not in map(digits.get, cage)

    while left:
        cage = walk(rng, digits, min(left), rng.randint(2, 5), fits)
        left -= set(cage)
        yield r.Cage(cage, sum(map(digits.get, cage)) if rng.random() < 0.95 else None)


def lines(rng, digits):
    """Yield some of each kind of constraint: pairs, weighted sums, automata and allowed digits."""
    size = max(digits.values())
    for start in rng.sample(sorted(digits), size * 2):
        rising = walk(rng, digits, start, 5, lambda line, c: digits[c] > digits[line[-1]])
        if len(rising) > 2:
            yield r.Thermometer(rising)
        line = walk(rng, digits, start, 3, lambda line, c: True)
        if len(line) < 3:
            continue
        if digits[start] == sum(map(digits.get, line[1:])):
            yield r.Arrow(line)
        elif sorted(map(digits.get, line)) == [digits[start] + step for step in range(3)]:
            yield r.Renban(line)
        elif digits[line[0]] < digits[line[1]] < digits[line[2]]:
            yield r.Between(line)
        elif digits[start] % 2:
            yield r.Odd(start)
        for one, other in pairwise(line):
            if abs(digits[one] - digits[other]) == 1:
                yield r.Difference([one, other])


def extra_houses(rng, digits):
    for _ in range(3):
        cells = {digits[cell]: cell for cell in rng.sample(sorted(digits), len(digits))}
        yield r.ExtraRegion(sorted(cells.values()))


def jigsaw(rng, digits, size):
    """Return regions that differ from the boxes by swaps of cells with one digit."""
    shape = Shape.of_size(size)
    regions = {cell: shape.houses_of(*cell)[2].index for cell in shape.cells}
    for one in rng.sample(shape.cells, size // 2):
        other = rng.choice([cell for cell in shape.cells if digits[cell] == digits[one]])
        regions[one], regions[other] = regions[other], regions[one]
    return list(regions.values())


KINDS = {"killer": killer, "lines": lines, "extra": extra_houses}


def variant(seed, size, *kinds, share=0.2):
    """Return a board with that share of its digits given, and one of its solutions."""
    rng = Random(f"{seed} {size} {kinds}")
    digits = solved(rng, size)
    shape = Shape.of_size(
        size,
        regions=jigsaw(rng, digits, size) if "jigsaw" in kinds else None,
        rules=[rule for kind in kinds if kind in KINDS for rule in KINDS[kind](rng, digits)],
    )
    solution = Grid(digits.values(), shape)
    assert solution.is_solved()
    givens = solution.with_cells(d if rng.random() < share else 0 for d in solution.cells)
    return Board.from_grid(givens), solution
