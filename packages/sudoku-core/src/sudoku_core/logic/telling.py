"""Turning a deduction's masks into a `Step`, with its words and public values."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Branch, Inference, Link, Sightline
from sudoku_core.logic.bits import each
from sudoku_core.logic.board import board_of, unpack
from sudoku_core.logic.climbing import Deduction
from sudoku_core.logic.marks import Claim
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.step import Step


def step_of(deduction: Deduction) -> Step:
    """Put a deduction into words and public values."""
    marks, technique, finding = deduction
    geo, proof = marks.geo, finding.prove()
    title = technique.title.replace(" box", f" {marks.say.box}")
    step = Step(
        technique=technique.name,
        title=title,
        rating=deduction.rating,
        board=board_of(marks),
        placements=unpack(geo, finding.place),
        eliminations=unpack(geo, finding.remove),
        candidates=unpack(geo, proof.candidates & ~finding.remove),
        cells=_cells(geo, proof.cells | geo.cells_of(proof.candidates)),
        houses=tuple(geo.named_houses[house] for house in dict.fromkeys(proof.houses)),
        links=tuple(_link(geo, *link) for link in dict.fromkeys(proof.links)),
        where=proof.where,
        reason=f"{title}: {proof.reason}",
        sightlines=tuple(_sightline(geo, *line) for line in proof.sightlines),
    )
    if not proof.story:
        return step
    return attrs.evolve(
        step,
        preamble=f"{title}: {proof.story.preamble}",
        branches=tuple(_branch(geo, claims) for claims in proof.story.branches),
        conclusion=proof.story.conclusion,
    )


def _cells(geo: Geometry, cells: int) -> tuple[Cell, ...]:
    named = geo.shape.cells
    return tuple(named[cell] for cell in each(cells))


def _link(geo: Geometry, start: int, end: int, strong: bool) -> Link:
    return Link(unpack(geo, start), unpack(geo, end), strong)


def _branch(geo: Geometry, claims: Sequence[Claim]) -> Branch:
    return Branch(
        tuple(
            Inference(text, unpack(geo, own), true, _link(geo, cause, own, true) if cause else None)
            for text, own, true, cause in claims
        )
    )


def _sightline(geo: Geometry, source: int, cells: int) -> Sightline:
    houses = geo.houses_holding(geo.cells_of(source) | cells)
    house = geo.named_houses[houses[0]] if houses else None
    return Sightline(unpack(geo, source)[0], _cells(geo, cells), house)
