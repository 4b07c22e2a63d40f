"""`sudoku print`: sheets, worksheets and books of puzzles as a PDF."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import click

from sudoku_cli import options
from sudoku_cli.batch import Batch, Job
from sudoku_cli.destination import Destination
from sudoku_cli.options import option
from sudoku_cli.output import progress, warn
from sudoku_core import Grid, OptionError, PrintError, Puzzle, Record, UnknownVerdictError, printing
from sudoku_core.formats import records_in
from sudoku_core.generating import Recipe, make_many
from sudoku_core.printing import LANGUAGES, MAX_PUZZLES, PAPERS, PER_PAGE
from sudoku_core.text import counted, listed

_USUAL_COUNT = 4
_FONT = click.Path(exists=True, dir_okay=False)
_COUNT = click.IntRange(1, MAX_PUZZLES)
_PAPERS = f"{', '.join(PAPERS)}, or a width and a height such as 6x9in or 148x210mm."


@options.command(
    options.FILES,
    option("-o --output OUT.pdf", "The file to write, or -.", options.OUTPUT_PATH, required=True),
    option("--title TEXT", "The heading of every page.  [default: Sudoku]", default=""),
    option("--per-page", "Puzzles a page.  [default: 4, or what fits]", click.Choice(PER_PAGE)),
    option("--paper SIZE", _PAPERS, default="a4", show_default=True),
    option("--solutions", "Add the answers, on pages of their own."),
    option("--language CODE", f"The language of the words: {', '.join(LANGUAGES)}.", default="en"),
    option("--font FILE", "A TrueType or OpenType font for the words.", _FONT),
    "New puzzles",
    option("-n --count N", "Make N different puzzles of each kind and level.", _COUNT),
    options.LEVELS,
    option("--kinds KIND,...", "Several kinds, for sections, such as classic,killer,thermo+x."),
    *options.NEW_PUZZLE,
    options.SYMMETRY,
    "Books and worksheets",
    option("--book", "Lay it out for binding, with a title page, the rules, sections and answers."),
    option("--author TEXT", "A name for a book's title page.", default=""),
    option("--copyright TEXT", "Your own words for a book's copyright page.", default=""),
    option("--large-print", "Make the puzzles, answers and text large."),
    option("--worksheet", "Add the rules, and a line for name and date."),
    "Reading",
    options.AS_READ,
    options.KEEP_MARKS,
    *options.LONG_WORK,
)
def print_command(files: Sequence[str], output: str, jobs: int, **layout: Any) -> None:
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
    reading = {name: layout.pop(name) for name in ("size", "variants", "as_read", "keep_marks")}
    count, levels, kinds, seed = map(layout.pop, ("count", "difficulty", "kinds", "seed"))
    choices = {name: layout.pop(name) for name in ("style", "givens", "symmetry")}
    asks_for_new = bool(count or levels or kinds or seed is not None or any(choices.values()))
    if asks_for_new and files:
        raise OptionError("options for new puzzles, such as -n or --seed, cannot go with FILE")
    is_new = asks_for_new or (not files and bool(reading["size"] or reading["variants"]))
    with Batch(None if is_new else files, layout["time_limit"], jobs, **reading) as batch:
        Destination(batch, output).check_holds("pdf")
        if (layout["author"] or layout["copyright"]) and not layout["book"]:
            warn("--author and --copyright show only on the front pages, which need --book")
        puzzles: Iterator[Puzzle] | list[tuple[Record, Puzzle]]
        if is_new:
            choices |= {"shape": reading["size"], "style": choices["style"] or "newspaper"}
            choices["difficulty"] = ",".join(levels) or None
            recipes = list(dict.fromkeys(_recipes(kinds, reading["variants"], **choices)))
            each = count or layout["per_page"] or _USUAL_COUNT
            _check_fits(total := each * len(recipes))
            made = make_many(recipes, each, seed, distinct=True, executor=batch.executor())
            puzzles, layout["sections"] = batch.generated(made, total), len(recipes) > 1
        else:
            records = list(islice(records_in(batch.read(job := _Prove())), MAX_PUZZLES + 1))
            _check_fits(len(records))
            puzzles = list(batch.run(job, records))
            if not (total := len(puzzles)):
                warn("there are no puzzles to print, so nothing was written")
                raise click.exceptions.Exit(batch.status or 2)
        with progress("Printing", 100) as show, warnings.catch_warnings(record=True) as advice:
            warnings.simplefilter("always", UserWarning)
            layout["progress"] = lambda share: show(int(100 * share))
            target = sys.stdout.buffer if output == "-" else output
            messages = printing.write_pdf(puzzles, target, **layout)
        for message in (*messages, *(own.message for own in advice)):
            warn(message)
        if output != "-" and (batch.status or sys.stderr.isatty()):
            # A book leaves out repeats, which the messages have named.
            warn(f"wrote {'the book' if layout['book'] else counted(total, 'puzzle')} to {output}")


def _check_fits(count: int) -> None:
    if count > MAX_PUZZLES:
        raise PrintError(f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print in parts")


def _recipes(kinds: str, shared: Sequence[str], **choices: Any) -> Iterator[Recipe]:
    """Yield a recipe for each level of each kind in a list such as `classic,killer+x`."""
    for kind in (kinds or "classic").lower().replace(" ", "").strip(",").split(","):
        own = [name for name in kind.split("+") if name != "classic"]
        yield from Recipe.each(variants=[*own, *shared], **choices)


class _Prove(Job[tuple[Record, Puzzle]]):
    """Gives the puzzles that would lose no rule in print. A setter's own words are printed."""

    def answer(self, record: Record, grid: Grid) -> Iterator[tuple[Record, Puzzle]]:
        from sudoku_core.printing.pdf import printable_puzzle

        try:
            yield record, printable_puzzle(grid)
        except UnknownVerdictError as error:
            advice = "could not be read; --as-read prints the rest"
            raise UnknownVerdictError(f"{listed(error.unread)} {advice}") from None
