"""Ratings, and the solves that give them: the next step in a position, and how far steps get."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache, partial
from itertools import takewhile
from math import inf
from operator import attrgetter
from typing import TypeVar, Unpack

import attrs

from sudoku_core.board.bits import each, first, has
from sudoku_core.board.shape import Shape
from sudoku_core.errors import PuzzleError
from sudoku_core.grid import Grid, GridLike, several
from sudoku_core.logic.catalogue import BASIC, METHODS, TRIAL, Deduction, Method, Technique
from sudoku_core.logic.geometry import NATIVE, geometry
from sudoku_core.logic.levels import CEILINGS, level_of
from sudoku_core.logic.position import Board, Position, proven_position
from sudoku_core.logic.techniques.rules import clues_in
from sudoku_core.solving.many import Sharing, map_in_order, solve_block
from sudoku_core.watching import check_in

Result = TypeVar("Result")
_Work = Callable[[Board | GridLike], Result]
OnDone = Callable[[int], object] | None

_UNNESTED = 9.3  # a puzzle that needs more than a dynamic chain is over this
# `benchmarks/rating.py` fits these three to players' times.
SECONDS_A_CELL, SECONDS_A_LOOK, RATING_POWER = 2.0, 0.7, 0.23
# A variant's clue draws the eye, so its step costs this for each point of rating. It is a guess.
LOOKS_A_RULE = 3.0

_BASIC_NUMBERS = {technique.name: number for number, technique in enumerate(BASIC)}
_SINGLES = 3  # the first basic techniques, which cost less to try than to ask C about
_FIRST_FAMILY = 4.0  # the turn from which a later technique may have the easier step
_MOST_NESTED = 40  # searches for a nested chain in a 9x9 variant; a larger board gets fewer
_MOST_TRIALS = 3  # on such boards, or with no nested chains, before trials stand in for all chains
_SLOW = ("rule-clash", "clue-pair", "house-sums", "set-equivalence", "short-rule-chain")
_CHEAP = 3.0  # the rating up to which it pays to ask a technique for all that it finds


@attrs.frozen
class Rating:
    """The rating of a puzzle's hardest step, its level, its technique, and a typical time.

    Where the techniques ran out, the true rating is not known, but it is `over` this one.
    """

    rating: float
    difficulty: str
    hardest: str
    expected_seconds: int
    over: bool = attrs.field(default=False, repr=False)

    @property
    def text(self) -> str:
        """The number as it is shown: `4.2`, or `over 9.3`."""
        return f"over {self.rating}" if self.over else str(self.rating)


def rate(puzzle: Board | GridLike, *, nested: bool = True) -> Rating:
    """Rate a puzzle or a position on the Sudoku Explainer scale, or raise a `PuzzleError`.

    Without `nested` chains, which can take seconds, the hardest puzzles are just `over 9.3`.
    """
    solve = Solve(proven_position(puzzle), nested=nested).finish()
    if not solve.trials:
        return solve.result
    known = max(_UNNESTED, solve.rating_before_trial) if nested and NATIVE else _UNNESTED
    return Rating(known, level_of(known), TRIAL.name, solve.result.expected_seconds, over=True)


def rate_block(block: bytes) -> list[Rating | None]:
    """Rate the 9x9 grids of a block, as `solve_block` takes them: the fastest way.

    A grid gets None if it has no solution or several, or if it is above `expert`: that may take
    long, so it is left to `rate`.
    """
    counts, lines = solve_block(block)[0], block.splitlines()
    basic = NATIVE.rate_basic(geometry(Shape()), block, _tenths({*BASIC})) if NATIVE else None
    ratings: list[Rating | None] = [None] * len(lines)
    for at in (at for at, count in enumerate(counts) if count == 1):
        if basic and basic[at]:
            empty_cells, tenths, hardest, looks = basic[at]
            ratings[at] = _rating(empty_cells, tenths / 10, BASIC[hardest].name, looks)
        elif (solve := attempt(Grid(lines[at].decode()), CEILINGS["expert"])).position.solved:
            ratings[at] = solve.result
    return ratings


def quick_level(grid: Grid) -> str:
    """Return the level that `rate` gives a proper puzzle, with no slow search for extreme steps."""
    solve = attempt(grid, CEILINGS["expert"])
    return level_of(solve.rating if solve.position.solved else inf)


def rate_many(
    puzzles: Iterable[Board | GridLike], *, progress: OnDone = None, **sharing: Unpack[Sharing]
) -> Iterator[Rating | None]:
    """Yield each puzzle's rating, or None where it has no solution or several.

    Puzzles go to the `executor` in small chunks, and it holds at most `ahead` chunks at a time, as
    in `count_many`. `progress` is called with the number that are done, before each result.
    """
    return for_each(rate, puzzles, progress, sharing)


def for_each(
    work: _Work[Result], puzzles: Iterable[Board | GridLike], progress: OnDone, sharing: Sharing
) -> Iterator[Result | None]:
    """Yield what some work gives for each puzzle, or None where it is not a proper one."""
    results = map_in_order(partial(_if_proper, work), several(puzzles), **sharing)
    return _counted(results, progress) if progress else results


def _if_proper(work: _Work[Result], puzzle: Board | GridLike) -> Result | None:
    try:
        return work(puzzle)
    except PuzzleError:
        return None


def _counted(results: Iterator[Result], progress: Callable[[int], object]) -> Iterator[Result]:
    for done, result in enumerate(results, 1):
        progress(done)
        yield result


class Solve:
    """A position that moves on a step at a time, with what its steps have taken so far.

    A rating takes the methods in turn, as Sukaku Explainer does. A `friendly` solve also has the
    unrated ones, and takes the lowest-rated step short of the forcing chains. It ends at a step
    above the `ceiling`, or past the `last` technique. One that `is_hint` keeps its chains short.
    """

    def __init__(
        self,
        start: Grid | Position,
        ceiling: float = inf,
        *,
        unique: bool = True,
        friendly: bool = False,
        nested: bool = True,
        last: str = "",
        is_hint: bool = False,
    ) -> None:
        self.position = position = Position.of_grid(start) if isinstance(start, Grid) else start
        geo = position.geo
        self._ceiling, self.friendly, self._is_hint = ceiling, friendly, is_hint
        self.plan = _plan(geo.is_variant, unique, friendly, nested, ceiling, last)
        self.rating, self.hardest = 0.0, BASIC[0].name  # A full grid asks nothing of anyone.
        self.rating_before_trial, self.trials, self.used = 0.0, 0, set[str]()
        self._empty_cells, self._looks = position.empty.bit_count(), 0.0
        self._is_limited = not (geo.is_ordinary and nested)
        self._searches_left = inf if geo.is_ordinary else _MOST_NESTED * min(1, 9 / geo.size) ** 3
        self._leads: list[tuple[Method, int]] = []  # what the last nested search also refuted

    @property
    def result(self) -> Rating:
        """The rating of the steps so far."""
        return _rating(self._empty_cells, self.rating, self.hardest, self._looks)

    def __iter__(self) -> Iterator[Deduction]:
        while deduction := self.next():
            self.take(deduction)
            yield deduction

    def finish(self) -> Solve:
        """Take every step, leaving the basic ones to C."""
        while True:
            self.take_basic(self.plan.basic_tenths)
            if (NATIVE and self.plan.is_all_basic) or not (deduction := self.next()):
                return self
            self.take(deduction)

    def next(self) -> Deduction | None:
        """Return the step to take now, if there is one."""
        if not self.position.open:
            return None
        check_in()
        has_given_up = self._is_limited and self.trials >= _MOST_TRIALS
        found = self._easiest(CEILINGS["hard"] if has_given_up else inf) or self._nested()
        if not found and self.plan.trial:
            found = next(self.plan.trial.find(self.position), None)
        return found if found and found.rating <= self._ceiling else None

    def take(self, deduction: Deduction) -> None:
        """Move on by a step."""
        _, technique, rating, finding = deduction
        self.trials += technique is TRIAL
        self.note(rating, technique)
        self._looks += LOOKS_A_RULE * rating if technique.for_variants else looks_in(self.position)
        self.position = self.position.after(finding.place, finding.remove)

    def note(self, rating: float, technique: Technique) -> None:
        """Count a technique as used, at some rating."""
        self.used.add(technique.name)
        if rating > self.rating:
            self.rating, self.hardest = rating, technique.name
        if not self.trials:
            self.rating_before_trial = self.rating

    def take_basic(self, allowed: bytes) -> Position:
        """Let C take the basic steps whose tenths are `allowed`, and return the position."""
        if not NATIVE:
            return self.position
        start, ceiling = self.position, round(min(self._ceiling, TRIAL.rating) * 10)
        open_, placed, tenths, hardest, used, self._looks = NATIVE.take_basic(
            start, start.placed, allowed, ceiling, self._looks
        )
        if used:
            self.position = start.with_open(open_, placed)
            self.used.update(BASIC[number].name for number in each(used))
            self.note(tenths / 10, BASIC[hardest])
        return self.position

    def _easiest(self, last_turn: float) -> Deduction | None:
        best, best_key = None, (last_turn, inf)
        for method in self.plan.quick:
            if method.turn > best_key[0]:
                break
            is_no_better = (method.turn, method.technique.rating) >= best_key
            if is_no_better or _is_hopeless(method, self.position):
                continue
            if found := next(method.find(self.position, None, self._is_hint), None):
                turn = method.turn
                if self.friendly or method.technique.for_variants:
                    turn = max(turn, min(found.rating, CEILINGS["expert"]))
                if (turn, found.rating) < best_key:
                    best, best_key = found, (turn, found.rating)
        return best

    def _nested(self) -> Deduction | None:
        """Return a nested chain. Any will do that is no harder than an earlier step."""
        position = self.position
        while self._leads:
            method, candidate = self._leads.pop(0)
            found = has(position.open, candidate) and next(method.find(position, [candidate]), None)
            if found and found.rating <= self.rating:
                return found
        for method in () if self.trials else self.plan.nested:
            is_for_board = method.technique.for_variants == bool(clues_in(position.geo).chained)
            if is_for_board and self._searches_left > 0:
                self._searches_left -= 1
                if steps := list(method.find(position, None, self._is_hint)):
                    others = (own.finding.remove for own in steps[1:])
                    self._leads = [(method, first(remove)) for remove in others if remove]
                    return steps[0]
        return None


class _Plan:
    """The methods of a solve, in turn: the `quick` ones, the `nested` chains, and any `trial`."""

    def __init__(
        self, variant: bool, unique: bool, friendly: bool, nested: bool, ceiling: float, last: str
    ) -> None:
        methods = []
        for method in METHODS:
            own = method.technique
            if friendly and method.turn <= CEILINGS["expert"]:  # A hint goes by the ratings alone.
                method = method._replace(turn=max(method.turn, own.rating))
            fits = (variant or not own.for_variants) and (unique or not own.needs_unique)
            if fits and (friendly or own.rated):
                methods.append(method)
        if last:
            ceiling = min(ceiling, max(own.turn for own in methods if own.technique.name == last))
        methods = sorted((own for own in methods if own.turn <= ceiling), key=attrgetter("turn"))
        slow = [own for own in methods if own.technique.name.startswith("nested")]
        self.nested = slow if nested else []
        self.trial = next((own for own in methods if own.technique is TRIAL), None)
        self.quick = [own for own in methods if own not in slow and own is not self.trial]
        basic = takewhile(lambda own: own.technique in BASIC, methods)
        leading = [own.technique for own in basic if not friendly or own.turn < _FIRST_FAMILY]
        self.basic_tenths, self.is_all_basic = _tenths(leading), len(leading) == len(methods)
        # For `reach`: the cheap steps that C takes, and the others.
        cheap = {own.technique for own in methods if NATIVE and own.turn <= _CHEAP} & set(BASIC)
        rest = (own for own in self.quick if own.technique not in cheap)
        self.cheap_tenths, self.by_cost = _tenths(cheap), sorted(rest, key=_cost)


_plan = lru_cache(maxsize=256)(_Plan)


def _tenths(allowed: Container[Technique]) -> bytes:
    """Return the rating of each basic technique that C may take, and 0 for the others."""
    return bytes(round(own.rating * 10) if own in allowed else 0 for own in BASIC)


def _cost(method: Method) -> int:
    name = method.technique.name
    return 0 if "single" in name or "candidates" in name else 2 if name in _SLOW else 1


def looks_in(position: Position) -> float:
    """Estimate how many cells a player looks at to find a step in a position.

    People are slow where few hidden singles are open and many cells are empty, whatever the hardest
    technique is.
    """
    geo, open_ = position.geo, position.open
    in_boxes = geo.lone(geo.boxes, open_)
    in_lines = (geo.lone(geo.rows, open_) | geo.lone(geo.columns, open_)) & ~in_boxes
    # Players scan boxes first, so a single that shows only on a line counts half.
    return position.empty.bit_count() / (1 + in_boxes.bit_count() + in_lines.bit_count() / 2)


def _rating(empty_cells: int, rating: float, hardest: str, looks: float) -> Rating:
    seconds = (SECONDS_A_CELL * empty_cells + SECONDS_A_LOOK * looks) * float(rating**RATING_POWER)
    return Rating(rating, level_of(rating), hardest, round(seconds))


def attempt(grid: Grid, ceiling: float = inf, *, friendly: bool = False, last: str = "") -> Solve:
    """Solve up to a ceiling, or up to the `last` technique, and with no nested chain."""
    return Solve(grid, ceiling, friendly=friendly, nested=False, last=last).finish()


def reach(start: Grid | Position, level: str, goal: int = -1, *, slow: bool = True) -> Position:
    """Take a level's steps until none is left, or the cells of `goal` are filled.

    Only the end matters, so the cheap techniques come in any order and give all that they find. No
    step takes the grid to have one solution, so a solved end proves that it has.
    """
    solve = Solve(start, ceiling := CEILINGS[level], unique=False)
    methods = [own for own in solve.plan.by_cost if slow or own.technique.name not in _SLOW]
    while (position := solve.take_basic(solve.plan.cheap_tenths)).empty & goal:
        check_in()
        place = remove = 0
        for method in (own for own in methods if not _is_hopeless(own, position)):
            for _, _, rating, finding in method.find(position):
                if rating <= ceiling:
                    place, remove = place | finding.place, remove | finding.remove
                if rating > ceiling or method.turn > _CHEAP:
                    break
            if place or remove:
                break
        else:
            break
        solve.position = position.after(place, remove)
    return position


def _is_hopeless(method: Method, position: Position) -> bool:
    number = _BASIC_NUMBERS.get(method.technique.name, 0)
    return number >= _SINGLES and number < position.first_basic
