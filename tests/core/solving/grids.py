"""Grids to solve, as bytes with a digit a cell, and a check that needs no solver."""

from random import Random

from sudoku_core.board.shape import Shape, layout
from sudoku_core.engines import classic
from sudoku_core.grid import Grid

UNIQUE = "28..5...11...2.7.5..5.............79.62.8....8..9...6...........1..48...3.6.1.58."
REPEATED = "11" + "." * 79
EMPTY = "." * 81

# Five digits stand in both the seventh row and the seventh column, so the last box has four cells
# left for them. No single shows it, and the other givens lure a plain search far away from it.
PIGEONHOLES = (
    ".5.7..1.."
    "......2.."
    "......3.."
    "......4.."
    ".9.8.15.."
    "........."
    "12345...."
    "........."
    "........."
)  # fmt: skip


def cells_of(line):
    return bytes(int(char) for char in line.replace(".", "0"))


def block_of(grids):
    return "".join(f"{Grid(cells).to_line()}\n" for cells in grids).encode()


def completes(solution, cells):
    """Say whether `solution` is a solved grid that keeps every given."""
    kept = all(given in (0, digit) for given, digit in zip(cells, solution, strict=True))
    return kept and Grid(solution).is_solved()


def disguised(rng, cells):
    """Shuffle the digits, rows, columns, bands and stacks, which keeps the number of solutions."""
    rows, cols = (
        [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    digits = [0, *rng.sample(range(1, 10), 9)]
    down, across = rng.choice([(9, 1), (1, 9)])
    return bytes(digits[cells[row * down + col * across]] for row in rows for col in cols)


def full_grid(rng, size=9):
    return classic.serving(size**2).fill([rng.random() for _ in range(size**2)])


def minimal(rng):
    order = [bytes([cell]) for cell in rng.sample(range(81), 81)]
    return classic.current().thin(full_grid(rng), order)


def partial(rng, givens, size=9):
    """Return some cells of a full grid, which have a solution at least."""
    kept = set(rng.sample(range(size * size), givens))
    return bytes(digit * (cell in kept) for cell, digit in enumerate(full_grid(rng, size)))


def scattered(rng, givens, size=9):
    """Return digits that do not repeat, but may well have no solution."""
    cells, peers = bytearray(size * size), layout(Shape.of_size(size)).peers
    for cell in rng.sample(range(size * size), givens):
        free = set(range(1, size + 1)) - {cells[peer] for peer in peers[cell]}
        cells[cell] = rng.choice(sorted(free) or [0])
    return bytes(cells)


def mistyped(rng, cells, size=9):
    """Change one cell to any digit, which may repeat another."""
    changed = bytearray(cells)
    changed[rng.randrange(len(cells))] = rng.randint(1, size)
    return bytes(changed)


def assorted(seed, rounds):
    """Return 9x9 grids of every kind: proper, open, sparse, contradictory, full and empty."""
    rng = Random(seed)
    grids = [cells_of(EMPTY), cells_of(REPEATED), cells_of(PIGEONHOLES)]
    for _ in range(rounds):
        grids += [
            minimal(rng),
            mistyped(rng, minimal(rng)),
            partial(rng, rng.randint(26, 40)),
            mistyped(rng, partial(rng, rng.randint(60, 81))),
            mistyped(rng, full_grid(rng)),
            scattered(rng, rng.randint(4, 17)),
            scattered(rng, rng.randint(18, 28)),
        ]
    return grids
