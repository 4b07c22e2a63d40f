"""Each rule against a plain statement of its meaning, on random solved grids."""

import random
from collections import Counter
from itertools import accumulate, combinations, groupby, pairwise, product
from math import prod

import pytest

from sudoku_core import Grid, Shape, rules
from sudoku_core.rules.known import built_in

REMARKS = {rules.Prose, rules.Drawing, rules.Fog, rules.Unread}
SIZE = 6
BARE = Shape.of_size(SIZE)
PATTERN = [(3 * (row % 2) + row // 2 + col) % 6 for row, col in BARE.cells]
SIDES = [(a, b) for a, b in combinations(BARE.cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]


def solved(rng):
    digits = rng.sample(range(1, 7), 6)
    rows = [2 * band + row for band in rng.sample(range(3), 3) for row in rng.sample(range(2), 2)]
    cols = [3 * stack + c for stack in rng.sample(range(2), 2) for c in rng.sample(range(3), 3)]
    return Grid([digits[PATTERN[row * 6 + col]] for row in rows for col in cols])


def walk(rng):
    cells = [rng.choice(BARE.cells)]
    for _ in range(rng.randint(2, 4)):
        row, col = cells[-1]
        near = [c for c in BARE.cells if max(abs(c[0] - row), abs(c[1] - col)) == 1]
        if free := [cell for cell in near if cell not in cells]:
            cells.append(rng.choice(free))
    return cells


def distinct(digits):
    return len(set(digits)) == len(digits)


def threes(digits):
    return zip(digits, digits[1:], digits[2:], strict=False)


LINES = {
    rules.ExtraRegion: distinct,
    rules.Thermometer: lambda d: all(a < b for a, b in pairwise(d)),
    rules.SlowThermometer: lambda d: d == sorted(d),
    rules.Palindrome: lambda d: d == d[::-1],
    rules.Renban: lambda d: sorted(d) == list(range(min(d), min(d) + len(d))),
    rules.Nabner: lambda d: all(abs(a - b) > 1 for a, b in combinations(d, 2)),
    rules.Whispers: lambda d: all(abs(a - b) >= 3 for a, b in pairwise(d)),
    rules.Entropic: lambda d: all({(x - 1) // 2 for x in t} == {0, 1, 2} for t in threes(d)),
    rules.Modular: lambda d: all({x % 3 for x in t} == {0, 1, 2} for t in threes(d)),
    rules.Between: lambda d: all(min(d[0], d[-1]) < x < max(d[0], d[-1]) for x in d[1:-1]),
    rules.ParityLine: lambda d: all((a + b) % 2 for a, b in pairwise(d)),
    rules.SequenceLine: lambda d: len({b - a for a, b in pairwise(d)}) == 1,
    rules.SameDifference: lambda d: len({abs(b - a) for a, b in pairwise(d)}) == 1,
    rules.Lockout: lambda d: (
        abs(d[0] - d[-1]) >= 3 and all((x - d[0]) * (x - d[-1]) > 0 for x in d[1:-1])
    ),
    rules.SumLine: lambda d: (
        sum(d) % 10 == 0 and set(range(10, sum(d) + 1, 10)) <= set(accumulate(d))
    ),
    rules.CountingCircles: lambda d: all(d.count(x) == x for x in d),
    rules.Arrow: lambda d: d[0] == sum(d[1:]),
    rules.DoubleArrow: lambda d: d[0] + d[-1] == sum(d[1:-1]),
    rules.Zipper: lambda d: (
        len({x if 2 * i + 1 == len(d) else x + d[-1 - i] for i, x in enumerate(d)}) == 1
    ),
}


def line_case(kind):
    def case(rng, grid):
        cells = walk(rng)
        return kind(cells), LINES[kind]([grid[cell] for cell in cells])

    return case


def sandwiched(digits):
    start, end = sorted((digits.index(1), digits.index(SIZE)))
    return sum(digits[start + 1 : end])


CLUES = {
    rules.Sandwich: sandwiched,
    rules.NumberedRoom: lambda d: d[d[0] - 1],
    rules.XSum: lambda d: sum(d[: d[0]]),
    rules.Skyscraper: lambda d: sum(x == max(d[: i + 1]) for i, x in enumerate(d)),
}


def clue_case(kind):
    def case(rng, grid):
        at = rng.randrange(SIZE)
        row, col = list(grid.rows[at]), [row[at] for row in grid.rows]
        sides = [((at, -1), row), ((at, SIZE), row[::-1]), ((-1, at), col), ((SIZE, at), col[::-1])]
        cell, digits = rng.choice(sides)
        truth = CLUES[kind](digits)
        value = rng.choice((truth, truth % SIZE + 1))
        return kind(cell, value), value == truth

    return case


def cage(rng, grid):
    cells = walk(rng)
    digits = [grid[cell] for cell in cells]
    off = rng.choice((0, 1))
    return rules.Cage(cells, sum(digits) + off), distinct(digits) and not off


def on_walk(make, holds):
    def case(rng, grid):
        cells = walk(rng)[:3]
        return make(cells), holds([grid[cell] for cell in cells])

    return case


def region_sum(rng, grid):
    visits = groupby(cells := walk(rng), lambda cell: (cell[0] // 2, cell[1] // 3))
    return rules.RegionSum(cells), len({sum(grid[c] for c in v) for _, v in visits}) == 1


def little_killer(rng, grid):
    col, off = rng.randrange(SIZE), rng.choice((0, 1))
    total = sum(grid[row, col - row] for row in range(col + 1))
    return rules.LittleKiller((-1, col + 1), total + off, "DL"), not off


def quadruple(rng, grid):
    row, col = rng.randrange(5), rng.randrange(5)
    cells, wanted = list(product((row, row + 1), (col, col + 1))), rng.choices(range(1, 7), k=2)
    return rules.Quadruple(cells, wanted), Counter(wanted) <= Counter(grid[c] for c in cells)


def on_cell(make, holds):
    def case(rng, grid):
        cell = rng.choice(BARE.cells)
        return make(cell), holds(grid, *cell)

    return case


def on_couple(make, holds):
    def case(rng, grid):
        couple = rng.choice(SIDES)
        return make(couple), holds(*sorted(grid[cell] for cell in couple))

    return case


def inequality(rng, grid):
    (first, second), sign = rng.choice(SIDES), rng.choice("<>")
    return rules.Inequality((first, second), sign), (grid[first] < grid[second]) == (sign == "<")


def around(grid, *cell):
    return [grid[b if a == cell else a] for a, b in SIDES if cell in (a, b)]


def box_indexes(grid, row, col):
    box = BARE.houses_of(row, col)[2].cells
    return grid[box[grid[row, col] - 1]] == box.index((row, col)) + 1


def clone(rng, grid):
    cells, twins = rng.sample(BARE.cells, 2), rng.sample(BARE.cells, 2)
    return rules.Clone(cells, twins), [grid[c] for c in cells] == [grid[c] for c in twins]


CASES = {
    **{kind: line_case(kind) for kind in LINES},
    **{kind: clue_case(kind) for kind in CLUES},
    rules.Cage: cage,
    rules.SumCage: on_walk(lambda c: rules.SumCage(c, 10), lambda d: sum(d) == 10),
    rules.Product: on_walk(lambda c: rules.Product(c, 12), lambda d: prod(d) == 12),
    rules.LookAndSay: on_walk(
        lambda c: rules.LookAndSay(c, "1203"), lambda d: (d.count(2), d.count(3)) == (1, 0)
    ),
    rules.GroupLine: on_walk(
        lambda c: rules.GroupLine(c, "12 345"),
        lambda d: 6 not in d and all((a < 3) != (b < 3) for a, b in pairwise(d)),
    ),
    rules.Inequality: inequality,
    rules.RegionSum: region_sum,
    rules.LittleKiller: little_killer,
    rules.Quadruple: quadruple,
    rules.Clone: clone,
    rules.Odd: on_cell(rules.Odd, lambda g, *c: g[c] % 2 == 1),
    rules.Even: on_cell(rules.Even, lambda g, *c: g[c] % 2 == 0),
    rules.PencilMarks: on_cell(lambda c: rules.PencilMarks(c, [2, 5]), lambda g, *c: g[c] % 3 == 2),
    rules.Maximum: on_cell(rules.Maximum, lambda g, *c: g[c] > max(around(g, *c))),
    rules.Minimum: on_cell(rules.Minimum, lambda g, *c: g[c] < min(around(g, *c))),
    rules.ColumnIndexer: on_cell(
        lambda cell: rules.ColumnIndexer([cell]), lambda g, r, c: g[r, g[r, c] - 1] == c + 1
    ),
    rules.RowIndexer: on_cell(
        lambda cell: rules.RowIndexer([cell]), lambda g, r, c: g[g[r, c] - 1, c] == r + 1
    ),
    rules.BoxIndexer: on_cell(lambda cell: rules.BoxIndexer([cell]), box_indexes),
    rules.Difference: on_couple(lambda c: rules.Difference(c, 2), lambda a, b: b - a == 2),
    rules.Ratio: on_couple(rules.Ratio, lambda a, b: b == 2 * a),
    rules.XV: on_couple(lambda c: rules.XV(c, 5), lambda a, b: a + b == 5),
}


@pytest.mark.parametrize("kind", CASES, ids=lambda kind: kind.name)
def test_a_rule_holds_exactly_when_its_meaning_does(kind):
    rng, verdicts = random.Random(kind.name), Counter()
    while min(verdicts[True], verdicts[False]) < 6 or verdicts.total() < 60:
        grid = solved(rng)
        rule, holds = CASES[kind](rng, grid)
        if verdicts[holds] == 60:  # only the rarer verdict is still wanted
            continue
        ruled = Grid(grid.cells, Shape.of_size(SIZE, rules=[rule]))
        assert ruled.is_solved() == holds, ruled
        if holds:  # no part of a right grid is ever called wrong
            assert ruled.with_cells(d * (rng.random() < 0.5) for d in grid.cells).is_valid()
        verdicts[holds] += 1


def gaps(a, b):
    return sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))


EVERYWHERE = {
    rules.AntiKnight(): lambda a, b, x, y: x == y and gaps(a, b) == [1, 2],
    rules.AntiKing(): lambda a, b, x, y: x == y and gaps(a, b) == [1, 1],
    rules.DisjointGroups(): lambda a, b, x, y: (
        x == y and (a[0] - b[0]) % 2 == (a[1] - b[1]) % 3 == 0
    ),
    rules.Diagonal(): lambda a, b, x, y: x == y and a[0] == a[1] and b[0] == b[1],
    rules.Diagonal(rising=True): lambda a, b, x, y: x == y and sum(a) == sum(b) == 5,
    rules.NonConsecutive(): lambda a, b, x, y: gaps(a, b) == [0, 1] and abs(x - y) == 1,
    rules.AllRatios(): lambda a, b, x, y: gaps(a, b) == [0, 1] and max(x, y) == 2 * min(x, y),
    rules.AllSums(5): lambda a, b, x, y: gaps(a, b) == [0, 1] and x + y == 5,
    rules.AllXV(): lambda a, b, x, y: gaps(a, b) == [0, 1] and x + y in (5, 10),
}


@pytest.mark.parametrize("rule", EVERYWHERE, ids=repr)
def test_a_rule_for_the_whole_board_forbids_exactly_its_couples(rule):
    shape = Shape.of_size(SIZE, rules=[rule])
    for a, x in [((2, 2), 2), ((0, 5), 4), ((3, 2), 6)]:
        grid, plain = (Grid.empty(board).place(*a, x) for board in (shape, BARE))
        for b in set(BARE.cells) - {a}:
            allowed = {y for y in plain.candidates(*b) if not EVERYWHERE[rule](a, b, x, y)}
            assert grid.candidates(*b) == allowed


def test_every_built_in_rule_is_tried():
    assert {*CASES, *map(type, EVERYWHERE), rules.GlobalEntropy} == set(
        built_in().values()
    ) - REMARKS


def board(*ruled):
    return Grid.empty(Shape(rules=ruled))


@pytest.mark.parametrize("dot", [rules.Difference, rules.Ratio])
def test_a_dot_of_either_colour_frees_its_pair_from_both_negative_rules(dot):
    grid = board(dot("r1c1 r1c2"), rules.NonConsecutive(), rules.AllRatios()).place(0, 0, 1)
    assert grid.is_valid_move(0, 1, 2)
    assert not grid.is_valid_move(1, 0, 2)


def test_the_negative_ratio_is_the_one_that_the_puzzle_uses():
    grid = board(rules.Ratio("r9c8 r9c9", 3), rules.AllRatios()).place(0, 0, 2)
    assert set(range(1, 10)) - grid.candidates(0, 1) == {2, 6}


def test_a_square_takes_the_group_that_it_lacks():
    grid = board(rules.GlobalEntropy()).place(2, 2, 1).place(2, 3, 2).place(3, 2, 9)
    assert grid.candidates(3, 3) == {4, 5, 6}


@pytest.mark.parametrize(("size", "middle"), [(4, {2, 3}), (8, {4, 5}), (9, {4, 5, 6})])
def test_entropic_groups_are_as_even_as_symmetry_allows(size, middle):
    grid = Grid.empty(Shape.of_size(size, rules=[rules.Entropic("r1c1 r1c2 r1c3")]))
    assert grid.place(0, 0, 1).place(0, 1, size).candidates(0, 2) == middle


def test_maximums_side_by_side_are_not_compared():
    grid = board(rules.Maximum("r1c1"), rules.Maximum("r1c2")).place(0, 0, 5)
    assert grid.candidates(0, 1) >= {4, 6}
    assert grid.candidates(1, 0) == {1, 2, 3, 4}


def test_a_pill_is_a_decimal_number_in_reading_order():
    grid = board(rules.Arrow("r1c2 r2c3 r2c4", bulb="r1c2 r1c1"))
    assert grid.place(0, 0, 1).place(0, 1, 5).place(1, 2, 7).candidates(1, 3) == {8}


def test_a_region_sum_loop_ends_in_its_first_visit():
    grid = board(rules.RegionSum("r1c3 r1c4 r2c4 r2c3 r1c3"))
    assert grid.place(0, 2, 1).place(1, 2, 4).place(0, 3, 2).candidates(1, 3) == {3}
