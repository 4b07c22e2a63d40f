"""Reads a line, writes its answer, and saves the game however the run ends."""

from __future__ import annotations

import io
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from sudoku_cli.game.lobby import Lobby
from sudoku_cli.game.plain.commands import answer
from sudoku_cli.game.plain.dialogue import Dialogue
from sudoku_cli.game.signals import ending_with
from sudoku_cli.output import warn
from sudoku_core import Session, printable
from sudoku_core.storage import Summary

LONGEST_LINE = 1000
_TICK_SECONDS = 1.0


def play(lobby: Lobby, session: Session, remarks: Sequence[str], waiting: list[Summary]) -> int:
    """Play until a win, `quit` or the end of input, and return the exit status.

    The `waiting` games are offered.
    """
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    dialogue = Dialogue(lobby, session)

    def say(lines: Iterable[str]) -> None:
        for line in lines:
            click.echo(printable(line))  # flushes, so a program on a pipe has its answer at once
        for warning in lobby.take_warnings(dialogue.session):
            warn(warning)

    with ending_with(sys.exit):
        try:
            say([*dialogue.introduce(), *remarks])
            if waiting:
                count = f"{len(waiting):,} unfinished game{'s' * (len(waiting) > 1)}"
                say([f"You have {count}; type games for the list."])
            if lobby.newcomer and session.game.puzzle.shape.is_classic:
                say([f"Welcome! {session.game.puzzle.shape.sentences[0]}"])
            start = "Enter a digit as r4c7=5 (row 4, column 7), or type help."
            say(dialogue.ending() or [*dialogue.loss(), start])  # a game may open solved, or lost
            while not dialogue.over:
                with _ticking(dialogue.session, lambda: say(dialogue.loss())):
                    line = _read_line()
                if not line:
                    break
                if len(line) > LONGEST_LINE:
                    say([f"Error: a line holds at most {LONGEST_LINE:,} characters."])
                else:
                    say(answer(dialogue, line))
        finally:
            dialogue.session.close()
    return 0


@contextmanager
def _ticking(session: Session, tell: Callable[[], object]) -> Iterator[None]:
    """Store the clock while the player thinks, so that a kill gains no time. `tell` says news."""
    done = threading.Event()

    def tick() -> None:
        while not done.wait(_TICK_SECONDS):
            session.tick()
            with suppress(OSError):  # the next answer meets a closed pipe too, and ends the run
                tell()

    thread = threading.Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()  # only one thread at a time may use the session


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
