"""The game. It turns keys and clicks into the desk's commands, and paints the desk's scene."""

from __future__ import annotations

import time

import attrs

from sudoku_core.desk import COMMANDS, scene_of
from sudoku_core.drawing import glow
from sudoku_core.play import Pen
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.pages.play_panel import PlayPanel
from sudoku_gui.pages.pointer import follow_pointer
from sudoku_gui.shell import Shell

_CELEBRATION_SECONDS = 1.1
_FRAME_MS = 16


class PlayPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        desk = self._desk = shell.desk
        self._in_play: object = None  # the session, while it is unsolved
        follow_pointer(
            self.board,
            lambda cell, _: desk.click(cell),
            extend=lambda cell, _: desk.click(cell, extend=True),
            double=lambda cell, _: desk.double_click(cell),
            right=desk.right_click,
        )
        self.controls = PlayPanel(self)

    def refresh(self) -> None:
        desk = self._desk
        self.board.show(scene_of(desk))
        self.controls.show()
        if not desk.empty:
            just_won = desk.view.solved and not desk.view.lost and desk.session is self._in_play
            self._in_play = None if desk.view.solved else desk.session
            if just_won and self.shell.settings.animate:
                self._celebrate(time.monotonic())

    def on_hide(self) -> None:
        if not self.shell.closed:
            self._desk.set_away(True)

    def on_show(self) -> None:
        self._desk.set_away(False)
        self.refresh()

    def back(self) -> None:
        self.shell.banner.dismiss()
        self._desk.escape()

    def on_key(self, key: Key) -> bool:
        desk = self._desk
        if desk.empty:
            return super().on_key(key)
        number = key.number(desk.view.shape.size)
        if desk.view.paused and key.name in ("Space", "Return"):
            desk.set_paused(False)
        elif key.name == "Return" and COMMANDS["next-game"].possible(desk):
            desk.next_game()
        elif key.arrow and desk.visible:
            desk.step(*key.arrow, extend=key.shift)
        elif number == 0:
            desk.erase()
        elif number:
            held = {Pen.COLOUR: key.alt, Pen.CENTRE: key.control, Pen.NOTE: key.shift}
            desk.press(number, next((pen for pen, down in held.items() if down), None))
        else:
            return super().on_key(key)
        return True

    def _celebrate(self, began: float) -> None:
        """Paint one frame of a wave from the last cell, and ask for the next."""
        desk, scene = self._desk, scene_of(self._desk)
        progress = (time.monotonic() - began) / _CELEBRATION_SECONDS
        if progress < 1 and desk.view.solved:
            scene = attrs.evolve(scene, glow=glow(scene.shape, desk.selection.cursor, progress))
            self.after(_FRAME_MS, self._celebrate, began)
        self.board.show(scene)
