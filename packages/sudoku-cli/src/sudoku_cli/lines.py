"""The line of text or JSON that tells of a puzzle, alone or, to the same letter, in a block.

To format even each line's number would take a good part of the engine's time. So a block's text is
joined from columns of ready-made pieces.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import TypeVar

from sudoku_core import Grid, Record, printable
from sudoku_core.formats import Block, to_word

Answer = TypeVar("Answer", bound=Hashable)

VERDICTS = ("no solution", "one solution", "more than one solution")


def label(record: Record) -> str:
    """Return a record's place and title, fit for a terminal."""
    return printable(record.place + (f" ({record.title})" if record.title else ""))


def json_line(record: Record, grid: Grid, fields: dict[str, object]) -> str:
    """Return a line of JSON about a puzzle, which reads back as that puzzle."""
    line, word = grid.to_line(), to_word(grid)
    origin = {"source": record.source, "line": record.line}
    extras = {"title": record.title, "notice": record.notice, "variant": grid.shape.variant}
    extras["link"] = "" if word == line else word
    given = {name: text for name, text in extras.items() if text}
    return f"{json.dumps({'puzzle': line, **fields, **origin, **(given | fields)})}\n"


def block_text(
    block: Block, answers: Sequence[Answer], words: Callable[[Answer], str], *, title_after: bool
) -> str:
    """Return `list.txt, line 3: words` for each puzzle, with its title before or after them."""
    numbers = _numbers(block, f"{printable(block.source)}, line ")
    titles = block.titles
    if not any(titles):
        return _joined(*numbers, _each(answers, lambda own: f": {words(own)}\n"))
    if not "".join(titles).isprintable():
        titles = list(map(printable, titles))
    if title_after and all(titles):  # the usual data set, with no Python for each line
        verdicts = _each(answers, lambda own: f": {words(own)} (")
        return _joined(*numbers, verdicts, titles, [")\n"] * len(block))
    about = [title and f" ({title})" for title in titles]
    verdicts = _each(answers, lambda own: f": {words(own)}")
    middle = (verdicts, about) if title_after else (about, verdicts)
    return _joined(*numbers, *middle, ["\n"] * len(block))


def block_json(
    block: Block, answers: Sequence[Answer], fields: Callable[[Answer], dict[str, object]]
) -> str:
    """Return what `json_line` does for each puzzle."""

    def middle(answer: Answer) -> str:
        return f'", {json.dumps({**fields(answer), "source": block.source})[1:-1]}, "line": '

    puzzles, size = block.data.decode().split(), len(block)
    starts, ends = ['{"puzzle": "'] * size, ["}\n"] * size
    if any(block.titles):
        quoted = json.encoder.encode_basestring_ascii
        ends = [f', "title": {quoted(title)}}}\n' if title else "}\n" for title in block.titles]
    return _joined(starts, puzzles, _each(answers, middle), *_numbers(block, ""), ends)


def _each(answers: Sequence[Answer], spell: Callable[[Answer], str]) -> list[str]:
    if answers.count(answers[0]) == len(answers):
        return [spell(answers[0])] * len(answers)
    return list(map({answer: spell(answer) for answer in set(answers)}.__getitem__, answers))


def _numbers(block: Block, start: str) -> tuple[list[str], list[str]]:
    """Return each line's number in two columns: `start` and its thousands, and the rest."""
    thousands: list[str] = []
    rests: list[str] = []
    while len(rests) < len(block):
        high, low = divmod(block.line + len(rests), 1000)
        own = _below_a_thousand(is_padded=bool(high))[low : low + len(block) - len(rests)]
        thousands += [f"{start}{high or ''}"] * len(own)
        rests += own
    return thousands, rests


@cache
def _below_a_thousand(*, is_padded: bool) -> list[str]:
    return [f"{number:03}" if is_padded else str(number) for number in range(1000)]


def _joined(*columns: Sequence[str]) -> str:
    pieces = [""] * sum(map(len, columns))
    for at, column in enumerate(columns):
        pieces[at :: len(columns)] = column
    return "".join(pieces)
