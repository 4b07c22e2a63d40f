"""`sudoku restore`: a backup, merged into the player's games."""

from __future__ import annotations

import click

from sudoku_cli.saves import saved_games


@click.command("restore")
@click.argument("file", type=click.Path())
def command(file: str) -> None:
    """Add the games and settings of a backup to yours.

    Nothing is overwritten: your games stay, and so do the settings that you have chosen here.
    FILE comes from "sudoku backup", or is another computer's games.sqlite3.

    \b
    Example:
      sudoku restore my-games.sqlite3
    """
    with saved_games() as store:
        games = store.restore(file)
    click.echo(f"Games restored: {games:,}." if games else "You have all its games already.")
