"""A check for plugins' own test suites."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from sudoku_core.board.squares import Mark
from sudoku_core.errors import MoveError, OptionError
from sudoku_core.play import moves
from sudoku_core.play.game import Game
from sudoku_core.play.hints import advise
from sudoku_core.play.protocols import STATUS_LENGTH, Feedback, Reveals
from sudoku_core.plugins.discovery import FAULTS, Plugins, assessed, described, offered_by, scored
from sudoku_core.puzzle import Puzzle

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

    def calls(offer: Any, is_strategy: bool) -> Iterator[tuple[str, Game, Callable[[], object]]]:
        for number, puzzle in enumerate(puzzles):
            reveals = offer.reveals if is_strategy else list(Reveals)[number % len(Reveals)]
            start = Game(puzzle).play(moves.Mode("check", reveals, moves.EDITION))
            played = _played(start.play(moves.Configure(values)), Random(f"{seed} {number}"))
            for move, (game, at) in enumerate(played):
                place = f"in game {number + 1} ({puzzle.shape}), after {move} moves"
                if is_strategy:
                    yield place, game, partial(assessed, offer, game.position(at))
                else:
                    yield place, game, partial(scored, offer, game.sheet(at))

    offers = [*((own, True) for own in strategies), *((own, False) for own in policies)]
    return [f"{own.name!r} {fault}" for own, kind in offers for fault in _faults(calls(own, kind))]


def _faults(calls: Iterator[tuple[str, Game, Callable[[], object]]]) -> list[str]:
    found: dict[str, str] = {}  # by kind, the first
    answers, place = [], ""
    try:
        for place, game, call in calls:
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
    return list(found.values())


def _timed(call: Callable[[], object]) -> tuple[object, bool]:
    """Return a call's answer, and whether it is slow."""
    for _ in range(_TIMINGS):
        start = time.perf_counter()
        answer = call()
        if time.perf_counter() - start <= _SLOW_SECONDS:
            return answer, False
    return answer, True


def _bad_marks(feedback: Feedback, game: Game) -> Iterator[tuple[str, str]]:
    grid, reveals = game.grid, game.state.mode.reveals
    cells, notes = set(grid.shape.cells), game.position().notes
    if len(feedback.status) > STATUS_LENGTH:
        yield "status", f"gave a status of more than {STATUS_LENGTH} characters"
    marked = [(cell, grid[cell] if cell in cells else 0, mark) for cell, mark in feedback.marks]
    for (cell, digit), mark in feedback.notes:
        marked.append((cell, digit, mark))
        if cell in cells and digit not in notes.get(cell, ()):
            yield "absent", f"put a mark on the note {digit!r} in {cell}, which is not there,"
    for cell, digit, mark in marked:
        truth = Mark.RIGHT if cell in cells and game.state.is_right(cell, digit) else Mark.WRONG
        if cell not in cells:
            yield "outside", f"put a mark on {cell}, which is off the board,"
        elif reveals == Reveals.NOTHING and not grid.is_full():
            yield "reveals", f"put a mark on {cell}, though it declares that it reveals nothing,"
        elif mark not in (Mark.CONFLICT, digit and truth):
            yield "untrue", f"put the mark {mark.value!r} on {cell}, which is untrue,"


def _puzzle(number: int, random: Random) -> Puzzle:
    from sudoku_core.generating import generate
    from sudoku_core.rules import Cage

    puzzle = generate(random.getrandbits(32), shape=_SIZES[number % len(_SIZES)])
    cells = puzzle.shape.cells[:3]
    cage = Cage(cells, sum(puzzle.solution[cell] for cell in cells))
    return Puzzle(puzzle.givens.with_rules(cage)) if number % 4 == 3 else puzzle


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
        _, stages = advise(puzzle, game.state.board)
        return stages[-1][1]
    if unsolved == [cell] and not grid[cell]:  # so that a full grid with a mistake comes up
        return moves.Enter(cell, digit)
    if luck < 0.65:
        return moves.Enter(cell, puzzle.solution[cell], tidy=random.random() < 0.5)
    others: list[moves.Move] = [moves.Enter(cell, digit), moves.Note([cell], digit)] * 3
    return random.choice([*others, moves.Erase([cell]), moves.FillNotes(), moves.Undo()])
