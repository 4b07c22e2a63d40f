"""Puzzles of a chosen difficulty, or that need a chosen technique.

Common requests are met by one of the first few random puzzles. For the rest, the search keeps the
nearest miss and varies a few of its givens at a time. Its effort is counted in puzzles, never in
seconds, so that a seed has the same outcome on every machine.
"""

from __future__ import annotations

import math
from random import Random

import attrs

from sudoku_core.errors import GenerationError
from sudoku_core.generating.basic import random_puzzle
from sudoku_core.generating.specimens import SPECIMENS
from sudoku_core.generating.symmetry import orbits
from sudoku_core.generating.varying import disguised, neighbour, pick
from sudoku_core.grid import Grid
from sudoku_core.logic.bands import CEILINGS, DIFFICULTIES, band_of
from sudoku_core.logic.climbing import Deduction, allowed_rungs, climb, hardest
from sudoku_core.logic.explaining import step_of
from sudoku_core.logic.ladder import RUNGS, TECHNIQUES, Rung
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.step import Step
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Shape
from sudoku_core.text import listed, unknown

_FRESH_TRIES = 24  # before the search starts to vary its best puzzle
_PATIENCE = 150  # tries without a better puzzle, before it starts afresh
_EFFORT = {4: 200, 6: 4000, 9: 600}  # tries for a technique, by size
_EFFORT_FOR_A_BAND = 200_000  # far beyond need, as every band on offer can be reached

# Every 4x4 falls to hidden singles in boxes. Extreme 6x6 puzzles exist, but are too rare to offer.
_TOP_BAND = {4: "beginner", 6: "expert", 9: "extreme"}
_NEVER_NEEDED = {
    "direct-claiming": "direct pointing, which is easier, always places the same digit",
    "trial-and-error": "it is no pattern, and hardly one puzzle in millions comes to it",
}


def bands_within_reach(shape: Shape) -> tuple[str, ...]:
    """Return the bands in which puzzles of a size can be generated."""
    return DIFFICULTIES[: DIFFICULTIES.index(_TOP_BAND[shape.size]) + 1]


def practice(rng: Random, technique: str) -> tuple[Puzzle, Step]:
    """Return a puzzle, and the first step with a technique that hints would give in its solve."""
    request = Request(Shape(), "remove", "none", None, technique, as_hints=True)
    puzzle = request.meet(rng)
    path = climb(Marks.of_grid(puzzle.givens), request.ladder)
    return puzzle, step_of(next(found for found in path if found.technique.name == technique))


@attrs.frozen
class Request:
    """What a puzzle must be like. Making one refuses what is known to be impossible.

    A technique alone must be the puzzle's hardest. With a difficulty, it need only be used.
    """

    shape: Shape
    method: str
    symmetry: str
    difficulty: str | None
    technique: str | None
    as_hints: bool = False  # solve with the unrated techniques too

    def __attrs_post_init__(self) -> None:
        if self.difficulty not in (None, *DIFFICULTIES):
            raise unknown("difficulty", self.difficulty, DIFFICULTIES)
        if self.technique not in (None, *TECHNIQUES):
            raise unknown("technique", self.technique, TECHNIQUES)
        if obstacle := self._obstacle():
            raise GenerationError(f"cannot make {self}: {obstacle}")

    def _obstacle(self) -> str | None:
        bands = bands_within_reach(self.shape)
        level = TECHNIQUES[self.technique].difficulty if self.technique else bands[0]
        if level not in bands or self.difficulty not in (None, *bands):
            return f"{self.shape} puzzles come only as {listed(bands, 'or')}"
        if self.difficulty and bands.index(level) > bands.index(self.difficulty):
            return f"that technique makes a puzzle at least {level}"
        return _NEVER_NEEDED.get(self.technique or "")

    def __str__(self) -> str:
        kind = f"{self.difficulty} {self.shape}" if self.difficulty else str(self.shape)
        symmetry = f" with {self.symmetry} symmetry" if self.symmetry != "none" else ""
        need = f" that needs {self.technique}" if self.technique else ""
        return f"{'an' if kind[0] == 'e' else 'a'} {kind} puzzle{symmetry}{need}"

    @property
    def ladder(self) -> tuple[Rung, ...]:
        """The techniques by which the request is judged."""
        is_unrated = self.technique is not None and not TECHNIQUES[self.technique].rated
        return allowed_rungs(unique=True, friendly=self.as_hints or is_unrated)

    def meet(self, rng: Random) -> Puzzle:
        """Return such a puzzle, or raise `GenerationError`."""
        effort = _EFFORT[self.shape.size] if self.technique else _EFFORT_FOR_A_BAND
        best, best_merit, improved_at = None, (False, 0.0), 0
        for attempt in range(effort):
            if attempt - improved_at > _PATIENCE:
                best, best_merit, improved_at = None, (False, 0.0), attempt
            if best is None or attempt < _FRESH_TRIES:
                tried = self._fresh(rng)
            else:
                tried = neighbour(rng, best, orbits(self.shape, self.symmetry))
            puzzle, path = self._solved(rng, tried)
            if not path:
                continue
            merit = (self._is_used(path), hardest(path).rating)
            if self._is_met(puzzle, path):
                return puzzle
            if merit > best_merit:
                improved_at = attempt
            if merit >= best_merit:
                best, best_merit = puzzle, merit
        raise GenerationError(
            f"could not make {self} in {effort:,} tries; it is rare or impossible, so try another "
            "seed or ask for less"
        )

    def _fresh(self, rng: Random) -> Puzzle:
        if self.technique in SPECIMENS and self.shape.size == 9 and self.symmetry == "none":
            return Puzzle(disguised(rng, Grid.parse(pick(rng, SPECIMENS[self.technique]))))
        return random_puzzle(rng, self.shape, self.method, self.symmetry)

    def _solved(self, rng: Random, puzzle: Puzzle) -> tuple[Puzzle, list[Deduction]]:
        """Solve with nothing harder than is asked for; the path is empty if that fails.

        A puzzle that is right but for getting stuck later is given more digits where it sticks.
        """
        rungs, ceiling = self.ladder, math.inf
        if self.difficulty:
            ceiling = CEILINGS[self.difficulty]
        elif self.technique:
            rungs = rungs[: rungs.index(RUNGS[self.technique]) + 1]
        is_lowest = min(ceiling, rungs[-1].technique.rating) <= CEILINGS["beginner"]
        while True:
            marks = Marks.of_grid(puzzle.givens)
            path = list(climb(marks, rungs, ceiling))
            stuck = path[-1].result() if path else marks
            if stuck.solved:
                return puzzle, path
            if not (is_lowest or self._is_used(path)):
                return puzzle, []
            puzzle = self._eased(rng, puzzle, stuck.to_grid())

    def _eased(self, rng: Random, puzzle: Puzzle, stuck: Grid) -> Puzzle:
        groups = orbits(self.shape, self.symmetry)
        cells = bytearray(puzzle.givens.cells)
        for cell in pick(rng, [g for g in groups if not all(stuck.cells[cell] for cell in g)]):
            cells[cell] = puzzle.solution.cells[cell]
        return Puzzle(Grid(cells))

    def _is_used(self, path: list[Deduction]) -> bool:
        return any(found.technique.name == self.technique for found in path)

    def _is_met(self, puzzle: Puzzle, path: list[Deduction]) -> bool:
        if self.technique and not self._is_used(path):
            return False
        marks = Marks.of_grid(puzzle.givens)
        if not self.difficulty:
            # The path left out the higher rungs, where a cheaper step may have been open.
            return hardest(climb(marks, self.ladder)).technique.name == self.technique
        if not all(found.technique.rated for found in path):
            path = list(climb(marks, allowed_rungs(unique=True, friendly=False)))
        return band_of(hardest(path).rating) == self.difficulty
