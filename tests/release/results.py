"""What the library gives: the puzzles of seeds, ratings and steps, and a plugin's games."""

import datetime
import tempfile
import zlib
from functools import partial

from sudoku_core import Puzzle, Session, daily, explain, generate, rate
from sudoku_core.generating import generate_many
from sudoku_core.play import Enter, Erase, Exercise
from sudoku_core.plugins import Plugins
from sudoku_core.session import Lobby
from sudoku_core.storage import Store
from tests.release import plugin

LEVELS = ("beginner", "easy", "medium", "hard", "expert", "extreme")
SYMMETRIES = ("none", "rotate180", "rotate90", "mirror", "flip", "diagonal")
TECHNIQUES = ("naked-pair", "x-wing", "swordfish", "jellyfish", "xy-wing", "skyscraper", "bug")
CASES = {}


def case(observe, *arguments, **options):
    words = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in options.items())]
    CASES[f"{observe.__name__}({', '.join(words)})"] = partial(observe, *arguments, **options)


def puzzle(seed, **options):
    return generate(seed, **options).givens.to_line()


def series(count, seed, **options):
    return [made.givens.to_line() for made in generate_many(count, seed, **options)]


def of_the_day(date):
    return daily(datetime.date.fromisoformat(date)).givens.to_line()


def recipe(**options):
    with tempfile.TemporaryDirectory() as folder:
        store = Store(folder)
        store.remember(difficulty="hard", size=6)
        make = Lobby(store).recipe(**options)
        store.close()
    return make().givens.to_line()


def exercise(technique):
    step = Exercise.of(technique, seed=1).step
    return [step.board.grid.to_line(), step.move]


def solve(seed, friendly=False, **options):
    """Return the rating and the steps. A checksum stands for a step's proof, which is long."""
    made = generate(seed, **options)
    rating, steps = rate(made), []
    for step in explain(made, friendly=friendly):
        proof = (
            [tuple(candidate) for candidate in step.candidates],
            [tuple(cell) for cell in step.cells],
            [(str(house.kind), house.index) for house in step.houses],
            [([*map(tuple, k.start)], [*map(tuple, k.end)], k.strong) for k in step.links],
        )
        moves = [f"{c.cell}={c.digit}" for c in step.placements]
        moves += [f"{c.cell}-{c.digit}" for c in step.eliminations]
        checksum = zlib.crc32(repr(proof).encode()) % 0x10000
        steps.append(f"{step.technique} {step.rating} {' '.join(moves)} {checksum:x}")
    return [rating.rating, rating.difficulty, rating.hardest, rating.expected_seconds, *steps]


def plugin_game(feedback, scoring):
    plugins, now = Plugins.load(released=plugin), [0.0]
    game = Puzzle("143223413124.2..")
    session = Session(
        game, feedback=feedback, scoring=scoring, plugins=plugins, clock=lambda: now[0]
    )
    seen = [*plugins.problems]
    slip = [Enter((3, 0), 2), Erase([(3, 0)])]
    for move in [*slip, Enter((3, 0), 4), Enter((3, 2), 1), Enter((3, 3), 3)]:
        now[0] += 20
        view = session.play(move)
        marks = [f"{square.cell} {square.mark.value}" for square in view.squares if square.mark]
        seen.append([marks, "" if view.solved else view.message, view.score.parts])
    return [*seen, view.solved, session.take_warnings()]


for size in (4, 6, 9):
    for method in ("remove", "add"):
        for symmetry in SYMMETRIES:
            case(puzzle, 7, shape=size, method=method, symmetry=symmetry)
for seed in (0, 1, -1, 2**70, "1", "class 7b"):
    case(puzzle, seed)
for level in LEVELS:
    case(puzzle, 2, difficulty=level)
    case(solve, 2, difficulty=level)
for level in LEVELS[:3]:
    case(puzzle, 3, difficulty=level, symmetry="rotate180")
    case(puzzle, 3, difficulty=level, method="add")
for level in LEVELS[:2]:
    case(puzzle, 3, difficulty=level, shape=6)
for technique in TECHNIQUES:
    case(puzzle, 1, technique=technique)
    case(solve, 1, technique=technique, friendly=technique == "skyscraper")
for seed in range(10, 18):
    case(solve, seed, friendly=seed % 2 == 1)
for day in ("2026-01-01", "2026-01-03", "2030-06-17"):
    case(of_the_day, day)
case(solve, 1, shape=4)
case(solve, 1, shape=6, difficulty="hard")
case(puzzle, 1, difficulty="medium", technique="pointing")
case(series, 3, 5)
case(series, 2, 5, difficulty="easy")
case(series, 5, 5, shape=4, distinct=True)
case(recipe, seed=1)
case(recipe, seed=1, size=4)
case(recipe, seed=1, difficulty="medium", method="add")
case(exercise, "xy-wing")
case(plugin_game, "rows-only", "sprint")
case(plugin_game, "count-mistakes", "flawless")
