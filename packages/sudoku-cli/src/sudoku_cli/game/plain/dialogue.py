"""The commands of the plain game, and their answers."""

from __future__ import annotations

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

import click

from sudoku_cli.game import wording
from sudoku_cli.game.lobby import Lobby
from sudoku_cli.game.plain import readout, words
from sudoku_core import MoveError, OptionError, Session, SudokuError, format_time, rate
from sudoku_core.play import (
    Colour,
    Enter,
    Erase,
    FillNotes,
    Move,
    Note,
    Pause,
    Redo,
    Resume,
    Rewind,
    TidyNotes,
    Undo,
    View,
)

Lines = list[str]


class Dialogue:
    """Answers each command with at least one line. It is `over` after a win or `quit`."""

    def __init__(self, lobby: Lobby, session: Session) -> None:
        self._lobby = lobby
        self.session = session
        self.over = False

    def introduce(self) -> Lines:
        """Rate the game if that is still to do, and present it."""
        view = self.session.view()
        if view.difficulty is None:
            view = self.session.set_rating(rate(self.session.game.puzzle))
        return [", ".join(wording.heading(view)), _mode(view), *readout.board(view)]

    def answer(self, line: str) -> Lines:
        """Carry out a line. A bad one changes nothing."""
        name, rest = words.split(line)
        if not name:
            return []
        try:
            command = _command(name)
            if rest and not command.takes_words:
                raise OptionError(f"{name} takes nothing after it")
            lines = command.run(self, rest) if command.takes_words else command.run(self)
        except SudokuError as error:
            lines = [f"Error: {error}."]
        if self.session.game.solved:
            self.over = True
            lines += [*wording.score_lines(self.session.view()), *self.session.review().summary]
        return lines

    # Writing

    def enter(self, rest: Lines) -> Lines:
        shape = self._shown().shape
        cells, digit = words.cells_then(rest, shape)
        if len(cells) > 1:
            raise OptionError("enter one digit a line, such as r4c7=5")
        if digit in ("0", "."):
            return self.move(Erase(cells))
        tidy = self._lobby.choices.tidy_notes
        return self.move(Enter(cells[0], words.number(digit, "digit", shape.size), tidy))

    def erase(self, rest: Lines) -> Lines:
        return self.move(Erase(words.cells(rest, self._shown().shape)))

    def note(self, rest: Lines, centre: bool = False) -> Lines:
        shape = self._shown().shape
        cells, typed = words.cells_then(rest, shape)
        digits = {words.number(digit, "digit", shape.size) for digit in typed or [""]}
        return self.move(*(Note(cells, digit, centre) for digit in sorted(digits)))

    def colour(self, rest: Lines) -> Lines:
        cells, letter = words.cells_then(rest, self._shown().shape)
        return self.move(Colour(cells, words.colour(letter)))

    def move(self, *moves: Move) -> Lines:
        before = after = self._shown()
        for move in moves:
            after = self.session.play(move)
        lines = readout.changes(before, after)
        # The feedback is about the digits, so a change of notes does not repeat it.
        if after.message and (after.grid != before.grid or Rewind() in moves):
            lines.append(after.message)
        return lines or ["Nothing changed."]

    def hint(self) -> Lines:
        before, after = self._shown(), self.session.hint()
        lines = [f"Hint {after.hint.stage} of 3: {after.hint.text}"] if after.hint else []
        lines += readout.changes(before, after)
        if after.message and after.grid != before.grid:
            lines.append(after.message)
        return lines or ["The game went on elsewhere; ask again."]

    # Reading

    def board(self) -> Lines:
        return readout.board(self._shown())

    def cell(self, rest: Lines) -> Lines:
        view = self._shown()
        return readout.cells(view, words.cells(rest, view.shape))

    def house(self, rest: Lines, kind: str) -> Lines:
        view = self._shown()
        houses = [house for house in view.shape.houses if house.kind == kind]
        house = houses[words.number(" ".join(rest), kind, len(houses)) - 1]
        return readout.cells(view, house.cells)

    def notes(self) -> Lines:
        view = self._shown()
        noted = [square.cell for square in view.squares if square.notes or square.centre]
        return readout.cells(view, noted) or ["No notes."]

    def left(self) -> Lines:
        return [f"Digit {digit}: {left} left" for digit, left in self._shown().remaining.items()]

    def score(self) -> Lines:
        return wording.score_lines(self.session.view()) or ["This game keeps no score."]

    def time(self) -> Lines:
        view = self.session.view()
        return [f"Time: {format_time(view.seconds)}{' (paused)' if view.paused else ''}"]

    def help(self) -> Lines:
        return [f"{command.usage:<24}{command.purpose}" for command in COMMANDS.values()]

    # The game as a whole

    def pause(self) -> Lines:
        self.session.play(Pause())
        click.clear()  # hides the board on a terminal, and does nothing on a pipe
        return ["Paused. Type resume to go on."]

    def resume(self, rest: Lines) -> Lines:
        if rest:
            games = self._lobby.store.unfinished()
            if not games:
                raise OptionError("there is no unfinished game to resume")
            game = games[words.number(" ".join(rest), "game", len(games)) - 1]
            return self._switch(partial(self._lobby.resume, game.id))
        if not self.session.game.paused:
            raise MoveError("the game is not paused; games lists the others to resume")
        return ["Resumed.", *readout.board(self.session.play(Resume()))]

    def feedback(self, rest: Lines) -> Lines:
        if not rest:
            current = self.session.view().feedback
            return [
                f"{offer.name}{' (in use)' if offer.name == current else ''}: {offer.description}"
                for offer in self._lobby.plugins.strategies
            ]
        view = self.session.choose_feedback(" ".join(rest))
        self._lobby.use(feedback=view.feedback)
        return [_mode(view), *([view.message] if view.message else [])]

    def restart(self) -> Lines:
        self.session.restart()
        self.session.play(Resume())
        return self.introduce()

    def games(self) -> Lines:
        games = self._lobby.store.unfinished()
        lines = [f"{number}. {game}" for number, game in enumerate(games, 1)]
        return [*lines, "Type resume and a number."] if lines else ["No unfinished games."]

    def new(self, rest: Lines) -> Lines:
        band = " ".join(rest).lower() or None
        return self._switch(partial(self._lobby.begin, self._lobby.recipe(difficulty=band)()))

    def daily(self) -> Lines:
        make, title = self._lobby.todays()
        return self._switch(partial(self._lobby.go_on, make(), title))

    def quit(self) -> Lines:
        self.over = True
        return self._lobby.farewell(self.session) or ["Goodbye."]

    def _switch(self, open_game: Callable[[], Session]) -> Lines:
        self.session.close()
        self.session = open_game()
        return self.introduce()

    def _shown(self) -> View:
        view = self.session.view()
        if view.paused:
            raise MoveError("the game is paused; type resume to go on")
        return view


def _mode(view: View) -> str:
    return f"Feedback: {view.feedback}. {view.feedback_description}".strip()


class Command(NamedTuple):
    usage: str
    purpose: str
    run: Callable[..., Lines]
    takes_words: bool = False


def _moving(move: Move) -> Callable[[Dialogue], Lines]:
    return lambda dialogue: dialogue.move(move)


def _reading(kind: str) -> Command:
    run = partial(Dialogue.house, kind=kind)
    return Command(f"{kind} 4", f"Read a {kind}, a cell a line.", run, takes_words=True)


COMMANDS = {
    "enter": Command("r4c7=5", "Put 5 in row 4, column 7.", Dialogue.enter, True),
    "erase": Command("erase r4c7", "Erase a digit, else notes, else colour.", Dialogue.erase, True),
    "note": Command("note r4c7 r4c8 25", "Add notes, or take them away.", Dialogue.note, True),
    "centre": Command(
        "centre r4c7 25", "The same for centre notes.", partial(Dialogue.note, centre=True), True
    ),
    "colour": Command("colour r4c7 A", "Add or take away a colour, A to F.", Dialogue.colour, True),
    "fill": Command("fill", "Note every digit that each cell allows.", _moving(FillNotes())),
    "tidy": Command("tidy", "Take away the notes that digits rule out.", _moving(TidyNotes())),
    "undo": Command("undo", "Take back the last change.", _moving(Undo())),
    "redo": Command("redo", "Bring it back.", _moving(Redo())),
    "hint": Command("hint", "Where to look; again for why; again for the move.", Dialogue.hint),
    "rewind": Command("rewind", "Go back to before the first mistake.", _moving(Rewind())),
    "board": Command("board", "Show the board.", Dialogue.board),
    "cell": Command("r4c7", "Read a cell, with its notes.", Dialogue.cell, True),
    "row": _reading("row"),
    "column": _reading("column"),
    "box": _reading("box"),
    "notes": Command("notes", "Read every cell that has notes.", Dialogue.notes),
    "left": Command("left", "Say how many of each digit are left.", Dialogue.left),
    "score": Command("score", "Show the score and its parts.", Dialogue.score),
    "time": Command("time", "Show the clock.", Dialogue.time),
    "feedback": Command(
        "feedback [NAME]", "List the feedback modes, or change to one.", Dialogue.feedback, True
    ),
    "pause": Command("pause", "Stop the clock and hide the board.", Dialogue.pause),
    "resume": Command(
        "resume [NUMBER]", "End a pause, or go on with a listed game.", Dialogue.resume, True
    ),
    "games": Command("games", "List the unfinished games.", Dialogue.games),
    "restart": Command("restart", "Begin this puzzle again, unranked.", Dialogue.restart),
    "new": Command("new [DIFFICULTY]", "Begin a new puzzle.", Dialogue.new, True),
    "daily": Command("daily", "Play today's puzzle.", Dialogue.daily),
    "help": Command("help", "Show this list.", Dialogue.help),
    "quit": Command("quit", "Leave. The game is kept.", Dialogue.quit),
}


def _command(name: str) -> Command:
    if name not in COMMANDS:
        guess = "".join(f"try {close}, or " for close in get_close_matches(name, COMMANDS, 1))
        raise OptionError(f"{name[:40]!r} is not a command; {guess}type help for the list")
    return COMMANDS[name]
