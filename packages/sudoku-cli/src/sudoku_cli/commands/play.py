"""`sudoku play`: a game in the terminal."""

from __future__ import annotations

import os
import sys
from typing import Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from sudoku_cli import new_puzzles
from sudoku_cli.options import Command, keep_marks_option
from sudoku_cli.output import warn
from sudoku_core import printable
from sudoku_core.logic import DIFFICULTIES

# The game's modules are imported where they are used, since `sudoku --help` loads this one.

_MAKING = ("--style", "--givens", "--method", "--seed")
_EXCLUDES = {
    "FILE": ("--resume", "--daily", "--difficulty", "--variant", *_MAKING),
    "--daily": ("--resume", "--size", *_MAKING),
    "--resume": ("--scoring", "--set", "--difficulty", "--size", "--variant", *_MAKING),
}
_MOST_PUZZLES = 10**9


def _plugin_names(_: click.Context, option: click.Parameter, typed: str) -> list[CompletionItem]:
    from sudoku_core.plugins import Plugins

    plugins = Plugins.load()
    return [
        CompletionItem(offer.name, help=printable(offer.description))
        for offer in (plugins.strategies if option.name == "feedback" else plugins.policies)
        if offer.name.startswith(typed)
    ]


@click.command("play", cls=Command)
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
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="A setting of the feedback or the scoring. Repeat it for several.",
)
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="The level of a new or a daily puzzle.  [default: easy]",
)
@new_puzzles.size_option("The side of a new puzzle, from 4 to 16, or of the one in FILE.")
@new_puzzles.variant_option
@new_puzzles.style_option
@new_puzzles.givens_option
@new_puzzles.method_option
@new_puzzles.seed_option
@click.option("--daily", is_flag=True, help="Play today's puzzle, the same for everyone.")
@click.option("--resume", is_flag=True, help="Go on with the last unfinished game.")
@click.option(
    "--number",
    metavar="N",
    type=click.IntRange(1, _MOST_PUZZLES),
    help="Which puzzle of FILE to play.  [default: 1]",
)
@keep_marks_option
@click.option("--plain", is_flag=True, help="Read a command a line, and answer in plain text.")
@click.pass_context
def command(
    ctx: click.Context,
    /,
    file: str | None,
    feedback: str | None,
    scoring: str | None,
    settings: tuple[str, ...],
    daily: bool,
    resume: bool,
    number: int | None,
    keep_marks: bool,
    plain: bool,
    **recipe: Any,
) -> None:
    """Play a new puzzle, or the one in FILE.

    On a terminal the game fills the screen, and remembers the choices made in it. With --plain,
    or on a pipe, it suits screen readers and scripts. Every move is saved, and the window can
    go on with the same game.

    \b
    Examples:
      sudoku play --difficulty medium
      sudoku play puzzles.txt --number 3
      sudoku play --variant killer --size 6
      sudoku play --feedback three-mistakes --set mistakes=5
      sudoku play --daily --difficulty hard
      sudoku play --resume
      printf 'hint\\nr4c7=5\\nboard\\n' | sudoku play --seed 1
    """
    from sudoku_cli.game import opening
    from sudoku_cli.game.lobby import Lobby
    from sudoku_cli.saves import open_store

    _refuse_contradictions(ctx)
    chosen = None if file is None else opening.read(file, number, recipe["size"], keep_marks)
    if file == "-":
        _listen_to_terminal()

    if plain := plain or not _on_terminal():
        from sudoku_cli.game.plain import play
    else:
        from sudoku_cli.game.fullscreen import play

    with open_store() as store:
        lobby = Lobby(store, remembering=not plain)
        try:
            lobby.use(feedback=feedback, scoring=scoring, plugin_settings=settings)
            asked = {name: value for name, value in recipe.items() if value not in (None, ())}
            going_on = lobby.choices.resume_at_launch and not (asked or scoring or settings)
            if chosen:
                start = opening.of_file(lobby, chosen)
            elif daily:
                kind = " ".join(recipe["variants"]) or recipe["difficulty"]
                session = lobby.daily_opener(kind)()
                start = opening.of_stored(lobby, session, feedback, scoring, bool(settings))
            elif resume or (going_on and store.unfinished()):
                start = opening.of_stored(lobby, lobby.resume(), feedback)
            else:
                start = opening.of_new(lobby, asked)
        except BaseException:
            for warning in lobby.take_warnings():  # a broken plugin explains an unknown name
                warn(warning)
            raise
        ctx.exit(play(lobby, *start))


def _refuse_contradictions(ctx: click.Context) -> None:
    given = {
        "FILE" if parameter.name == "file" else parameter.opts[0]
        for parameter in ctx.command.params
        if ctx.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
    }
    for option, excluded in _EXCLUDES.items():
        for other in excluded:
            if {option, other} <= given:
                ctx.fail(f"{option} and {other} cannot be used together.")
    if "--number" in given and "FILE" not in given:
        ctx.fail("--number picks a puzzle of a FILE: name one.")
    if "--keep-marks" in given and "FILE" not in given:
        ctx.fail("--keep-marks goes on from the marks in a FILE: name one.")
    if {"--daily", "--variant", "--difficulty"} <= given:
        ctx.fail("A daily variant has its own level: leave out --difficulty.")


def _listen_to_terminal() -> None:
    """Take the moves from the keyboard, now that standard input has given the puzzle."""
    # Windows lets a program set its console's mode only if it may write there too.
    terminal = "CONIN$" if sys.platform == "win32" else "/dev/tty"
    try:
        keyboard = os.open(terminal if sys.stdout.isatty() else os.devnull, os.O_RDWR)
    except OSError:
        keyboard = os.open(os.devnull, os.O_RDONLY)
    os.dup2(keyboard, 0)
    sys.stdin = os.fdopen(keyboard, encoding="utf-8" if sys.platform == "win32" else None)


def _on_terminal() -> bool:
    """Say whether there is a terminal that can show the full-screen game."""
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on standard error
    if not all(stream and stream.isatty() for stream in streams):
        return False
    return os.environ.get("TERM") != "dumb" and sys.stderr.encoding.lower().startswith("utf")
