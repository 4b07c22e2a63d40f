"""`sudoku print`: sheets of puzzles as a PDF."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import click

from sudoku_cli.inputs import PuzzleCommand, complaint, files_argument, is_input, place, records
from sudoku_cli.output import progress, warn
from sudoku_core import SIZES, GenerationError, OptionError, PrintError, Puzzle, PuzzleError, Record
from sudoku_core.generating import SYMMETRIES, generate_many
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing import MAX_PUZZLES, PAPERS, PER_PAGE, write_pdf

_MOST_REPEATS = 200  # in a row; after that, no more puzzles of the kind are likely to exist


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
        stream = generate_many(
            count * _MOST_REPEATS,
            seed,
            shape=size,
            difficulty=difficulty,
            symmetry=symmetry or "none",
        )
        puzzles = _different(stream, count)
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


def _different(puzzles: Iterator[Puzzle], count: int) -> Iterator[Puzzle]:
    """Yield `count` puzzles, no two alike. Small grids do come up twice."""
    seen: set[Puzzle] = set()
    with progress("Generating", count, to_stdout=False) as show:
        while len(seen) < count:
            puzzle = next((new for new in islice(puzzles, _MOST_REPEATS) if new not in seen), None)
            if puzzle is None:
                raise GenerationError(f"found only {len(seen):,} different puzzles of that kind")
            seen.add(puzzle)
            show(len(seen))
            yield puzzle


def _sound_records(files: Sequence[str]) -> tuple[list[Record], int]:
    """Return the records that can be printed, and the exit status; report the others."""
    found = list(islice(records(files), MAX_PUZZLES + 1))
    if len(found) > MAX_PUZZLES:
        raise PrintError(f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print them in parts")
    sound, status = [], 0
    with progress("Checking", len(found), to_stdout=False) as show:
        for done, record in enumerate(found):
            show(done)
            if record.grid is None:
                warn(complaint(record))
                status = 2
                continue
            if record.notice:
                warn(f"{place(record)}: {record.notice}")
            try:
                Puzzle(record.grid)
            except PuzzleError as error:
                warn(f"{place(record)}: {error}")
                status = max(status, 1)
            else:
                sound.append(record)
    return sound, status
