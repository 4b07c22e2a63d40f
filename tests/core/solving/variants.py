"""Small random puzzles with every rule, and a brute force that knows nothing of the engines."""

import random
from functools import cache
from itertools import permutations

from sudoku_core import Grid, GridError, Shape, rules
from sudoku_core.engines.general import Solver
from sudoku_core.engines.general_python import PythonEngine

LINES = "Thermometer SlowThermometer Palindrome Renban Nabner Whispers Entropic Modular Between"
LINES += " Arrow DoubleArrow Zipper RegionSum RowIndexer ColumnIndexer BoxIndexer"
LINES += " CountingCircles Lockout ParityLine SameDifference SequenceLine SumLine"
MARKS = "Odd Even Maximum Minimum"
EVERYWHERE = "AntiKing AntiKnight DisjointGroups NonConsecutive AllRatios AllXV GlobalEntropy"


class Chance(random.Random):
    def __init__(self, seed, size):
        super().__init__(seed)
        self.size = size

    def cell(self):
        return self.randrange(self.size), self.randrange(self.size)

    def line(self, least=2, most=5):
        """A king's walk, which now and then crosses itself."""
        cells = [self.cell()]
        for _ in range(self.randint(least, most) - 1):
            near = [
                (row, col)
                for row in range(self.size)
                for col in range(self.size)
                if max(abs(row - cells[-1][0]), abs(col - cells[-1][1])) == 1
            ]
            fresh = [cell for cell in near if cell not in cells]
            cells.append(self.choice(fresh if fresh and self.random() < 0.95 else near))
        return cells

    def edge(self):
        return self.choice([lambda a, b: (a, b), lambda a, b: (b, a)])(
            self.randrange(self.size), self.choice([-1, self.size])
        )

    def digits(self, count):
        return [self.randint(1, self.size) for _ in range(count)]

    def regions(self):
        """The boxes, with a few cells swapped between them."""
        boxes = Shape.of_size(self.size).houses[2 * self.size :]
        labels = {cell: box.index for box in boxes for cell in box.cells}
        for first, second in [self.line(2, 2) for _ in range(2)] if labels else ():
            labels[first], labels[second] = labels[second], labels[first]
        return [labels[cell] for cell in sorted(labels)] or None


def _pill(r):
    row, col = r.randrange(r.size), r.randrange(r.size - 1)
    return rules.Arrow([(row, col), *r.line(4, 7)], bulb=[(row, col), (row, col + 1)])


MAKERS = {
    **{name: lambda r, name=name: getattr(rules, name)(r.line()) for name in LINES.split()},
    **{name: lambda r, name=name: getattr(rules, name)(r.cell()) for name in MARKS.split()},
    **{name: lambda r, name=name: getattr(rules, name)() for name in EVERYWHERE.split()},
    "Cage": lambda r: rules.Cage(cells := r.line(1, 4), sum(r.digits(len(set(cells))))),
    "Clone": lambda r: rules.Clone(r.line(2, 2), r.line(2, 2)),
    "Diagonal": lambda r: rules.Diagonal(rising=r.random() < 0.5),
    "Difference": lambda r: rules.Difference(r.line(2, 2), r.randint(1, 2)),
    "ExtraRegion": lambda r: rules.ExtraRegion(r.line(r.size - 1, r.size)),
    "LittleKiller": lambda r: rules.LittleKiller(
        (-1, col := r.randint(-1, r.size - 2)), sum(r.digits(r.size - 1 - col)), "DR"
    ),
    "PencilMarks": lambda r: rules.PencilMarks(r.cell(), set(r.digits(3))),
    "Quadruple": lambda r: rules.Quadruple("r2c2 r2c3 r3c2 r3c3", r.digits(r.randint(1, 4))),
    "Ratio": lambda r: rules.Ratio(r.line(2, 2), r.randint(2, 3)),
    "Sandwich": lambda r: rules.Sandwich(r.edge(), r.randint(0, 2 * r.size - 2)),
    "Skyscraper": lambda r: rules.Skyscraper(r.edge(), r.randint(1, r.size)),
    "XSum": lambda r: rules.XSum(r.edge(), sum(r.digits(r.randint(1, 3)))),
    "XV": lambda r: rules.XV(r.line(2, 2), r.choice([5, 10])),
    "AllSums": lambda r: rules.AllSums(r.choice([5, 10])),
    "GroupLine": lambda r: rules.GroupLine(r.line(), "14 23"),
    "Inequality": lambda r: rules.Inequality("r2c2 r2c3", r.choice("<>")),
    "LookAndSay": lambda r: rules.LookAndSay(r.line(), f"{r.randint(0, 2)}{r.randint(1, 4)}"),
    "NumberedRoom": lambda r: rules.NumberedRoom(r.edge(), r.randint(1, r.size)),
    "Product": lambda r: rules.Product(r.line(2, 3), r.choice([4, 6, 8, 12])),
    "SumCage": lambda r: rules.SumCage(cells := r.line(), sum(r.digits(len(set(cells))))),
    "pill": _pill,
}


def random_grid(name, seed, size):
    """A grid with one or two of the named rule, perhaps another rule, and some givens."""
    r = Chance(f"{name} {seed}", size)
    for _ in range(100):
        names = [name] * r.randint(1, 2) + r.sample(list(MAKERS), r.randint(0, 1))
        try:
            regions = r.regions() if r.random() < 0.2 else None
            shape = Shape.of_size(size, regions=regions, rules=[MAKERS[own](r) for own in names])
            break
        except GridError:
            pass
    full = Solver(shape).fill(seed, work=300).solution
    full = full or Solver(Shape.of_size(size)).fill(seed).solution
    share = r.uniform(0, 0.2) if size == 4 else r.uniform(0.35, 0.55)
    cells = [digit if r.random() < share else 0 for digit in full]
    if r.random() < 0.2:
        cells[r.randrange(len(cells))] = r.randint(1, size)
    return Grid(cells, shape)


def killer(seed, size, largest):
    """A killer with no givens and rough cages. One in three has two sums made wrong."""
    r = Chance(seed, size)
    full = Grid(Solver(shape := Shape.of_size(size)).fill(seed).solution, shape)
    left, cages = set(shape.cells), []
    while left:
        cage = [min(left)]
        for _ in range(r.randint(1, largest - 1)):
            near = [
                cell
                for cell in sorted(left)
                if any(abs(cell.row - row) + abs(cell.col - col) == 1 for row, col in cage)
                and full[cell] not in [full[own] for own in cage]
            ]
            cage += r.sample(near, min(len(near), 1))
        left -= set(cage)
        cages.append(cage)
    errors = [1, -1] if seed % 3 == 0 else []
    errors += [0] * (len(cages) - len(errors))
    totals = [sum(full[cell] for cell in cage) + e for cage, e in zip(cages, errors, strict=True)]
    return Grid.empty(Shape.of_size(size, rules=map(rules.Cage, cages, totals)))


@cache
def _rows(size):
    return list(permutations(range(1, size + 1)))


@cache
def brute_force(grid):
    """Every solution, by trying every row under every row. Only full constraints are judged."""
    size = grid.shape.size
    checks = [[] for _ in range(size)]
    for constraint in grid.shape.constraints:
        checks[max((row for row, _ in constraint.cells), default=0)].append(constraint)
    regions = [house.cells for house in grid.shape.houses[2 * size :]]
    found = [()]
    for number, givens in enumerate(grid.rows):
        rows = [r for r in _rows(size) if all(g in (0, d) for g, d in zip(givens, r, strict=True))]
        later = grid.rows[number + 1 :]
        rows = [row for row in rows if not any(any(map(int.__eq__, row, own)) for own in later)]
        found = [
            more
            for above in found
            for row in rows
            if not any(any(map(int.__eq__, row, own)) for own in above)
            and _holds(more := (*above, row), regions, checks[number], size)
        ]
    return {bytes(digit for row in rows for digit in row) for rows in found}


def _holds(rows, regions, constraints, size):
    for region in regions:
        digits = [rows[row][col] for row, col in region if row < len(rows)]
        if len(set(digits)) < len(digits):
            return False
    return all(own.allows([rows[row][col] for row, col in own.cells], size) for own in constraints)


def check_against_brute_force(engine, grid):
    """Return the number of solutions, once the engine has found just those."""
    expected, solver = brute_force(grid), Solver(grid.shape, engine)
    assert sorted(solver.solutions(grid.cells)) == sorted(expected), grid
    outcome = solver.count(grid.cells, 30)
    assert outcome.solutions == min(len(expected), 30), grid
    assert outcome.solution in (expected or [None]), grid
    return len(expected)


def check_same_steps(engine, grid, work):
    """Both engines take the same steps at every stage, so their work is equal too."""
    outcomes = []
    for solver in (Solver(grid.shape, engine), Solver(grid.shape, PythonEngine)):
        outcomes.append([solver.count(grid.cells, 5, work=work), solver.fill(7, work=work)])
    assert outcomes[0] == outcomes[1], grid


def check_uncapped(engine, seeds):
    """Return the counts of some killers, some with gaps or other groups, which no cap changes."""
    counts, others = set(), [rules.AntiKing(), rules.Cage("r1c1 r4c4"), rules.Odd("r2c2")]
    for seed in seeds:
        size = (4, 6, 7, 9, 11)[seed % 5]
        cages = killer(seed, size, 3 + seed % 2).shape.rules[seed % 4 // 3 * 4 :]
        grid = Grid.empty(Shape.of_size(size, rules=[*cages, *others[seed % 7 : seed % 7 + 1]]))
        solver = Solver(grid.shape, engine)
        free, capped = solver.count(grid.cells, 40), solver.count(grid.cells, 40, work=10**9)
        assert free.solutions == capped.solutions, grid
        assert not free.solutions or Grid(free.solution, grid.shape).is_solved(), grid
        counts.add(free.solutions)
    return counts
