"""What the player does at the board."""

from __future__ import annotations

from collections.abc import Mapping

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.desk.hand import Hand
from sudoku_core.desk.seat import Seat, Task
from sudoku_core.desk.selection import Selection
from sudoku_core.desk.walk import Walk
from sudoku_core.play import COLOURS, Erase, Hint, Move, Pen
from sudoku_core.session import Lobby, Session, Workers


class Desk(Seat):
    """All that lies between a key and a move. A frontend calls these methods, or `COMMANDS`.

    It then paints `scene_of(desk)` and `words_of(desk)`. It calls `tick` about once a second, and
    `collect` while there are jobs, unless it brings `workers` that collect by themselves.

    `study` holds the steps that show in place of the game, such as the solving path.
    """

    def __init__(
        self, lobby: Lobby, session: Session | None = None, workers: Workers | None = None
    ) -> None:
        super().__init__(lobby, workers)
        self.hand = Hand(Shape.of_size(9))
        self.study: Walk | None = None
        self.welcoming = lobby.newcomer
        self.playing_on = False  # after a loss
        self._hint_walk: Walk | None = None
        self._hint_put_away: Hint | None = None
        if session:
            self.take(session)

    @property
    def selection(self) -> Selection:
        """The cursor and the selected cells."""
        return self.hand.selection

    @property
    def visible(self) -> bool:
        """Whether there is a game that is not paused."""
        return not self.empty and not self.view.paused

    @property
    def writable(self) -> bool:
        """Whether the board on show is one that takes moves."""
        return self.visible and not self.view.solved and self.study is None

    @property
    def hint_drawn(self) -> Hint | None:
        """The hint to draw. One that has made its move gives way when the player looks away."""
        return None if self.view.hint is self._hint_put_away else self.view.hint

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

    # Selecting

    def select(self, cell: Cell, extend: bool = False) -> None:
        """Select a cell, or with `extend` add it to the selection."""
        self.selection.select(cell, extend)
        self._looked_away()

    def step(self, down: int, right: int, extend: bool = False) -> None:
        """Follow an arrow key: through the study if one is open, and else across the board."""
        if self.study:
            self.study.turn_to(self.study.index + down)
            self.study.follow(right)
        else:
            self.selection.step(down, right, extend)
        self._looked_away()

    def select_all(self) -> None:
        """Select every cell."""
        self.selection.spread(self.view.shape.cells)
        self.changed()

    def take_pen(self, pen: Pen) -> None:
        """Change what a number writes."""
        self.hand.pen = pen
        self.changed()

    def choose_digit(self, digit: int) -> None:
        """Choose a digit, which highlights it. Choosing it again, or 0, lets go of it."""
        if self.writable and digit <= self.view.shape.size:
            self.hand.digit = 0 if digit == self.hand.digit else digit
        self._looked_away()

    def follow(self, links: int) -> None:
        """Step forward or back through the links of the chain on the board."""
        if self.walk:
            self.walk.follow(links)
        self.changed()

    def escape(self) -> None:
        """Give up what is awaited, close what is open, and go back to one cell."""
        self.selection.select(self.selection.cursor)
        self.hand.digit, self.study, self._hint_walk = 0, None, None
        self.remarks, self.warnings, self.waiting = [], [], []
        self._workers.cancel(Task.PUZZLE, Task.HINT, Task.STEPS)
        self._looked_away()

    # Writing

    def press(self, number: int, pen: Pen | None = None) -> None:
        """Take a number from a key or the pad. A `pen` is one held for this key alone.

        It is written in the selection, but in digit-first entry it is only chosen.
        """
        if pen is None and self.lobby.choices.digit_first:
            if self.hand.pen is not Pen.COLOUR:
                self.choose_digit(number)
            elif number <= len(COLOURS):
                self.hand.colour = number
                self.changed()
        else:
            self._write(self.hand.write(number, pen or self.hand.pen, self._tidy))

    def click(self, cell: Cell, extend: bool = False) -> None:
        """Select a cell, and in digit-first entry write in it. A click ends a pause."""
        if not self.visible:
            self.set_paused(False)
            return
        self.select(cell, extend)
        if self.lobby.choices.digit_first and not extend:
            self.stamp()

    def double_click(self, cell: Cell) -> None:
        """Enter a cell's lone note, or select every cell that holds its digit."""
        if not self.writable:
            return
        if self.lobby.choices.digit_first and self.hand.digit and not self.view[cell].given:
            self.click(cell)  # two quick clicks are two clicks
        else:
            self._write(self.hand.double(self.view, cell, self._tidy))

    def right_click(self, cell: Cell, nearest: int) -> None:
        """Note the chosen digit in a cell, or else the digit whose place is `nearest`."""
        if self.writable:
            self._write(self.hand.jot(cell, self.hand.digit or nearest))

    def stamp(self) -> None:
        """Write the chosen digit in the selection. With none chosen, act as a double click."""
        if not self.writable:
            return
        if self.hand.digit or self.lobby.choices.digit_first:
            self._write(self.hand.stamp(self.view, self._tidy))
        else:
            self.double_click(self.selection.cursor)

    def erase(self) -> None:
        """Clear the top layer of the selection."""
        self._write(Erase(self.selection.cells))

    def play(self, move: Move) -> None:
        """Make a move."""
        with self._acting():
            self._fresh = self.session.play(move)
            self._workers.cancel(Task.HINT, Task.STEPS)
            self._moved()

    # Help

    def hint(self) -> None:
        """Show the next stage of a hint. The first is looked for in the background."""
        with self._acting():
            self._moved()
            if (search := self.session.hint_search()) is None:
                self.session.hint()
            elif Task.HINT not in self.busy:
                self._start(Task.HINT, search, self.session.hint)

    def look_ahead(self, whole: bool) -> None:
        """Study the whole path from here, or else the steps that are open now. It is a help."""

        def show(found: object) -> None:
            if steps := self.session.steps(whole, found):
                self.study = Walk(steps, "The solving path" if whole else "Steps open now")

        with self._acting():
            self._moved()
            self._start(Task.STEPS, self.session.steps_search(whole), show)

    # Choices

    def remember(self, **choices: object) -> None:
        """Change settings for this run and later ones."""
        with self._reporting():
            self.lobby.remember(**choices)
            if "digit_first" in choices:
                self.hand.digit = 0

    def choose_modes(
        self,
        feedback: str | None = None,
        scoring: str | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        """Choose plugins and their settings for later games, and for this one where it can."""
        with self._acting():
            choices = {"feedback": feedback, "scoring": scoring, "plugin_settings": settings}
            self.lobby.remember(**{name: value for name, value in choices.items() if value})
        if self.empty or self.view.solved or self.remarks:
            return
        # Settings come first, since a mode judges the game by them as soon as it is chosen.
        if settings:
            with self._reporting():
                self.session.choose_settings(settings)
        with self._reporting():
            if feedback:
                self.session.choose_feedback(feedback)
            if scoring:
                self.session.choose_scoring(scoring)

    def play_on(self) -> None:
        """Put the news of a loss away."""
        self.playing_on = True
        self.changed()

    @property
    def _tidy(self) -> bool:
        return self.lobby.choices.tidy_notes

    def _write(self, move: Move | None) -> None:
        if move and self.writable:
            self.play(move)
        else:
            self.changed()

    def _looked_away(self) -> None:
        if self.visible and self.view.hint and self.view.hint.stage == 3:
            self._hint_put_away = self.view.hint
        self.changed()

    def _moved(self) -> None:
        self.study, self.waiting = None, []
        self.playing_on = self.view.lost
        if self.welcoming and self.session.game.grid != self.view.givens:
            self.welcoming = False

    def _clear(self) -> None:
        self.hand = Hand(self.view.shape, self.hand.pen)
        self.study, self.playing_on = None, False
