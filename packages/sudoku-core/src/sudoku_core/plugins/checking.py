"""Checks a plugin for its author, by playing games through it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from timeit import timeit

from sudoku_core import generating
from sudoku_core.errors import MoveError, OptionError
from sudoku_core.play import Game, Mark, moves, protocols, teaching
from sudoku_core.play.protocols import Feedback, Offer, Position, Reveals, Sheet
from sudoku_core.plugins.host import FAULTS, Plugins, answer_of, described, offered_by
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

    def questions(declared: str | None) -> Iterator[tuple[str, Game, Position | Sheet]]:
        """Yield positions for a strategy that has `declared` what it reveals, or else sheets."""
        for number, puzzle in enumerate(puzzles):
            reveals = declared or list(Reveals)[number % len(Reveals)]
            start = Game(puzzle).play(moves.Mode("check", reveals, moves.EDITION))
            played = _played(start.play(moves.Configure(values)), Random(f"{seed} {number}"))
            for move, (game, at) in enumerate(played):
                place = f"in game {number + 1} ({puzzle.shape}), after {move} moves"
                yield place, game, game.position(at) if declared else game.sheet(at)

    faults = [fault for own in strategies for fault in _faults(own, questions(own.reveals))]
    return faults + [fault for own in policies for fault in _faults(own, questions(None))]


def _faults(offer: Offer, questions: Iterator[tuple[str, Game, Position | Sheet]]) -> list[str]:
    found: dict[str, str] = {}  # by kind, the first
    answers, place = [], ""
    try:
        for place, game, question in questions:
            call = partial(answer_of, offer, question)
            answers.append((place, call, answer := call()))
            for kind, fault in _bad_marks(answer, game):
                found.setdefault(kind, f"{fault} {place}")
            if all(timeit(call, number=1) > _SLOW_SECONDS for _ in range(_TIMINGS)):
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


def _bad_marks(feedback: object, game: Game) -> Iterator[tuple[str, str]]:
    if not isinstance(feedback, Feedback):
        return
    grid, reveals = game.grid, game.state.mode.reveals
    cells, notes = set(grid.shape.cells), game.position().notes
    if len(feedback.status) > protocols.STATUS_LENGTH:
        yield "status", f"gave a status of more than {protocols.STATUS_LENGTH} characters"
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
    from sudoku_core.rules import Cage

    puzzle = generating.generate(random.getrandbits(32), shape=_SIZES[number % len(_SIZES)])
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
        _, stages = teaching.advise(puzzle, game.state.board)
        return stages[-1][1]
    if unsolved == [cell] and not grid[cell]:  # so that a full grid with a mistake comes up
        return moves.Enter(cell, digit)
    if luck < 0.65:
        return moves.Enter(cell, puzzle.solution[cell], tidy=random.random() < 0.5)
    others: list[moves.Move] = [moves.Enter(cell, digit), moves.Note([cell], digit)] * 3
    return random.choice([*others, moves.Erase([cell]), moves.FillNotes(), moves.Undo()])
