"""The plain game in play, and the answers to what is done at its board."""

from __future__ import annotations

from collections.abc import Callable

import click

from sudoku_cli.game import wording
from sudoku_cli.game.lobby import Lobby
from sudoku_cli.game.plain import readout, words
from sudoku_core import MoveError, OptionError, Session, format_time, rate
from sudoku_core.desk import loss_words, rules_at, sums_of
from sudoku_core.play import (
    Checkpoint,
    Colour,
    ColourNote,
    Enter,
    Erase,
    Move,
    Note,
    Pause,
    Rewind,
    View,
)

Lines = list[str]


class Dialogue:
    """Holds the game. It is `over` after a win or `quit`."""

    def __init__(self, lobby: Lobby, session: Session) -> None:
        self.lobby = lobby
        self.session = session
        self.over = False
        self._loss_told = False

    def introduce(self) -> Lines:
        """Rate the game if that is still to do, and present it."""
        view = self.session.view()
        if view.difficulty is None:
            view = self.session.set_rating(rate(self.session.game.puzzle))
        self._loss_told = False
        lines = [", ".join(wording.heading(view)), *readout.mode(view), *readout.board(view)]
        if not view.shape.is_classic:
            lines += [*view.shape.sentences, "Type rules for every rule with its cells."]
        return lines

    def switch(self, open_game: Callable[[], Session]) -> Lines:
        """Leave this game for the one that a call opens."""
        self.session.close()
        self.session = open_game()
        return self.introduce()

    def loss(self) -> Lines:
        """Say that the game is lost, once."""
        if self._loss_told or not self.session.game.lost or self.session.game.solved:
            return []
        self._loss_told = True
        title, *rest = (paragraph.text for paragraph in loss_words(self.session.view()))
        return [" ".join([f"{title}.", *rest])]

    def ending(self) -> Lines:
        """Sum up a solved game, which ends the run."""
        if not self.session.game.solved:
            return []
        self.over = True
        view, result = self.session.view(), self.lobby.result(self.session)
        lines = [*readout.score(view), *self.session.review().summary]
        if view.lost:
            lines += [paragraph.text for paragraph in loss_words(view)[1:]]
        return [*lines, *(result.lines if result else ())]

    # Writing

    def enter(self, rest: Lines) -> Lines:
        shape = self._shown().shape
        cells, typed = words.cells_then(rest, shape)
        if len(cells) > 1:
            raise OptionError("enter one digit a line, such as r4c7=5")
        if typed in (["0"], ["."]):
            return self.move(Erase(cells))
        digit = words.digit(" ".join(typed), shape)
        return self.move(Enter(cells[0], digit, self.lobby.choices.tidy_notes))

    def erase(self, rest: Lines) -> Lines:
        return self.move(Erase(words.cells(rest, self._shown().shape)))

    def note(self, rest: Lines, centre: bool = False) -> Lines:
        shape = self._shown().shape
        cells, typed = words.cells_then(rest, shape)
        return self.move(*(Note(cells, digit, centre) for digit in words.digits(typed, shape)))

    def colour(self, rest: Lines) -> Lines:
        shape = self._shown().shape
        cells, typed = words.cells_then(rest, shape)
        colour = words.colour(typed[-1] if typed else "")
        if len(typed) == 1:
            return self.move(Colour(cells, colour))
        return self.move(*(ColourNote(cells, d, colour) for d in words.digits(typed[:-1], shape)))

    def checkpoint(self) -> Lines:
        self._shown()
        self.session.play(Checkpoint())
        return ["Checkpoint set. Type return to come back to it."]

    def move(self, *moves: Move) -> Lines:
        before = after = self._shown()
        for move in moves:
            after = self.session.play(move)
        return _effects(before, after, Rewind() in moves) or ["Nothing changed."]

    # Help

    def hint(self) -> Lines:
        before, after = self._shown(), self.session.hint()
        lines = [*(readout.hint(after.hint) if after.hint else ()), *_effects(before, after)]
        return lines or ["The game went on elsewhere; ask again."]

    def steps(self, whole: bool) -> Lines:
        self._shown()
        steps = self.session.steps(whole)
        lines = [f"Step {number}: {step.text}" for number, step in enumerate(steps, 1)]
        return lines or ["The game went on elsewhere; ask again."]

    # Reading

    def board(self) -> Lines:
        view = self._shown()
        return [*readout.board(view), *readout.status(view)]

    def cell(self, rest: Lines) -> Lines:
        view = self._shown()
        cells = words.cells(rest, view.shape)
        own = rules_at(view, cells[0]) if len(cells) == 1 else []
        if view.shape.regions and len(cells) == 1:
            own[:0] = [f"In {house}." for house in view.shape.houses_of(*cells[0])[2:]]
        return [*readout.cells(view, cells), *own, *sums_of(view, cells)]

    def house(self, rest: Lines, kind: str) -> Lines:
        view = self._shown()
        kind = "region" if kind == "box" and view.shape.regions else kind
        houses = [house for house in view.shape.houses if house.kind == kind]
        if not houses:
            raise OptionError("this board has no boxes")
        house = houses[words.number(" ".join(rest), kind, len(houses)) - 1]
        return readout.cells(view, house.cells)

    def notes(self) -> Lines:
        view = self._shown()
        return readout.cells(view, [s.cell for s in view.squares if s.noted]) or ["No notes."]

    def where(self, rest: Lines) -> Lines:
        view = self._shown()
        digit = words.digit(" ".join(rest), view.shape)
        places = {
            "stands in": [square.cell for square in view.squares if square.digit == digit],
            "can go in": [cell for cell, left in view.candidates.items() if digit in left],
        }
        return [
            f"Digit {digit} {verb}: {' '.join(map(str, cells)) or 'no cell'}"
            for verb, cells in places.items()
        ]

    def pairs(self) -> Lines:
        pairs = {cell: left for cell, left in self._shown().candidates.items() if len(left) == 2}
        lines = [f"{cell} can take {min(left)} or {max(left)}" for cell, left in pairs.items()]
        return lines or ["No cell has just two candidates."]

    def left(self) -> Lines:
        return [f"Digit {digit}: {left} left" for digit, left in self._shown().remaining.items()]

    def rules(self) -> Lines:
        return wording.rules(self._shown().shape)

    def score(self, rest: Lines) -> Lines:
        view = self.session.view()
        if not rest:
            return readout.score(view) or ["This game keeps no score."]
        if rest != ["why"]:
            raise OptionError("score takes nothing after it, or why")
        return list(view.score_help)

    def time(self) -> Lines:
        view = self.session.view()
        clock = f"Time: {format_time(view.seconds)}{' (paused)' if view.paused else ''}"
        return [clock, *readout.status(view)]

    def pause(self) -> Lines:
        self.session.play(Pause())
        click.clear()  # hides the board on a terminal, and does nothing on a pipe
        return ["Paused. Type resume to go on."]

    def quit(self) -> Lines:
        self.over = True
        return self.lobby.farewell(self.session) or ["Goodbye."]

    def _shown(self) -> View:
        view = self.session.view()
        if view.paused:
            raise MoveError("the game is paused; type resume to go on")
        return view


def _effects(before: View, after: View, remarked: bool = False) -> Lines:
    """Say what changed. The feedback is not repeated for notes, unless it marks one."""
    lines = readout.changes(before, after)
    marked = any(
        set(new.note_marks) - set(old.note_marks)
        for old, new in zip(before.squares, after.squares, strict=True)
    )
    is_news = after.message and after.lost == before.lost  # a loss has a line of its own
    if is_news and (after.grid != before.grid or marked or remarked):
        lines.append(after.message)
    return [*lines, *(readout.status(after) if after.grid != before.grid else ())]
