"""Plays the full-screen game by what its screen shows, in Textual's own headless terminal."""

import asyncio
import time

from textual import events
from textual.keys import _character_to_key

from sudoku_cli.game.fullscreen.app import SudokuApp


class Player:
    def __init__(self, desk, size):
        self.desk, self.app, self._runner = desk, SudokuApp(desk), asyncio.Runner()
        self._running = self.app.run_test(size=size)
        self._pilot = self._runner.run(self._running.__aenter__())
        self.settle()

    def close(self):
        with self._runner:
            self._runner.run(self._running.__aexit__(None, None, None))
        self.desk.close()

    def settle(self):
        """Let the game take all that was sent, finish its jobs, and paint."""

        async def settle():
            deadline, calm = time.monotonic() + 30, 0
            while calm < 3 and self.app.return_code is None:
                assert time.monotonic() < deadline
                await self._pilot.pause(0)
                is_laid_out = self.app.screen._compositor.size
                calm = calm + 1 if not self.desk.collect() and is_laid_out else 0

        self._runner.run(settle())

    def does(self, call, *arguments):
        async def do():
            call(*arguments)

        self._runner.run(do())
        self.settle()

    def resizes(self, *size):
        self._runner.run(self._pilot.resize_terminal(*size))
        self.settle()

    @property
    def segments(self):
        async def paint():
            return self.app.screen._compositor.render_strips()

        return self._runner.run(paint())

    @property
    def lines(self):
        return [strip.text for strip in self.segments]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """What stands beside or under the board, however it is wrapped."""
        return " ".join(self.app.game.words.label.text.plain.split())

    def styled(self, test):
        """Return the text whose style passes a test."""
        parts = (part for line in self.segments for part in line if part.style)
        return "".join(part.text for part in parts if test(part.style))

    def presses(self, keys):
        for key in keys.split():
            name, character = (_character_to_key(key), key) if len(key) == 1 else (key, None)
            self.does(self.app.post_message, events.Key(name, character))

    def points(self, kind, x, y, button=1):
        self.does(self.app.post_message, kind(None, x, y, 0, 0, button, False, False, False))

    def clicks(self, place, button=1):
        x, y = self.finds(place) if isinstance(place, str) else place
        for kind in (events.MouseDown, events.MouseUp):
            self.points(kind, x, y, button)

    def finds(self, text):
        assert text in self.screen, self.screen
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def place(self, row, col):
        """Return the middle of a cell."""
        board = self.app.game.board
        measure, (x, y) = board.measure, board.region.offset
        x += measure.lefts[col] + measure.cell_width // 2
        return x, y + measure.tops[row] + (measure.cell_height - 1) // 2
