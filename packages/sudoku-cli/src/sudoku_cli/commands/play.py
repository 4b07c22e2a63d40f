"""`sudoku play`: a game in the terminal."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.shell_completion import CompletionItem

from sudoku_cli.inputs import ARGUMENT, STANDARD_INPUT, PuzzleCommand, complaint, place, records
from sudoku_cli.output import warn
from sudoku_core import SIZES, Puzzle, PuzzleError, printable
from sudoku_core.formats import nth_record
from sudoku_core.generating import METHODS
from sudoku_core.logic import DIFFICULTIES

if TYPE_CHECKING:
    from sudoku_core import Session

# The game's modules are imported where they are used, since `sudoku --help` loads this one.

_NEW_PUZZLE = ("--difficulty", "--size", "--method", "--seed")
_EXCLUDES = {
    "FILE": ("--resume", "--daily", *_NEW_PUZZLE),
    "--daily": ("--resume", *_NEW_PUZZLE),
    "--resume": ("--scoring", *_NEW_PUZZLE),
}
_MOST_PUZZLES = 10**9
_QUICKLY_MADE = DIFFICULTIES[:3]


def _plugin_names(_: click.Context, option: click.Parameter, typed: str) -> list[CompletionItem]:
    from sudoku_core.plugins import Plugins

    plugins = Plugins.load()
    return [
        CompletionItem(offer.name, help=printable(offer.description))
        for offer in (plugins.strategies if option.name == "feedback" else plugins.policies)
        if offer.name.startswith(typed)
    ]


@click.command("play", cls=PuzzleCommand)
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--feedback",
    metavar="NAME",
    shell_complete=_plugin_names,
    help="What you are told after an entry; `sudoku plugins` lists the names.",
)
@click.option(
    "--scoring", metavar="NAME", shell_complete=_plugin_names, help="How the game is scored."
)
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="The level of a new puzzle.  [default: easy]",
)
@click.option("--size", type=click.Choice(SIZES), help="The side of a new puzzle.  [default: 9]")
@click.option(
    "--method", type=click.Choice(METHODS), help="How a new puzzle is made.  [default: remove]"
)
@click.option("--seed", type=int, help="The same seed makes the same puzzle again.")
@click.option("--daily", is_flag=True, help="Play today's puzzle, the same for everyone.")
@click.option("--resume", is_flag=True, help="Go on with the last unfinished game.")
@click.option(
    "--number",
    metavar="N",
    type=click.IntRange(1, _MOST_PUZZLES),
    help="Which puzzle of FILE to play.  [default: 1]",
)
@click.option("--plain", is_flag=True, help="Read a command a line, and answer in plain text.")
@click.pass_context
def command(
    ctx: click.Context,
    file: str | None,
    feedback: str | None,
    scoring: str | None,
    difficulty: str | None,
    size: int | None,
    method: str | None,
    seed: int | None,
    daily: bool,
    resume: bool,
    number: int | None,
    plain: bool,
) -> None:
    """Play a new puzzle, or the one in FILE.

    On a terminal the game fills the screen, and remembers the choices made in it. With --plain,
    or on a pipe, it suits screen readers and scripts. Every move is saved, and the window can
    go on with the same game.

    \b
    Examples:
      sudoku play --difficulty medium
      sudoku play puzzles.txt --number 3
      sudoku play --daily
      sudoku play --resume
      printf 'hint\\nr4c7=5\\nboard\\n' | sudoku play --seed 1
    """
    from sudoku_cli.game.lobby import Lobby
    from sudoku_cli.saves import open_store

    _refuse_contradictions(ctx)
    chosen = None if file is None else _read(file, number)
    if file == "-":
        _listen_to_terminal()

    if plain := plain or not _on_terminal():
        from sudoku_cli.game.plain import play
    else:
        from sudoku_cli.game.fullscreen import play

    with open_store() as store:
        lobby = Lobby(store, remembering=not plain)
        try:
            lobby.use(feedback=feedback, scoring=scoring, difficulty=difficulty, size=size)
            if chosen:
                puzzle, title, remarks = chosen
                session = lobby.begin(puzzle, title)
            elif resume or daily:
                make, title = lobby.todays()
                session = lobby.resume() if resume else lobby.go_on(make(), title)
                remarks = _apply_options(session, feedback, scoring)
            else:
                if lobby.usual_difficulty() not in _QUICKLY_MADE and sys.stderr.isatty():
                    warn("making a new puzzle...")
                make = lobby.recipe(difficulty=difficulty, size=size, method=method, seed=seed)
                session, remarks = lobby.begin(make()), []
        except BaseException:
            for warning in lobby.take_warnings():  # a broken plugin explains an unknown name
                warn(warning)
            raise
        ctx.exit(play(lobby, session, remarks, offer=not (chosen or resume or daily)))


def _refuse_contradictions(ctx: click.Context) -> None:
    given = {
        "FILE" if name == "file" else f"--{name}"
        for name, value in ctx.params.items()
        if value is not None and value is not False
    }
    for option, excluded in _EXCLUDES.items():
        for other in excluded:
            if {option, other} <= given:
                ctx.fail(f"{option} and {other} cannot be used together.")
    if "--number" in given and "FILE" not in given:
        ctx.fail("--number picks a puzzle of a FILE: name one.")


def _read(file: str, number: int | None) -> tuple[Puzzle, str, list[str]]:
    """Return a puzzle of a file, its title, and what to tell the player about it."""
    wanted, found = number or 1, records([file])
    record = nth_record(found, wanted)
    more = next(found, None) is not None
    if record.grid is None:
        raise complaint(record)
    try:
        puzzle = Puzzle(record.grid)
    except PuzzleError:
        from sudoku_core import diagnose

        diagnosis = diagnose(record.grid)
        warn(f"{place(record)}: {diagnosis.verdict}")
        for detail in diagnosis.details:
            warn(detail)
        raise click.exceptions.Exit(1) from None

    name = "" if record.source in (ARGUMENT, STANDARD_INPUT) else Path(file).name
    title = record.title or (f"{name} #{wanted}".strip() if more or wanted > 1 else name)
    remarks = [f"Note: {record.notice}."] if record.notice else []
    if more and number is None:
        remarks.append("The file holds more puzzles; --number picks another.")
    return puzzle, title, remarks


def _listen_to_terminal() -> None:
    """Take the moves from the keyboard, now that standard input has given the puzzle."""
    try:
        keyboard = os.open("/dev/tty" if sys.stdout.isatty() else os.devnull, os.O_RDONLY)
    except OSError:
        keyboard = os.open(os.devnull, os.O_RDONLY)
    os.dup2(keyboard, 0)
    sys.stdin = os.fdopen(keyboard)


def _on_terminal() -> bool:
    """Say whether there is a terminal that can show the full-screen game."""
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on standard error
    if not all(stream and stream.isatty() for stream in streams):
        return False
    return os.environ.get("TERM") != "dumb" and sys.stderr.encoding.lower().startswith("utf")


def _apply_options(session: Session, feedback: str | None, scoring: str | None) -> list[str]:
    """Give a stored game the options that it can take, and name the one that it cannot."""
    view = session.view()
    if feedback:
        session.choose_feedback(feedback)
    if scoring and scoring != view.scoring:
        return ["This game was begun with another scoring policy, and keeps it."]
    return []
