"""A check for plugins' own test suites."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from sudoku_core.board.shape import Shape
from sudoku_core.board.squares import Mark
from sudoku_core.errors import MoveError, OptionError
from sudoku_core.grid import Grid
from sudoku_core.play import moves
from sudoku_core.play.game import Game
from sudoku_core.play.hints import advise
from sudoku_core.play.protocols import STATUS_LENGTH, Feedback, Reveals
from sudoku_core.plugins.discovery import FAULTS, Offer, Plugins, described, offered_by
from sudoku_core.plugins.referee import assessed, scored
from sudoku_core.puzzle import Puzzle, proven

_SLOW_SECONDS = 0.008  # a strategy is asked twice in the 16 ms from a key to its picture
_TIMINGS = 5  # a call is slow only if it is slow this many times running, as machines get busy
_SIZES = (9, 4, 6)


def check_plugin(
    plugin: object, *, games: int = 4, seed: int = 0, settings: Mapping[str, object] | None = None
) -> list[str]:
    """Play seeded games through a plugin's strategies and policies, and return what went wrong.

    `plugin` is its module, or any object with hooks. Each kind of fault is told once, with its
    place: an exception, an answer that changes, a bad mark or a slow call. The games are of
    several sizes, and every fourth has a cage. A test is `assert check_plugin(module) == []`.
    """
    if games < 1:
        raise OptionError(f"games is a number from 1 up, not {games!r}")
    try:
        strategies, policies, _ = offered_by(plugin)
    except FAULTS as fault:
        return [f"the plugin failed to load: {described(fault)}"]
    values = Plugins(tuple(strategies), tuple(policies)).read_settings(settings or {})
    random = Random(seed)
    puzzles = [_puzzle(number, random) for number in range(games)]

    def seen(modes: list[Reveals]) -> Iterator[tuple[str, Game, float]]:
        for number, puzzle in enumerate(puzzles):
            mode = moves.Mode("check", modes[number % len(modes)], moves.EDITION)
            start = Game(puzzle).play(mode).play(moves.Configure(values))
            for move, (game, at) in enumerate(_played(start, Random(f"{seed} {number}"))):
                yield f"in game {number + 1} ({puzzle.shape}), after {move} moves", game, at

    problems = []
    for strategy in strategies:
        problems += _faults(strategy, partial(_assess, strategy), seen([Reveals(strategy.reveals)]))
    for policy in policies:
        problems += _faults(policy, partial(_score, policy), seen(list(Reveals)))
    return problems


def _assess(strategy: Any, game: Game, at: float) -> Callable[[], object]:
    return partial(assessed, strategy, game.position(at))


def _score(policy: Any, game: Game, at: float) -> Callable[[], object]:
    return partial(scored, policy, game.sheet(at))


def _faults(
    offer: Offer,
    call_for: Callable[[Game, float], Callable[[], object]],
    seen: Iterator[tuple[str, Game, float]],
) -> list[str]:
    found: dict[str, str] = {}  # by kind, the first
    answers = []
    place = ""
    try:
        for place, game, at in seen:
            call = call_for(game, at)
            answer, slow = _timed(call)
            answers.append((place, call, answer))
            for kind, fault in _bad_marks(answer, game) if isinstance(answer, Feedback) else ():
                found.setdefault(kind, f"{fault} {place}")
            if slow:
                found["slow"] = f"is slow: a call took over {_SLOW_SECONDS * 1000:g} ms {place}"
                del answers[:-1]
                break
        # Asking again in another order shows up a memory of earlier calls, as well as chance.
        for place, call, answer in reversed(answers):
            if call() != answer:
                found["impure"] = f"is impure: it gave two answers to one question {place}"
                break
    except FAULTS as fault:
        found["raised"] = f"raised {described(fault)} {place}"
    return [f"{offer.name!r} {fault}" for fault in found.values()]


def _timed(call: Callable[[], object]) -> tuple[object, bool]:
    """Return a call's answer, and whether it is slow."""
    for _ in range(_TIMINGS):
        start = time.perf_counter()
        answer = call()
        if time.perf_counter() - start <= _SLOW_SECONDS:
            return answer, False
    return answer, True


def _bad_marks(feedback: Feedback, game: Game) -> Iterator[tuple[str, str]]:
    grid, solution, reveals = game.grid, game.puzzle.solution, game.state.mode.reveals
    cells, notes = set(grid.shape.cells), game.position().notes
    if len(feedback.status) > STATUS_LENGTH:
        yield "status", f"gave a status of more than {STATUS_LENGTH} characters"
    marked = [(cell, grid[cell] if cell in cells else 0, mark) for cell, mark in feedback.marks]
    for (cell, digit), mark in feedback.notes:
        marked.append((cell, digit, mark))
        if cell in cells and digit not in notes.get(cell, ()):
            yield "absent", f"put a mark on the note {digit!r} in {cell}, which is not there,"
    for cell, digit, mark in marked:
        if cell not in cells:
            yield "outside", f"put a mark on {cell}, which is off the board,"
        elif reveals == Reveals.NOTHING and not grid.is_full():
            yield "reveals", f"put a mark on {cell}, though it declares that it reveals nothing,"
        elif mark not in (Mark.CONFLICT, digit and _true_mark(digit, solution[cell])):
            yield "untrue", f"put the mark {mark.value!r} on {cell}, which is untrue,"


def _true_mark(digit: int, answer: int) -> Mark:
    return Mark.RIGHT if digit == answer else Mark.WRONG


def _puzzle(number: int, random: Random) -> Puzzle:
    from sudoku_core.generating import generate
    from sudoku_core.rules import Cage

    puzzle = generate(random.getrandbits(32), shape=_SIZES[number % len(_SIZES)])
    if number % 4 != 3:
        return puzzle
    cells = puzzle.shape.cells[:3]
    cage = Cage(cells, sum(puzzle.solution[cell] for cell in cells))
    shape = Shape.of_size(puzzle.shape.size, rules=[cage])
    grids = (Grid(grid.cells, shape) for grid in (puzzle.givens, puzzle.solution))
    return proven(*grids)


def _played(game: Game, random: Random) -> Iterator[tuple[Game, float]]:
    """Yield a careless player's game after each move, up to the win, with a time soon after."""
    at = 0.0
    yield game, at
    while not game.solved:
        at += random.expovariate(1 / game.par)
        with suppress(MoveError):
            game = game.play(_move(game, random), at)
            yield game, at if game.solved else at + random.random()


def _move(game: Game, random: Random) -> moves.Move:
    puzzle, grid = game.puzzle, game.grid
    unsolved = [cell for cell in puzzle.shape.cells if grid[cell] != puzzle.solution[cell]]
    cell, digit = random.choice(unsolved), random.choice(puzzle.shape.digits)
    luck = random.random()
    if luck < 0.03:
        return advise(puzzle, game.state.board).stages[-1][1]
    if unsolved == [cell] and not grid[cell]:  # so that a full grid with a mistake comes up
        return moves.Enter(cell, digit)
    if luck < 0.65:
        return moves.Enter(cell, puzzle.solution[cell], tidy=random.random() < 0.5)
    others: list[moves.Move] = [moves.Enter(cell, digit), moves.Note([cell], digit)] * 3
    return random.choice([*others, moves.Erase([cell]), moves.FillNotes(), moves.Undo()])
