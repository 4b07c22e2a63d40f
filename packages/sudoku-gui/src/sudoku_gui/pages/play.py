"""The game. It turns input into moves for the session, and draws the view that comes back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import attrs

from sudoku_core import Grid, MoveError, Session, rate, sentence
from sudoku_core.play import Erase, Move, Pause, Pen, Redo, Resume, Review, Undo, View, review
from sudoku_gui.board.scene import Scene
from sudoku_gui.board.selection import Selection
from sudoku_gui.dialogs import modes
from sudoku_gui.dialogs.base import ask
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.pages.play_panel import PlayPanel
from sudoku_gui.pages.review import open_review
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Actions

NEW_GAME = "<<NewGame>>"  # asks for a command that this page does not carry out itself

_RATE_AFTER_MS = 150  # lets the first picture be drawn before a worker takes a core


class PlayPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.session: Session | None = None
        self.view: View | None = None
        self._remark = ""
        self._review: Review | None = None
        self._away = False  # paused because it is out of sight, not by the player
        self.selection = Selection(self.board, self._draw_board, several=True)
        self.board.bind(
            "<ButtonRelease-1>", lambda _: self.toggle_pause() if self._paused() else None
        )
        actions: Actions = {
            "Undo": partial(self.move, Undo()),
            "Redo": partial(self.move, Redo()),
            "Erase": self.erase,
            "Pause": self.toggle_pause,
            "Hint": self.hint,
            "Review": self.open_review,
            "New game": partial(self.event_generate, NEW_GAME),
            "Feedback": self.ask_modes,
        }
        self.controls = PlayPanel(self, actions, self.press)
        self.refresh()

    def take(self, session: Session) -> None:
        """Play another game."""
        self.shell.jobs.cancel("hint", "rate", "review")
        self.session, self.view, self._review, self._away = session, None, None, False
        self.selection.reset()
        self._do(session.tick)
        self.after(_RATE_AFTER_MS, self._rate)

    def leave(self) -> None:
        if self.session:
            self.session.close()

    def refresh(self) -> None:
        self._draw_board()
        self.controls.show(self.view, self._remark, self._review.summary if self._review else ())

    def tick(self) -> None:
        if self.session and self.view and not self.view.solved:
            view = self.session.tick()
            if attrs.evolve(view, seconds=self.view.seconds) == self.view:
                self.view = view
                self.controls.show_clock(view)
            else:  # another window has moved
                self._do(lambda: view)
        self._pass_on_warnings()

    def move(self, move: Move) -> None:
        if self.session:
            self.shell.jobs.cancel("hint")
            self._do(partial(self.session.play, move))

    def press(self, number: int, pen: Pen | None = None) -> None:
        """Write in the selected cells, by default with the chosen pen."""
        pen, tidy = pen or self.controls.pen.value, self.shell.settings.tidy_notes
        self.move(pen.write(self.selection.cells, number, tidy=tidy))

    def erase(self) -> None:
        self.move(Erase(self.selection.cells))

    def hint(self) -> None:
        session = self.session
        if not session or "hint" in self.shell.jobs.busy:
            return
        if search := session.hint_search():
            self.shell.jobs.start(
                "hint", search, lambda found: self._do(partial(session.hint, found))
            )
            self._say("Looking for a hint…")
        else:
            self._do(session.hint)

    def toggle_pause(self) -> None:
        self._away = False
        self.move(Resume() if self._paused() else Pause())

    def on_hide(self) -> None:
        """Pause while the board is out of sight."""
        if self.view and not (self.view.paused or self.view.solved or self.shell.closed):
            self.move(Pause())
            self._away = True

    def on_show(self) -> None:
        if self._away and self._paused():
            self.toggle_pause()
        self.refresh()

    def ask_modes(self) -> None:
        def use(feedback: str, scoring: str | None) -> None:
            assert self.session
            self._do(partial(self.session.choose_feedback, feedback))
            if scoring:
                self._do(partial(self.session.choose_scoring, scoring))

        modes.show(self.shell, self.view, use)

    def ask_restart(self) -> None:
        def restart() -> None:
            assert self.session
            self.session.restart()
            self.take(self.session)

        text = "The board and the clock start again. Only a puzzle's first attempt ranks."
        ask(self.shell, "Restart this puzzle?", (text,), {"Cancel": None, "Restart": restart})

    def copy(self, entries: bool) -> None:
        if self.view:
            self.clipboard_clear()
            self.clipboard_append((self.view.grid if entries else self.view.givens).to_line())
            self._say("Copied.")

    def open_review(self) -> None:
        if self.session:
            open_review(self.shell, self.session)

    def on_key(self, key: Key) -> bool:
        pen = self.controls.pen
        if key.name == "Escape":
            self.shell.banner.dismiss()
            self.selection.move_to(self.selection.cursor)
        elif key.name in ("Prior", "Next"):
            self.controls.prose.scroll(1 if key.name == "Next" else -1)
        elif self._paused() and key.name in ("Space", "Return"):
            self.toggle_pause()
        elif self.view is None or self.view.solved or self.view.paused:
            return False
        elif key.digit == 0:
            self.erase()
        elif key.digit:
            held = {Pen.COLOUR: key.alt, Pen.CENTRE: key.control, Pen.NOTE: key.shift}
            self.press(key.digit, next((name for name, down in held.items() if down), None))
        elif key.name == "Space":
            pen.step(-1 if key.shift else 1)
        elif key.chord == "N":
            pen.choose(Pen.NOTE if pen.value == Pen.DIGIT else Pen.DIGIT)
        else:
            return self.selection.on_key(key)
        return True

    def _paused(self) -> bool:
        return self.view is not None and self.view.paused

    def _say(self, remark: str) -> None:
        self._remark = remark
        self.refresh()

    def _do(self, command: Callable[[], View]) -> None:
        assert self.session
        before, remark = self.view, ""
        try:
            self.view = command()
        except MoveError as error:
            self.view, remark = self.session.view(), sentence(error)
        if self.view.solved and not (before and before.solved):
            self.shell.jobs.start("review", partial(review, self.session.game), self._reviewed)
        self._say(remark)
        self._pass_on_warnings()

    def _pass_on_warnings(self) -> None:
        for warning in self.shell.lobby.take_warnings(self.session):
            self.shell.banner.warn(warning)

    def _rate(self) -> None:
        session = self.session
        if session and self.view and self.view.difficulty is None:
            rating = partial(rate, session.game.puzzle)
            self.shell.jobs.start(
                "rate", rating, lambda r: self._do(partial(session.set_rating, r))
            )

    def _reviewed(self, found: Review) -> None:
        assert self.session
        self._review = self.session.review(found)
        self.refresh()

    def _draw_board(self) -> None:
        view, settings = self.view, self.shell.settings
        if view is None:
            self.board.show(attrs.evolve(Scene.of_grid(Grid.empty()), cover=" "))
            return
        scene = Scene(
            shape=view.shape,
            squares=view.squares,
            selected=frozenset() if view.solved else self.selection.cells,
            highlight_digit=settings.highlight_digit,
            highlight_houses=settings.highlight_houses,
            houses=view.hint.houses if view.hint else (),
            cells=view.hint.cells if view.hint else (),
            cover="Paused" if view.paused else "",
        )
        self.board.show(scene.with_step(view.hint.step) if view.hint and view.hint.step else scene)
