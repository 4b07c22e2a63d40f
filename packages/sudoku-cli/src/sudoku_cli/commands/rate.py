"""`sudoku rate`: how hard each puzzle is."""

from __future__ import annotations

import click

from sudoku_cli.inputs import PuzzleCommand, files_argument, records
from sudoku_cli.proving import ProvenPuzzles, json_line, label
from sudoku_core import format_time
from sudoku_core.logic import ALL_TECHNIQUES, rate


@click.command("rate", cls=PuzzleCommand)
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@click.pass_context
def command(ctx: click.Context, files: tuple[str, ...], as_json: bool) -> None:
    """Say how hard each puzzle is.

    Prints the level, the rating on the Sudoku Explainer scale, the hardest technique, and a typical
    player's time. FILE is a file in any known format, - or nothing for standard input, or the
    puzzle itself.

    \b
    Examples:
      sudoku rate puzzles.txt
      sudoku generate -n 20 | sudoku rate --json
    """
    puzzles = ProvenPuzzles(records(files))
    for record, puzzle in puzzles:
        rating = rate(puzzle)
        if as_json:
            line = json_line(
                record,
                puzzle,
                rating=rating.rating,
                difficulty=rating.difficulty,
                hardest=rating.hardest,
                expected_seconds=rating.expected_seconds,
            )
        elif puzzle.givens.is_full():
            line = f"{label(record)}: already solved"
        else:
            title = ALL_TECHNIQUES[rating.hardest].title
            time = format_time(rating.expected_seconds)
            line = f"{label(record)}: {rating.difficulty}, {rating.rating} ({title}), about {time}"
        click.echo(line)
    ctx.exit(puzzles.exit_status)
