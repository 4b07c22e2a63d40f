"""The full-screen game without a terminal: keys and clicks go in, and lines come out."""

from __future__ import annotations

import time
from functools import partial

import attrs
from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen import board, keys, layout
from sudoku_cli.game.fullscreen.dialogs.base import Action, Dialog
from sudoku_cli.game.fullscreen.lines import Line, key_at, laid_over, length, styled, wrapped
from sudoku_cli.game.fullscreen.page import Page
from sudoku_cli.game.fullscreen.palette import Palette, palette_for
from sudoku_core import Cell
from sudoku_core.desk import Desk, scene_of
from sudoku_core.drawing import Scene, glow

_GLOW_SECONDS = 1.2


class Table:
    """A desk, laid out for a terminal. With `mono` there are no colours to lean on."""

    def __init__(self, desk: Desk, leave: Action, mono: bool = False) -> None:
        self.desk, self._leave, self._mono = desk, leave, mono
        self.dialog: Dialog | None = None
        self._page = Page(desk)
        self._fit: layout.Layout | None = None
        self._shown: list[Line] = []
        self._corner = (0, 0)  # of the board
        self._frame = (range(0), range(0))  # the columns and lines of the dialog
        self._dragging = False
        self._unsolved: object = None  # the game that was last seen in play
        self._won_at: float | None = None

    @property
    def palette(self) -> Palette:
        return palette_for(self.desk.lobby.choices.theme)

    @property
    def celebrating(self) -> bool:
        """Whether the next picture will differ, with no event to make it."""
        return self._won_at is not None

    def press(self, key: str) -> None:
        """Take a key, by its character or else by Textual's name for it."""
        if not (self.dialog and self.dialog.takes_text):
            key = keys.by_place(key)
        if not self._fit:
            self._act(self._leave if key == "q" else lambda: self.dialog)
        elif self.dialog:
            self._act(partial(self.dialog.press, key))
        elif key == "space":
            self._page.turn()
        elif (study := self.desk.study) and key[0] == "#" and key[1:].isdigit():
            self.desk.step(int(key[1:]) - study.index, 0)
        elif action := keys.actions(self.desk, self._leave).get(key):
            self._act(action)

    def click(self, x: int, y: int, *, extend: bool = False, double: bool = False) -> None:
        """Take a press of the left button."""
        key = key_at(self._shown[y], x) if 0 <= y < len(self._shown) else None
        self._dragging = False
        if self.dialog and not (x in self._frame[0] and y in self._frame[1]):
            self.dialog = None
        elif key:
            self.press(key)
        elif cell := self._cell_at(x, y):
            self._dragging = self.desk.writable and not double
            if double and not extend:
                self.desk.double_click(cell)
            else:
                self.desk.click(cell, extend)

    def drag(self, x: int, y: int) -> None:
        cell = self._cell_at(x, y)
        if self._dragging and cell and cell != self.desk.selection.cursor:
            self.desk.select(cell, extend=True)

    def right_click(self, x: int, y: int) -> None:
        """Note a digit: in a cell, the chosen one or the one in that place; on the pad, its own."""
        key = key_at(self._shown[y], x) if 0 <= y < len(self._shown) else None
        if self.dialog or not self._fit or not self.desk.writable:
            return
        if key and len(key) == 1 and key in keys.DIGIT_KEYS:
            self.desk.right_click(self.desk.selection.cursor, keys.DIGIT_KEYS.index(key) + 1)
        elif cell := self._cell_at(x, y):
            place = self._fit.board.note_at(x - self._corner[0], y - self._corner[1])
            if place or self.desk.hand.digit:
                self.desk.right_click(cell, place)
            else:
                self.desk.select(cell)
                self.desk.say("To note a digit here, right-click it on the pad.")

    def scroll(self, way: int) -> None:
        if self.dialog or self.desk.study:
            self.press("down" if way > 0 else "up")

    def lines(self, columns: int, lines: int) -> list[Line]:
        """Return the whole screen. While the game does not fit it, its clock stands still."""
        desk, palette = self.desk, self.palette
        shape = scene_of(desk).shape if desk.empty else desk.view.shape
        fit = self._fit = layout.fit(shape, columns, lines)
        desk.set_away(not fit)
        if fit:
            picture = board.draw(self._scene(), fit.board, palette, self._mono)
            game, width = self._page.lines(picture, fit, palette), fit.width
        else:
            least = layout.smallest(shape)
            notice = (
                f"The terminal is too small: {columns}x{lines}. "
                f"This game needs {least.width}x{least.height}. "
                "Enlarge it, or press q and use --plain."
            )
            game = wrapped([Segment(notice)], width := min(columns, 40))
        self._corner = _centred(width, len(game), columns, lines)
        self._shown = laid_over([[Segment(" " * columns)]] * lines, game, *self._corner)
        if fit and self.dialog:
            frame = self.dialog.lines(columns, lines, palette)
            x, y = _centred(length(frame[0]), len(frame), columns, lines)
            self._frame = (range(x, x + length(frame[0])), range(y, y + len(frame)))
            faint = Style(color=palette.thin_line, dim=self._mono)
            behind = [styled([Segment(part.text) for part in line], faint) for line in self._shown]
            self._shown = laid_over(behind, frame, x, y)
        return self._shown

    def _act(self, action: Action) -> None:
        """Do something, and show the dialog that it gives, if any."""
        result = action()
        self.dialog = result if isinstance(result, Dialog) else None

    def _cell_at(self, x: int, y: int) -> Cell | None:
        if self.dialog or self.desk.empty or not self._fit:
            return None
        return self._fit.board.cell_at(x - self._corner[0], y - self._corner[1])

    def _scene(self) -> Scene:
        """Return the desk's scene, with a wave across it just after a win."""
        desk, scene = self.desk, scene_of(self.desk)
        if desk.empty or not desk.view.solved:
            self._unsolved, self._won_at = None if desk.empty else desk.session, None
        elif self._unsolved is desk.session:
            cheer = desk.lobby.choices.animate and not desk.view.lost
            self._unsolved, self._won_at = None, time.monotonic() if cheer else None
        if self._won_at is not None:
            progress = (time.monotonic() - self._won_at) / _GLOW_SECONDS
            if progress < 1:
                return attrs.evolve(scene, glow=glow(scene.shape, desk.selection.cursor, progress))
            self._won_at = None
        return scene


def _centred(width: int, height: int, columns: int, lines: int) -> tuple[int, int]:
    return max(columns - width, 0) // 2, max(lines - height, 0) // 2
