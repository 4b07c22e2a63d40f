"""`sudoku print`: sheets, worksheets and books of puzzles as a PDF."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from sudoku_cli import new_puzzles
from sudoku_cli.batch import Batch
from sudoku_cli.destination import check_pdf_name
from sudoku_cli.options import Command, files_argument, keep_marks_option
from sudoku_cli.output import counting, progress, warn
from sudoku_core import OptionError, PrintError, Puzzle, Record
from sudoku_core.generating import generate_many
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing import MAX_PUZZLES, PAPERS, PER_PAGE, generate_sections, write_pdf

_USUAL_COUNT = 4
_TOO_MANY = f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print them in parts"


def _levels(ctx: click.Context, option: click.Parameter, text: str | None) -> tuple[str, ...]:
    level = click.Choice(DIFFICULTIES, case_sensitive=False)
    names = () if text is None else text.split(",")
    return tuple(dict.fromkeys(level.convert(name.strip(), option, ctx) for name in names))


@click.command(
    "print",
    cls=Command,
    sections={
        "New puzzles": "--count --difficulty --size --variant --seed --style --givens --symmetry",
        "Books and worksheets": "--book --author --large-print --worksheet",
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
@click.option("--title", default="Sudoku", show_default=True, help="The heading of every page.")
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
    "--book",
    is_flag=True,
    help="Lay it out for binding, with a title page, the rules, sections and answers.",
)
@click.option("--author", default="", help="A name for a book's title page.")
@click.option("--large-print", is_flag=True, help="Make the puzzles, answers and text large.")
@click.option("--worksheet", is_flag=True, help="Add the rules, and a line for name and date.")
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    metavar="N",
    help="Make N new puzzles of each level, all different, instead of reading FILE.",
)
@click.option(
    "--difficulty",
    "levels",
    metavar="LEVEL,...",
    callback=_levels,
    help=f"The level of new puzzles, or several for sections: {', '.join(DIFFICULTIES)}.",
)
@new_puzzles.size_option("The side of new puzzles, from 4 to 16, or of those in FILE.")
@new_puzzles.variant_option
@new_puzzles.style_option
@new_puzzles.givens_option
@new_puzzles.symmetry_option
@new_puzzles.seed_option
@keep_marks_option
@click.pass_context
def command(
    ctx: click.Context,
    /,
    files: Sequence[str],
    output: str,
    count: int | None,
    levels: Sequence[str],
    size: int | None,
    seed: int | str | None,
    keep_marks: bool,
    **options: Any,
) -> None:
    """Make a PDF of puzzles, from files or new ones.

    A record that cannot be read, or a puzzle without exactly one solution, is reported and left
    out. Without -n, any other option for new puzzles makes a few of them. They are in the newspaper
    style, unless there is a --seed and no --style.

    \b
    Examples:
      sudoku print -n 30 --difficulty easy --solutions -o class.pdf
      sudoku print -n 12 --size 6 --worksheet --title "Year 3" -o year3.pdf
      sudoku print -n 40 --difficulty easy,medium,hard --book --paper 6x9in -o book.pdf
      sudoku print puzzles.txt --paper letter -o puzzles.pdf
    """
    kind = {name: options.pop(name) for name in ("variants", "style", "givens", "symmetry")}
    asks_for_new = bool(count or levels or seed is not None or any(kind.values()))
    if asks_for_new and files:
        raise OptionError("options for new puzzles, such as -n or --seed, cannot go with FILE")
    is_new = asks_for_new or (size is not None and not files)
    batch = Batch(None if is_new else files, size=size, keep_marks=keep_marks)
    check_pdf_name(output, batch)
    if options["author"] and not options["book"]:
        warn("--author shows only on the title page, which needs --book")

    puzzles: Iterable[Puzzle | tuple[Record, Puzzle]]
    if is_new:
        status, each = 0, count or options["per_page"] or _USUAL_COUNT
        if (total := each * max(1, len(levels))) > MAX_PUZZLES:
            raise PrintError(_TOO_MANY)
        kind |= {
            "shape": size,
            "style": kind["style"] or ("newspaper" if seed is None else "minimal"),
        }
        if len(levels) > 1 or options["book"]:
            made = generate_sections(each, levels or [None], seed, **kind)
        else:
            level = levels[0] if levels else None
            made = generate_many(each, seed, difficulty=level, distinct=True, **kind)
        puzzles = counting(made, "Generating", total)
    else:
        puzzles = list(batch.proven(MAX_PUZZLES))
        status = batch.status
        if not (total := len(puzzles)):
            warn("there are no puzzles to print, so nothing was written")
            ctx.exit(status or 2)

    with progress("Printing", 100) as show:
        messages = write_pdf(
            puzzles,
            sys.stdout.buffer if output == "-" else output,
            sections=len(levels) > 1,
            progress=lambda share: show(round(100 * share)),
            **options,
        )
    for message in messages:
        warn(message)
    if output != "-" and (status or sys.stderr.isatty()):
        # A book leaves out repeats, which the messages have named.
        amount = f"{total:,} {'puzzle' if total == 1 else 'puzzles'}"
        warn(f"wrote {'the book' if options['book'] else amount} to {output}")
    ctx.exit(status)
