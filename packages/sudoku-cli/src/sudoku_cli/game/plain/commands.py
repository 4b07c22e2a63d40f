"""The commands of the plain game. The help is made from the same table."""

from __future__ import annotations

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from sudoku_cli.game.plain import games, words
from sudoku_cli.game.plain.dialogue import Dialogue, Lines
from sudoku_core import OptionError, SudokuError
from sudoku_core.play import (
    BackToCheckpoint,
    FillNotes,
    FillSingles,
    Move,
    Redo,
    Rewind,
    TidyNotes,
    Undo,
)

_TEACHING = (
    "A dot on the board is an empty cell. There is one solution, and you never need to guess.",
    "A cell is named by its place: r4c7 is row 4 from the top, and column 7 from the left.",
    "A note is a digit that a cell might hold, written down to remind you. Notes are optional.",
)


class Command(NamedTuple):
    """A command. It takes words if its `usage` has some, or is itself a cell."""

    usage: str
    purpose: str
    run: Callable[..., Lines]

    @property
    def takes_words(self) -> bool:
        return not self.usage.isalpha()


def answer(game: Dialogue, line: str) -> Lines:
    """Carry out a line, and return at least one in answer. A bad one changes nothing."""
    name, rest = words.split(line)
    if not name:
        return []
    try:
        command = _command(name)
        if rest and not command.takes_words:
            raise OptionError(f"{name} takes nothing after it")
        lines = command.run(game, rest) if command.takes_words else command.run(game)
    except SudokuError as error:
        lines = [f"Error: {error}."]
    return [*lines, *game.loss(), *game.ending()]


def _help(game: Dialogue) -> Lines:
    commands = (f"{command.usage:<24}{command.purpose}" for command in COMMANDS.values())
    return [game.session.game.puzzle.shape.sentences[0], *_TEACHING, *commands]


def _moving(move: Move) -> Callable[[Dialogue], Lines]:
    return lambda dialogue: dialogue.move(move)


def _reading(kind: str) -> Command:
    return Command(
        f"{kind} 4", f"Read a {kind}, a cell a line.", partial(Dialogue.house, kind=kind)
    )


COMMANDS = {
    "enter": Command("r4c7=5", "Put 5 in row 4, column 7.", Dialogue.enter),
    "erase": Command("erase r4c7", "Erase a digit, else notes, else colour.", Dialogue.erase),
    "note": Command("note r4c7 r4c8 25", "Add notes, or take them away.", Dialogue.note),
    "centre": Command(
        "centre r4c7 25", "The same for centre notes.", partial(Dialogue.note, centre=True)
    ),
    "colour": Command("colour r4c7 [5] A", "Colour a cell or its note, A to F.", Dialogue.colour),
    "fill": Command("fill", "Note every digit that each cell allows.", _moving(FillNotes())),
    "tidy": Command("tidy", "Take away the notes that digits rule out.", _moving(TidyNotes())),
    "undo": Command("undo", "Take back the last change.", _moving(Undo())),
    "redo": Command("redo", "Bring it back.", _moving(Redo())),
    "checkpoint": Command("checkpoint", "Remember the board before a guess.", Dialogue.checkpoint),
    "return": Command("return", "Go back to the checkpoint.", _moving(BackToCheckpoint())),
    "hint": Command("hint", "Where to look; again for why; again for the move.", Dialogue.hint),
    "rewind": Command("rewind", "Go back to before the first mistake.", _moving(Rewind())),
    "singles": Command(
        "singles", "Fill in the singles, which earn nothing.", _moving(FillSingles())
    ),
    "steps": Command("steps", "Tell the steps open now.", partial(Dialogue.steps, whole=False)),
    "path": Command("path", "Tell every step to the end.", partial(Dialogue.steps, whole=True)),
    "board": Command("board", "Show the board.", Dialogue.board),
    "cell": Command("r4c7", "Read a cell, with its notes and its rules.", Dialogue.cell),
    "row": _reading("row"),
    "column": _reading("column"),
    "box": _reading("box"),
    "notes": Command("notes", "Read every cell that has notes.", Dialogue.notes),
    "where": Command("where 5", "Say where a digit stands, and where it can go.", Dialogue.where),
    "pairs": Command("pairs", "List the cells that can take just two digits.", Dialogue.pairs),
    "left": Command("left", "Say how many of each digit are left.", Dialogue.left),
    "rules": Command("rules", "Tell all of this puzzle's rules.", Dialogue.rules),
    "score": Command("score [why]", "Show the score's parts, or explain them.", Dialogue.score),
    "time": Command("time", "Show the clock.", Dialogue.time),
    "feedback": Command(
        "feedback [NAME]", "List the feedback modes, or change to one.", games.feedback
    ),
    "set": Command("set [NAME=VALUE]", "List the mode's settings, or change one.", games.settings),
    "pause": Command("pause", "Stop the clock and hide the board.", Dialogue.pause),
    "resume": Command("resume [NUMBER]", "End a pause, or go on with a listed game.", games.resume),
    "games": Command("games [NUMBER]", "List the unfinished games, or show one.", games.unfinished),
    "delete": Command("delete NUMBER", "Delete a listed game.", games.delete),
    "restart": Command("restart", "Begin this puzzle again, unranked.", games.restart),
    "new": Command("new [KIND]", "Begin a puzzle, as in: new hard killer 6x6.", games.new),
    "levels": Command("levels", "Describe the levels and the variants.", games.levels),
    "daily": Command("daily [LEVEL] [DATE]", "Play today's puzzle, or a past day's.", games.daily),
    "calendar": Command("calendar [LEVEL]", "List your daily puzzles and streak.", games.calendar),
    "help": Command("help", "Show this list.", _help),
    "quit": Command("quit", "Leave. The game is kept.", Dialogue.quit),
}


def _command(name: str) -> Command:
    if name not in COMMANDS:
        guess = "".join(f"try {close}, or " for close in get_close_matches(name, COMMANDS, 1))
        raise OptionError(f"{name[:40]!r} is not a command; {guess}type help for the list")
    return COMMANDS[name]
