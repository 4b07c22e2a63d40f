"""Nothing leaks: every field of what a player, a strategy and a policy see, on any shape."""

from copy import copy
from random import Random

import attrs
import pytest

from sudoku_core import MoveError
from sudoku_core.play import (
    BackToCheckpoint,
    Checkpoint,
    Colour,
    ColourNote,
    Enter,
    Erase,
    FillNotes,
    FillSingles,
    Note,
    Redo,
    Undo,
)
from tests.playing import EASY, SILENT, VALIDITY, Player, blanks, killer, twelve


def pretending(puzzle, solution):
    """A puzzle with a false solution, which no public call would make."""
    twin = copy(puzzle)
    object.__setattr__(twin, "_solution", solution)
    return twin


def everything(player):
    game = player.session.game
    view = player.view
    fields = attrs.asdict(view, recurse=False)
    return fields, view.score_help, view.candidates, game.position(), game.sheet(), game.helped


@pytest.mark.parametrize("make", [lambda: EASY, killer, twelve], ids=["classic", "killer", "12x12"])
@pytest.mark.parametrize(
    ("mode", "scoring"),
    [
        (SILENT, "correct-and-quick"),
        (VALIDITY, "streak"),
        ("countdown", "accuracy"),
        ("check-notes", "correct-and-quick"),
    ],
)
def test_the_same_moves_look_the_same_whatever_the_solution_is(make, mode, scoring):
    """Swapping the solution for another grid makes right digits wrong, and changes nothing else."""
    puzzle, random = make(), Random(mode)
    cells = blanks(puzzle)[:6]
    other = puzzle.solution
    for cell in cells:
        if alternatives := puzzle.givens.candidates(*cell) - {puzzle.solution[cell]}:
            other = other.place(*cell, min(alternatives))
    assert other != puzzle.solution
    twins = [
        Player(mode, each, scoring=scoring, rate_later=True)
        for each in (puzzle, pretending(puzzle, other))
    ]
    for _ in range(25):
        cell, digit = random.choice(cells), random.choice(puzzle.shape.digits)
        entries = [Enter(cell, guess) for guess in (puzzle.solution[cell], other[cell], digit)]
        notes = [Note([cell], digit), ColourNote([cell], digit, 1), Colour([cell], 2), FillNotes()]
        others = [Erase([cell]), Undo(), Redo(), Checkpoint(), BackToCheckpoint()]
        move, wait = random.choice([*entries * 3, *notes, *others]), random.choice([1, 4, 9])
        first, second = (outcome(twin, move, wait) for twin in twins)
        assert first == second


def outcome(player, move, wait):
    try:
        player.play(move, wait)
    except MoveError as refusal:
        return str(refusal)
    return everything(player)


def test_filled_singles_do_not_depend_on_the_solution():
    cell = blanks()[0]
    twins = [
        Player(SILENT, each, rate_later=True)
        for each in (EASY, pretending(EASY, EASY.solution.place(*cell, 2)))
    ]
    for move in (Enter(cell, 2), FillSingles(), Undo()):
        first, second = (outcome(twin, move, 5) for twin in twins)
        assert first == second
