"""Makes the same PDF sheets as `sudoku print`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from sudoku_core import Puzzle, printable
from sudoku_core.printing import MAX_PUZZLES, PAPERS, PER_PAGE
from sudoku_gui.dialogs import files
from sudoku_gui.dialogs.base import tell
from sudoku_gui.dialogs.form import Form
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.printing import NewSet, print_sheets, save
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import enable

# By the keyword of `write_pdf` that asks for each.
_FORMS = {"": "Plain", "worksheet": "Worksheet", "large_print": "Large print", "book": "Book"}


class Sheets(Form):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Print sheets")
        self._givens = shell.desk.view.givens if shell.desk.visible else None
        kinds = {"new": "New puzzles", "file": "From a file", "this": "This puzzle"}
        self.kind = self.choice("Puzzles", kinds, "new", self._adapt)
        enable(self.kind.buttons["this"], self._givens is not None)
        self._count_field, self.count = self.entry("How many", "12")
        self.band, self.side = self.level()
        _, self.heading = self.entry("Title", "Sudoku")
        self.form = self.choice("Layout", _FORMS, "")
        counts: dict[int | None, str] = {None: "What fits", **{n: str(n) for n in PER_PAGE}}
        self.per_page = self.choice("On a page", counts, None)
        self.paper = self.choice("Paper", {name: name.capitalize() for name in PAPERS}, "a4")
        self.answers = self.choice("Answers", {True: "On pages of their own", False: "None"}, True)
        self.open({"Cancel": None, "Save as PDF…": None}, focus=self.kind.buttons["new"])
        # The form stays until the sheets are made, so that a refusal loses nothing that was typed.
        self.buttons["Save as PDF…"].configure(command=self._save)

    def _adapt(self) -> None:
        for field in (self._count_field, self.band, self.side):
            self.reveal(field, self.kind.value == "new")

    def _puzzles(self) -> Puzzle | Path | NewSet | None:
        if self.kind.value == "this" and self._givens:
            return Puzzle(self._givens)
        if self.kind.value == "file":
            path = files.ask_open(self.shell)
            return Path(path) if path else None
        text = self.count.get().strip()
        if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_PUZZLES:
            return NewSet(int(text), self.side.value, self.band.value, self.shell.settings.style)
        tell(self.shell, "How many?", f"Give a number from 1 to {MAX_PUZZLES:,}, not {text!r}.")
        return None

    def _save(self) -> None:
        shell, puzzles = self.shell, self._puzzles()
        path = puzzles and files.ask_save(
            shell, "Save the sheets", "sudoku.pdf", [("PDF", "*.pdf")]
        )
        if not (puzzles and path):
            return
        if isinstance(puzzles, Path) and Path(path).exists() and puzzles.samefile(path):
            tell(shell, "Choose another name", "The sheets would replace the file of puzzles.")
            return
        layout = {
            "title": self.heading.get(),
            "per_page": self.per_page.value,
            "paper": self.paper.value,
            "solutions": self.answers.value,
            **({self.form.value: True} if self.form.value else {}),
        }

        def done(made: tuple[bytes, tuple[str, ...]]) -> None:
            pdf, messages = made
            save(pdf, Path(path))
            self.close()
            shell.banner.offer(f"The sheets are in {printable(path)}.")
            if messages:
                more = f" (and {len(messages) - 1:,} more)" if messages[1:] else ""
                shell.banner.warn(messages[0] + more)

        call = partial(print_sheets, puzzles, layout)
        wait_for(shell, "Making the sheets…", call, done, progress=True)
