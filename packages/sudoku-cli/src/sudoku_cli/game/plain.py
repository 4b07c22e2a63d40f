"""The game as lines of text, for screen readers and scripts: its commands and their answers."""

from __future__ import annotations

import io
import re
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import click

from sudoku_cli.game import readout
from sudoku_cli.options import parse_date
from sudoku_cli.output import warn
from sudoku_core import Cell, MoveError, OptionError, SudokuError, format_time, printable, sentence
from sudoku_core.desk import COMMANDS, LEVELS, Calendar, Desk, showing
from sudoku_core.generating import STYLES, variants
from sudoku_core.play import COLOURS, ColourNote, Pen, View
from sudoku_core.storage import Summary
from sudoku_core.text import counted

Lines = list[str]

_CELL = re.compile(r"r\d+c\d+", re.IGNORECASE)
_ALIASES = {
    "?": "help",
    "back": "rewind",
    "center": "centre",
    "clear": "erase",
    "col": "column",
    "color": "colour",
    "continue": "resume",
    "exit": "quit",
    "q": "quit",
    "region": "box",
    "settings": "set",
    "show": "board",
}
_LONGEST_LINE = 1000
_TICK_SECONDS = 1.0
_DAYS_LISTED = 14
_TEACHING = (
    "A dot on the board is an empty cell. There is one solution, and you never need to guess.",
    "A cell is named by its place: r4c7 is row 4 from the top, and column 7 from the left.",
    "A note is a digit that a cell might hold, written down to remind you. Notes are optional.",
)
_UNSAVED = (
    "Stay, and they are saved as soon as that is possible. Or type save and the name of a file on "
    "another disk, or quit now to leave without them."
)
_MORE_RULES = "Type rules for every rule with its cells."
_ELSEWHERE = "The game went on elsewhere; ask again."


class Dialogue:
    """Answers lines at a desk whose jobs run at once. It is `over` after a win or `quit`."""

    end = staticmethod(sys.exit)

    def __init__(self, desk: Desk) -> None:
        self.desk, self._lobby, self._store = desk, desk.lobby, desk.lobby.store
        self.over = self._loss_told = self._ending_told = self._may_lose_moves = False

    def play(self) -> int:
        """Play until a win, `quit` or the end of input."""
        desk = self.desk
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        self._say([*self.introduce(), *desk.remarks])
        if desk.waiting:
            count = counted(len(desk.waiting), "unfinished game")
            self._say([f"You have {count}; type games for the list."])
        if desk.welcoming and desk.view.shape.is_classic:
            self._say([f"Welcome! {desk.view.shape.sentences[0]}"])
        start = "Enter a digit as r4c7=5 (row 4, column 7), or type help."
        self._say(self.ending() or [*self.loss(), start])  # a game may open solved, or lost
        while not self.over and (line := self._wait_for_line()):
            self._say(self.answer(line))
        return 0

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            click.echo(printable(line))  # flushes, so a program on a pipe has its answer at once
        while self.desk.warnings:
            warn(self.desk.warnings.pop(0))

    def _wait_for_line(self) -> str:
        """Read a line. The clock is stored meanwhile, so that a kill gains no time."""
        done = threading.Event()

        def tick() -> None:
            while not done.wait(_TICK_SECONDS):
                self.desk.tick()
                with suppress(OSError):  # the next answer meets a closed pipe too, and ends the run
                    self._say(self.loss())

        (thread := threading.Thread(target=tick, daemon=True)).start()
        try:
            return _read_line() if sys.stdin else ""
        finally:
            done.set()
            thread.join()  # only one thread at a time may use the desk

    def answer(self, line: str) -> Lines:
        """Carry out a line, and return at least one in answer. A bad one changes nothing."""
        if len(line) > _LONGEST_LINE:
            return [f"Error: a line holds at most {_LONGEST_LINE:,} characters."]
        typed = line.lstrip("\ufeff").split()
        if not typed or typed[0].startswith("#"):
            return []
        name, rest = _ALIASES.get(typed[0].lower(), typed[0].lower()), typed[1:]
        if _CELL.match(name):
            rest = " ".join(typed).replace("=", " ").split()
            name = "enter" if "=" in line or not _CELL.fullmatch(rest[-1]) else "cell"
        self.desk.error = None
        self._may_lose_moves &= name == "quit"
        try:
            if not (command := PLAIN.get(name)):
                guess = "".join(f"try {close}, or " for close in get_close_matches(name, PLAIN, 1))
                raise OptionError(f"{name[:40]!r} is not a command; {guess}type help for the list")
            takes_words = " " in command.usage or _CELL.match(command.usage)
            if rest and not takes_words:
                raise OptionError(f"{name} takes nothing after it")
            lines = command.run(self, rest) if takes_words else command.run(self)
        except SudokuError as error:
            lines = [f"Error: {error}."]
        return [*lines, *self.loss(), *self.ending()]

    def introduce(self) -> Lines:
        """Present the game. A setter's words come before the board."""
        view = self.desk.view
        self._loss_told = self._ending_told = False
        rules = [] if view.shape.is_classic else [own.text for own in showing.rules_of(view)]
        more = [] if view.shape.as_read.is_classic else [_MORE_RULES]
        before, after = (rules, []) if view.shape.prose else ([], rules)
        parts = [view.title, view.kind, f"attempt {view.attempt} (unranked)" * (view.attempt > 1)]
        is_published = view.shape.prose or view.shape.author
        heading = ", ".join(filter(None, showing.heading_of(view) if is_published else parts))
        return [heading, *before, *readout.mode(view), *readout.board(view), *after, *more]

    def loss(self) -> Lines:
        """Say that the game is lost, once."""
        view = self.desk.view
        if self._loss_told or not view.lost or view.solved:
            return []
        self._loss_told = True
        title, *rest = (paragraph.text for paragraph in showing.loss_words(view))
        return [" ".join([f"{title}.", *rest])]

    def ending(self) -> Lines:
        """Sum up a solved game, which ends the run."""
        if self._ending_told or not self.desk.view.solved:
            return []
        self._ending_told = True
        return [*_summary(self.desk), *self._leave()]

    def _leave(self) -> Lines:
        """End the run, unless there are unsaved moves that the player has yet to hear of."""
        unsaved = self.desk.unsaved()
        self.over = self._may_lose_moves or not unsaved
        self._may_lose_moves = True
        return [] if self.over else [sentence(unsaved), _UNSAVED]

    def _shown(self) -> View:
        self.desk.tick()
        if self.desk.view.paused:
            raise MoveError("the game is paused; type resume to go on")
        return self.desk.view

    def _do(self, *actions: Callable[[], object]) -> View:
        """Do things at the desk, and raise what it refuses."""
        for action in actions:
            action()
            if self.desk.error:
                raise self.desk.error
        return self.desk.view

    def _move(self, *actions: Callable[[], object]) -> Lines:
        before = self._shown()
        return readout.effects(before, self._do(*actions)) or ["Nothing changed."]

    def _cells(self, rest: Lines) -> list[Cell]:
        shape = self._shown().shape
        if not rest:
            raise OptionError("name a cell, such as r4c7 for row 4, column 7")
        cells = [Cell.parse(word) for word in rest]
        for cell in cells:
            shape.index(*cell)  # refuses one that is off the board
        return cells

    def _select(self, rest: Lines) -> Lines:
        """Select the cells that some words begin with, and return the other words."""
        count = len(list(takewhile(_CELL.fullmatch, rest)))
        cells = self._cells(rest[: count or 1])
        self.desk.select(cells[0])
        self.desk.spread(cells)
        return " ".join(rest[count:]).replace(",", " ").split()

    def _digit(self, word: str) -> int:
        """Read a digit. On a large board, A to G are 10 to 16."""
        size = self.desk.view.shape.size
        letters = dict(zip("ABCDEFG", range(10, size + 1), strict=False))
        return letters.get(word.upper()) or _number(word, "digit", size)

    def _digits(self, typed: Lines) -> list[int]:
        """Read some digits. They may run together, unless they make a digit of a large board."""
        whole = [str(large) for large in self.desk.view.shape.digits]
        apart = [each for word in typed for each in ([word] if word in whole else word)]
        return sorted({self._digit(word) for word in apart or [""]})

    # Writing

    def enter(self, rest: Lines) -> Lines:
        desk, typed = self.desk, self._select(rest)
        if len(desk.selection.cells) > 1:
            raise OptionError("enter one digit a line, such as r4c7=5")
        if typed in (["0"], ["."]):
            return self._move(desk.erase)
        return self._move(partial(desk.press, self._digit(" ".join(typed)), Pen.DIGIT))

    def note(self, rest: Lines, pen: Pen) -> Lines:
        typed = self._select(rest)
        if pen is not Pen.LETTER:
            numbers = self._digits(typed)
        elif re.fullmatch("[A-Z]+", letters := "".join(typed).upper()):
            numbers = sorted({ord(letter) - ord("A") + 1 for letter in letters})
        else:
            raise OptionError("name some letters, from A to Z")
        return self._move(*(partial(self.desk.press, number, pen) for number in numbers))

    def colour(self, rest: Lines) -> Lines:
        desk, typed = self.desk, self._select(rest)
        if (letter := "".join(typed[-1:]).upper()) not in list(COLOURS):
            found = f"{typed[-1]!r} is not a colour" if typed else "name a colour"
            raise OptionError(f"{found}; use {COLOURS[0]} to {COLOURS[-1]}")
        colour = COLOURS.index(letter) + 1
        if len(typed) == 1:
            return self._move(partial(desk.press, colour, Pen.COLOUR))
        digits = self._digits(typed[:-1])
        moves = (ColourNote(desk.selection.cells, digit, colour) for digit in digits)
        return self._move(*(partial(desk.play, move) for move in moves))

    def run(self, rest: Lines | None = None, *, name: str) -> Lines:
        """Give one of the desk's own commands, in the cells that the words name."""
        command, before = COMMANDS[name], self._shown()
        assert command.run
        if rest is not None:
            self._cells(rest)  # refuses any other word
            self._select(rest)
        after = self._do(partial(command.run, self.desk))
        if after.checkpoints > before.checkpoints:
            return ["Checkpoint set. Type return to come back to it."]
        return readout.effects(before, after, remarked=command.is_help) or ["Nothing changed."]

    # Help

    def check(self, rest: Lines) -> Lines:
        return self.run(rest, name="check-cell") if rest else self.run(name="check")

    def hint(self) -> Lines:
        before, after = self._shown(), self._do(self.desk.hint)
        lines = []
        if after.hint:  # a chain has a line for each of its branches
            lines = [own.text for own in showing.hint_words(after.hint) if own.text]
            lines[0] = f"Hint {after.hint.stage} of 3: {lines[0]}"
        return [*lines, *readout.effects(before, after)] or [_ELSEWHERE]

    def steps(self, whole: bool) -> Lines:
        self._shown()
        self._do(partial(self.desk.look_ahead, whole))
        steps = self.desk.study.steps if self.desk.study else ()
        self.desk.escape()
        told = "\n".join(f"Step {at}: {step.text}" for at, step in enumerate(steps, 1))
        return told.splitlines() or [_ELSEWHERE]

    # Reading

    def board(self) -> Lines:
        view = self._shown()
        return [*readout.board(view), *readout.status(view)]

    def cell(self, rest: Lines) -> Lines:
        view, cells = self._shown(), self._cells(rest)
        own = showing.rules_at(view, cells[0]) if len(cells) == 1 else []
        if view.shape.regions and len(cells) == 1:
            own[:0] = [f"In {house}." for house in view.shape.houses_of(*cells[0])[2:]]
        return [*readout.cells(view, cells), *own, *showing.sums_of(view, cells)]

    def house(self, rest: Lines, kind: str) -> Lines:
        view = self._shown()
        kind = "region" if kind == "box" and view.shape.regions else kind
        houses = [house for house in view.shape.houses if house.kind == kind]
        if not houses:
            raise OptionError("this board has no boxes")
        house = houses[_number(" ".join(rest), kind, len(houses)) - 1]
        return readout.cells(view, house.cells)

    def notes(self) -> Lines:
        view = self._shown()
        noted = [s.cell for s in view.squares if s.noted or s.corner or s.letters]
        return readout.cells(view, noted) or ["No notes."]

    def where(self, rest: Lines) -> Lines:
        view, digit = self._shown(), self._digit(" ".join(rest))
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
        return [own.text for own in showing.rules_in_full(self._shown())]

    def score(self, rest: Lines) -> Lines:
        if rest not in ([], ["why"]):
            raise OptionError("score takes nothing after it, or why")
        view = self._do(self.desk.tick)
        lines = list(view.score_help) if rest else readout.score(view)
        return lines or ["This game keeps no score."]

    def time(self) -> Lines:
        view = self._do(self.desk.tick)
        clock = f"Time: {format_time(view.seconds)}{' (paused)' if view.paused else ''}"
        return [clock, *readout.status(view)]

    def help(self) -> Lines:
        commands = (f"{command.usage:<24}{command.purpose}" for command in PLAIN.values())
        return [self.desk.view.shape.sentences[0], *_TEACHING, *commands]

    # Modes

    def feedback(self, rest: Lines) -> Lines:
        plugins = self._lobby.plugins
        if not rest:
            return [
                f"{offer.name}{' (in use)' * (offer.name == self.desk.view.feedback)}: "
                f"{plugins.title(offer)}. {offer.description}"
                for offer in plugins.strategies
            ]
        view = self._do(partial(self.desk.change_modes, " ".join(rest)))
        self._lobby.use(feedback=view.feedback)
        return [*readout.mode(view), *filter(None, [view.message])]

    def settings(self, rest: Lines) -> Lines:
        """List the plugins' settings, or change one for this game and those that follow it."""
        plugins, view = self._lobby.plugins, self.desk.view
        if rest:
            values = plugins.read_settings([" ".join(rest)], view.feedback, view.scoring)
            view = self._do(partial(self.desk.change_modes, settings=values))
            self._lobby.use(feedback=view.feedback, scoring=view.scoring, plugin_settings=values)
        now = dict(view.settings)
        lines = [
            f"{setting.name}={_as_typed(now.get(setting.name, setting.default))}: "
            f"{setting.description or f'{setting.title}.'} It takes {setting.takes}."
            for setting in plugins.settings(view.feedback, view.scoring)
        ]
        return lines or ["This game's feedback and scoring have no settings."]

    # Games

    def pause(self) -> Lines:
        self._do(partial(self.desk.set_paused, True))
        click.clear()  # hides the board on a terminal, and does nothing on a pipe
        return ["Paused. Type resume to go on."]

    def resume(self, rest: Lines) -> Lines:
        if rest:
            return self._switch(partial(self.desk.resume, self._listed(rest, "resume").id))
        if not self.desk.view.paused:
            raise MoveError("the game is not paused; games lists the others to resume")
        return ["Resumed.", *readout.board(self._do(partial(self.desk.set_paused, False)))]

    def restart(self) -> Lines:
        return self._switch(self.desk.restart)

    def games(self, rest: Lines) -> Lines:
        if rest:
            game = self._listed(rest, "show")
            if self.desk.plays(game):
                return self.board()  # which a pause hides
            return [str(game), *([] if game.grid.shape.has_fog else readout.grid(game.grid))]
        lines = [f"{at}. {game}" for at, game in enumerate(self._store.unfinished(), 1)]
        return [*lines, "Type resume and a number."] if lines else ["No unfinished games."]

    def delete(self, rest: Lines) -> Lines:
        game = self._listed(rest, "delete")
        if self.desk.plays(game):
            raise OptionError("that is the game in play; begin or resume another one first")
        self._do(partial(self.desk.delete, game))
        return [f"Deleted: {game}"]

    def levels(self) -> Lines:
        kinds = (f"{kind.name}: {kind.description}" for kind in variants().values())
        return [*(f"{level}: {about}" for level, about in LEVELS.items()), *kinds]

    def new(self, rest: Lines) -> Lines:
        recipe: dict[str, Any] = {}
        for word in map(str.lower, rest):
            if side := re.fullmatch(r"([0-9]+)(x\1?)?", word):
                recipe["size"] = _number(side[1], "size", 16)
            elif word in STYLES or word in LEVELS:
                recipe["style" if word in STYLES else "difficulty"] = word
            elif word == "classic" or word in variants():
                recipe.setdefault("variants", []).extend({word} - {"classic"})
            else:
                known = ", ".join([*LEVELS, *variants(), *STYLES])
                raise OptionError(f"{word[:40]!r} is no kind of puzzle; use a size, or {known}")
        return self._switch(partial(self.desk.new_game, **recipe))

    def daily(self, rest: Lines) -> Lines:
        kind = next((word.lower() for word in rest if not word[0].isdigit()), None)
        date = next((parse_date(word) for word in rest if word[0].isdigit()), None)
        game = self._lobby.daily_game(kind, date)
        if game and not game.blanks_left:  # its result is told, and the game in play stays
            other = Desk(self._lobby, self._lobby.resume(game.id))
            return [str(game), *_summary(other)]
        return self._switch(partial(self.desk.daily, kind, date))

    def calendar(self, rest: Lines) -> Lines:
        days = Calendar(self._lobby, " ".join(rest).lower() or None)
        today = days.today
        played = sorted({today, *(day for day in days.games if day < today)}, reverse=True)
        return [
            f"Daily {days.kind}. {days.streak}",
            *map(days.about, played[:_DAYS_LISTED]),
            f"Type daily {days.kind} for today's, and add a date such as {today} for any other.",
        ]

    def save(self, rest: Lines) -> Lines:
        if not rest:
            raise OptionError("name a file, as in: save games.sqlite3")
        self._do(partial(self.desk.back_up, " ".join(rest)))
        return [*self.desk.remarks, "sudoku restore brings them back."]

    def quit(self) -> Lines:
        lost = "Your latest moves are lost." if self.desk.unsaved() else ""
        return self._leave() or [lost or readout.farewell(self.desk) or "Goodbye."]

    def _switch(self, open_game: Callable[[], object]) -> Lines:
        self._do(open_game, partial(self.desk.set_paused, False))
        return self.introduce()

    def _listed(self, rest: Lines, verb: str) -> Summary:
        games = self._store.unfinished()
        if not games:
            raise OptionError(f"there is no unfinished game to {verb}")
        return games[_number(" ".join(rest), "game", len(games)) - 1]


def _read_line() -> str:
    """Return the next line, cut just past the limit, or "" at the end of input."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        click.echo("> ", nl=False)
    line = rest = sys.stdin.readline(_LONGEST_LINE + 1)
    while len(rest) > _LONGEST_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_LINE + 1)
    return line


def _number(word: str, kind: str, highest: int) -> int:
    if not (word.isascii() and word.isdigit() and 1 <= int(word) <= highest):
        found = f"{word!r} is not a {kind} here" if word else f"name a {kind}"
        raise OptionError(f"{found}; use 1 to {highest}")
    return int(word)


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _summary(desk: Desk) -> Lines:
    view = desk.view
    lines = [*readout.score(view), *(desk.review.summary if desk.review else ())]
    if view.lost:
        lines += [paragraph.text for paragraph in showing.loss_words(view)[1:]]
    return [*filter(None, lines), *(desk.result.lines if desk.result else ())]


class Command(NamedTuple):
    """A command. It takes words if its `usage` has some, or is itself a cell."""

    usage: str
    purpose: str
    run: Callable[..., Lines]


_WRITE = {pen: partial(Dialogue.note, pen=pen) for pen in Pen}
_HOUSES = {
    kind: Command(f"{kind} 4", f"Read a {kind}, a cell a line.", partial(Dialogue.house, kind=kind))
    for kind in ("row", "column", "box")
}
_MOVES = {
    name: Command(name + " r4c7" * own.in_cells, f"{own.label}.", partial(Dialogue.run, name=name))
    for name, own in COMMANDS.items()
    if own.is_move and name != "check-cell"
}
PLAIN = {
    "enter": Command("r4c7=5", "Put 5 in row 4, column 7.", Dialogue.enter),
    "note": Command("note r4c7 r4c8 25", "Add notes, or take them away.", _WRITE[Pen.NOTE]),
    "centre": Command("centre r4c7 25", "The same for centre notes.", _WRITE[Pen.CENTRE]),
    "corner": Command("corner r4c7 25", "The same for corner marks.", _WRITE[Pen.CORNER]),
    "letter": Command("letter r4c7 AB", "The same for letters.", _WRITE[Pen.LETTER]),
    "colour": Command("colour r4c7 [5] A", "Colour a cell or its note, A to F.", Dialogue.colour),
    **_MOVES,
    "check": Command("check [r4c7]", "Check all your entries, or some.", Dialogue.check),
    "hint": Command("hint", "Where to look; again for why; again for the move.", Dialogue.hint),
    "steps": Command("steps", "Tell the steps open now.", partial(Dialogue.steps, whole=False)),
    "path": Command("path", "Tell every step to the end.", partial(Dialogue.steps, whole=True)),
    "board": Command("board", "Show the board.", Dialogue.board),
    "cell": Command("r4c7", "Read a cell, with its notes and its rules.", Dialogue.cell),
    **_HOUSES,
    "notes": Command("notes", "Read every cell that has notes.", Dialogue.notes),
    "where": Command("where 5", "Say where a digit stands, and where it can go.", Dialogue.where),
    "pairs": Command("pairs", "List the cells that can take just two digits.", Dialogue.pairs),
    "left": Command("left", "Say how many of each digit are left.", Dialogue.left),
    "rules": Command("rules", "Tell all of this puzzle's rules.", Dialogue.rules),
    "score": Command("score [why]", "Show the score's parts, or explain them.", Dialogue.score),
    "time": Command("time", "Show the clock.", Dialogue.time),
    "feedback": Command("feedback [NAME]", "List the modes, or choose one.", Dialogue.feedback),
    "set": Command("set [NAME=VALUE]", "List the mode's settings, or set one.", Dialogue.settings),
    "pause": Command("pause", "Stop the clock and hide the board.", Dialogue.pause),
    "resume": Command("resume [NUMBER]", "End a pause, or take a listed game.", Dialogue.resume),
    "games": Command("games [NUMBER]", "List the unfinished games, or show one.", Dialogue.games),
    "delete": Command("delete NUMBER", "Delete a listed game.", Dialogue.delete),
    "restart": Command("restart", "Begin this puzzle again, unranked.", Dialogue.restart),
    "new": Command("new [KIND]", "Begin a puzzle, as in: new hard killer 6x6.", Dialogue.new),
    "levels": Command("levels", "Describe the levels and the variants.", Dialogue.levels),
    "daily": Command("daily [LEVEL] [DATE]", "Play a daily puzzle.", Dialogue.daily),
    "calendar": Command("calendar [LEVEL]", "List your daily puzzles.", Dialogue.calendar),
    "save": Command("save FILE", "Copy all your games to a file.", Dialogue.save),
    "help": Command("help", "Show this list.", Dialogue.help),
    "quit": Command("quit", "Leave. The game is kept.", Dialogue.quit),
}
"""The commands by name. Every move in the desk's own table is among them."""
