"""Makes the same PDF sheets as `sudoku print`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from sudoku_core import Record, printable, sentence
from sudoku_core.desk import STYLE_TITLES
from sudoku_core.printing import MAX_PUZZLES, PAPERS, PER_PAGE
from sudoku_gui.dialogs import files
from sudoku_gui.dialogs.base import Dialog, tell
from sudoku_gui.dialogs.form import Form
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.printing import NewSet, print_sheets, save
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Prose, enable

# By the keyword of `write_pdf` that asks for each.
_FORMS = {"": "Plain", "worksheet": "Worksheet", "large_print": "Large print", "book": "Book"}


class Sheets(Form):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Print sheets")
        desk = shell.desk
        self._this = Record(desk.view.givens, title=desk.view.title) if desk.visible else None
        kinds = {"new": "New puzzles", "file": "From a file", "this": "This puzzle"}
        self.kind = self.choice("Puzzles", kinds, "new", self._adapt)
        enable(self.kind.buttons["this"], self._this is not None)
        self._count_field, self.count = self.entry("How many", "12")
        self.variant = self.kinds()
        self.band, self.side = self.level()
        self.style = self.choice("Givens", STYLE_TITLES, shell.settings.style)
        _, self.heading = self.entry("Title", "Sudoku")
        self.form = self.choice("Layout", _FORMS, "")
        counts: dict[int | None, str] = {None: "What fits", **{n: str(n) for n in PER_PAGE}}
        self.per_page = self.choice("On a page", counts, None)
        self.paper = self.choice("Paper", {name: name.capitalize() for name in PAPERS}, "a4")
        self.answers = self.choice("Answers", {True: "On pages of their own", False: "None"}, True)
        self.tuck_away(self.per_page, self.paper, self.answers)
        self.open({"Cancel": None, "Save as PDF…": None}, focus=self.kind.buttons["new"])
        # The form stays until the sheets are made, so that a refusal loses nothing that was typed.
        self.buttons["Save as PDF…"].configure(command=self._save)

    def _adapt(self) -> None:
        for field in (self._count_field, self.variant, self.band, self.side, self.style):
            self.reveal(field, self.kind.value == "new")

    def _puzzles(self) -> Record | Path | NewSet | None:
        if self.kind.value == "this":
            return self._this
        if self.kind.value == "file":
            path = files.ask_open(self.shell)
            return Path(path) if path else None
        text = self.count.get().strip()
        if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_PUZZLES:
            return NewSet(
                int(text), self.side.value, self.band.value, self.style.value, self.variants
            )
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
                _tell_all(shell, messages)

        call = partial(print_sheets, puzzles, layout)
        wait_for(shell, "Making the sheets…", call, done, progress=True)


def _tell_all(shell: Shell, messages: tuple[str, ...]) -> None:
    dialog = Dialog(shell, "About the sheets")
    dialog.say("The sheets are made, with these remarks", "Heading.TLabel")
    prose = Prose(dialog.body, shell.theme, lines=8, width=64)
    prose.show(*map(sentence, messages))
    prose.pack(fill="both", expand=True)
    dialog.open({"OK": None})
