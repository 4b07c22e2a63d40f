"""`sudoku print`: sheets, worksheets and books of puzzles as a PDF."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import click

from sudoku_cli import new_puzzles
from sudoku_cli.batch import Batch, Failure
from sudoku_cli.destination import check_pdf_name
from sudoku_cli.inputs import complaint
from sudoku_cli.options import (
    Command,
    as_read_option,
    files_argument,
    jobs_option,
    keep_marks_option,
    names_in,
    time_limit_option,
)
from sudoku_cli.output import counting, progress, warn
from sudoku_core import OptionError, PrintError, Puzzle, Record
from sudoku_core.generating import Recipe, make_many
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing import LANGUAGES, MAX_PUZZLES, PAPERS, PER_PAGE
from sudoku_core.text import counted, listed
from sudoku_core.watching import watching

_USUAL_COUNT = 4


@click.command(
    "print",
    cls=Command,
    sections={
        "New puzzles": "--count --difficulty --kinds --size --variant --seed --style --givens "
        "--symmetry",
        "Books and worksheets": "--book --author --copyright --large-print --worksheet",
        "Reading, and long work": "--as-read --keep-marks --time-limit --jobs",
    },
)
@files_argument
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT.pdf",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    help="The file to write, or - for standard output.",
)
@click.option("--title", default="", help="The heading of every page.  [default: Sudoku]")
@click.option(
    "--per-page",
    type=click.Choice(PER_PAGE),
    help="Puzzles a page.  [default: 4, or fewer where the cells would be cramped]",
)
@click.option(
    "--paper",
    metavar="SIZE",
    default="a4",
    show_default=True,
    help=f"{', '.join(PAPERS)}, or a width and a height such as 6x9in or 148x210mm.",
)
@click.option("--solutions", is_flag=True, help="Add the answers, on pages of their own.")
@click.option(
    "--language",
    metavar="CODE",
    default="en",
    help=f"The language of the rules and headings: {', '.join(LANGUAGES)}.",
)
@click.option(
    "--font",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False),
    help="A TrueType or OpenType font for the words.",
)
@click.option(
    "--book",
    is_flag=True,
    help="Lay it out for binding, with a title page, the rules, sections and answers.",
)
@click.option("--author", default="", help="A name for a book's title page.")
@click.option("--copyright", default="", help="Your own words for a book's copyright page.")
@click.option("--large-print", is_flag=True, help="Make the puzzles, answers and text large.")
@click.option("--worksheet", is_flag=True, help="Add the rules, and a line for name and date.")
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    metavar="N",
    help="Make N new puzzles of each kind and level, all different, instead of reading FILE.",
)
@click.option(
    "--difficulty",
    "levels",
    multiple=True,
    metavar="LEVEL,...",
    callback=lambda _, __, texts: names_in(texts, DIFFICULTIES),
    help=f"The level of new puzzles, or several for sections: {', '.join(DIFFICULTIES)}.",
)
@click.option(
    "--kinds",
    metavar="KIND,...",
    help="Several kinds of new puzzles, each with its sections, such as classic,killer,thermo+x.",
)
@new_puzzles.size_option("The side of new puzzles, from 4 to 16, or of those in FILE.")
@new_puzzles.variant_option
@new_puzzles.style_option
@new_puzzles.givens_option
@new_puzzles.symmetry_option
@new_puzzles.seed_option
@as_read_option
@keep_marks_option
@time_limit_option
@jobs_option
def command(
    files: Sequence[str],
    output: str,
    count: int | None,
    levels: Sequence[str],
    kinds: str | None,
    seed: int | str | None,
    jobs: int,
    **options: Any,
) -> None:
    """Make a PDF of puzzles, from files or new ones.

    A record that cannot be read, or a puzzle without exactly one solution, is reported and left
    out. Without -n, any other option for new puzzles makes a few of them, in the newspaper style.

    \b
    Examples:
      sudoku print -n 30 --difficulty easy --solutions -o class.pdf
      sudoku print -n 12 --size 6 --worksheet --title "Year 3" -o year3.pdf
      sudoku print -n 20 --kinds classic,killer --difficulty easy,hard --book -o book.pdf
      sudoku print puzzles.txt --paper letter --language es -o puzzles.pdf
    """
    reading = {name: options.pop(name) for name in ("size", "variants", "as_read", "keep_marks")}
    choices = {name: options.pop(name) for name in ("style", "givens", "symmetry")}
    asks_for_new = bool(count or levels or kinds or seed is not None or any(choices.values()))
    if asks_for_new and files:
        raise OptionError("options for new puzzles, such as -n or --seed, cannot go with FILE")
    is_new = asks_for_new or (not files and bool(reading["size"] or reading["variants"]))
    seconds = options["time_limit"]
    with Batch(None if is_new else files, time_limit=seconds, jobs=jobs, **reading) as batch:
        check_pdf_name(output, batch)
        if (options["author"] or options["copyright"]) and not options["book"]:
            warn("--author and --copyright show only on the front pages, which need --book")
        puzzles: Iterator[Puzzle] | list[tuple[Record, Puzzle]]
        if is_new:
            choices |= {"shape": reading["size"], "style": choices["style"] or "newspaper"}
            recipes = [
                recipe
                for names in _variants_in(kinds or "classic", reading["variants"])
                for recipe in Recipe.each(levels or None, variants=names, **choices)
            ]
            each = count or options["per_page"] or _USUAL_COUNT
            if (total := each * len(recipes)) > MAX_PUZZLES:
                raise PrintError(f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print in parts")
            made = make_many(recipes, each, seed, distinct=True, executor=batch.executor())
            puzzles = counting(_each_within(seconds, made), "Generating", total)
            options["sections"] = len(recipes) > 1
        else:
            puzzles = list(_printable(batch))
            if not (total := len(puzzles)):
                warn("there are no puzzles to print, so nothing was written")
                raise click.exceptions.Exit(batch.status or 2)
        from sudoku_core.printing import write_pdf

        with progress("Printing", 100) as show, warnings.catch_warnings(record=True) as advice:
            warnings.simplefilter("always", UserWarning)
            target = sys.stdout.buffer if output == "-" else output
            messages = write_pdf(puzzles, target, progress=lambda s: show(int(100 * s)), **options)
        for message in (*messages, *(own.message for own in advice)):
            warn(message)
        if output != "-" and (batch.status or sys.stderr.isatty()):
            # A book leaves out repeats, which the messages have named.
            warn(f"wrote {'the book' if options['book'] else counted(total, 'puzzle')} to {output}")


def _variants_in(kinds: str, shared: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Yield the variants of each kind in a list such as `classic,killer+x`."""
    for kind in dict.fromkeys(kinds.lower().replace(" ", "").strip(",").split(",")):
        yield (*(name for name in kind.split("+") if name != "classic"), *shared)


def _each_within(seconds: float | None, puzzles: Iterator[Puzzle]) -> Iterator[Puzzle]:
    while True:
        with watching(seconds):
            puzzle = next(puzzles, None)
        if puzzle is None:
            return
        yield puzzle


def _printable(batch: Batch) -> Iterator[tuple[Record, Puzzle]]:
    """Yield the puzzles that would lose no rule in print. A setter's own words are printed."""
    from sudoku_core.printing.pdf import is_told_whole

    for record, puzzle in batch.proven(MAX_PUZZLES):
        if puzzle.is_proven or is_told_whole(puzzle.shape):
            yield record, puzzle
        else:
            unread = listed(puzzle.shape.unread)
            warn(complaint(record, f"{unread} could not be read; --as-read prints the rest"))
            batch.failures[Failure.UNKNOWN] += 1
