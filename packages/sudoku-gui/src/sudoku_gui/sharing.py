"""What leaves the window: a copied or exported puzzle, sheets to print, and backups."""

from __future__ import annotations

import datetime
import io
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from sudoku_core import FormatError, OptionError, PuzzleError, Record, printable, sentence
from sudoku_core.desk import kind_fields
from sudoku_core.desk.forms import Field, Form, Option, Paragraph, listing
from sudoku_core.files import first_among, write_file
from sudoku_core.formats import FORMATS, read_records, to_text, write
from sudoku_core.generating import Recipe, make_many
from sudoku_core.printing import LANGUAGES, MAX_PUZZLES, PAPERS, PER_PAGE, to_png, to_svg, write_pdf
from sudoku_core.printing.pdf import printable_puzzle
from sudoku_gui.shell import Shell

_PICTURES = {
    "svg": (".svg", "a picture that stays sharp at any size"),
    "png": (".png", "a picture for a document or a message"),
}


def copy(shell: Shell, record: Record, format: str | None = None) -> str:
    """Copy a puzzle, by default as a line or else a link, and return the news of that."""
    if not format and record.grid and record.grid.shape.as_read is not record.grid.shape:
        format = "sudokupad"  # f-puzzles would show neither its drawings nor its fog
    text = to_text(record, format).strip()
    shell.root.clipboard_clear()
    shell.root.clipboard_append(text)
    return "The link is copied." if "://" in text else "Copied."


def copy_game(shell: Shell, format: str | None = None, with_entries: bool = False) -> None:
    shell.desk.say(copy(shell, shell.desk.record(with_entries), format))


copy_digits = partial(copy_game, with_entries=True)
copy_link = partial(copy_game, format="sudokupad")


def export(shell: Shell, given: Record | None = None) -> None:
    """Offer every format that can hold a puzzle, by default the one in play."""
    record = given or shell.desk.record()
    usable = (kind for kind in FORMATS.values() if record.grid and kind.holds(record.grid))
    kinds = {kind.name: (kind.suffix, kind.description) for kind in usable} | _PICTURES

    def save(name: str) -> None:
        if not (path := _ask_target(shell, "Export the puzzle", f"puzzle{kinds[name][0]}", name)):
            return
        if name in _PICTURES:
            write_file(path, to_svg(record) if name == "svg" else to_png(record))
        else:
            write([record], path, name)
        shell.banner.offer(f"The puzzle is in {printable(path)}.")

    rows = [Option(name, "\t".join((name, *kinds[name]))) for name in kinds]
    shell.ask(listing("Export the puzzle", "Format\tSuffix\tHolds", rows, "Choose a file…", save))


def _ask_target(shell: Shell, title: str, name: str, kind: str, *sources: Path) -> str:
    """Ask for a file to write, and refuse one that the puzzles come from."""
    path = shell.ask_save(title, name, kind)
    if path and first_among([path], [*sources, *shell.files_in_play]):
        raise OptionError("that would replace the file of puzzles; choose another name")
    return path


def back_up(shell: Shell) -> None:
    name = f"sudoku-{datetime.date.today()}.sqlite3"
    if path := _ask_target(shell, "Back up your games", name, "Sudoku backups"):
        shell.desk.back_up(path)
        if error := shell.desk.error:
            raise error
        shell.banner.offer(" ".join(shell.desk.remarks))


def restore(shell: Shell) -> None:
    if path := shell.ask_open("Restore from a backup", ("Sudoku backups", "*.sqlite3")):
        count = shell.store.restore(path)
        added = f"Games added or taken further: {count:,}." if count else "It held no other games."
        shell.page.on_show()
        shell.tell("The backup is merged in", added, "Nothing that you had was overwritten.")


# Sheets

_USUAL_TITLE = "Sudoku"  # which is translated
_MAKING_SHARE = 0.9  # of the work on a new set
# By the keyword of `write_pdf` that asks for each.
_LAYOUTS = {"": "Plain", "worksheet": "Worksheet", "large_print": "Large print", "book": "Book"}
_ANSWERS = {True: "On pages of their own", False: "None"}
_LANGUAGES = {
    "en": "English",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "ja": "Japanese",
    "pt": "Portuguese",
}


class Sheets:
    """Prints new puzzles, a file's, or one: the puzzle that is `given`, or else that in play."""

    def __init__(self, shell: Shell, given: Record | None = None) -> None:
        self._shell, desk = shell, shell.desk
        self._in_play = desk.record() if desk.visible and not given else None
        self._this = given or self._in_play
        is_published = desk.visible and (desk.view.shape.prose or desk.view.shape.author)
        values: dict[str, Any] = {"count": "12", "title": _USUAL_TITLE, "variants": ()}
        values |= {name: getattr(desk.settings, name) for name in ("difficulty", "size", "style")}
        values |= {"source": "this" if given or is_published else "new", "this answer": False}
        self._values, buttons = values, {"Cancel": None, "Save as PDF…": self._save}
        self._dialog = shell.ask(Form("Print sheets", (), buttons, self._fields, values))

    def _fields(self) -> Iterator[Field]:
        def choice(name: str, label: str, labels: Mapping[Any, str], rare: bool = True) -> Field:
            self._values.setdefault(name, next(iter(labels)))
            return Field(name, label, [Option(*pair) for pair in labels.items()], rare=rare)

        this = Option("this", "This puzzle", closed=not self._this)
        sources = [Option("new", "New puzzles"), Option("file", "From a file"), this]
        yield Field("source", "Puzzles", sources)
        if (source := self._values["source"]) == "new":
            level, size, variants, style = kind_fields(self._values)
            yield Field("count", "How many")
            kinds = {(own.value,) if own.value else (): own.label for own in variants.options}
            yield choice("variants", "Kind", kinds, rare=False)
            yield level._replace(options=[own._replace(about="") for own in level.options])
            yield from (size, style)
        yield Field("title", "Title")
        yield choice("layout", "Layout", _LAYOUTS, rare=False)
        yield choice("per_page", "On a page", {None: "What fits"} | {n: str(n) for n in PER_PAGE})
        yield choice("paper", "Paper", {name: name.capitalize() for name in PAPERS})
        # The answer of the game in play would be a help, so it is chosen apart.
        yield choice("this answer" if source == "this" else "answers", "Answers", _ANSWERS)
        yield choice("language", "Language", {own: _LANGUAGES.get(own, own) for own in LANGUAGES})
        yield choice("own font", "Font", {False: "Built in", True: "From a file"})

    def _puzzles(self) -> Record | Path | tuple[Recipe, int] | None:
        values = self._values
        if values["source"] == "this":
            return self._this
        if values["source"] == "file":
            path = self._shell.ask_open()
            return Path(path) if path else None
        text = values["count"].strip()
        if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_PUZZLES):
            raise OptionError(f"give a number from 1 to {MAX_PUZZLES:,}, not {text[:20]!r}")
        kind = {name: values[name] for name in ("difficulty", "style", "variants")}
        return Recipe(shape=values["size"], **kind), int(text)

    def _save(self) -> Form:
        """Make the sheets. The form stays until then, so that a refusal loses nothing typed."""
        shell, values, puzzles = self._shell, self._values, self._puzzles()
        layout = {name: values[name] for name in ("per_page", "paper", "language")}
        layout["title"] = "" if values["title"] == _USUAL_TITLE else values["title"]
        layout["solutions"] = values["this answer" if values["source"] == "this" else "answers"]
        layout |= {values["layout"]: True} if values["layout"] else {}
        if puzzles and values["own font"]:
            layout["font"] = shell.ask_open("Choose a font", ("Fonts", "*.ttf *.ttc *.otf"))
        sources = [puzzles] if isinstance(puzzles, Path) else []
        if not puzzles or layout.get("font") == "":
            return self._dialog.form
        if path := _ask_target(shell, "Save the sheets", "sudoku.pdf", "PDF", *sources):
            call, then = partial(_print, puzzles, layout), partial(self._write, path)
            make = partial(shell.wait_for, "Making the sheets…", call, then, progress=True)
            if puzzles is self._in_play and layout["solutions"]:
                shell.desk.give_away("Print this puzzle's answer?", make)
            else:
                make()
        return self._dialog.form

    def _write(self, path: str, made: tuple[bytes, list[str]]) -> None:
        write_file(path, made[0])
        self._dialog.close()
        self._shell.banner.offer(f"The sheets are in {printable(path)}.")
        if remarks := [Paragraph(sentence(own)) for own in made[1]]:
            self._shell.ask(Form("The sheets are made, with these remarks", remarks))


def _print(
    puzzles: Record | Path | tuple[Recipe, int],
    layout: Mapping[str, Any],
    progress: Callable[[float], object],
) -> tuple[bytes, list[str]]:
    """Return the PDF of one puzzle, a file's or so many new ones, and the remarks on it.

    A worker runs this. It writes no file, since cancelling kills it, and would leave one behind.
    """
    items: list[Any] = []
    remarks, made, pdf = list[str](), 0.0, io.BytesIO()
    if isinstance(puzzles, Record):
        items = [puzzles]
    elif isinstance(puzzles, Path):
        found = list(islice(read_records(puzzles), MAX_PUZZLES + 1))
        for record in found if len(found) <= MAX_PUZZLES else ():
            try:
                items.append((record, printable_puzzle(record)))
                if record.notice:
                    remarks.append(f"{record.place}: {record.notice}")
            except (FormatError, PuzzleError) as error:
                place = f"{record.place}: " if record.grid else ""  # an unread one names its own
                remarks.append(f"left out: {place}{error}")
        items = items or found  # write_pdf refuses too many, or else names the first fault
    else:
        made = _MAKING_SHARE
        for puzzle in make_many(*puzzles, None, distinct=True):
            items.append(puzzle)
            progress(made * len(items) / puzzles[1])

    def report(share: float) -> None:
        progress(made + (1 - made) * share)

    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        remarks += write_pdf(items, pdf, **layout, progress=report)
    return pdf.getvalue(), [*remarks, *(str(warning.message) for warning in caught)]
