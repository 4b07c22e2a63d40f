"""The ways to a game: a file, a link, a picture, the clipboard or the daily puzzles.

The editor is imported where it is needed, since a launch with a file waits for this module.
"""

from __future__ import annotations

import calendar
import datetime
import io
import os
import sys
import tkinter as tk
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import attrs

from sudoku_core import SIZES, Diagnosis, FormatError, Record, printable, sentence
from sudoku_core.desk import DAY_LEGEND, Calendar, day_sign, picture_of_record
from sudoku_core.desk.forms import Action, Form, Option, Paragraph, listing
from sudoku_core.desk.opening import MOST_LISTED, Playable, Text, prove, records_of
from sudoku_core.drawing import Scene
from sudoku_core.formats import is_puzzle_text
from sudoku_core.play.view import kind_words
from sudoku_gui.keys import ARROWS
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Button, Buttons, Choice, Label, on

_Ways = Mapping[str, Action | None]

_HEADINGS = "No.\tTitle\tKind\tGivens"
_RECENT_FILES = 8
_QUICK_BYTES = 16_384


def open_argument(shell: Shell, file: str, number: int | None, **options: Any) -> None:
    """Open a file, `-` for standard input, or a puzzle's own text. `options` are `read`'s."""
    source: Path | Text = Path(file)
    if file == "-":
        if sys.stdin is None:
            raise FormatError("there is no standard input to read; name a file")
        source = Text("standard input", sys.stdin.buffer.read(), typed=False)
    elif is_puzzle_text(file):
        source = Text("argument", os.fsencode(file))
    _Opening(shell, source, asks=False).read(number, **options)


def choose_file(shell: Shell) -> None:
    if path := shell.ask_open():
        open_file(shell, path)


def open_file(shell: Shell, path: str) -> None:
    _Opening(shell, Path(path)).read(keep_marks=True)


def paste(shell: Shell) -> None:
    """Play what the clipboard holds, or edit it if the editor is showing."""
    from sudoku_gui.pages.editor import EditorPage

    def read(held: Path | bytes) -> None:
        source = held if isinstance(held, Path) else Text("clipboard", held)
        _Opening(shell, source, edits=isinstance(shell.page, EditorPage)).read(keep_marks=True)

    if text := _pasted_text(shell):
        read(text)
    else:
        shell.wait_for("Reading…", pasted_picture, read)


@attrs.frozen
class _Opening:
    """The steps from a source to a game: read, pick, ask about its marks, prove and play."""

    shell: Shell
    source: Path | Text
    asks: bool = True  # whether to go on from a position; the command line has said
    edits: bool = False

    def read(self, number: int | None = None, **options: Any) -> None:
        read = partial(records_of, self.source, number, **options)
        if _is_quick(self.source):
            self._pick(read())
        else:
            self.shell.wait_for("Reading…", read, self._pick)

    def _pick(self, records: list[Record]) -> None:
        """Take the only puzzle, or offer them all, each with its picture and what is said of it."""
        desk, source, name = self.shell.desk, self.source, printable(self.source.name)
        if isinstance(source, Path) and any(record.grid for record in records):
            paths = dict.fromkeys([str(source.absolute()), *desk.settings.recent_files])
            desk.remember(recent_files=list(paths)[:_RECENT_FILES])
        title = name if isinstance(source, Path) else ""
        if len(records) == 1:
            self._take(records[0], title)
            return
        listed, words = records[:MOST_LISTED], []
        if len(records) > MOST_LISTED:
            words.append(f"These are the first {MOST_LISTED:,}. sudoku-gui --number opens others.")
        if unread := sum(record.grid is None for record in listed):
            words.append(f"{unread:,} of these cannot be read.")
        are_scans = {bool(record.scan) for record in listed if record.grid} == {True}
        place, verb = ("Page", "Check") if are_scans else ("Line", "Play")
        rows = [_option(number, record, name) for number, record in enumerate(listed, 1)]

        def take(number: int) -> None:
            self._take(records[number - 1], f"{title} #{number}".strip())

        readable = next((at for at, own in enumerate(listed, 1) if own.grid), None)
        form = listing(f"Puzzles in {name}", f"{_HEADINGS}\t{place}", rows, verb, take, readable)
        self.shell.ask(attrs.evolve(form, words=[Paragraph(text, "faint") for text in words]))

    def _take(self, record: Record, title: str) -> None:
        record = attrs.evolve(record, title=record.title or title)
        if record.grid is None:
            self.shell.tell("The puzzle cannot be read", printable(str(record.error)))
        elif record.scan or self.edits:
            self._edit(record)
        elif self.asks and (record.entries or record.candidates):
            held = {"entries": record.entries, "pencil marks": record.candidates}
            text = f"This puzzle comes with {' and '.join(filter(held.get, held))}."
            afresh = partial(self._prove, attrs.evolve(record, entries=None, candidates=()))
            ways = {"Cancel": None, "Start afresh": afresh, "Go on": partial(self._prove, record)}
            self._ask(record, picture_of_record(record), ways, "Go on from this position?", text)
        else:
            self._prove(record)

    def _edit(self, record: Record) -> None:
        from sudoku_core.desk import Draft
        from sudoku_gui.pages.editor import type_in

        if record.scan:
            type_in(self.shell, Draft.of_scan(record.scan, record.title))
        elif record.grid:
            type_in(self.shell, Draft.of(record.grid, record.entries, record.title))
            self._tell(record.notice, "pencil marks are left out" if record.candidates else "")

    def _prove(self, record: Record) -> None:
        assert record.grid
        shape = record.grid.shape
        if shape.is_classic and shape.size in SIZES and not record.candidates:
            self._play(record, prove(record))
        else:
            play = partial(self._play, record)
            self.shell.wait_for("Proving the puzzle…", partial(prove, record), play)

    def _play(self, record: Record, proof: Playable | Diagnosis) -> None:
        shell, source = self.shell, self.source
        if not isinstance(proof, Playable):
            ways = {"Close": None, "Mend it": partial(self._edit, record)}
            scene = Scene.of_grid(proof.grid, proof.cells)
            self._ask(record, scene, ways, proof.verdict, *proof.details)
            return
        # A puzzle with no file of its own may be nowhere else, so it is stored before any move.
        keep = isinstance(source, Text)
        shell.desk.begin(proof.puzzle, record.title, keep=keep, **proof.position)
        shell.files_in_play = [source] if isinstance(source, Path) else []
        self._tell(record.notice)

    def _ask(self, record: Record, scene: Scene, ways: _Ways, title: str, *texts: str) -> None:
        said = map(Paragraph, (*texts, record.notice and sentence(record.notice)))
        words = [Paragraph(printable(record.place), "faint"), *said]
        self.shell.ask(Form(title, words, ways, scene=scene))

    def _tell(self, *notices: str) -> None:
        """Show a puzzle's notices in the place of the last one's."""
        self.shell.banner.offer(" ".join(map(sentence, filter(None, notices))))


def _is_quick(source: Path | Text) -> bool:
    """Say whether a source is short, plain text, which is read sooner than a worker starts."""
    start = b""
    if isinstance(source, Text):
        start = b"" if source.short_link else source.data[: _QUICK_BYTES + 1]
    else:
        with suppress(OSError):  # reading it in earnest will tell why
            if source.is_file():  # a pipe can be read only once
                with source.open("rb") as file:
                    start = file.read(_QUICK_BYTES + 1)
    # Of the binary formats, only a PDF can do without a zero byte.
    return 0 < len(start) <= _QUICK_BYTES and b"\0" not in start and not start.startswith(b"%PDF-")


def _option(number: int, record: Record, name: str) -> Option:
    """Return a record's row. In an archive or a folder, its member's name leads its title."""
    member = record.source.replace("\\", "/").rpartition(f"{name}/")
    words = (member[2] if member[1] else "", record.error.cause if record.error else record.title)
    title, grid, said = ": ".join(filter(None, words)), record.grid, record.error or record.notice
    kind = kind_words(None, grid.shape, grid.shape.variant) if grid else ""
    line = (record.error.line or "") if record.error else record.line
    place = record.scan.page if record.scan else line
    cells = number, title, kind, grid.filled if grid else "", place
    label = "\t".join(printable(str(cell).replace("\t", " ")) for cell in cells)
    return Option(number, label, sentence(said) if said else "", partial(picture_of_record, record))


# The clipboard


def _pasted_text(shell: Shell) -> Path | bytes:
    """Return the clipboard's text or copied file, or nothing if it may hold something better."""
    get = shell.root.clipboard_get
    with suppress(tk.TclError):
        offered = get(type="TARGETS").split() if shell.theme.system == "x11" else []
        if "text/uri-list" in offered:
            # Tk spells out, in hex, the bytes of any kind of data that it does not know as text.
            spelt = get(type="text/uri-list")
            with suppress(ValueError):
                spelt = bytes(int(byte, 16) for byte in spelt.split()).decode(errors="replace")
            for address in map(urlsplit, spelt.split()):
                if address.scheme == "file":
                    return Path(unquote(address.path, errors="surrogateescape"))
        has_picture = any(kind.startswith("image/") for kind in offered)
        # A spreadsheet offers a picture of its cells too, and a browser a picture's address.
        if not has_picture or ("UTF8_STRING" in offered and len(get().split()) > 1):
            return get().encode(errors="replace")
    return b""


def pasted_picture() -> Path | bytes:
    """Return the picture or the file on the clipboard, or raise `FormatError`."""
    from PIL import Image, ImageGrab

    try:
        held = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise FormatError(
            "the clipboard holds no text, and pasting a picture needs the program xclip, "
            "or wl-paste on Wayland: install it, or save the picture and open the file"
        ) from None
    except (OSError, Image.DecompressionBombError) as error:
        raise FormatError(f"the clipboard's picture cannot be read: {error}") from None
    if not held:
        raise FormatError("the clipboard holds no text and no picture")
    if isinstance(held, list):
        return Path(held[0])
    png = io.BytesIO()
    held.save(png, "PNG", compress_level=1)
    return png.getvalue()


# The calendar of daily puzzles


def choose_day(shell: Shell) -> None:
    days, theme = Calendar(shell.lobby), shell.theme
    buttons = {"Cancel": None, "Play": lambda: shell.desk.daily(days.kind, days.day)}
    dialog = shell.dialog(Form("Daily puzzles", (), buttons))

    def go(months: int, count: int) -> None:
        days.turn(months)
        days.step(count)
        sheet.focus_set()
        draw()

    def button_for(day: datetime.date | None) -> Button:
        if not day or day > days.today:
            return Button(str(day.day) if day else " ", style="Flat")
        game, choose = days.games.get(day), partial(go, 0, (day - days.day).days)
        style = "" if not game else "Won" if game.won else "Begun"
        return Button(f"{day.day} {day_sign(game)}".strip(), choose, style, day == days.day)

    def draw() -> None:
        choose, is_past = days.choose, days.day < days.today.replace(day=1)
        kinds.show([Button(k.title(), partial(choose, k), "", k == days.kind) for k in days.kinds])
        streak.show(days.streak)
        earlier = Button("Earlier", partial(go, -1, 0), "Faint.Flat")
        later = Button("Later", partial(go, 1, 0) if is_past else None, "Faint.Flat")
        turns.show([earlier, Button(f"{days.day:%B %Y}", style="Bold.Flat"), later])
        sheet.show([*map(button_for, chain(*days.weeks()))], across=7)
        about.show(days.about(days.day))
        game = days.games.get(days.day)
        verb = "Play" if not game else "Go on" if game.blanks_left else "See the result"
        dialog.default.configure(text=verb)

    def on_double_click(number: int) -> None:
        if sheet.shown[number].chosen:
            dialog.default.invoke()

    kinds = Choice(dialog.body, theme, draw, even=False)
    kinds.pack(fill="x")
    streak = dialog.say("", "Bold", 520)
    turns, week, sheet = (Buttons(dialog.body, theme, draw) for _ in range(3))
    week.show([Button(name, style="Bold.Flat") for name in calendar.day_abbr])
    for rows in (turns, week, sheet):
        rows.pack(fill="x")
    about = dialog.say("", width=520)
    Label(dialog.footer, "Faint", DAY_LEGEND).pack(side="left")
    draw()
    sheet.configure(takefocus=True)
    for key, (down, right) in ARROWS.items():
        on(sheet, f"<{key}>", go, 0, 7 * down + right)
    on(dialog, "<Prior>", go, -1, 0)
    on(dialog, "<Next>", go, 1, 0)
    for number, widget in enumerate(sheet.widgets):
        on(widget, "<Double-Button-1>", on_double_click, number)
    dialog.open(sheet)
