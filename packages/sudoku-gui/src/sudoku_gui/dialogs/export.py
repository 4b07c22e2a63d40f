"""What leaves the window: an exported puzzle, sheets to print, and backups."""

from __future__ import annotations

import datetime
from functools import partial
from pathlib import Path

from sudoku_core import Record, printable, sentence, write
from sudoku_core.desk import STYLE_TITLES
from sudoku_core.files import is_among, write_file
from sudoku_core.formats import FORMATS
from sudoku_core.generating import Recipe
from sudoku_core.printing import LANGUAGES, MAX_PUZZLES, PAPERS, PER_PAGE, to_png, to_svg
from sudoku_gui import clipboard
from sudoku_gui.dialogs.base import Dialog, Form, Picker, ask_open, ask_save, tell, wait_for
from sudoku_gui.printing import NewSet, print_sheets
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Prose, enable, set_text

_PICTURES = (
    ("svg", ".svg", "a picture that stays sharp at any size"),
    ("png", ".png", "a picture for a document or a message"),
)


def copy(shell: Shell, format: str | None = None, with_entries: bool = False) -> None:
    shell.desk.say(clipboard.copy(shell.root, shell.desk.record(with_entries), format))


copy_digits, copy_link = partial(copy, with_entries=True), partial(copy, format="sudokupad")


def show(shell: Shell, given: Record | None = None) -> None:
    """Offer every format that can hold a puzzle, by default the one in play."""
    record = given or shell.desk.record()
    grid = record.grid
    assert grid
    usable = (kind for kind in FORMATS.values() if kind.holds(grid))
    kinds = [*((kind.name, kind.suffix, kind.description) for kind in usable), *_PICTURES]

    def export(number: int) -> None:
        name, suffix, _ = kinds[number]
        if not (path := _ask_target(shell, "Export the puzzle", f"puzzle{suffix}", name)):
            return
        if name in ("svg", "png"):
            write_file(path, to_svg(record) if name == "svg" else to_png(record))
        else:
            write([record], path, name)
        shell.banner.offer(f"The puzzle is in {printable(path)}.")

    columns = (("Format", 110), ("Suffix", 110), ("Holds", 400))
    Picker(shell, "Export the puzzle", columns, kinds).offer("Choose a file…", export)


def _ask_target(shell: Shell, title: str, name: str, kind: str, *sources: Path) -> str:
    """Ask for a file to write, and refuse one that the puzzles come from."""
    path = ask_save(shell, title, name, [(kind, f"*{Path(name).suffix}")])
    if path and is_among(path, [*sources, *shell.files_in_play]):
        tell(shell, "Choose another name", "That would replace the file of puzzles.")
        return ""
    return path


_USUAL_TITLE = "Sudoku"
# By the keyword of `write_pdf` that asks for each.
_FORMS = {"": "Plain", "worksheet": "Worksheet", "large_print": "Large print", "book": "Book"}
_LANGUAGE_NAMES = {
    "en": "English",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "ja": "Japanese",
    "pt": "Portuguese",
}


class Sheets(Form):
    """Prints new puzzles, a file's, or one: the puzzle that is `given`, or else that in play."""

    def __init__(self, shell: Shell, given: Record | None = None) -> None:
        super().__init__(shell, "Print sheets")
        desk = shell.desk
        self._in_play = desk.record() if desk.visible and not given else None
        self._this = given or self._in_play
        is_published = desk.visible and bool(desk.view.shape.prose or desk.view.shape.author)
        kinds = {"new": "New puzzles", "file": "From a file", "this": "This puzzle"}
        self.kind = self.choice("Puzzles", kinds, "new", self._adapt)
        enable(self.kind.buttons["this"], self._this is not None)
        self._count_field, self.count = self.entry("How many", "12")
        self.variant = self.kinds()
        self.band, self.side = self.level()
        self.style = self.choice("Givens", STYLE_TITLES, shell.settings.style)
        _, self.heading = self.entry("Title", _USUAL_TITLE)
        self.form = self.choice("Layout", _FORMS, "")
        self.begin_second_page()
        counts: dict[int | None, str] = {None: "What fits", **{n: str(n) for n in PER_PAGE}}
        self.per_page = self.choice("On a page", counts, None)
        self.paper = self.choice("Paper", {name: name.capitalize() for name in PAPERS}, "a4")
        self.answers = self.choice("Answers", {True: "On pages of their own", False: "None"}, True)
        languages = {code: _LANGUAGE_NAMES.get(code, code) for code in LANGUAGES}
        self.language = self.choice("Language", languages, "en")
        fonts = {False: "Built in", True: "From a file…"}
        self.own_font = self.choice("Font", fonts, False, self._choose_font)
        self._font = ""
        if given or is_published:
            self.kind.choose("this")
        self.open({"Cancel": None, "Save as PDF…": None}, focus=self.kind.buttons[self.kind.value])
        # The form stays until the sheets are made, so that a refusal loses nothing that was typed.
        self.buttons["Save as PDF…"].configure(command=self._save)

    def _adapt(self) -> None:
        for field in (self._count_field, self.variant, self.band, self.side, self.style):
            self.reveal(field, self.kind.value == "new")
        self.answers.set(self.kind.value != "this")  # those of the game in play would be a help

    def _choose_font(self) -> None:
        kinds = [("Fonts", "*.ttf *.ttc *.otf")]
        self._font = ask_open(self.shell, "Choose a font", kinds) if self.own_font.value else ""
        self.own_font.set(bool(self._font))
        set_text(self.own_font.buttons[True], printable(Path(self._font).name) or "From a file…")

    def _puzzles(self) -> Record | Path | NewSet | None:
        if self.kind.value == "this":
            return self._this
        if self.kind.value == "file":
            path = ask_open(self.shell)
            return Path(path) if path else None
        text = self.count.get().strip()
        if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_PUZZLES:
            kind = {"difficulty": self.band.value, "style": self.style.value}
            recipe = Recipe(shape=self.side.value, variants=self.variants, **kind)
            return NewSet(int(text), recipe)
        tell(self.shell, "How many?", f"Give a number from 1 to {MAX_PUZZLES:,}, not {text!r}.")
        return None

    def _save(self) -> None:
        shell, puzzles = self.shell, self._puzzles()
        sources = [puzzles] if isinstance(puzzles, Path) else []
        path = puzzles and _ask_target(shell, "Save the sheets", "sudoku.pdf", "PDF", *sources)
        if not (puzzles and path):
            return
        title = self.heading.get()
        layout = {
            "title": "" if title == _USUAL_TITLE else title,  # which is then translated
            "per_page": self.per_page.value,
            "paper": self.paper.value,
            "solutions": self.answers.value,
            "language": self.language.value,
            "font": self._font or None,
            **({self.form.value: True} if self.form.value else {}),
        }

        def done(made: tuple[bytes, tuple[str, ...]]) -> None:
            pdf, messages = made
            write_file(path, pdf)
            self.close()
            shell.banner.offer(f"The sheets are in {printable(path)}.")
            if messages:
                _tell_all(shell, messages)

        call = partial(print_sheets, puzzles, layout)
        make = partial(wait_for, shell, "Making the sheets…", call, done, progress=True)
        if puzzles is self._in_play and self.answers.value:
            shell.desk.give_away("Print this puzzle's answer?", make)
        else:
            make()


def _tell_all(shell: Shell, messages: tuple[str, ...]) -> None:
    dialog = Dialog(shell, "About the sheets")
    dialog.say("The sheets are made, with these remarks", "Heading.TLabel")
    prose = Prose(dialog.body, shell.theme, lines=8, width=64)
    prose.show(*map(sentence, messages))
    prose.pack(fill="both", expand=True)
    dialog.open({"OK": None})


def back_up(shell: Shell) -> None:
    name = f"sudoku-{datetime.date.today()}.sqlite3"
    if path := _ask_target(shell, "Back up your games", name, "Sudoku backups"):
        shell.desk.back_up(path)
        if error := shell.desk.error:
            raise error
        shell.banner.offer(" ".join(shell.desk.remarks))


def restore(shell: Shell) -> None:
    if path := ask_open(shell, "Restore from a backup", [("Sudoku backups", "*.sqlite3")]):
        count = shell.store.restore(path)
        added = f"Games added or taken further: {count:,}." if count else "It held no other games."
        tell(shell, "The backup is merged in", added, "Nothing that you had was overwritten.")
        shell.page.on_show()
