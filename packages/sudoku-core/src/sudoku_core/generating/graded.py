"""Puzzles of a chosen difficulty, or that need a chosen technique.

Common requests are met by one of the first few random puzzles. For the rest, the search keeps the
nearest miss and varies a few of its givens at a time. Its effort is counted in puzzles, never in
seconds, so that a seed has the same outcome on every machine.
"""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import GenerationError
from sudoku_core.generating.basic import random_puzzle
from sudoku_core.generating.specimens import SPECIMENS
from sudoku_core.generating.symmetry import orbits
from sudoku_core.generating.varying import neighbour
from sudoku_core.grid import Grid
from sudoku_core.logic.bands import CEILINGS, DIFFICULTIES, band_of
from sudoku_core.logic.climbing import Deduction, allowed_rungs, climb, hardest
from sudoku_core.logic.explaining import step_of
from sudoku_core.logic.ladder import RUNGS, TECHNIQUES, Rung
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.rating import rating_up_to
from sudoku_core.logic.step import Step
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.chance import disguised, pick
from sudoku_core.text import listed, unknown

_FRESH_TRIES = 24  # before the search starts to vary its best puzzle
_PATIENCE = 150  # tries without a better puzzle, before it starts afresh
_SETBACKS = 8  # extra givens that make the technique needless, before a puzzle is given up
_USED = 100  # the merit of using the technique, above any rating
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


def techniques_within_reach() -> tuple[str, ...]:
    """Return the techniques that a 9x9 puzzle can be made to need."""
    return tuple(name for name in TECHNIQUES if name not in _NEVER_NEEDED)


def practice(rng: Random, technique: str) -> tuple[Puzzle, Step]:
    """Return a puzzle, and the first step with a technique that hints would give in its solve."""
    request = Request(Shape(), "remove", "none", None, technique, as_hints=True)
    puzzle = request.meet(rng)
    path = climb(Marks.of_grid(puzzle.givens), request.ladder)
    return puzzle, step_of(next(found for found in path if found.technique.name == technique))


class _Solve(NamedTuple):
    puzzle: Puzzle
    path: list[Deduction]
    end: Marks

    def uses(self, technique: str | None) -> bool:
        return any(found.technique.name == technique for found in self.path)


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
        best, best_merit, improved_at = None, 0.0, 0
        for attempt in range(effort):
            if attempt - improved_at > _PATIENCE:
                best, best_merit, improved_at = None, 0.0, attempt
            if best is None or attempt < _FRESH_TRIES:
                puzzle = self._fresh(rng)
            else:
                puzzle = neighbour(rng, best, orbits(self.shape, self.symmetry))
            met, merit = self._judged(puzzle, rng)
            if met:
                return met
            if merit > best_merit:
                improved_at = attempt
            if merit and merit >= best_merit:
                best, best_merit = puzzle, merit
        raise GenerationError(
            f"could not make {self} in {effort:,} tries; it is rare or impossible, so try another "
            "seed or ask for less"
        )

    def is_met_by(self, puzzle: Puzzle) -> bool:
        """Say whether a puzzle has the difficulty, and needs the technique."""
        return self._is_met(self._solve(puzzle))

    def _judged(self, puzzle: Puzzle, rng: Random) -> tuple[Puzzle | None, float]:
        """Return the puzzle, perhaps eased, if it meets the request; or else how near it comes."""
        if self.difficulty in DIFFICULTIES[1:] and not self.technique:  # nothing is ever eased
            peak, end = rating_up_to(puzzle.givens, CEILINGS[self.difficulty])
            is_met = end.solved and band_of(peak) == self.difficulty
            return (puzzle, 0) if is_met else (None, peak * end.solved)
        solve = self._solve(puzzle)
        eased = self._eased(rng, solve)
        return (eased.puzzle, 0) if self._is_met(eased) else (None, self._merit(solve))

    def _fresh(self, rng: Random) -> Puzzle:
        if self.technique in SPECIMENS and self.shape.size == 9 and self.symmetry == "none":
            return Puzzle(disguised(rng, Grid.parse(pick(rng, SPECIMENS[self.technique]))))
        return random_puzzle(rng, self.shape, self.method, self.symmetry)

    def _solve(self, puzzle: Puzzle) -> _Solve:
        """Go as far as nothing harder than the request allows."""
        rungs, marks = self.ladder, Marks.of_grid(puzzle.givens)
        if self.technique and not self.difficulty:
            rungs = rungs[: rungs.index(RUNGS[self.technique]) + 1]
        path = list(climb(marks, rungs, CEILINGS[self.difficulty or DIFFICULTIES[-1]]))
        return _Solve(puzzle, path, path[-1].result() if path else marks)

    def _eased(self, rng: Random, solve: _Solve) -> _Solve:
        """If a puzzle is right but for getting stuck, give it more digits where it sticks."""
        takes_any = self.difficulty == DIFFICULTIES[0] or self.technique == "full-house"
        groups, setbacks = orbits(self.shape, self.symmetry), 0
        while not solve.end.solved and setbacks < _SETBACKS:
            if not (takes_any or solve.uses(self.technique)):
                break
            cells, stuck = bytearray(solve.puzzle.givens.cells), solve.end.to_grid().cells
            for cell in pick(rng, [g for g in groups if not all(stuck[cell] for cell in g)]):
                cells[cell] = solve.puzzle.solution.cells[cell]
            easier = self._solve(Puzzle(solve.puzzle.givens.with_cells(cells)))
            if takes_any or easier.uses(self.technique):
                solve = easier
            else:
                setbacks += 1
        return solve

    def _is_met(self, solve: _Solve) -> bool:
        if not (solve.path and solve.end.solved):
            return False
        if self.technique and not solve.uses(self.technique):
            return False
        marks, path = Marks.of_grid(solve.puzzle.givens), solve.path
        if not self.difficulty:
            # The solve left out the higher rungs, where a cheaper step may have been open.
            return hardest(climb(marks, self.ladder)).technique.name == self.technique
        if not all(found.technique.rated for found in path):
            path = list(climb(marks, allowed_rungs(unique=True, friendly=False)))
        return band_of(hardest(path).rating) == self.difficulty

    def _merit(self, solve: _Solve) -> float:
        """Say how near a miss is; 0 for one that is of no use."""
        peak = hardest(solve.path).rating if solve.path else 0
        if not self.technique:
            return peak if solve.end.solved else 0
        if solve.uses(self.technique):
            return _USED + peak
        # Where easier steps get round the pattern, the harder they are, the better.
        find = RUNGS[self.technique].find
        for found in sorted(solve.path, key=lambda found: -found.rating):
            if found.rating > CEILINGS["beginner"] and next(find(found.marks), None):
                return found.rating
        return 0
