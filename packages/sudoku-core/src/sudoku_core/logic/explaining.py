"""Steps for people to read: the next one, those of one technique, or a whole solve.

A variant's clues offer many eliminations, and few of them matter. So its solve looks ahead to the
next digit, takes the one with the shortest reason, and works back to the eliminations which that
reason reads. What a clue plainly allows is cited in the reason, and is never a step of its own.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import islice, takewhile
from operator import attrgetter
from typing import Any, Unpack

import attrs

from sudoku_core.board.bits import each, mask_of, union
from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Branch, Candidate, Evidence, Inference, Link, Sightline
from sudoku_core.board.shape import House
from sudoku_core.errors import MoveError, MultipleSolutionsError, NoSolutionError
from sudoku_core.grid import GridLike
from sudoku_core.logic.catalogue import METHODS, TECHNIQUES, TRIAL, Deduction
from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.levels import CEILINGS, level_of
from sudoku_core.logic.position import Board, Claim, Position, Proof, position_of, proven_position
from sudoku_core.logic.solves import OnDone, Solve, for_each
from sudoku_core.solving import count_solutions
from sudoku_core.solving.many import Sharing
from sudoku_core.solving.verdict import checked_limit
from sudoku_core.text import listed, sentence, unknown

__all__ = ["Branch", "Inference", "Link", "Sightline"]  # for the package to pass on

_Part = tuple[Deduction, Proof]
"""A deduction, cut down to what is needed of it, with its proof."""

_PLAIN = [own for own in METHODS if own.technique.name in ("cage-combinations", "rule-limits")]
_MOST_WORDS = 80  # in a paragraph
_MOST_COMPARED = 30  # digits that could be placed
# How many steps above `hard` are looked past in the hope of a digit, and up to which rating. A
# player waits for a hint, and its searches are slower.
_LOOKAHEAD, _HINT_LOOKAHEAD = (12, 9.5), (4, 6.8)
_MOST_JOINED = 3  # parts in one step, unless all are easy
_WORDS_A_POINT = 25  # a reason that is longer by so many words is worth a point of rating
_WORDS_A_CITATION = 30


@attrs.frozen(kw_only=True, repr=False)
class Step(Evidence):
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
    where: str
    reason: str
    preamble: str = ""
    conclusion: str = ""

    @property
    def move(self) -> str:
        """What to do, as a sentence."""
        clauses, filled = [], {placement.cell for placement in self.placements}
        if self.placements:
            clauses.append("put " + listed(f"{c.digit} in {c.cell}" for c in self.placements))
        if elsewhere := [own for own in self.eliminations if own.cell not in filled]:
            clauses.append("remove " + _removals(elsewhere))
        return sentence(", and ".join(clauses))

    @property
    def text(self) -> str:
        """The whole explanation: the reason, then the move."""
        return _run_on([self.reason, self.move])

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """The reason for a screen. A chain has its preamble, its `parts` and its conclusion."""
        if not self.branches:
            return tuple(self.reason.splitlines())
        parts = (" ".join([label, *(i.text for i in own)]).strip() for _, label, own in self.parts)
        texts = (self.preamble, *parts, self.conclusion)
        return tuple(paragraph for text in texts for paragraph in _in_paragraphs(text))

    @property
    def parts(self) -> tuple[tuple[int, str, tuple[Inference, ...]], ...]:
        """Each paragraph of a chain's branches: the branch's index, a label, and the inferences.

        Where a branch is too long for one paragraph, the labels number them all.
        """
        parts = [
            (at, branch.inferences[run])
            for at, branch in enumerate(self.branches)
            for run in _runs([inference.text for inference in branch.inferences], _MOST_WORDS - 1)
        ]
        label = "({})" if len(parts) > len(self.branches) else ""
        return tuple((at, label.format(n), own) for n, (at, own) in enumerate(parts, 1))

    def to_dict(self, *, proof: bool = False, candidates: bool = False) -> dict[str, Any]:
        """Return the step as plain data, ready for JSON. Rows and columns count from 1.

        `proof` adds the stages' words and the pattern, and `candidates` those of every cell.
        """
        names = ["technique", "rating", "text", "placements", "eliminations"]
        if proof:
            names += ["title", "where", "reason", "move", "pattern", "cells", "groups", "houses"]
            names += ["links", "branches", "sightlines"]
        data = {n: _as_data(self.candidates if n == "pattern" else getattr(self, n)) for n in names}
        if candidates:
            board, lines = self.board, range(self.board.grid.shape.size)
            data["candidates"] = [[sorted(board.candidates(r, c)) for c in lines] for r in lines]
        return data

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.move}>"

    def _repr_svg_(self) -> str:
        from sudoku_core.drawing.svg import whole_svg

        return whole_svg(self)


def _as_data(value: object) -> Any:
    match value:
        case Candidate() | Cell():
            return [value.row + 1, value.col + 1, *value[2:]]
        case tuple(items) | Branch(items):
            return [_as_data(item) for item in items]
        case Link() | Inference() | Sightline():
            return {name: _as_data(own) for name, own in attrs.asdict(value, recurse=False).items()}
    return str(value) if isinstance(value, House) else value


def _removals(eliminations: list[Candidate]) -> str:
    """Return `2 and 5 from r1c1; 7 from r1c2 and r1c3`, grouped whichever way is shorter."""
    pairs = [(candidate.digit, candidate.cell) for candidate in eliminations]
    cells_of = {d: tuple(c for digit, c in pairs if digit == d) for d, _ in sorted(pairs)}
    digits_of = {c: tuple(d for d, cell in pairs if cell == c) for _, c in pairs}
    by_digit = {tuple(d for d in cells_of if cells_of[d] == cs): cs for cs in cells_of.values()}
    by_cell = {ds: tuple(c for c in digits_of if digits_of[c] == ds) for ds in digits_of.values()}
    groups = min(by_digit, by_cell, key=len).items()
    return "; ".join(f"{listed(digits)} from {listed(cells)}" for digits, cells in groups)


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
    position = position_of(board).widened() if methods[0] in _PLAIN else position_of(board)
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
    progress: OnDone = None,
    **sharing: Unpack[Sharing],
) -> Iterator[tuple[Step, ...] | None]:
    """Yield each puzzle's steps, or None where it has no solution or several. See `rate_many`."""
    return for_each(partial(explain, friendly=friendly), puzzles, progress, sharing)


def _steps(solve: Solve) -> Iterator[Step]:
    if not solve.position.geo.clues():
        yield from map(step_of, solve)
        return
    shown = solve.position = solve.position.narrowed()
    while parts := _to_next_digit(solve):
        for joined in _joined(parts):
            yield _told(shown, joined)
            for deduction, _ in joined:
                solve.note(deduction.rating, deduction.technique)
                shown = shown.after(deduction.finding.place, deduction.finding.remove)
        shown = solve.position = shown.narrowed()


def _to_next_digit(solve: Solve) -> list[_Part]:
    """Return the parts of the reason for a digit or, if none is in sight, of some progress."""
    shown, passed, hard = solve.position, list[Deduction](), list[Deduction]()
    most, slowest = _HINT_LOOKAHEAD if solve.friendly else _LOOKAHEAD
    while (found := solve.next()) and not found.finding.place:
        for deduction in _as_easy(solve, found):
            if fresh := deduction.finding.remove & solve.position.open:
                passed.append(deduction._replace(finding=deduction.finding._replace(remove=fresh)))
                solve.take(deduction)
        if found.rating > CEILINGS["hard"]:
            hard.append(found)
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


class _Reason:
    """All that a digit needs: the earlier eliminations that are `needed`, and the clues it cites.

    Each of the `cited` comes with the candidates that it must rule out. They take about so many
    `words`, beyond the digit's own.
    """

    def __init__(self, placement: Deduction, passed: list[Deduction], shown: Position) -> None:
        if (reads := placement.finding.reads) is None:
            reads = placement.finding.prove().reads
        needed, cited = _needed(reads, passed, shown), list[tuple[Deduction, int]]()
        gone = reads & shown.bare & ~shown.state if placement.rating <= CEILINGS["medium"] else 0
        wanted = mask_of(own for own in each(gone) if not shown.geo.seen[own] & shown.placed)
        unnoticed = shown.with_open(wanted)
        options = [own for method in _PLAIN for own in method.find(unnoticed)] if wanted else []
        while options := [own for own in options if own.finding.remove & wanted]:
            most = max(options, key=lambda own: (own.finding.remove & wanted).bit_count())
            cited.append((most, wanted))
            wanted &= ~most.finding.remove
        self.placement, self.needed, self.cited = placement, needed, cited
        self.rating = max([placement.rating, *[own.rating for own, _ in (*needed, *cited)]])
        self.words = sum(len(proof.reason.split()) for _, proof in needed)
        self.words += _WORDS_A_CITATION * len(cited)


def _shortest_reason(
    solve: Solve, found: Deduction, passed: list[Deduction], shown: Position
) -> list[_Part]:
    """Return the parts of the reason for the digit `found`, or of a shorter one for an easy digit.

    No digit is taken that makes the solve harder than it must be, but a hint may be any easy one.
    """
    free = max(solve.rating, CEILINGS["easy"] if solve.friendly else 0)
    reasons = [_Reason(found, passed, shown)]
    others = islice(_easy_digits(solve, max(free, reasons[0].rating)), _MOST_COMPARED)
    while reasons[-1].words and (placement := next(others, None)):
        reasons.append(_Reason(placement, passed, shown))
    best = min(reasons, key=lambda r: (max(r.rating, free), r.rating + r.words / _WORDS_A_POINT))
    cited = [_part(deduction, shown, wanted) for deduction, wanted in best.cited]
    return [*best.needed, *cited, _part(best.placement, shown, 0)]


def _easy_digits(solve: Solve, ceiling: float) -> Iterator[Deduction]:
    for method in solve.plan.quick:
        if method.turn <= min(ceiling, CEILINGS["easy"]) and "direct" not in method.technique.name:
            yield from takewhile(lambda own: own.finding.place, method.find(solve.position))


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
    links = (Link(geo.unpack(tail), geo.unpack(head), strong) for tail, head, strong in last.links)
    step = Step(
        technique=hardest.technique.name,
        title=titles[deductions.index(hardest)],
        rating=hardest.rating,
        board=Board(position.to_grid(), position.open),
        placements=geo.unpack(deductions[-1].finding.place),
        eliminations=geo.unpack(remove),
        candidates=geo.unpack(candidates & ~remove),
        cells=geo.named(union([proof.cells for proof in proofs]) | geo.cells_of(candidates)),
        houses=tuple(geo.named_houses[h] for h in dict.fromkeys([*last.houses, *proofs[0].houses])),
        links=tuple(dict.fromkeys(links)),
        groups=tuple(geo.named(cells) for proof in proofs for cells in proof.groups),
        where=where,
        reason="\n".join([paragraph for reason in reasons for paragraph in _in_paragraphs(reason)]),
        preamble=f"{titles[0]}: {last.preamble}" if last.branches else "",
        branches=tuple(Branch(tuple(_inference(geo, c) for c in own)) for own in last.branches),
        conclusion=last.conclusion,
        sightlines=tuple([_sightline(geo, *line) for line in last.sightlines]),
    )
    if step.branches and (not last.reason or "\n" in step.reason):
        return attrs.evolve(step, reason=_run_on(step.paragraphs))
    return step


def _inference(geo: Geometry, claim: Claim) -> Inference:
    own = geo.unpack(claim.candidates)
    link = Link(geo.unpack(claim.cause), own, claim.true) if claim.cause else None
    return Inference(claim.text, own, claim.true, link)


def _sightline(geo: Geometry, source: int, cells: int) -> Sightline:
    houses = geo.houses_holding((1 << (source.bit_length() - 1) % geo.area) | cells)
    house = geo.named_houses[houses[0]] if houses else None
    return Sightline(geo.unpack(source)[0], geo.named(cells), house)


def _in_paragraphs(text: str) -> list[str]:
    """Split a long text between its sentences or clauses."""
    if text.count(" ") < _MOST_WORDS:
        return [text]
    pieces = []
    for clause in re.split(r"(?<=[.;]) ", text):
        pieces += re.split("(?<=,) ", clause) if len(clause.split()) > _MOST_WORDS else [clause]
    return [" ".join(pieces[run]) for run in _runs(pieces, _MOST_WORDS)]


def _run_on(paragraphs: Sequence[str]) -> str:
    """Return some paragraphs as one if they are short enough, or else on a line each."""
    text = " ".join(paragraphs)
    return text if text.count(" ") < _MOST_WORDS and "\n" not in text else "\n".join(paragraphs)


def _runs(texts: list[str], most_words: int) -> Iterator[slice]:
    """Split some texts into runs of at most so many words."""
    start = words = 0
    for at, text in enumerate(texts):
        if at > start and words + len(text.split()) > most_words:
            yield slice(start, at)
            start, words = at, 0
        words += len(text.split())
    yield slice(start, None)
