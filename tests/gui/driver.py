"""Presses real keys and buttons through the X server, and reads what the window has drawn."""

import itertools
import subprocess
import time
import tkinter as tk
from functools import partial
from tkinter import ttk
from types import SimpleNamespace

from sudoku_core import SudokuError
from sudoku_core.drawing import Label, note_place
from sudoku_core.rules import middle
from sudoku_gui.dialogs import open_dialogs
from sudoku_gui.launch import open_window
from sudoku_gui.widgets import Chart
from tests.core.desk.errands import Errands


class InThisProcess(Errands):
    """Stands in for the window's workers, since starting a process takes longer than most tests."""

    def __init__(self, after):
        super().__init__()
        self._after = after

    def start(self, purpose, call, then, progress=False):
        super().start(purpose, partial(call, progress=float) if progress else call, then)
        self._after(0, self.collect)

    def job(self, purpose):
        return SimpleNamespace(done=True)


class Window:
    def __init__(self, arguments):
        self.app = open_window(arguments)
        self.root = self.app.root
        self.faults = []
        report = self.root.report_callback_exception

        def record(kind, error, trace):
            if not isinstance(error, SudokuError | OSError):
                self.faults.append(error)
            report(kind, error, trace)

        self.root.report_callback_exception = record
        self.until(self.root.winfo_viewable)
        self.focus()
        self.settle()

    def focus(self):
        """Do a window manager's job, since Xvfb has none."""
        if not self.dialog:
            self.root.focus_force()

    def until(self, condition):
        deadline = time.monotonic() + 30
        while self.root.update() or not condition():
            assert time.monotonic() < deadline, "the window never got there"
            time.sleep(0.005)

    def settle(self):
        """Let the window handle all input so far, and finish the jobs that it started."""
        for _ in range(3):
            self.root.winfo_pointerxy()  # a round trip, after which earlier events have arrived
            self.until(lambda: not self.app.jobs.busy)

    def choose(self, menu, label):
        """Choose an entry of a menu, which is filled as it opens."""
        own = self.app.menus.menus[menu]
        own.tk.call(own.cget("postcommand"))
        own.invoke(label)
        self.settle()

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)
        self.settle()

    def press(self, *keys):
        self.xdotool("key", "--delay", 0, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 0, text)

    def put_on_clipboard(self, text):
        self.root.clipboard_clear()
        self.root.clipboard_append(text)

    def place(self, target):
        """Return the screen position of a cell, a widget, or the button with a label."""
        if isinstance(target, str):
            target = self.button(target)
        if isinstance(target, tk.Misc):
            widget, (x, y) = target, (target.winfo_width() // 2, target.winfo_height() // 2)
        else:
            widget, (x, y) = self.board, self.board.at.pixel(middle(target))
        return widget.winfo_rootx() + x, widget.winfo_rooty() + y

    def note(self, cell, digit):
        """Return the screen position of a note."""
        x, y = self.board.at.pixel(note_place(self.board.scene, cell, digit))
        return self.board.winfo_rootx() + x, self.board.winfo_rooty() + y

    def fill_in(self, name, text):
        """Replace the text in a field of the dialog."""
        _, entry, _ = self.dialog.fields.rows[name]
        entry.delete(0, "end")
        entry.insert(0, text)

    def click(self, *targets, button=1, times=1):
        click = ("click", "--delay", 0, "--repeat", times, button)
        moves = (("mousemove", *self.place(target), *click) for target in targets)
        self.xdotool(*itertools.chain(*moves))

    def widgets(self, parent=None):
        for child in (parent or self.dialog or self.root).winfo_children():
            if child.winfo_viewable():
                yield child
                yield from self.widgets(child)

    def button(self, label):
        buttons = (w for w in self.widgets() if isinstance(w, ttk.Button))
        return next(w for w in buttons if str(w.cget("text")).split("\n")[0] == label)

    @property
    def text(self):
        """All the words in the dialog, or else in the window."""
        words = []
        for widget in self.widgets():
            if isinstance(widget, tk.Text):
                words.append(widget.get("1.0", "end"))
            elif isinstance(widget, Chart):
                words += (
                    widget.itemcget(i, "text")
                    for i in widget.find_all()
                    if widget.type(i) == "text"
                )
            elif isinstance(widget, ttk.Treeview):
                words += (" ".join(widget.set(row).values()) for row in widget.get_children())
            elif isinstance(widget, ttk.Label | ttk.Button):
                words.append(str(widget.cget("text")))
        return "\n".join(words)

    @property
    def dialog(self):
        return next(reversed(open_dialogs(self.root)), None)

    @property
    def board(self):
        return self.app.page.board

    @property
    def view(self):
        return None if self.app.desk.empty else self.app.desk.view

    def drawn(self, cell):
        """The texts that the canvas has in a cell."""
        board, labels = self.board, (f for f in self.board.picture.figures if isinstance(f, Label))
        return sorted(label.text for label in labels if board.cell_at(*label.at) == cell)

    def fill(self, cell):
        """The colour of the topmost filled rectangle in the middle of a cell."""
        board = self.board
        under = board.find_overlapping(*board.at.pixel(middle(cell)) * 2)
        fills = [
            board.itemcget(i, "fill") for i in under if board.type(i) in ("rectangle", "polygon")
        ]
        return [fill for fill in fills if fill][-1]

    def solve(self, puzzle, skip=()):
        """Type the solution from the first cell on, with the arrow keys."""
        self.click((0, 0))
        keys = []
        for cell in puzzle.shape.cells:
            if not puzzle.givens[cell] and cell not in skip:
                keys.append(puzzle.solution[cell])
            keys += ["Right", "Down"] if cell.col == puzzle.shape.size - 1 else ["Right"]
        self.press(*keys)
