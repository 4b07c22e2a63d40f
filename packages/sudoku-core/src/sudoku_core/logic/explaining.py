"""Steps for people to read: the next one, those of one technique, or a whole solve.

A variant's clues offer many eliminations, and few of them matter. So its solve looks ahead to the
next digit, takes the one with the shortest reason, and works back to the eliminations which that
reason reads. What a clue plainly allows is cited in the reason, and is never a step of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import islice, takewhile
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import attrs

from sudoku_core.board.bits import each, mask_of, union
from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Branch, Inference, Link, Sightline
from sudoku_core.errors import MoveError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import GridLike
from sudoku_core.logic.catalogue import METHODS, TECHNIQUES, TRIAL, Deduction
from sudoku_core.logic.clues import clues_in, narrowed, widened
from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.levels import CEILINGS, level_of
from sudoku_core.logic.position import Claim, Position, Proof
from sudoku_core.logic.solves import Solve, for_each
from sudoku_core.logic.step import Board, Step, position_of, proven_position, unpack
from sudoku_core.solving import count_solutions
from sudoku_core.solving.verdict import checked_limit
from sudoku_core.text import in_paragraphs, run_on, sentence, unknown

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Part = tuple[Deduction, Proof]
"""A deduction, cut down to what is needed of it, with its proof."""

_PLAIN = [own for own in METHODS if own.technique.name in ("cage-combinations", "rule-limits")]
_MOST_COMPARED = 30  # digits that could be placed
# How many steps above `hard` are looked past in the hope of a digit, and up to which rating. A
# player waits for a hint, and its searches are slower.
_LOOKAHEAD, _HINT_LOOKAHEAD = (12, 9.5), (4, 6.8)
_MOST_JOINED = 3  # parts in one step, unless all are easy
_WORDS_A_POINT = 25  # a reason that is longer by so many words is worth a point of rating
_WORDS_A_CITATION = 30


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
    if step := next(_steps(_for_a_hint(position, unique, friendly)), None):
        return step
    if count_solutions(position.to_grid()) > 1:
        raise MultipleSolutionsError("no step can be proven: the board has several solutions")
    raise NoSolutionError("no step can be proven: the board's candidates allow no solution")


def _for_a_hint(position: Position, unique: bool, friendly: bool) -> Solve:
    """Return a solve that does not search in vain for nested chains among several solutions."""
    is_proper = unique or bool(position.solution)
    if not is_proper and position.geo.is_ordinary:
        is_proper = count_solutions(position.to_grid()) == 1
    return Solve(position, unique=unique, friendly=friendly, nested=is_proper, is_hint=True)


def provable_step(board: Board | GridLike) -> Step | None:
    """Return the next step that needs no trial, nested chain or single solution, or None."""
    start, ceiling = position_of(board), TRIAL.rating - 1
    solve = Solve(start, ceiling, unique=False, friendly=True, nested=False, is_hint=True)
    return next(_steps(solve), None)


def find_steps(board: Board | GridLike, technique: str, *, unique: bool = False) -> Iterator[Step]:
    """Return the steps of one technique that are open on a board, simplest first.

    For what a rule plainly rules out, which no board has, they start from the board before that.
    """
    if technique not in TECHNIQUES:
        raise unknown("technique", technique, TECHNIQUES)
    methods = [method for method in METHODS if method.technique.name == technique]
    position = widened(position_of(board)) if methods[0] in _PLAIN else position_of(board)
    allowed = methods if unique or not TECHNIQUES[technique].needs_unique else []
    return (step_of(found) for method in allowed for found in method.find(position))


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
    solve = _for_a_hint(position, unique, friendly)
    if not (steps := list(islice(_steps(solve), 1))):
        return ()
    least, reached = steps[0].rating, position_of(steps[0].board.after(steps[0]))
    top = max(CEILINGS["hard"], min(CEILINGS[level_of(least)], least + 1))
    searches = (own.find(position, None, True) for own in solve.plan.quick if own.turn <= top)
    others = merge(*searches, key=attrgetter("rating"))
    while len(steps) < limit and (found := next(others, None)) and found.rating <= top:
        if (found.finding.place | found.finding.remove) & reached.open:
            steps.append(step_of(found))
            reached = reached.after(found.finding.place, found.finding.remove)
    return tuple(steps)


def explain(puzzle: Board | GridLike, *, friendly: bool = False) -> tuple[Step, ...]:
    """Return a whole solve, or raise a `PuzzleError`.

    Its hardest step is what `rate` rates. `friendly` adds the unrated techniques, as hints do.
    Given a `Board`, it goes on from that position, which must have one solution.
    """
    return tuple(_steps(Solve(proven_position(puzzle), friendly=friendly)))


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


def _steps(solve: Solve) -> Iterator[Step]:
    if not clues_in(solve.position.geo).written:
        yield from map(step_of, solve)
        return
    shown = solve.position = narrowed(solve.position)
    while parts := _to_next_digit(solve):
        for joined in _joined(parts):
            yield _told(shown, joined)
            for deduction, _ in joined:
                solve.note(deduction.rating, deduction.technique)
                shown = shown.after(deduction.finding.place, deduction.finding.remove)
        shown = solve.position = narrowed(shown)


def _to_next_digit(solve: Solve) -> list[_Part]:
    """Return the parts of the reason for a digit or, if none is in sight, of some progress."""
    shown, passed, hard = solve.position, list[Deduction](), list[Deduction]()
    most, slowest = _HINT_LOOKAHEAD if solve.friendly else _LOOKAHEAD
    while (found := solve.next()) and not found.finding.place:
        for deduction in _as_easy(solve, found):
            if fresh := deduction.finding.remove & solve.position.open:
                passed.append(deduction._replace(finding=deduction.finding._replace(remove=fresh)))
                solve.take(deduction)
        hard += [found] if found.rating > CEILINGS["hard"] else []
        if len(hard) == most or found.rating > slowest:
            break
    if not (found and found.finding.place):
        return _needed(union(own.finding.remove for own in hard or passed), passed, shown)
    solve.trials += found.technique is TRIAL
    return _shortest_reason(solve, found, passed, shown)


def _as_easy(solve: Solve, found: Deduction) -> Iterator[Deduction]:
    """Yield a deduction, and if it is a cheap one, all the others like it."""
    yield found
    for method in solve.plan.quick if found.rating <= CEILINGS["medium"] else ():
        if method.technique is found.technique:
            others = method.find(found.position)
            yield from takewhile(lambda other: other.rating <= found.rating, others)


class _Reason(NamedTuple):
    """All that a digit needs: earlier eliminations, and the clues that it cites."""

    placement: Deduction
    needed: list[_Part]
    cited: list[tuple[Deduction, int]]  # each with the candidates that it must rule out
    rating: float
    words: int  # about so many, beyond the digit's own


def _shortest_reason(
    solve: Solve, found: Deduction, passed: list[Deduction], shown: Position
) -> list[_Part]:
    """Return the parts of the reason for the digit `found`, or of a shorter one for an easy digit.

    No digit is taken that makes the solve harder than it must be, but a hint may be any easy one.
    """
    free = max(solve.rating, CEILINGS["easy"] if solve.friendly else 0)
    reasons = [_reason(found, passed, shown)]
    others = islice(_easy_digits(solve, max(free, reasons[0].rating)), _MOST_COMPARED)
    while reasons[-1].words and (placement := next(others, None)):
        reasons.append(_reason(placement, passed, shown))
    best = min(reasons, key=lambda r: (max(r.rating, free), r.rating + r.words / _WORDS_A_POINT))
    cited = [_part(deduction, shown, wanted) for deduction, wanted in best.cited]
    return [*best.needed, *cited, _part(best.placement, shown, 0)]


def _easy_digits(solve: Solve, ceiling: float) -> Iterator[Deduction]:
    for method in solve.plan.quick:
        if method.turn <= min(ceiling, CEILINGS["easy"]) and "direct" not in method.technique.name:
            yield from takewhile(lambda own: own.finding.place, method.find(solve.position))


def _reason(placement: Deduction, passed: list[Deduction], shown: Position) -> _Reason:
    if (reads := placement.finding.reads) is None:
        reads = placement.finding.prove().reads
    needed, cited = _needed(reads, passed, shown), []
    gone = reads & shown.bare & ~shown.state if placement.rating <= CEILINGS["medium"] else 0
    wanted = mask_of(own for own in each(gone) if not shown.geo.seen[own] & shown.placed)
    options = [own for m in _PLAIN for own in m.find(shown.with_open(wanted))] if wanted else []
    while options := [own for own in options if own.finding.remove & wanted]:
        most = max(options, key=lambda own: (own.finding.remove & wanted).bit_count())
        cited.append((most, wanted))
        wanted &= ~most.finding.remove
    rating = max([placement.rating, *[own.rating for own, _ in (*needed, *cited)]])
    words = sum(len(proof.reason.split()) for _, proof in needed) + _WORDS_A_CITATION * len(cited)
    return _Reason(placement, needed, cited, rating, words)


def _needed(wanted: int, passed: list[Deduction], shown: Position) -> list[_Part]:
    """Return those of some eliminations that remove the `wanted` candidates, or lead up to that."""
    parts: list[_Part] = []
    for deduction in reversed(passed):
        if deduction.finding.remove & wanted:
            parts.append(_part(deduction, shown, wanted))
            wanted |= parts[-1][1].reads & ~deduction.position.open
    return parts[::-1]


def _part(deduction: Deduction, shown: Position, wanted: int) -> _Part:
    own = deduction.finding._replace(remove=deduction.finding.remove & wanted)
    proof = own.prove_part(own.remove, shown.open) if own.prove_part else own.prove()
    return deduction._replace(finding=own), proof


def _joined(parts: list[_Part]) -> list[list[_Part]]:
    """Make one step of the digit and the simple parts before it, and a step of each other part."""
    start, count, (last, last_proof) = len(parts) - 1, 0, parts[-1]
    while start and last.finding.place and not last_proof.branches:
        deduction, proof = parts[start - 1]
        count += deduction.rating > CEILINGS["easy"]
        if proof.branches or count >= _MOST_JOINED:
            break
        start -= 1
    return [*([part] for part in parts[:start]), parts[start:]]


def step_of(deduction: Deduction) -> Step:
    """Put a deduction into words."""
    return _told(deduction.position, [(deduction, deduction.finding.prove())])


def _told(position: Position, parts: Sequence[_Part]) -> Step:
    """Make one step of some deductions in a row. It is named for the hardest."""
    geo, (deductions, proofs) = position.geo, zip(*parts, strict=True)
    hardest, last, where = max(deductions, key=attrgetter("rating")), proofs[-1], proofs[0].where
    if set(last.houses) - set(proofs[0].houses):
        where += f" Then {last.where[0].lower()}{last.where[1:]}"
    titles = [own.technique.title.replace(" box", f" {position.say.box}") for own in deductions]
    reasons = [
        sentence(proof.reason) if title == before else f"{title}: {proof.reason}"
        for before, title, proof in zip(["", *titles], titles, proofs, strict=False)
    ]
    remove = union([own.finding.remove for own in deductions]) & position.open
    candidates = union([proof.candidates for proof in proofs]) & position.open
    links = (
        Link(unpack(geo, tail), unpack(geo, head), strong) for tail, head, strong in last.links
    )
    step = Step(
        technique=hardest.technique.name,
        title=titles[deductions.index(hardest)],
        rating=hardest.rating,
        board=Board(position.to_grid(), position.open),
        placements=unpack(geo, deductions[-1].finding.place),
        eliminations=unpack(geo, remove),
        candidates=unpack(geo, candidates & ~remove),
        cells=_cells(geo, union([proof.cells for proof in proofs]) | geo.cells_of(candidates)),
        houses=tuple(geo.named_houses[h] for h in dict.fromkeys([*last.houses, *proofs[0].houses])),
        links=tuple(dict.fromkeys(links)),
        groups=tuple(_cells(geo, cells) for proof in proofs for cells in proof.groups),
        where=where,
        reason="\n".join([paragraph for reason in reasons for paragraph in in_paragraphs(reason)]),
        preamble=f"{titles[0]}: {last.preamble}" if last.branches else "",
        branches=tuple(Branch(tuple(_inference(geo, c) for c in own)) for own in last.branches),
        conclusion=last.conclusion,
        sightlines=tuple([_sightline(geo, *line) for line in last.sightlines]),
    )
    if step.branches and (not last.reason or "\n" in step.reason):
        return attrs.evolve(step, reason=run_on(step.paragraphs))
    return step


def _cells(geo: Geometry, cells: int) -> tuple[Cell, ...]:
    named = geo.shape.cells
    return tuple([named[cell] for cell in each(cells)])


def _inference(geo: Geometry, claim: Claim) -> Inference:
    own = unpack(geo, claim.candidates)
    link = Link(unpack(geo, claim.cause), own, claim.true) if claim.cause else None
    return Inference(claim.text, own, claim.true, link)


def _sightline(geo: Geometry, source: int, cells: int) -> Sightline:
    houses = geo.houses_holding((1 << (source.bit_length() - 1) % geo.area) | cells)
    house = geo.named_houses[houses[0]] if houses else None
    return Sightline(unpack(geo, source)[0], _cells(geo, cells), house)
