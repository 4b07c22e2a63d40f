"""Steps for people to read: the next one, those of one technique, or a whole solve."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING

import attrs

from sudoku_core.board.bits import each, union
from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Branch, Inference, Link, Sightline
from sudoku_core.errors import MoveError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import GridLike
from sudoku_core.logic.aiming import PLAIN, Part, aimed
from sudoku_core.logic.board import Board, board_of, position_of, proven_position, unpack
from sudoku_core.logic.catalogue import METHODS, TECHNIQUES, TRIAL, Method
from sudoku_core.logic.clues import clues_in, widened
from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.levels import CEILINGS, level_of
from sudoku_core.logic.position import Claim, Position
from sudoku_core.logic.rating import for_each
from sudoku_core.logic.solves import Deduction, Solve
from sudoku_core.logic.step import MOST_WORDS, Step, in_paragraphs
from sudoku_core.solving import count_solutions
from sudoku_core.solving.searching import checked_limit
from sudoku_core.text import sentence, unknown

if TYPE_CHECKING:
    from concurrent.futures import Executor


def next_step(
    board: Board | GridLike,
    *,
    unique: bool = False,
    friendly: bool = True,
    solution: GridLike | None = None,
) -> Step:
    """Return the simplest step that is open on a board.

    In a variant with clues it aims at the next digit: it places the one with the shortest reason,
    or else makes the first elimination which that reason needs.

    Pass `unique=True` only if the puzzle is proven to have one solution; it allows the techniques
    that rely on that. `friendly` allows the unrated techniques where they are simpler. Where only
    trial and error is left, that one `solution` saves it a search.

    Raises `MoveError` on a full board, and a `PuzzleError` if no step can be proven.
    """
    position = position_of(board, solution)
    if position.solved:
        raise MoveError("the board is full, so there is no next step")
    if step := next(_steps(_from_anywhere(position, unique, friendly)), None):
        return step
    if count_solutions(position.to_grid()) > 1:
        raise MultipleSolutionsError("no step can be proven: the board has several solutions")
    raise NoSolutionError("no step can be proven: the board's candidates allow no solution")


def _from_anywhere(position: Position, unique: bool, friendly: bool) -> Solve:
    """Return a solve that does not search in vain for nested chains among several solutions."""
    is_proper = unique or bool(position.solution)
    if not is_proper and position.geo.is_ordinary:
        is_proper = count_solutions(position.to_grid()) == 1
    return Solve(position, unique=unique, friendly=friendly, nested=is_proper)


def provable_step(board: Board | GridLike) -> Step | None:
    """Return the next step that needs no trial, nested chain or single solution, or None."""
    solve = Solve(position_of(board), TRIAL.rating - 1, unique=False, friendly=True, nested=False)
    return next(_steps(solve), None)


def find_steps(board: Board | GridLike, technique: str, *, unique: bool = False) -> Iterator[Step]:
    """Return the steps of one technique that are open on a board, simplest first.

    For what a rule plainly rules out, which no board has, they start from the board before that.
    """
    if technique not in TECHNIQUES:
        raise unknown("technique", technique, TECHNIQUES)
    position = position_of(board)
    methods = [method for method in METHODS if method.technique.name == technique]
    if methods[0] in PLAIN:
        position = widened(position)
    if TECHNIQUES[technique].needs_unique and not unique:
        methods = []
    return (step_of(found) for method in methods for found in _deductions(position, method))


def _deductions(position: Position, method: Method) -> Iterator[Deduction]:
    return map(partial(Deduction, position, method.technique), method.find(position))


def open_steps(
    board: Board | GridLike,
    *,
    unique: bool = False,
    friendly: bool = True,
    solution: GridLike | None = None,
    limit: int = 20,
) -> tuple[Step, ...]:
    """Return up to `limit` steps that are open on a board, simplest first.

    The first is `next_step`'s. Each of the others does something that none before it does. Steps of
    the two top levels are looked for only as far as the level of the simplest step.
    """
    position, limit = position_of(board, solution), checked_limit(limit)
    solve = _from_anywhere(position, unique, friendly)
    if not (simplest := next(_steps(solve), None)):
        return ()
    return (simplest, *islice(_alternatives(position, solve.methods, simplest), limit - 1))


def _alternatives(position: Position, methods: Sequence[Method], simplest: Step) -> Iterator[Step]:
    top = max(CEILINGS["hard"], min(CEILINGS[level_of(simplest.rating)], simplest.rating + 1))
    quick = (m for m in methods if m.turn <= top and not m.nested and m.technique is not TRIAL)
    reached = position_of(simplest.board.after(simplest))
    for found in merge(*map(partial(_deductions, position), quick), key=attrgetter("rating")):
        place, remove = found.finding.place, found.finding.remove
        if found.rating > top:
            return
        if (place | remove) & reached.open:
            yield step_of(found)
            reached = reached.after(place, remove)


def explain(puzzle: Board | GridLike, *, friendly: bool = False) -> tuple[Step, ...]:
    """Return a whole solve, or raise a `PuzzleError`.

    Its hardest step is what `rate` rates. `friendly` adds the unrated techniques, as hints do.
    Given a `Board`, it goes on from that position, which must have one solution.
    """
    position, easiest = proven_position(puzzle), CEILINGS["easy"]
    if _has_clues(position) and not friendly:
        start = Solve(position, easiest).finish()
        easiest = start.peak if start.position.solved else easiest
    return tuple(_steps(Solve(position, friendly=friendly), easiest))


def explain_many(
    puzzles: Iterable[Board | GridLike],
    *,
    friendly: bool = False,
    executor: Executor | None = None,
    ahead: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Iterator[tuple[Step, ...] | None]:
    """Yield each puzzle's steps, or None where it has no solution or several. See `rate_many`."""
    return for_each(partial(explain, friendly=friendly), puzzles, executor, ahead, progress)


def _has_clues(position: Position) -> bool:
    return bool(position.geo.ruled_cells and clues_in(position.geo).written)


def _steps(solve: Solve, easiest: float = CEILINGS["easy"]) -> Iterator[Step]:
    if _has_clues(solve.position):
        return (_told(shown, parts) for shown, parts in aimed(solve, easiest))
    return map(step_of, solve)


def step_of(deduction: Deduction) -> Step:
    """Put a deduction into words and public values."""
    return _told(deduction.position, [Part(deduction, deduction.finding.prove())])


def _told(position: Position, parts: Sequence[Part]) -> Step:
    """Make one step of some deductions in a row. It is named for the hardest."""
    geo, last = position.geo, parts[-1].proof
    proofs, findings = [part.proof for part in parts], [part.deduction.finding for part in parts]
    titles = [
        part.deduction.technique.title.replace(" box", f" {position.say.box}") for part in parts
    ]
    hardest = max(range(len(parts)), key=lambda at: parts[at].deduction.rating)
    remove = union(finding.remove for finding in findings) & position.open
    candidates = union(proof.candidates for proof in proofs) & position.open
    reasons = [
        sentence(proof.reason) if at and title == titles[at - 1] else f"{title}: {proof.reason}"
        for at, (title, proof) in enumerate(zip(titles, proofs, strict=True))
    ]
    where = proofs[0].where
    if set(last.houses) - set(proofs[0].houses):
        where += f" Then {last.where[0].lower()}{last.where[1:]}"
    houses = dict.fromkeys([*last.houses, *proofs[0].houses])
    step = Step(
        technique=parts[hardest].deduction.technique.name,
        title=titles[hardest],
        rating=parts[hardest].deduction.rating,
        board=board_of(position),
        placements=unpack(geo, findings[-1].place),
        eliminations=unpack(geo, remove),
        candidates=unpack(geo, candidates & ~remove),
        cells=_cells(geo, union(proof.cells for proof in proofs) | geo.cells_of(candidates)),
        houses=tuple(geo.named_houses[house] for house in houses),
        links=tuple(_link(geo, *link) for proof in proofs for link in dict.fromkeys(proof.links)),
        groups=tuple(_cells(geo, cells) for proof in proofs for cells in proof.groups),
        where=where,
        reason="\n".join(paragraph for reason in reasons for paragraph in in_paragraphs(reason)),
        sightlines=tuple(_sightline(geo, *line) for line in last.sightlines),
    )
    if not last.story:
        return step
    step = attrs.evolve(
        step,
        preamble=f"{step.title}: {last.story.preamble}",
        branches=tuple(_branch(geo, claims) for claims in last.story.branches),
        conclusion=last.story.conclusion,
    )
    if last.reason and "\n" not in step.reason:
        return step
    # A chain that has no shorter telling is told a link at a time.
    is_short = sum(len(paragraph.split()) for paragraph in step.paragraphs) <= MOST_WORDS
    return attrs.evolve(step, reason=(" " if is_short else "\n").join(step.paragraphs))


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
