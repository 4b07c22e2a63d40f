"""`sudoku backup`: the player's games in one file."""

from __future__ import annotations

import datetime
from itertools import count
from pathlib import Path

import click

from sudoku_cli.saves import saved_games
from sudoku_core import printable


@click.command("backup")
@click.argument("file", required=False, type=click.Path(path_type=Path), default=".")
def command(file: Path) -> None:
    """Save your games, history and settings to a file.

    FILE must be new. With a folder, or with no FILE, it is named after today's date.
    "sudoku restore" reads it, here or on another computer.

    \b
    Examples:
      sudoku backup
      sudoku backup /media/stick/my-games.sqlite3
    """
    path = _free_name(file) if file.is_dir() else file
    with saved_games() as store:
        store.backup(path)
        wins, unfinished = len(store.history().wins), len(store.unfinished())
    games = f"your games ({wins:,} won, {unfinished:,} unfinished)"
    click.echo(f"Saved {games} and settings to {printable(str(path))}")


def _free_name(folder: Path) -> Path:
    stem = f"sudoku-{datetime.date.today()}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())
