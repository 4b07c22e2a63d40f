"""Plays the full-screen game by what its screen shows."""

import time

from sudoku_cli.game.fullscreen.table import Table


class Player:
    def __init__(self, desk, size, mono):
        self.desk, self.size, self.left = desk, size, False
        self.table = Table(desk, lambda: setattr(self, "left", True), mono)

    @property
    def segments(self):
        return self.table.lines(*self.size)

    @property
    def lines(self):
        return ["".join(segment.text for segment in line) for line in self.segments]

    @property
    def screen(self):
        return "\n".join(self.lines)

    def styled(self, test):
        """Return the text whose style passes a test."""
        parts = (part for line in self.segments for part in line if part.style)
        return "".join(part.text for part in parts if test(part.style))

    def presses(self, keys):
        for key in keys.split():
            self.table.lines(*self.size)
            self.table.press(key)
            self.waits(lambda: not self.desk.busy)

    def waits(self, until):
        deadline = time.monotonic() + 60
        while not until():
            assert time.monotonic() < deadline
            self.desk.collect()
            time.sleep(0.005)

    def finds(self, text):
        assert text in self.screen, self.screen
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def clicks(self, text, **how):
        self.table.click(*self.finds(text), **how)
        self.waits(lambda: not self.desk.busy)

    def place(self, row, col):
        """Return the middle of a cell, found by the numbers along the board's edges."""
        corner, top = self.finds("┏")
        x = self.lines[top - 1].index(f" {col + 1} ", corner) + 1
        margins = [line[:corner].strip() for line in self.lines]
        return x, margins.index(str(row + 1))
