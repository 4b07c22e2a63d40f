"""Reads a line, writes its answer, and saves the game however the run ends."""

from __future__ import annotations

import io
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import click

from sudoku_cli.game.leaving import close, ending_with
from sudoku_cli.game.plain.dialogue import Dialogue
from sudoku_cli.output import warn
from sudoku_core import printable
from sudoku_core.desk import Desk
from sudoku_core.session import Lobby
from sudoku_core.text import counted

LONGEST_LINE = 1000
_TICK_SECONDS = 1.0


def play(desk: Desk, lobby: Lobby) -> int:
    """Play until a win, `quit` or the end of input, and return the exit status."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with ending_with(sys.exit):
        try:
            _converse(desk, Dialogue(desk, lobby))
        finally:
            status = close(desk)
    return status


def _converse(desk: Desk, dialogue: Dialogue) -> None:
    def say(lines: Iterable[str]) -> None:
        for line in lines:
            click.echo(printable(line))  # flushes, so a program on a pipe has its answer at once
        while desk.warnings:
            warn(desk.warnings.pop(0))

    say([*dialogue.introduce(), *desk.remarks])
    if desk.waiting:
        count = counted(len(desk.waiting), "unfinished game")
        say([f"You have {count}; type games for the list."])
    if desk.welcoming and desk.view.shape.is_classic:
        say([f"Welcome! {desk.view.shape.sentences[0]}"])
    start = "Enter a digit as r4c7=5 (row 4, column 7), or type help."
    say(dialogue.ending() or [*dialogue.loss(), start])  # a game may open solved, or lost
    while not dialogue.over:
        with _ticking(desk, lambda: say(dialogue.loss())):
            line = _read_line()
        if not line:
            break
        if len(line) > LONGEST_LINE:
            say([f"Error: a line holds at most {LONGEST_LINE:,} characters."])
        else:
            say(dialogue.answer(line))


@contextmanager
def _ticking(desk: Desk, tell: Callable[[], object]) -> Iterator[None]:
    """Store the clock while the player thinks, so that a kill gains no time. `tell` says news."""
    done = threading.Event()

    def tick() -> None:
        while not done.wait(_TICK_SECONDS):
            desk.tick()
            with suppress(OSError):  # the next answer meets a closed pipe too, and ends the run
                tell()

    thread = threading.Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()  # only one thread at a time may use the desk


def _read_line() -> str:
    """Return the next line, cut just past the limit, or "" at the end of input."""
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty() and sys.stdout.isatty():
        click.echo("> ", nl=False)
    line = rest = sys.stdin.readline(LONGEST_LINE + 1)
    while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(LONGEST_LINE + 1)
    return line
