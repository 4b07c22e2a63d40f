"""`sudoku print`: sheets of puzzles as a PDF."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from itertools import islice

import click

from sudoku_cli.inputs import PuzzleCommand, files_argument, is_input, records
from sudoku_cli.output import counting, progress, warn
from sudoku_cli.proving import ProvenPuzzles
from sudoku_core import SIZES, OptionError, PrintError, Puzzle, Record
from sudoku_core.generating import SYMMETRIES, generate_many
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing import MAX_PUZZLES, PAPERS, PER_PAGE, write_pdf


@click.command("print", cls=PuzzleCommand)
@files_argument
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT.pdf",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    help="The file to write, or - for standard output.",
)
@click.option("--title", default="Sudoku", show_default=True, help="The heading of every page.")
@click.option(
    "--per-page", type=click.Choice(PER_PAGE), default=4, show_default=True, help="Puzzles a page."
)
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of a page.",
)
@click.option("--solutions", is_flag=True, help="Add the answers, on pages of their own.")
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    help="Make this many new puzzles, all different, instead of reading FILE.",
)
@click.option("--size", type=click.Choice(SIZES), help="The side of new puzzles.  [default: 9]")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="The level of new puzzles.  [default: any]",
)
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES),
    help="The pattern of new puzzles' givens.  [default: none]",
)
@click.option("--seed", type=int, help="The same seed makes the same set again.")
@click.pass_context
def command(
    ctx: click.Context,
    files: Sequence[str],
    output: str,
    title: str,
    per_page: int,
    paper: str,
    solutions: bool,
    count: int | None,
    size: int | None,
    difficulty: str | None,
    symmetry: str | None,
    seed: int | None,
) -> None:
    """Make a PDF of puzzles, from files or new ones.

    A record that cannot be read, or a puzzle without exactly one solution, is reported and left
    out. Without -n, any other option for new puzzles makes one page of them.

    \b
    Examples:
      sudoku print -n 30 --difficulty easy --solutions -o class.pdf
      sudoku print -n 12 --size 6 --per-page 6 --title "Year 3" -o year3.pdf
      sudoku print puzzles.txt --paper letter -o puzzles.pdf
    """
    fresh = any(option is not None for option in (count, size, difficulty, symmetry, seed))
    if fresh and files:
        raise OptionError("-n, --size, --difficulty, --symmetry and --seed cannot go with FILE")
    if not output or (output == "-" and sys.stdout.isatty()):
        raise OptionError("-o needs the name of a file, or - and a pipe")
    if not fresh and output != "-" and is_input(output, files):
        raise OptionError(f"{output} is also the input; write to another file")

    puzzles: Iterable[Puzzle | Record]
    if fresh:
        status, count = 0, count or per_page
        made = generate_many(
            count,
            seed,
            shape=size,
            difficulty=difficulty,
            symmetry=symmetry or "none",
            distinct=True,
        )
        puzzles = counting(made, "Generating", count, to_stdout=False)
    else:
        puzzles, status = _sound_records(files)
        count = len(puzzles)
        if not count:
            warn("there are no puzzles to print, so nothing was written")
            ctx.exit(status or 2)

    with progress("Printing", 100, to_stdout=False) as show:
        messages = write_pdf(
            puzzles,
            sys.stdout.buffer if output == "-" else output,
            title=title,
            per_page=per_page,
            paper=paper,
            solutions=solutions,
            progress=lambda share: show(round(100 * share)),
        )
    for message in messages:
        warn(message)
    if output != "-" and (status or sys.stderr.isatty()):
        warn(f"wrote {count:,} {'puzzle' if count == 1 else 'puzzles'} to {output}")
    ctx.exit(status)


def _sound_records(files: Sequence[str]) -> tuple[list[Record], int]:
    """Return the records that can be printed, and the exit status; report the others."""
    found = list(islice(records(files), MAX_PUZZLES + 1))
    if len(found) > MAX_PUZZLES:
        raise PrintError(f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print them in parts")
    proven = ProvenPuzzles(counting(found, "Checking", len(found), to_stdout=False))
    return [record for record, _ in proven], proven.exit_status
