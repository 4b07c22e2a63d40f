"""The command group, and how any command ends."""

from __future__ import annotations

import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

import sudoku_core
from sudoku_core import PuzzleError, SudokuError, printable

_HEADINGS = {
    "Commands": ("play", "check", "solve", "explain", "rate", "generate", "print"),
    "More commands": ("convert", "minimize", "stats", "backup", "restore", "plugins"),
}
COMMANDS = tuple(name for names in _HEADINGS.values() for name in names)
# A command is in the module of its own name, or of the command that it is akin to.
_KIN = {"minimize": "convert", "rate": "explain"}
_KIN |= dict.fromkeys(("stats", "backup", "restore", "plugins"), "games")
# What a shell reports for a program that Ctrl-C or a closed pipe ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    """Imports only the command that runs, and turns its errors into a line and a status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for name in get_close_matches(cmd_name, COMMANDS, n=1):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {name!r}?")
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in _HEADINGS.items():
            rows = [(name.ljust(width), _command(name).get_short_help_str(200)) for name in names]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except SudokuError as error:
            cause, status = str(error), 1 if isinstance(error, PuzzleError) else 2
        except MemoryError:
            cause, status = "there is not enough memory for this", 2
        except OSError as error:
            try:
                sys.stdout.flush()
            except OSError:  # Python's last flush would fail again
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            # Windows calls a write to a closed pipe an invalid argument, and names no file.
            is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL
            is_closed = is_invalid and not (error.filename or sys.stdout.isatty())
            if is_closed or isinstance(error, BrokenPipeError):
                ctx.exit(_PIPE_CLOSED)
            place = f"{error.filename}: " if error.filename else ""
            cause, status = f"{place}{error.strerror or error}", 2
        click.echo(f"sudoku: {printable(cause)}", err=True)
        raise click.exceptions.Exit(status)


def _command(name: str) -> click.Command:
    module = import_module(f"sudoku_cli.commands.{_KIN.get(name, name)}")
    command: click.Command = getattr(module, f"{name}_command")
    return command


def _version(ctx: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if is_asked and not ctx.resilient_parsing:
        click.echo(f"sudoku {sudoku_core.__version__}, engine: {sudoku_core.engine_name()}")
        ctx.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, callback=_version, help="Show the version and the engine.")
def sudoku(version: bool) -> None:
    """Check, solve, explain, generate, print and play Sudoku.

    \b
    Examples:
      sudoku play --difficulty medium
      sudoku check puzzles.txt
      sudoku generate -n 30 | sudoku print - -o class.pdf

    \b
    Exit status: 0 all well; 1 some puzzle has no solution or several;
    2 unreadable input, a verdict that is not known, or wrong usage.

    \b
    Shell completion (or zsh_source, fish_source):
      eval "$(_SUDOKU_COMPLETE=bash_source sudoku)"
    """


def main() -> None:
    """Run the `sudoku` command with the process's arguments."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe in a code page. A title in another script must not stop
            # the output to an ASCII-only terminal.
            is_ours = not stream.isatty() and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if is_ours else None, errors="backslashreplace")
    # Python would search its modules for garbage again and again as they load, and at the end.
    gc.set_threshold(50_000)
    try:
        sudoku(prog_name="sudoku")
    finally:
        gc.freeze()
