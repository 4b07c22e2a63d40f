"""`sudoku rate`: how hard each puzzle is."""

from __future__ import annotations

from collections.abc import Iterator

from sudoku_cli.batch import Batch, Job, Report, batch_command
from sudoku_cli.lines import block_json, block_text, json_line, label
from sudoku_cli.options import JSON
from sudoku_cli.output import say
from sudoku_core import Grid, Record, format_time
from sudoku_core.formats import Block
from sudoku_core.logic import TECHNIQUES, Rating, rate
from sudoku_core.logic.solves import rate_block


@batch_command(JSON)
def rate_command(batch: Batch, as_json: bool) -> None:
    """Say how hard each puzzle is.

    Prints the level, the rating on the Sudoku Explainer scale, the hardest technique, and a typical
    player's time.

    \b
    Examples:
      sudoku rate puzzles.txt
      sudoku generate -n 20 | sudoku rate --json
      sudoku rate many.txt --jobs 4 --time-limit 10
    """
    for text in batch.run(_Rate(as_json)):
        say(text)


class _Rate(Job[str]):
    block_size = 256

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json

    def answer(self, record: Record, grid: Grid) -> Iterator[str]:
        rating = rate(grid)
        if self._as_json:
            yield json_line(record, grid, _fields(rating))
        else:
            yield f"{label(record)}: {_words(rating)}\n"

    def answer_block(self, block: Block) -> Iterator[str | Report]:
        ratings = rate_block(block.data)

        def results(run: Block, span: slice) -> list[str]:
            own = [rating for rating in ratings[span] if rating]
            if self._as_json:
                return [block_json(run, own, _fields)]
            return [block_text(run, own, _words, title_after=False)]

        return self.apart(block, [at for at, own in enumerate(ratings) if own is None], results)


def _words(rating: Rating) -> str:
    if not rating.rating:
        return "already solved"
    title, time = TECHNIQUES[rating.hardest].title, format_time(rating.expected_seconds)
    return f"{rating.difficulty}, {rating.text} ({title}), about {time}"


def _fields(rating: Rating) -> dict[str, object]:
    return {
        "rating": None if rating.over else rating.rating,
        **({"over": rating.rating} if rating.over else {}),
        "difficulty": rating.difficulty,
        "hardest": rating.hardest,
        "expected_seconds": rating.expected_seconds,
    }
