"""One deduction, as data: what it changes, what proves it, and how to say it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Branch, Candidate, Inference, Link, Sightline
from sudoku_core.board.houses import House
from sudoku_core.logic.board import Board
from sudoku_core.text import listed

__all__ = [
    "MOST_WORDS",
    "Branch",
    "Candidate",
    "Inference",
    "Link",
    "Sightline",
    "Step",
    "in_paragraphs",
]

MOST_WORDS = 80  # in a paragraph


@attrs.frozen(kw_only=True, repr=False)
class Step:
    """A deduction on `board`, with its proof.

    `candidates`, `cells`, `houses` and `links` are the pattern. The words come in the three stages
    of a hint: `where` to look, the `reason`, and the `move`. A long reason has a line for each
    paragraph. `groups` are the cells of any almost locked sets.

    A chain also has `branches`, to follow a link at a time, between a `preamble` and a
    `conclusion`. A single has the `sightlines` of the placed digits that leave it alone.
    """

    technique: str
    title: str
    rating: float
    board: Board
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    cells: tuple[Cell, ...] = ()
    houses: tuple[House, ...] = ()
    links: tuple[Link, ...] = ()
    groups: tuple[tuple[Cell, ...], ...] = ()
    where: str
    reason: str
    preamble: str = ""
    branches: tuple[Branch, ...] = ()
    conclusion: str = ""
    sightlines: tuple[Sightline, ...] = ()

    @property
    def move(self) -> str:
        """What to do, as a sentence."""
        clauses = []
        if self.placements:
            clauses.append("put " + listed(f"{c.digit} in {c.cell}" for c in self.placements))
        if self.eliminations:
            clauses.append("remove " + _removals(self.eliminations))
        sentence = ", and ".join(clauses)
        return f"{sentence[:1].upper()}{sentence[1:]}."

    @property
    def text(self) -> str:
        """The whole explanation: the reason, then the move."""
        text = f"{self.reason} {self.move}"
        return (
            text
            if len(text.split()) <= MOST_WORDS and "\n" not in text
            else f"{self.reason}\n{self.move}"
        )

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """The reason for a screen. A chain has its preamble, its `parts` and its conclusion."""
        if not self.branches:
            return tuple(self.reason.splitlines())
        parts = (" ".join([label, *(i.text for i in own)]).strip() for _, label, own in self.parts)
        texts = (self.preamble, *parts, self.conclusion)
        return tuple(paragraph for text in texts for paragraph in in_paragraphs(text))

    @property
    def parts(self) -> tuple[tuple[int, str, tuple[Inference, ...]], ...]:
        """Each paragraph of a chain's branches: the branch's index, a label, and the inferences.

        Where a branch is too long for one paragraph, the labels number them all.
        """
        parts = [
            (at, branch.inferences[run])
            for at, branch in enumerate(self.branches)
            for run in _runs([inference.text for inference in branch.inferences], MOST_WORDS - 1)
        ]
        label = "({})" if len(parts) > len(self.branches) else ""
        return tuple((at, label.format(n), own) for n, (at, own) in enumerate(parts, 1))

    def to_dict(self, *, proof: bool = False, candidates: bool = False) -> dict[str, Any]:
        """Return the step as plain data, ready for JSON. Rows and columns count from 1.

        `proof` adds the stages' words and the pattern, and `candidates` those of every cell.
        """
        data: dict[str, Any] = {
            "technique": self.technique,
            "rating": self.rating,
            "text": self.text,
            "placements": _from_one(self.placements),
            "eliminations": _from_one(self.eliminations),
        }
        if proof:
            data |= {
                "title": self.title,
                "where": self.where,
                "reason": self.reason,
                "move": self.move,
                "pattern": _from_one(self.candidates),
                "cells": _from_one(self.cells),
                "groups": [_from_one(cells) for cells in self.groups],
                "houses": [str(house) for house in self.houses],
                "links": [_link_data(link) for link in self.links],
                "branches": [list(map(_inference_data, b.inferences)) for b in self.branches],
                "sightlines": [_sightline_data(line) for line in self.sightlines],
            }
        if candidates:
            board, lines = self.board, range(self.board.grid.shape.size)
            data["candidates"] = [[sorted(board.candidates(r, c)) for c in lines] for r in lines]
        return data

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.move}>"

    def _repr_svg_(self) -> str:
        from sudoku_core.drawing.svg import step_svg

        return step_svg(self)


def in_paragraphs(text: str) -> list[str]:
    """Split a long text between its sentences or clauses."""
    pieces = [
        piece
        for clause in re.split(r"(?<=[.;]) ", text)
        for piece in (re.split("(?<=,) ", clause) if len(clause.split()) > MOST_WORDS else [clause])
    ]
    return [" ".join(pieces[run]) for run in _runs(pieces, MOST_WORDS)]


def _runs(texts: list[str], most_words: int) -> Iterator[slice]:
    start = words = 0
    for at, text in enumerate(texts):
        if at > start and words + len(text.split()) > most_words:
            yield slice(start, at)
            start, words = at, 0
        words += len(text.split())
    yield slice(start, None)


def _from_one(places: Iterable[Candidate | Cell]) -> list[list[int]]:
    return [[row + 1, col + 1, *digit] for row, col, *digit in places]


def _link_data(link: Link) -> dict[str, object]:
    return {"start": _from_one(link.start), "end": _from_one(link.end), "strong": link.strong}


def _inference_data(inference: Inference) -> dict[str, object]:
    return {
        "text": inference.text,
        "candidates": _from_one(inference.candidates),
        "true": inference.true,
        "link": inference.link and _link_data(inference.link),
    }


def _sightline_data(line: Sightline) -> dict[str, object]:
    return {
        "source": _from_one([line.source])[0],
        "cells": _from_one(line.cells),
        "house": line.house and str(line.house),
    }


def _removals(eliminations: tuple[Candidate, ...]) -> str:
    """Return `2 and 5 from r1c1; 7 from r1c2 and r1c3`, grouped whichever way is shorter."""
    pairs = [(candidate.digit, candidate.cell) for candidate in eliminations]
    cells_of = {d: tuple(c for digit, c in pairs if digit == d) for d, _ in sorted(pairs)}
    digits_of = {c: tuple(d for d, cell in pairs if cell == c) for _, c in pairs}
    by_digit = {
        (tuple(d for d in cells_of if cells_of[d] == cells), cells): None
        for cells in cells_of.values()
    }
    by_cell = {
        (digits, tuple(c for c in digits_of if digits_of[c] == digits)): None
        for digits in digits_of.values()
    }
    groups = min(by_digit, by_cell, key=len)
    return "; ".join(f"{listed(digits)} from {listed(cells)}" for digits, cells in groups)
