"""Puzzles from outside: a file, a link, a picture, the clipboard, or the command line.

The editor is imported where it is needed, since a launch with a file waits for this module.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from sudoku_core import SIZES, FormatError, Record, printable, sentence
from sudoku_core.desk.opening import (
    MOST_LISTED,
    Playable,
    Text,
    picture_of_record,
    prove,
    records_of,
)
from sudoku_core.drawing import Scene
from sudoku_core.formats import is_puzzle_text
from sudoku_core.play.view import kind_words
from sudoku_gui import clipboard
from sudoku_gui.board import BoardCanvas
from sudoku_gui.dialogs.base import Dialog, Picker, ask_open, tell, wait_for
from sudoku_gui.shell import Shell

if TYPE_CHECKING:
    from sudoku_core import Diagnosis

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
    if path := ask_open(shell):
        open_file(shell, path)


def open_file(shell: Shell, path: str) -> None:
    _Opening(shell, Path(path)).read(keep_marks=True)


def paste(shell: Shell) -> None:
    """Play what the clipboard holds, or edit it if the editor is showing."""
    from sudoku_gui.pages.editor import EditorPage

    def read(held: Path | bytes) -> None:
        source = held if isinstance(held, Path) else Text("clipboard", held)
        _Opening(shell, source, edits=isinstance(shell.page, EditorPage)).read(keep_marks=True)

    if text := clipboard.text(shell.root):
        read(text)
    else:
        wait_for(shell, "Reading…", clipboard.fetch, read)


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
            wait_for(self.shell, "Reading…", read, self._pick)

    def _pick(self, records: list[Record]) -> None:
        shell, source, name = self.shell, self.source, printable(self.source.name)
        if isinstance(source, Path) and any(record.grid for record in records):
            path = str(source.absolute())
            others = [other for other in shell.settings.recent_files if other != path]
            shell.desk.remember(recent_files=[path, *others][:_RECENT_FILES])
        title = name if isinstance(source, Path) else ""

        def chosen(number: int) -> None:
            self._take(records[number], f"{title} #{number + 1}".strip())

        if len(records) == 1:
            self._take(records[0], title)
        else:
            _pick_record(shell, name, records, chosen)

    def _take(self, record: Record, title: str) -> None:
        record = attrs.evolve(record, title=record.title or title)
        if record.scan:
            from sudoku_core.desk import Draft

            self.shell.later("pages.editor:type_in", Draft.of_scan(record.scan, record.title))()
        elif record.grid is None:
            tell(self.shell, "The puzzle cannot be read", printable(str(record.error)))
        elif self.edits:
            self._edit(record)
        elif self.asks and (record.entries or record.candidates):
            self._ask_about_marks(record)
        else:
            self._prove(record)

    def _ask_about_marks(self, record: Record) -> None:
        held = [("entries", record.entries), ("pencil marks", record.candidates)]
        text = f"This puzzle comes with {' and '.join(name for name, own in held if own)}."
        scene, bare = picture_of_record(record), attrs.evolve(record, entries=None, candidates=())
        afresh, go_on = partial(self._prove, bare), partial(self._prove, record)
        dialog = _about(self.shell, record, scene, "Go on from this position?", text)
        dialog.open({"Cancel": None, "Start afresh": afresh, "Go on": go_on})

    def _edit(self, record: Record) -> None:
        from sudoku_core.desk import Draft

        assert record.grid
        draft = Draft.of(record.grid, record.entries, record.title)
        self.shell.later("pages.editor:type_in", draft)()
        self._tell(record.notice, "the editor leaves out pencil marks" * bool(record.candidates))

    def _prove(self, record: Record) -> None:
        assert record.grid
        shape = record.grid.shape
        if shape.is_classic and shape.size in SIZES and not record.candidates:
            self._play(record, prove(record))
        else:
            play = partial(self._play, record)
            wait_for(self.shell, "Proving the puzzle…", partial(prove, record), play)

    def _play(self, record: Record, proof: Playable | Diagnosis) -> None:
        shell, source = self.shell, self.source
        if not isinstance(proof, Playable):
            scene = Scene.of_grid(proof.grid, proof.cells)
            dialog = _about(shell, record, scene, proof.verdict, *proof.details)
            dialog.open({"Close": None, "Mend it": partial(self._edit, record)})
            return
        # A puzzle with no file of its own may be nowhere else, so it is stored before any move.
        keep = isinstance(source, Text)
        shell.desk.begin(proof.puzzle, record.title, keep=keep, **proof.position)
        shell.files_in_play = [source] if isinstance(source, Path) else []
        self._tell(record.notice)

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


def _about(shell: Shell, record: Record, scene: Scene, heading: str, *texts: str) -> Dialog:
    dialog = Dialog(shell, heading.rstrip("."))
    board = BoardCanvas(dialog.body, shell.theme, side=330)
    board.pack(side="left", padx=(0, dialog.px(10)))
    board.show(scene)
    dialog.say(heading, "Heading.TLabel", width=340)
    dialog.say(printable(record.place), "Faint.TLabel", width=340)
    for text in filter(None, (*texts, record.notice and sentence(record.notice))):
        dialog.say(text, width=340)
    return dialog


def _pick_record(
    shell: Shell, name: str, records: list[Record], chosen: Callable[[int], object]
) -> None:
    """Offer the puzzles of a file, each with its picture and whatever is said about it."""
    listed = records[:MOST_LISTED]
    are_scans = {bool(record.scan) for record in listed if record.grid} == {True}
    place = "Page" if are_scans else "Line"
    columns = (("No.", 45), ("Title", 200), ("Kind", 105), ("Givens", 60), (place, 50))
    rows = ((number, *_row(record, name)) for number, record in enumerate(listed, 1))
    picker = Picker(shell, f"Puzzles in {name}", columns, rows)
    if len(records) > MOST_LISTED:
        more = f"These are the first {MOST_LISTED:,}. Open a later one with sudoku-gui --number."
        picker.say(more, "Faint.TLabel", width=640)
    if unread := sum(record.grid is None for record in listed):
        picker.say(f"{unread:,} of these cannot be read.", "Faint.TLabel", width=640)
    if any(record.error or record.notice for record in listed):
        said = [record.error or record.notice for record in listed]
        picker.add_remark(lambda at: sentence(said[at]) if said[at] else "")
    picker.add_picture(lambda at: picture_of_record(listed[at]))
    first = next((at for at, record in enumerate(listed) if record.grid), 0)
    picker.offer("Check" if are_scans else "Play", chosen, first)


def _row(record: Record, name: str) -> tuple[object, ...]:
    """Return a record's cells. In an archive or a folder, its member's name leads its title."""
    member = record.source.replace("\\", "/").rpartition(f"{name}/")
    words = (member[2] if member[1] else "", record.error.cause if record.error else record.title)
    title, grid = printable(": ".join(filter(None, words))), record.grid
    kind = kind_words(None, grid.shape, grid.shape.variant) if grid else ""
    line = (record.error.line or "") if record.error else record.line
    return title, kind, grid.filled if grid else "", record.scan.page if record.scan else line
