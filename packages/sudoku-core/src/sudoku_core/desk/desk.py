"""All that lies between a key and a move, for any frontend."""

from __future__ import annotations

import datetime
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from enum import StrEnum
from functools import partial
from string import ascii_uppercase
from typing import Any

import attrs

from sudoku_core import formats, logic
from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.desk.forms import Action, Form, Paragraph
from sudoku_core.desk.selection import Selection, Stroke, Walk
from sudoku_core.errors import MoveError, SudokuError
from sudoku_core.generating import difficulties
from sudoku_core.play import COLOURS, Hint, Move, Pen, Review, View, moves, review
from sudoku_core.puzzle import Puzzle
from sudoku_core.session import Lobby, Result, Session, Workers
from sudoku_core.storage import Settings, Summary
from sudoku_core.text import printable, sentence

USUAL_PENS = (Pen.DIGIT, Pen.NOTE, Pen.CENTRE, Pen.COLOUR)
_NOTE_PENS = (Pen.NOTE, Pen.CORNER, Pen.CENTRE)
_SECOND_DIGIT_SECONDS = 2.0
_CELEBRATION_SECONDS = 1.1
_COST_OF_HELP = "This is a help. The game will still count as a win, but it will set no best time."
_COST_OF_RESTART = "The board and the clock start again. Only a puzzle's first attempt ranks."


class Task(StrEnum):
    """Slow work, by what is said while it runs. A new task replaces one of its kind."""

    PUZZLE = "Making a puzzle…"
    READING = "Reading the puzzle…"
    HINT = "Looking for a hint…"
    STEPS = "Working out the steps…"
    REVIEW = "Reviewing the game…"
    RATING = "Rating the puzzle…"


class Desk:
    """The game in play, the selection, the pen, and the slow work that goes on behind them.

    A frontend calls these methods or `COMMANDS`, and paints `scene_of(desk)` and `words_of(desk)`
    whenever `changed` is called. It calls `tick` at least once a second, and `collect` while the
    desk is `busy`, unless its `runner` collects by itself. The tasks in `at_once`, which with no
    runner are all of them, are done on the spot, inside `around(task)`.

    A refusal never raises: it becomes the `error` and one of the `remarks`, which last until the
    next action. `warnings` last until they are dismissed.

    A frontend may set three more hooks. `after_painting` takes a call to make once the screen is
    drawn, and lets an entry show before it is stored. `unfit` says why the frontend cannot show a
    puzzle, if it cannot. `show` opens a dialog; without it, no question is asked.
    """

    view: View

    def __init__(
        self, lobby: Lobby, session: Session | None = None, runner: Workers | None = None
    ) -> None:
        self.changed: Action = lambda: None
        self.after_painting: Callable[[Action], object] | None = None
        self.unfit: Callable[[Puzzle], str] = lambda _: ""
        self.show: Callable[[Form], object] | None = None
        self.around: Callable[[Task], AbstractContextManager[object]] = nullcontext

        self.remarks: list[str] = []
        self.warnings: list[str] = []
        self.error: SudokuError | None = None
        self.waiting: list[Summary] = []  # the unfinished games on offer, until the first move
        self.welcoming = lobby.choices.welcome and not lobby.store.has_moves()
        self.pen = Pen.DIGIT
        self.colour = 1
        self.games_taken = 0  # tells a frontend when another game has begun

        self.lobby, self._store = lobby, lobby.store
        self._runner, self.at_once = runner or Workers(), [] if runner else list(Task)
        self._session: Session | None = None
        self._clear(Shape())
        if session:
            self.take(session)

    def _clear(self, shape: Shape) -> None:
        """Put away all that belonged to the game before."""
        self.selection = Selection(shape)
        self.digit = 0  # the chosen one: it is highlighted, and a click may write it
        self.study: Walk | None = None  # steps that show in place of the game
        self.reading = False  # whether the player has kept to the hint since it came
        self.playing_on = False  # after a loss
        self.review: Review | None = None
        self.result: Result | None = None
        self._hint_walk: Walk | None = None
        self._stroke: Stroke | None = None
        self._pending: Action | None = None  # makes the move that the board already shows
        self.first_digit: tuple[Pen | None, float] | None = None  # the pen and time of a lone 1
        self._fresh: View | None = None  # what a move just gave, which saves making it again
        self._ended = False
        self._won_at: float | None = None
        self._away = False  # paused because the board is out of sight, not by the player

    # How things stand

    @property
    def empty(self) -> bool:
        """Whether there is no game, and so no `view`."""
        return self._session is None

    @property
    def session(self) -> Session:
        """The game in play."""
        if self._session is None:
            raise MoveError("there is no game yet")
        return self._session

    @property
    def settings(self) -> Settings:
        """The player's choices."""
        return self.lobby.choices

    @property
    def visible(self) -> bool:
        """Whether there is a game that is not paused."""
        return not self.empty and not self.view.paused

    @property
    def writable(self) -> bool:
        """Whether the board on show is one that takes moves."""
        return self.visible and not self.view.solved and self.study is None

    @property
    def busy(self) -> list[Task]:
        """What the player is waiting for."""
        return [task for task in Task if task in self._runner.busy and task is not Task.RATING]

    @property
    def all_tools(self) -> bool:
        """Whether every tool is offered: on request, or for a puzzle as its setter published it."""
        published = not self.empty and self.view.shape.as_read is not self.view.shape
        return self.settings.more_tools or published or self.pen not in USUAL_PENS

    @property
    def hint_drawn(self) -> Hint | None:
        """The hint to draw. One that has made its move gives way when the player looks away."""
        hint = self.view.hint
        return hint if hint and (hint.stage < 3 or self.reading) else None

    @property
    def walk(self) -> Walk | None:
        """The steps whose proof is on the board: those of the study, or the hint's one."""
        if not self.visible:
            return None
        step = self.hint_drawn.step if self.hint_drawn else None
        if self.study or step is None:
            return self.study
        if self._hint_walk is None or self._hint_walk.step is not step:
            self._hint_walk = Walk((step,))
        return self._hint_walk

    @property
    def celebration(self) -> float | None:
        """How far a win's animation has come, from 0 to 1, or None if none is running."""
        if self._won_at is None:
            return None
        share = (time.monotonic() - self._won_at) / _CELEBRATION_SECONDS
        return share if share < 1 else None

    def plays(self, game: Summary) -> bool:
        """Say whether a stored game is the one in play."""
        return self._session is not None and self._session.game_id == game.id

    def record(self, with_entries: bool = False) -> formats.Record:
        """Return the puzzle in play with all that its source said, to share, print or edit."""
        grid = self.session.puzzle.givens
        if with_entries:
            shown = zip(grid.cells, self.view.grid.cells, strict=True)
            grid = grid.with_cells(given or entry for given, entry in shown)
        return formats.Record(grid, title=self.view.title, columns=dict(self.session.saved.columns))

    # Games

    def take(self, session: Session, *, offer: bool = False) -> None:
        """Play a session. With `offer`, the unfinished games are offered until its first move."""
        with self._acting():
            self._check_fit(session.puzzle)
            view = session.tick()
            self._runner.cancel(*Task)
            self._session, self.view = session, view
            self.games_taken += 1
            self._clear(view.shape)
            self.waiting = self._store.unfinished() if offer else []
            if view.difficulty is None and session.puzzle.is_proven and not view.solved:
                search = partial(logic.rate, session.puzzle, nested=False)
                with suppress(SudokuError):  # a game can do without its level
                    self._run(Task.RATING, search, session.set_rating)

    def _check_fit(self, puzzle: Puzzle) -> None:
        if reason := self.unfit(puzzle):
            raise MoveError(reason)

    def begin(self, puzzle: Puzzle, title: str = "", *, offer: bool = False, **how: Any) -> None:
        """Begin a puzzle, with the keywords of `Lobby.begin`, and offer an earlier game of it."""
        with self._acting():
            self._check_fit(puzzle)  # before it is kept
            self.unsaved()  # first, since the next game may take over this one's clock
            if earlier := self._store.unfinished(puzzle):
                how["keep"] = False
            self.take(self.lobby.begin(puzzle, title, **how), offer=offer)
            if earlier and earlier[0].moved:
                self.waiting, self.remarks = earlier[:1], ["You have begun this puzzle before."]

    def new_game(self, *, offer: bool = False, **recipe: Any) -> None:
        """Make a puzzle in the background, as `Lobby.recipe` describes it, and play it."""
        with self._acting():
            self.start(Task.PUZZLE, self.lobby.recipe(**recipe), partial(self.begin, offer=offer))

    def next_game(self) -> None:
        """Play a new puzzle of this one's size, level and variant, or else of the usual kind."""
        shape, level = self.view.shape, self.view.difficulty
        kinds = tuple(shape.variant.split())
        alike: dict[str, Any] = {}
        with suppress(SudokuError):  # a rule that can be read, but not generated
            if level in difficulties(shape.size, kinds):
                alike = {"size": shape.size, "difficulty": level, "variants": kinds}
        self.new_game(**alike)

    def daily(self, kind: str | None = None, date: datetime.date | None = None) -> None:
        """Play a daily puzzle, by default today's. A solved one opens its result."""
        with self._acting():
            if game := self.lobby.daily_game(kind, date):
                self.resume(game.id)
            else:
                make, title = self.lobby.daily(kind, date)
                self.start(Task.PUZZLE, make, partial(self.begin, title=title))

    def resume(self, game_id: int | None = None) -> None:
        """Go on with a stored game, by default the latest unfinished one."""
        with self._acting():
            self.unsaved()
            self.take(self.lobby.resume(game_id))

    def delete(self, game: Summary) -> None:
        """Delete an unfinished game. If it is the one in play, the desk is left `empty`."""
        with self._acting():
            if self.plays(game):
                self.session.close()
                self._runner.cancel(*Task)
                self._session = None
                self._clear(Shape())
            self._store.delete(game.id)
            self.waiting = [other for other in self.waiting if other.id != game.id]

    def restart(self) -> None:
        """Begin the puzzle again, if the player agrees."""

        def restart() -> None:
            self.session.restart()
            self.take(self.session)

        self._ask("Restart this puzzle?", _COST_OF_RESTART, "Restart", restart)

    def set_paused(self, paused: bool) -> None:
        """Stop the clock and hide the board, or go on."""
        with self._reporting():
            if not self.empty and not self.view.solved and paused != self.view.paused:
                self._away = False
                self._runner.cancel(Task.HINT, Task.STEPS)
                self.session.play(moves.Pause() if paused else moves.Resume())

    def set_away(self, away: bool) -> None:
        """Pause while the board is out of sight. A pause of the player's own outlasts it."""
        if away and self.visible:
            self.set_paused(True)
            self._away = True
        elif self._away and not away:
            self.set_paused(False)

    def play_on(self) -> None:
        """Put the news of a loss away."""
        self.playing_on = True
        self.changed()

    def close(self) -> None:
        """Store the clock and stop all work."""
        self.unsaved()
        self._runner.close()

    def unsaved(self) -> str:
        """Store all that is yet to be stored. If that fails, return a sentence that says so."""
        self._settle()
        if self._session:
            self._session.close()
        return self._store.unsaved

    def back_up(self, path: str) -> None:
        """Copy all games to a file, with any moves that the store could not take."""
        with self._acting():
            self.unsaved()
            self._store.backup(os.path.expanduser(path))  # noqa: PTH111 - it never raises
            self.remarks = [f"Your games, history and settings are in {printable(path)}."]

    # Selecting

    def select(self, cell: Cell, extend: bool = False) -> None:
        """Select a cell, or with `extend` add it to the selection."""
        with self._looking():
            self.selection.select(cell, extend)

    def spread(self, cells: Iterable[Cell]) -> None:
        """Select some cells along with the cursor's."""
        with self._looking():
            self.selection.spread(cells)

    def step(self, down: int, right: int, extend: bool = False) -> None:
        """Follow an arrow key: through the study if one is open, and else across the board.

        With the pen for lines, a step that would `extend` the selection draws a line.
        """
        start, draws = self.selection.cursor, extend and self.pen is Pen.LINE
        with self._looking():
            if self.study:
                self.study.turn_to(self.study.index + down)
                self.study.follow(right)
            else:
                self.selection.step(down, right, extend and not draws)
        end = self.selection.cursor
        if draws and max(abs(end.row - start.row), abs(end.col - start.col)) == 1:
            self._write(moves.DrawLine([_middle(start), _middle(end)], self.colour))

    def turn_to(self, index: int) -> None:
        """Turn to a step of the study."""
        if self.study:
            self.step(index - self.study.index, 0)

    def follow(self, links: int) -> None:
        """Step forward or back through the links of the chain on the board."""
        if self.walk:
            self.walk.follow(links)
        self.changed()

    def take_pen(self, pen: Pen) -> None:
        """Change what a number writes."""
        self._settle()
        self.pen = pen
        self.changed()

    def choose_digit(self, digit: int) -> None:
        """Choose a digit, which highlights it. Choosing it again, or 0, lets go of it."""
        with self._looking():
            if self.writable and digit <= self.view.shape.size:
                self.digit = 0 if digit == self.digit else digit

    def escape(self) -> None:
        """Give up what is awaited, close what is open, and go back to one cell."""
        with self._looking():
            self.selection.select(self.selection.cursor)
            self.digit, self.study, self._hint_walk = 0, None, None
            self.remarks, self.warnings, self.waiting = [], [], []
            self._runner.cancel(Task.PUZZLE, Task.READING, Task.HINT, Task.STEPS)

    # Writing

    def type_digit(self, digit: int, pen: Pen | None = None) -> None:
        """Take a key from 0 to 9, where 0 erases. A `pen` is one held for this key alone.

        On a board of more than nine digits, a 1 shows at once but is made a move only when no
        second digit follows, so that typing 1 and 2 writes 12 and nothing else.
        """
        if self.empty:
            return
        size, held = self.view.shape.size, pen or self.pen
        if self.first_digit and 10 + digit <= size:
            pen, self.first_digit, self._pending = self.first_digit[0], None, None
            self.press(10 + digit, pen)
        elif digit == 1 and size > 9 and self.writable and held in (Pen.DIGIT, *_NOTE_PENS):
            self._settle()
            self.first_digit = (pen, time.monotonic())
            self._show(None if self._chooses(pen) else self._move(1, held), self.press, 1, pen)
        elif digit:
            self.press(digit, pen)
        else:
            self.erase()

    def press(self, number: int, pen: Pen | None = None) -> None:
        """Take a number from the pad or a key. A `pen` is one held for this number alone.

        It is written in the selection, but in digit-first entry it is only chosen.
        """
        self._settle()
        held = pen or self.pen
        if held in (Pen.COLOUR, Pen.LINE) and number <= len(COLOURS):
            self.colour = number
        if held is Pen.LINE or (held is Pen.COLOUR and self._chooses(pen)):
            self.changed()
        elif self._chooses(pen) and held is not Pen.LETTER:
            self.choose_digit(number)
        else:
            self._write(self._move(number, held))

    def type_letter(self, letter: str, pen: Pen | None = None) -> None:
        """Take a capital that `writes` accepts. On a large board, A to G are short for 10 to 16."""
        self.press(ascii_uppercase.index(letter) + (1 if self.pen is Pen.LETTER else 10), pen)

    def writes(self, key: str) -> bool:
        """Say whether a key is a capital that writes at the moment, and so gives no command."""
        if not self.writable or len(key) != 1:
            return False
        count = len(ascii_uppercase) if self.pen is Pen.LETTER else self.view.shape.size - 9
        return key in ascii_uppercase[: max(count, 0)]

    def click(self, cell: Cell, extend: bool = False) -> None:
        """Select a cell, and in digit-first entry write in it. A click ends a pause."""
        if not self.visible:
            self.set_paused(False)
            return
        self.select(cell, extend)
        if self.settings.digit_first and not extend:
            self.stamp()

    def double_click(self, cell: Cell) -> None:
        """Enter a cell's lone note, or select every cell that holds its digit."""
        if not self.writable:
            return
        self.select(cell)
        square = self.view[cell]
        if self.settings.digit_first and self.digit and not square.given:
            self.stamp()  # two quick clicks are two clicks
        elif square.digit:
            self.spread(s.cell for s in self.view.squares if s.digit == square.digit)
        elif len(square.noted) == 1:
            self._write(moves.Enter(cell, min(square.noted), self.settings.tidy_notes))

    def right_click(self, cell: Cell, nearest: int) -> None:
        """Note the chosen digit in a cell, or else the digit whose place is `nearest`.

        With the pen for colours, that note is coloured.
        """
        self._settle()
        if not self.writable:
            return
        if cell not in self.selection.cells:
            self.selection.select(cell)
        digit = self.digit or nearest
        if self.pen is Pen.COLOUR:
            self._write(moves.ColourNote(self.selection.cells, digit, self.colour))
        else:
            self._write(self._move(digit, self.pen if self.pen in _NOTE_PENS else Pen.NOTE))

    def stamp(self) -> None:
        """Write the chosen digit or colour in the selection, or take it out again.

        A given becomes the chosen digit. With none chosen, this acts as a double click.
        """
        self._settle()
        if not self.writable:
            return
        cells, square = self.selection.cells, self.view[self.selection.cursor]
        if self.pen is Pen.LINE:
            self._write(moves.DrawCross(_middle(square.cell), self.colour))
        elif not (self.digit or self.settings.digit_first):
            self.double_click(square.cell)
        elif self.pen is Pen.COLOUR:
            self._write(self._move(self.colour, self.pen))
        elif len(cells) == 1 and (square.given or not self.digit):
            self.digit = square.digit
            self.changed()
        elif len(cells) == 1 and square.digit == self.digit and self.pen is Pen.DIGIT:
            self.erase()
        elif self.digit and self.pen is not Pen.LETTER:
            self._write(self._move(self.digit, self.pen))

    def draw_to(self, x: float, y: float) -> None:
        """Put the pen down at a place, in cells from the board's top left, or move it there."""
        if self.writable:
            self._stroke = self._stroke or Stroke(self.view.shape.size, x, y)
            if self._stroke.reach(x, y):
                with self._reporting():
                    line = moves.DrawLine(self._stroke.points, self.colour)
                    self._fresh = self.session.preview(line, self.view)

    def lift_pen(self) -> None:
        """End a stroke. It is a line if the pen has moved, and else a cross."""
        stroke, self._stroke = self._stroke, None
        if stroke and len(stroke.points) > 1:
            self._write(moves.DrawLine(stroke.points, self.colour))
        elif stroke:
            self._write(moves.DrawCross(stroke.spot, self.colour))

    def erase(self) -> None:
        """Clear the top layer of the selection. A 1 that awaits a second digit is only dropped."""
        if self.first_digit:
            self.first_digit = self._pending = None
            self._refresh()
        else:
            self._write(moves.Erase(self.selection.cells))

    def play(self, move: Move) -> None:
        """Make a move."""
        with self._acting():
            self._fresh = self.session.play(move)
            self._moved()
            self.welcoming = self.welcoming and self._fresh.grid == self._fresh.givens

    def _chooses(self, pen: Pen | None) -> bool:
        return pen is None and self.settings.digit_first

    def _move(self, number: int, pen: Pen) -> Move:
        """Return the move for a number in the selection. A colour goes to the chosen digit."""
        cells = self.selection.cells
        if pen is Pen.COLOUR and self.digit and number <= len(COLOURS):
            return moves.ColourNote(cells, self.digit, number)
        return pen.write(cells, number, tidy=self.settings.tidy_notes, add=self.all_tools)

    def _write(self, move: Move) -> None:
        self._settle()
        if not self.writable:
            self.changed()
        elif self.after_painting:
            self._show(move, self.play, move)
            self.after_painting(lambda: None if self.first_digit else self._settle())
        else:
            self.play(move)

    def _show(self, move: Move | None, then: Callable[..., object], *arguments: object) -> None:
        """Show a move with no feedback, and leave a call to be made by whatever comes next."""
        with suppress(MoveError):  # making the move will tell why
            self.view = self.session.preview(move, self.view) if move else self.view
        self._pending = partial(then, *arguments)
        self.changed()

    def _settle(self) -> None:
        """Make the move that the board already shows, if there is one."""
        while self._pending:
            pending, self._pending, self.first_digit = self._pending, None, None
            pending()

    def _moved(self) -> None:
        self._runner.cancel(Task.HINT, Task.STEPS)
        self.study, self.waiting = None, []
        self.playing_on = self.view.lost

    # Help

    def hint(self) -> None:
        """Show the next stage of a hint. The first is looked for in the background."""

        def show(found: object = None) -> None:
            self._fresh, self.reading = self.session.hint(found), True

        with self._acting():
            if Task.HINT not in self.busy:
                self._moved()
                if search := self.session.hint_search():
                    self.start(Task.HINT, search, show)
                else:
                    show()

    def look_ahead(self, whole: bool = False) -> None:
        """Study the whole path from here, or else the steps that are open now. It is a help."""
        title = "The solving path" if whole else "Steps open now"

        def look() -> None:
            self._moved()
            self.start(Task.STEPS, self.session.steps_search(whole), show)

        def show(found: object) -> None:
            if steps := self.session.steps(whole, found):
                self.study = Walk(steps, title)

        with self._acting():
            self.session.steps_search(whole)  # a refusal comes before any question
            self.ask_about_help(f"Show {title.lower()}?", None, look)

    def give_away(self, title: str, then: Action) -> None:
        """Do something that can tell the answer of the game in play, and so counts as a help."""

        def give() -> None:
            if not self.view.solved:
                self.session.play(moves.OutsideHelp())
            then()

        self.ask_about_help(title, moves.OutsideHelp(), give)

    def ask_about_help(self, title: str, move: Move | None, then: Action) -> None:
        """Go on to a help, after asking if its `move`, or any help, would cost the best time."""
        with self._acting():
            cost = _COST_OF_HELP if self.session.costs_best_time(move) else ""
            self._ask(title, cost, "Yes", then)

    def _ask(self, title: str, cost: str, yes: str, then: Action) -> None:
        agree = self._acting()(then)  # a context manager is a decorator too
        if self.show and cost:
            self.show(Form(title, [Paragraph(cost)], {"Cancel": None, yes: agree}))
        else:
            agree()

    # Choices

    def remember(self, **choices: object) -> None:
        """Change settings for this run and later ones."""
        with self._reporting():
            self.lobby.remember(**choices)
            if "digit_first" in choices:
                self.digit = 0

    def change_modes(
        self,
        feedback: str | None = None,
        scoring: str | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        """Change the plugins and the settings of this game alone, as far as it still can."""
        if self.empty or self.view.solved:
            return
        # Settings come first, since a mode judges the game by them as soon as it is chosen.
        with self._reporting():
            if settings:
                self.session.choose_settings(settings)
        with self._reporting():
            if feedback:
                self.session.choose_feedback(feedback)
            if scoring:
                self.session.choose_scoring(scoring)

    # Time, slow work and news

    def say(self, *remarks: str) -> None:
        """Tell the player something, until the next action."""
        with self._reporting():
            self.remarks = list(remarks)

    def tick(self) -> None:
        """Keep the clock, about once a second. `changed` is not called for the clock alone."""
        if self.first_digit and time.monotonic() - self.first_digit[1] > _SECOND_DIGIT_SECONDS:
            self._settle()
        warnings = self.lobby.take_warnings(self._session)
        self.warnings += warnings
        moved = False
        if self._session and not self.view.solved:
            before, now = self.view, self._session.tick()
            if self._pending or self._stroke:  # the board shows more than the game has
                now = attrs.evolve(before, seconds=now.seconds)
            self.view, moved = now, attrs.evolve(now, seconds=before.seconds) != before
        if moved or warnings:
            self._refresh()

    def start(self, task: Task, call: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """Run a picklable call in the background, and pass its result to `then`."""
        with self._reporting():
            self._run(task, call, then)

    def _run(self, task: Task, call: Callable[[], Any], then: Callable[[Any], object]) -> None:
        finish = self._reporting()(then)
        if task in self.at_once:
            with self.around(task):
                found = call()
            finish(found)
        else:
            self._runner.start(task, call, finish)

    def collect(self) -> bool:
        """Take in a job that is done, and say whether there was one."""
        try:
            return self._runner.collect()
        except SudokuError as error:
            self.say(sentence(error))
            return True

    def _refresh(self) -> None:
        fresh, self._fresh = self._fresh, None
        if self._session and not self._pending:
            was_solved, self.view = self.view.solved, fresh or self._session.view()
            if self.view.solved and not self._ended:
                self._end(cheer=not was_solved and not self.view.lost)
        self.warnings += self.lobby.take_warnings(self._session)
        self.changed()

    def _end(self, cheer: bool) -> None:
        def keep(found: Review) -> None:
            self.review = self.session.review(found)

        self._ended, self.result = True, self.lobby.result(self.session)
        if cheer and self.settings.animate:
            self._won_at = time.monotonic()
        self.start(Task.REVIEW, partial(review, self.session.game), keep)

    @contextmanager
    def _looking(self) -> Iterator[None]:
        """Surround a change of what the player is looking at."""
        self._settle()
        self.reading = False
        yield
        self.changed()

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """Surround an action, which ends what was said of the last one."""
        self._settle()
        self.remarks, self.error = [], None
        with self._reporting():
            yield

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Turn a refusal into a remark, and take the view that results."""
        self._settle()
        try:
            yield
        except SudokuError as error:
            self.remarks, self.error = [sentence(error)], error
        self._refresh()


def _middle(cell: Cell) -> tuple[int, int]:
    return 2 * cell.row + 1, 2 * cell.col + 1
