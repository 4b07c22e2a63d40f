"""`sudoku rate`: how hard each puzzle is."""

from __future__ import annotations

from functools import partial

import click

from sudoku_cli.batch.jobs import jobs_option
from sudoku_cli.batch.proving import label
from sudoku_cli.batch.reporting import grid_of, json_line, report_each
from sudoku_cli.inputs import PuzzleCommand, files_argument, reading_options, records
from sudoku_core import Puzzle, Record, format_time
from sudoku_core.logic import ALL_TECHNIQUES, Board, rate


@click.command("rate", cls=PuzzleCommand)
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@reading_options
@jobs_option
@click.pass_context
def command(ctx: click.Context, files: tuple[str, ...], as_json: bool, jobs: int) -> None:
    """Say how hard each puzzle is.

    Prints the level, the rating on the Sudoku Explainer scale, the hardest technique, and a typical
    player's time. FILE is a file in any known format, - or nothing for standard input, or the
    puzzle itself.

    \b
    Examples:
      sudoku rate puzzles.txt
      sudoku generate -n 20 | sudoku rate --json
      sudoku rate -j 4 --json many.txt
    """
    ctx.exit(report_each(partial(_report, as_json), records(files), jobs))


def _report(as_json: bool, record: Record, start: Puzzle | Board) -> str:
    rating = rate(start)
    if as_json:
        return json_line(
            record,
            start,
            rating=rating.rating,
            difficulty=rating.difficulty,
            hardest=rating.hardest,
            expected_seconds=rating.expected_seconds,
        )
    if grid_of(start).is_full():
        return f"{label(record)}: already solved"
    title, time = ALL_TECHNIQUES[rating.hardest].title, format_time(rating.expected_seconds)
    return f"{label(record)}: {rating.difficulty}, {rating.rating} ({title}), about {time}"
