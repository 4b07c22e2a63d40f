"""Reading steps one at a time, and a chain one link at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sudoku_core.drawing import Scene
from sudoku_core.logic import Step


class Paragraph(NamedTuple):
    """Words for the player, in a `style`: "", `bold`, `faint`, `rule`, `good`, `bad` or `triumph`.

    A chain's `branch`, counted from 0, has that branch's colour. `stress` is the span of the text
    that tells the link being looked at. A tab in the text sets the rest against the right edge.
    """

    text: str
    style: str = ""
    branch: int | None = None
    stress: tuple[int, int] | None = None


class Walk:
    """A place in some steps: the `index` of one, and how many of its `links` are `shown`.

    While `shown` is None, the whole proof shows.
    """

    def __init__(self, steps: Sequence[Step], title: str = "") -> None:
        self.steps, self.title = tuple(steps), title
        self.index = 0
        self.shown: int | None = None

    @property
    def step(self) -> Step:
        """The step being read."""
        return self.steps[self.index]

    @property
    def links(self) -> int:
        """How many sentences the step's chain has to step through; 0 if it is no chain."""
        return sum(len(branch.inferences) for branch in self.step.branches)

    def contents(self) -> list[tuple[int, str, str]]:
        """Return a row for each step: its number, its title, and its first result in short."""
        rows = []
        for number, step in enumerate(self.steps, 1):
            first, *more = step.placements or step.eliminations
            result = f"{first.cell} {'=' if step.placements else '≠'} {first.digit}"
            rows.append((number, step.title, f"{result}…" if more else result))
        return rows

    def turn_to(self, index: int) -> None:
        """Turn to a step, or to the nearest that there is."""
        index = max(0, min(index, len(self.steps) - 1))
        if index != self.index:
            self.index, self.shown = index, None

    def follow(self, links: int) -> None:
        """Step through the chain. The whole proof lies between its last link and its first."""
        self.shown = ((self.shown or 0) + links) % (self.links + 1) or None

    def drawn_on(self, scene: Scene) -> Scene:
        """Return a scene with as much of the proof as is shown."""
        return attrs.evolve(scene.with_step(self.step), inferences=self.shown)

    def reason(self) -> list[Paragraph]:
        """Return the step's reason. Each part of a chain has its branch, and may have a stress."""
        parts, before = [], 0
        for branch, label, inferences in self.step.parts:
            texts, stress = [*filter(None, [label]), *(own.text for own in inferences)], None
            if self.shown and 0 < self.shown - before <= len(inferences):
                at = self.shown - before - 1 + bool(label)
                start = sum(len(text) + 1 for text in texts[:at])
                stress = (start, start + len(texts[at]))
            parts.append(Paragraph(" ".join(texts), branch=branch, stress=stress))
            before += len(inferences)
        return [
            parts.pop(0) if parts and parts[0].text == text else Paragraph(text)
            for text in self.step.paragraphs
        ]
