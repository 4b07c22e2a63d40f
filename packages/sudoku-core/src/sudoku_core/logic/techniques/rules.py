"""A variant's clues, one or two at a time: the digits that they leave no room for, or must have.

The plain forms read only the digits that are placed in the clue, so they need no notes.

Beside those that the setter wrote, there are clues that follow from houses. Some houses add up to a
known total, and two sets of as many houses hold the same digits. Taking away the cages and other
sums leaves a clue about a few cells.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from heapq import nlargest, nsmallest
from itertools import chain, combinations, islice, permutations, product
from operator import itemgetter
from typing import NamedTuple

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.board.clues import AutomatonClue, Clue, PairsClue, SumClue, combinations_for
from sudoku_core.logic.geometry import NATIVE, Geometry, of_any, plain_losses
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.text import listed
from sudoku_core.watching import check_in

_MOST_CELLS = 10  # in the innies and outies of cages, filled ones included
_MOST_BOXES = 4  # that are added up together
_MOST_LEFTOVERS = 6  # on either side
_MOST_BALANCES = 200  # of each kind, those with the fewest cells
_LARGEST_BALANCED = 9  # board on which rows are set against columns
_MOST_CHAINED_CELLS = 32  # what the C chains have room for
_A_CELL, _MOST = 3, 12  # tenths for each empty cell of a sum beyond two, and in all
_MOST_FOR_HOUSES = 3  # tenths, one for each further house that is added up
_AN_INNIE, _MOST_INNIES = 5, 5  # tenths for each empty innie or outie beyond two, and how many
_MOST_TRIED, _MOST_WAYS = 4, 12  # empty cells of a clue that is tried against another, and ways
_MOST_LISTED = 8  # combinations, in a sentence


class _Balance(NamedTuple):
    """The cells of `plus`, less those of `minus`, make a total.

    That comes of taking the houses of `less` from those of `more`, and then using some `clues`.
    """

    plus: int
    minus: int
    total: int
    more: tuple[int, ...] = ()
    less: tuple[int, ...] = ()
    clues: tuple[Clue, ...] = ()

    @property
    def cells(self) -> int:
        return self.plus | self.minus

    def size(self) -> int:
        return self.cells.bit_count()

    def reduced(self, terms: list[_Balance]) -> _Balance:
        """Add or take away each of some others that leaves fewer cells."""
        plus, minus, total, more, less, clues = self
        for term in terms:
            cells = term.plus | term.minus
            if 2 * (cells & (plus | minus)).bit_count() <= cells.bit_count():
                continue
            if not (term.plus & plus or term.minus & minus):
                added, taken, total, more = *term[:2], total + term.total, more + term.more
            elif not (term.plus & minus or term.minus & plus):
                taken, added, total, less = *term[:2], total - term.total, less + term.more
            else:
                continue
            plus, minus = (plus & ~taken) | (added & ~minus), (minus & ~added) | (taken & ~plus)
            clues += term.clues
        return _Balance(plus, minus, total, more, less, clues)


class Clues:
    """A shape's `cages` and other `rules`, those that can be `chained`, and the derived clues."""

    def __init__(self, geo: Geometry) -> None:
        self._geo, self.written = geo, geo.clues()
        self._sums = [clue for clue in self.written if isinstance(clue, SumClue)]
        self.cages = [clue for clue in self._sums if clue.is_cage]
        self.rules = [clue for clue in self.written if clue not in self.cages]
        known = (c for c in self.written if isinstance(c, SumClue | PairsClue | AutomatonClue))
        self.chained = [clue for clue in known if len(clue.cells) <= _MOST_CHAINED_CELLS]

    @cached_property
    def crossings(self) -> list[tuple[Clue, int]]:
        """Each written clue with each house that it has several cells of, but not all."""
        return [
            (clue, house)
            for clue, (house, cells) in product(self.written, enumerate(self._geo.houses))
            if 1 < (clue.mask & cells).bit_count() < self._geo.size
        ]

    @cached_property
    def neighbours(self) -> dict[Clue, list[Clue]]:
        """By written clue: the others that share a cell with it, or several cells of a house."""
        near = {clue: {h for own, h in self.crossings if own is clue} for clue in self.written}
        return {
            clue: [c for c in near if c is not clue and (c.mask & clue.mask or near[c] & houses)]
            for clue, houses in near.items()
        }

    @cached_property
    def area_sums(self) -> list[HouseSum]:
        """The innies and outies that the rule of 45 gives."""
        geo, cages, covered = self._geo, [], 0
        for cage in sorted(self._sums, key=lambda cage: not cage.is_cage):
            if cage.is_plain and not cage.mask & covered:
                cages.append(cage)
                covered |= cage.mask
        found: dict[tuple[int, int], HouseSum] = {}
        for houses in _areas(geo) if cages else ():
            area, whole = geo.cells_in(houses), len(houses) * sum(geo.digits)
            shares = {c: (c.mask & area).bit_count() / len(c.cells) for c in cages if c.mask & area}
            for least_share in (1, 0, 0.5):  # of a cage inside the area, for it to be counted
                taken = [cage for cage, share in shares.items() if share >= least_share]
                cells = sum([cage.mask for cage in taken])
                sides = area & ~cells, cells & ~area
                if taken and 0 < (area ^ cells).bit_count() <= _MOST_CELLS and sides not in found:
                    total = whole - sum([cage.total for cage in taken])
                    found[sides] = HouseSum(geo, _Balance(*sides, total, houses))
        return list(found.values())

    @cached_property
    def leftovers(self) -> list[SameDigits]:
        """What is left of each run of a jigsaw's lines, against the regions most inside it."""
        geo, found = self._geo, dict[int, _Balance]()
        for lines in _runs(geo) if geo.shape.regions and geo.boxes else ():
            area = geo.cells_in(lines)
            shares = {region: (geo.houses[region] & area).bit_count() for region in geo.boxes}
            own = _difference(geo, lines, nlargest(len(lines), shares, key=shares.__getitem__))
            if not own.total and 0 < own.plus.bit_count() <= _MOST_LEFTOVERS:
                found.setdefault(own.cells, own)
        return [SameDigits(geo, own) for own in sorted(found.values(), key=_Balance.size)]

    @cached_property
    def house_sums(self) -> list[Clue]:
        """What is left of neighbouring houses, once sums of any kind are taken away."""
        starts = (_difference(self._geo, houses, ()) for houses in _areas(self._geo))
        return self._balanced(starts, self.area_sums)

    @cached_property
    def equivalences(self) -> list[Clue]:
        """The same for some rows set against some columns."""
        geo, size = self._geo, self._geo.size
        if size > _LARGEST_BALANCED or not self.written:
            return []
        halves = range(1, 1 << (size + 1) // 2)
        mirrored = {half | mask_of(size - 1 - at for at in each(half)) for half in halves}
        runs = {(1 << end) - (1 << start) for start, end in combinations(range(size + 1), 2)}
        sets = [lines for lines in sorted(mirrored | runs) if 1 < lines.bit_count() < size]
        starts = (_difference(geo, each(a), each(b << size)) for a, b in product(sets, sets))
        return self._balanced(starts, [*self.area_sums, *self.house_sums])

    def _balanced(self, starts: Iterable[_Balance], known: Iterable[Clue]) -> list[Clue]:
        """Return the new clues that are left, once each box or sum has made some starts smaller."""
        geo, sums = self._geo, []
        for clue in self._sums:
            if set(clue.weights.values()) <= {1, -1}:
                plus = mask_of(cell for cell in clue.cells if clue.weights[cell] > 0)
                sums.append(_Balance(plus, clue.mask ^ plus, clue.total, clues=(clue,)))
        boxes = [_difference(geo, [box], ()) for box in geo.boxes]
        found, rings = dict[int, _Balance](), dict[int, _Balance]()
        for start in starts:
            own = start.reduced(sums + boxes if start.less else sums)
            if start.less and (boxed := start.reduced(boxes)) != start:
                own = min(own, boxed.reduced(sums), key=_Balance.size)
                # Phistomefel's ring needs no sum, but rules must bind all of just one side.
                fewer, ruled = sorted((side & geo.ruled_cells).bit_count() for side in boxed[:2])
                is_small = boxed.size() <= min(_MOST_CHAINED_CELLS, 2 * ruled)
                if not boxed.total and fewer < ruled and is_small:
                    rings.setdefault(boxed.cells, boxed)
            if 0 < own.size() <= _MOST_CHAINED_CELLS and own.clues:
                found.setdefault(own.cells, own)
        smallest = nsmallest(_MOST_BALANCES, found.values(), key=_Balance.size)
        masks = {clue.mask for clue in known}
        same = [SameDigits(geo, own) for own in rings.values() if own.cells not in masks]
        return [*same, *(HouseSum(geo, own) for own in smallest if own.cells not in masks)]


clues_in = lru_cache(maxsize=4)(Clues)
"""The clues of a `Geometry`. They remember much, so few are kept."""


def _difference(geo: Geometry, more: Iterable[int], less: Iterable[int]) -> _Balance:
    """Take some houses from some others."""
    more, less = tuple(more), tuple(less)
    plus, minus, total = geo.cells_in(more), geo.cells_in(less), sum(geo.digits)
    return _Balance(plus & ~minus, minus & ~plus, total * (len(more) - len(less)), more, less)


def _areas(geo: Geometry) -> list[tuple[int, ...]]:
    """Return the sets of houses that a solver adds up, smallest first."""
    left, right = geo.houses[geo.columns[0]], geo.houses[geo.columns[-1]]
    beside = {}
    for box in geo.boxes:
        own = geo.houses[box]
        near = ((own & ~left) >> 1) | ((own & ~right) << 1) | (own >> geo.size) | (own << geo.size)
        beside[box] = [other for other in geo.boxes if near & geo.houses[other]]
    areas = [*_runs(geo), *((house,) for house in geo.extras)]
    blocks = {frozenset([box]) for box in geo.boxes}
    for count in range(1, _MOST_BOXES + 1):
        areas += sorted(tuple(sorted(block)) for block in blocks if len(block) == count)
        blocks = {block | {other} for block in blocks for box in block for other in beside[box]}
    return sorted(areas, key=len)


def _runs(geo: Geometry) -> list[tuple[int, ...]]:
    """Return each run of neighbouring rows or columns, short of the whole board."""
    return [
        tuple(lines[start : start + count])
        for count, lines in product(range(1, geo.size), (geo.rows, geo.columns))
        for start in range(geo.size - count + 1)
    ]


class HouseSum(SumClue):
    """What some houses add up to, less the sums that are counted as lying inside them.

    An *innie* is a cell of the houses outside those sums, and has weight 1. An *outie* is a cell
    of those sums outside the houses, and has weight -1, or 1 if there are no innies. A balance that
    names no clues is the rule of 45, which counts only cages.
    """

    def __init__(self, geo: Geometry, balance: _Balance) -> None:
        self._geo, self._balance, self.houses = geo, balance, balance.more + balance.less
        self.innies, self.outies, sign = balance.plus, balance.minus, 1 if balance.plus else -1
        weights = dict.fromkeys(each(self.innies), 1) | dict.fromkeys(each(self.outies), -sign)
        super().__init__(geo.size, geo.peers, weights, sign * balance.total, "")

    @property
    def words(self) -> str:
        """How the sum comes about, and what it is."""
        say, (_, _, total, more, less, clues) = self._geo.say, self._balance
        it, adds = ("it", "adds") if len(more) == 1 else ("them", "add")
        house = sum(self._geo.digits)
        whole = len(more) * house
        if clues:
            start = f"the digits of {say.houses(more)} add up to {whole}"
            if less:
                start += f", and those of {say.houses(less)} to {len(less) * house}. Set the one "
                start += "against the other, and leave out the cells that they share"
            sums = "; ".join(clue.words for clue in clues)
            return f"{start}. Now use these sums: {sums}. Count what is left: {self._demand()}"
        cages, rest = f"that cover {it}", "what sticks out"
        if not self.outies:
            cages, rest = f"wholly inside {it}", "what is left"
        elif self.innies:
            cages += f" but for {say.cells(self.innies)}"
            rest = "what is left, against what sticks out"
        start = f"{say.houses(more)} {adds} up to {whole}, and the cages {cages} to {whole - total}"
        return f"{start}. Count {rest}: {self._demand()}"

    @cached_property
    def gist(self) -> str:
        """The sum, and the houses that give it."""
        say, (*_, more, less, clues) = self._geo.say, self._balance
        method = "adding up" if clues else f"the rule of {sum(self._geo.digits)} in"
        against = f" against {say.houses(less)}" if less else ""
        return f"{self._demand()} (by {method} {say.houses(more)}{against})"

    def _demand(self) -> str:
        say = self._geo.say
        if not (self.innies and self.outies):
            return f"{say.cells(self.mask)} must make {self.total}"
        gap = f"{abs(self.total)} {'more' if self.total > 0 else 'less'} than"
        gap = gap if self.total else "the same as"
        return f"{say.cells(self.innies)} must make {gap} {say.cells(self.outies)}"


class SameDigits(Clue):
    """Some houses and as many others have the same digits in the cells that they do not share."""

    def __init__(self, geo: Geometry, balance: _Balance) -> None:
        say, self.houses = geo.say, balance.more
        innies, outies = say.cells(balance.plus), say.cells(balance.minus)
        demand = f"{innies} must hold the same digits as {outies}"
        self.gist = f"{demand} (the leftovers of {say.houses(balance.more)})"
        words = f"the digits of {say.houses(balance.more)} are those of {say.houses(balance.less)}"
        words += f". Take away the cells that they share: {demand}"
        super().__init__(geo.size, geo.peers, (*each(balance.plus), *each(balance.minus)), words)

    def narrowed(self, options: Sequence[int]) -> Sequence[int]:
        """Keep each digit as often on one side as it can be on the other."""
        kept, half = list(options), len(options) // 2
        sides = range(half), range(half, len(options))
        for (one, other), digit in product(permutations(sides), each(union(options))):
            own = 1 << digit
            certain = sum(options[at] == own for at in one)
            places = [at for at in other if options[at] & own]
            if len(places) < certain:
                return [0] * len(options)
            if len(places) == certain:
                for at in one:
                    kept[at] &= own if options[at] == own else ~own
                for at in places:
                    kept[at] &= own
        return kept


def least_loss(clue: Clue, state: int, lost: int, gone: int) -> int:
    """Return a few of a state's `lost` candidates without which a clue rules out those `gone`."""
    lost &= clue.span
    every_digit = clue.span // clue.mask
    for back in chain((every_digit << cell for cell in clue.cells), (1 << c for c in each(lost))):
        if lost & back and not gone & ~clue.ruled_out(state & ~(lost & ~back)):
            lost &= ~back
    return lost


def last_cell(kind: str, position: Position) -> Iterator[Finding]:
    """Find a clue of one kind, such as `written`, whose one empty cell can take one digit only."""
    empty, bare = position.empty, position.bare
    for clue in getattr(clues_in(position.geo), kind):
        if (clue.mask & empty).bit_count() == 1:
            left = bare & clue.span & ~position.placed & ~clue.ruled_out(bare)
            if left.bit_count() == 1 and left & position.open:
                prove = partial(_prove_last, position, clue, left)
                yield Finding(left, 0, prove, min(len(clue.houses[1:]), _MOST_FOR_HOUSES), reads=0)


def _prove_last(position: Position, clue: Clue, left: int) -> Proof:
    return _proof(position, clue, position.bare, f"So {position.say.true(left)}.", left)


def plain(kind: str, position: Position) -> Iterator[Finding]:
    """Find digits that one of the `cages` or the `rules` rules out, whatever the candidates are."""
    losses = plain_losses(position.geo, position.bare)
    for clue in getattr(clues_in(position.geo), kind):
        if (gone := losses.get(clue, 0) & position.open) and losses[clue] != clue.span:
            prove = partial(_prove_plain, position, clue)
            yield Finding(0, gone, partial(prove, gone, 0), 0, prove)


def _prove_plain(position: Position, clue: Clue, gone: int, _: int) -> Proof:
    left = position.bare & ~clue.ruled_out(position.bare)
    outcome = f"So {_fits(position, left, gone)}."
    return _proof(position, clue, position.bare, outcome, left & clue.span)


def with_candidates(kind: str, position: Position) -> Iterator[Finding]:
    """Find digits that such a clue rules out, given the candidates of its other cells."""
    for surcharge, clue in _easiest_first(position, getattr(clues_in(position.geo), kind)):
        yield from _narrowing(position, clue, surcharge)


def required_digit(position: Position) -> Iterator[Finding]:
    """Find a digit that a clue must have, and a cell outside that sees all its places there."""
    for surcharge, clue in _easiest_first(position, clues_in(position.geo).written):
        yield from _requirements(position, clue, surcharge)


def _easiest_first(position: Position, clues: Iterable[Clue]) -> list[tuple[int, Clue]]:
    """Return the unfinished clues with their surcharges. Pairs are read one at a time, for none."""
    priced = [
        (min(_A_CELL * max(count - 2, 0), _MOST) if not isinstance(clue, PairsClue) else 0, clue)
        for clue in clues
        if (count := (clue.mask & position.empty).bit_count())
    ]
    return sorted(priced, key=itemgetter(0))


def innies(on_both_sides: bool, position: Position) -> Iterator[Finding]:
    """Find a few cells whose sum the cages give, or whose difference, if they lie on both sides."""
    empty = position.empty
    priced = [
        (_AN_INNIE * (count - 2), clue)
        for clue in clues_in(position.geo).area_sums
        if 1 < (count := (clue.mask & empty).bit_count()) <= _MOST_INNIES
        and bool(clue.innies & empty and clue.outies & empty) == on_both_sides
    ]
    for surcharge, clue in sorted(priced, key=itemgetter(0)):
        yield from _narrowing(position, clue, surcharge)
        if clue.is_cage:
            yield from _requirements(position, clue, surcharge)


def derived(kind: str, position: Position) -> Iterator[Finding]:
    """Find digits that one kind of clue over several houses rules out, such as the `leftovers`."""
    clues = getattr(clues_in(position.geo), kind)
    if NATIVE:  # It tells quickly which of them rule anything out.
        clues = [clues[at] for at in NATIVE.narrowing(position, native_clues(tuple(clues)))]
    for clue in clues:
        check_in()
        yield from _narrowing(position, clue, 0)


def _narrowing(position: Position, clue: Clue, surcharge: int) -> Iterator[Finding]:
    gone = clue.ruled_out(position.state) if clue.mask & position.empty else 0
    if gone and gone != clue.span:  # A broken clue proves nothing.
        prove = partial(_prove_narrowing, position, clue)
        yield Finding(0, gone, partial(prove, gone, position.open), surcharge, prove)


def _prove_narrowing(position: Position, clue: Clue, gone: int, earlier: int) -> Proof:
    state = _least_state(position, clue, earlier, gone)
    outcome = f"So {position.say.lacking(gone)}."
    return _proof(position, clue, state, outcome, position.open & clue.span)


def _requirements(position: Position, clue: Clue, surcharge: int) -> Iterator[Finding]:
    if remove := position.open & _required(position.geo, clue, position.state & clue.span):
        prove = partial(_prove_required, position, clue)
        yield Finding(0, remove, partial(prove, remove, position.open), surcharge, prove)


@lru_cache(maxsize=4096)
def _required(geo: Geometry, clue: Clue, state: int) -> int:
    """Return the candidates outside a clue that see all the places of a digit that it needs."""
    losers = 0
    for digit in geo.digits if not clue.is_broken(state) else ():
        cells = (state >> ((digit - 1) * geo.area)) & clue.mask
        if cells and (seeing := geo.seeing(cells) & ~clue.mask) and clue.requires(state, digit):
            losers |= geo.at(digit, seeing)
    return losers


def _prove_required(position: Position, clue: Clue, remove: int, earlier: int) -> Proof:
    geo, say, digits = position.geo, position.say, position.geo.digits_of(remove)
    own, state = geo.across(digits, clue.mask), position.state
    if digits.bit_count() == 1:
        state = _least_state(position, clue, earlier, clue.span, own)
    facts = "; ".join(say.true(position.open & geo.at(digit, clue.mask)) for digit in each(digits))
    outcome = (
        f"Every way to do it uses {say.digits(digits)}, so {facts}. A cell that sees all of a "
        "digit's places here cannot have that digit."
    )
    proof = _proof(position, clue, state, outcome, position.open & own)
    return proof._replace(reads=proof.reads | own)


def locked_digit(position: Position) -> Iterator[Finding]:
    """Find a house that keeps a digit inside a clue, which then has fewer ways to be filled."""
    geo, state = position.geo, position.state
    for clue, house in clues_in(geo).crossings:
        for digit, places in enumerate(position.places if clue.mask & position.empty else ()):
            here = places & geo.houses[house]
            if here and not here & ~clue.mask:
                remove = position.open & clue.span
                for candidate in each(geo.at(digit, here)):
                    remove &= geo.seen[candidate] | clue.ruled_out(state & ~geo.seen[candidate])
                if remove and not clue.is_broken(state):
                    prove = partial(_prove_locked, position, clue, house, digit, remove)
                    yield Finding(0, remove, prove)


def _prove_locked(position: Position, clue: Clue, house: int, digit: int, remove: int) -> Proof:
    say, choice = position.say, position.geo.at(digit, position.geo.houses[house])
    fits = _fits(position, position.state & ~remove, remove)
    outcome = f"But {say.confined(choice, position.open)}. With {digit} there, {fits}."
    proof = _proof(position, clue, position.state, outcome, choice & position.open)
    where, reads = say.look_for(digit, house), proof.reads | choice
    return proof._replace(where=where, houses=[house], reads=reads)


def clue_pair(position: Position) -> Iterator[Finding]:
    """Find a clue with few ways to fill it, each of which breaks or narrows another clue."""
    geo, state = position.geo, position.state
    for clue, others in clues_in(geo).neighbours.items():
        is_small = 0 < (clue.mask & position.empty).bit_count() <= _MOST_TRIED
        ways = _ways(geo, clue, state & clue.span) if is_small else {}
        for other in others if 1 < len(ways) <= _MOST_WAYS else ():
            states = {way: state & other.span & ~seen for way, seen in ways.items()}
            left = {way: own & ~other.ruled_out(own) for way, own in states.items()}
            kept = union(way | own for way, own in left.items() if own)
            if kept and (remove := position.open & (clue.span | other.span) & ~kept):
                yield Finding(0, remove, partial(_prove_pair, position, clue, other, left, remove))


@lru_cache(maxsize=1024)
def _ways(geo: Geometry, clue: Clue, state: int) -> dict[int, int]:
    """Return the ways to fill a clue, or one more than are of use, with what each rules out."""

    def fill(left: int, cells: int) -> Iterator[int]:
        if not cells and not clue.is_broken(left):
            yield left
        left &= ~clue.ruled_out(left)
        for candidate in each(left & geo.choice(first(cells)) if cells else 0):
            yield from fill(left & ~geo.seen[candidate], cells & (cells - 1))

    return {way: of_any(geo.seen, way) for way in islice(fill(state, clue.mask), _MOST_WAYS + 1)}


def _prove_pair(
    position: Position, clue: Clue, other: Clue, left: dict[int, int], gone: int
) -> Proof:
    say, state, both = position.say, position.state, clue.span | other.span
    names = {way: say.in_order(way & position.open) for way in left}
    broken = listed((names[way] for way in left if not left[way]), "or")
    outcome = (
        f"So {say.cells(clue.mask & position.empty)} are {listed(names.values(), 'or')}, in that "
        f"order. But {other.words}.{_premises(position, other, state)}"
        + (f" There is no way to do that beside {broken}." if broken else "")
        + f" In every way to keep both, {say.lacking(gone)}."
    )
    proof = _proof(position, clue, state, outcome, position.open & both)
    return proof._replace(cells=clue.mask | other.mask, reads=both)


def _proof(position: Position, clue: Clue, state: int, outcome: str, candidates: int) -> Proof:
    """Return a proof that reads a clue's cells as they are in `state`."""
    say, houses = position.say, clue.houses or [position.geo.box_of(clue.mask & position.empty)]
    start = "Add up" if isinstance(clue, SumClue) else "Compare other houses with"
    if not clue.houses:
        is_cage = isinstance(clue, SumClue) and clue.is_cage
        start = f"Look at the {'cages' if is_cage else 'rules that apply'} in"
    working = _working(position, clue, state) if isinstance(clue, SumClue) else ""
    reason = f"{clue.words}.{_premises(position, clue, state)}{working} {outcome}"
    where = f"{start} {say.houses(houses)}."
    return Proof(where, reason, houses, candidates, clue.span & ~state, clue.mask)


def _premises(position: Position, clue: Clue, state: int) -> str:
    """Say what the clue's cells hold, as far as the argument reads it."""
    say, known = position.say, dict(zip(clue.cells, clue.options(state), strict=True))
    cells = [cell for cell, digits in known.items() if digits.bit_count() < clue.size]
    facts = "; ".join([f"{say.cell[cell]} is {say.either(known[cell])}" for cell in cells])
    return f" Here {facts}." if facts else ""


def _working(position: Position, clue: SumClue, state: int) -> str:
    """Tell what is left of a sum's total, and the combinations or the range that can make it."""
    say, empty = position.say, clue.mask & position.empty
    options = dict(zip(clue.cells, clue.options(state), strict=True))
    if not clue.is_plain:
        sides = [mask_of(c for c in clue.cells if clue.weights[c] == sign) for sign in (1, -1)]
        return "".join(
            f" Together, {say.cells(side)} make {_extent(clue, options, side)}."
            for side in sides
            if (side & empty).bit_count() > 1
        )
    filled = [first(options[cell]) for cell in each(clue.mask & ~empty)]
    rest, tables = clue.total - sum(filled), combinations_for(clue.size)
    told = f" That leaves {rest} for {say.cells(empty)}." if filled else ""
    if empty.bit_count() == 1 or not clue.is_cage:
        return told
    combinations = tables.forward(list(options.values()))[-1] & tables.adding_to(clue.total)
    if combinations.bit_count() > _MOST_LISTED:
        return f"{told} There are {combinations.bit_count()} ways to make {rest}."
    ways = sorted(tuple(each((way << 1) & ~mask_of(filled))) for way in each(combinations))
    named = listed(("+".join(map(str, way)) for way in ways), "or")
    return f"{told} Only {named} can make {rest} there."


def _extent(clue: SumClue, options: dict[int, int], side: int) -> str:
    tables, least, most = combinations_for(clue.size), 0, 0
    for _, group in clue.groups:
        if has(side, clue.cells[group[0]]):
            filling = tables.forward([options[clue.cells[at]] for at in group])[-1]
            totals = tables.totals(filling, len(group))
            least, most = least + totals[0], most + totals[-1]
    return str(least) if least == most else f"at least {least} and at most {most}"


def _least_state(position: Position, clue: Clue, earlier: int, gone: int, without: int = 0) -> int:
    """Return as many candidates as will do, for a clue that lacks some to rule others out."""
    state = earlier | position.placed
    state &= ~least_loss(clue, state & ~without, earlier & ~position.state, gone)
    for cell in each(clue.mask & position.empty):  # Leave out the cells that make no difference.
        wider = state | position.geo.choice(cell)
        if not gone & ~clue.ruled_out(wider & ~without):
            state = wider
    return state


def _fits(position: Position, left: int, gone: int) -> str:
    """Say what is left in the cells that lose a candidate."""
    geo, say, cells = position.geo, position.say, dict[int, int]()
    for cell in each(geo.cells_of(gone)):
        digits = geo.digits_of(left & geo.choice(cell))
        cells[digits] = cells.get(digits, 0) | (1 << cell)
    return "; ".join(f"{say.cells(own)} can only be {say.either(d)}" for d, own in cells.items())


@lru_cache(maxsize=8)
def native_clues(clues: tuple[Clue, ...]) -> object:
    """Return some clues for the C chains, or None if there are none."""
    return NATIVE.clues(clues[0].size, tuple(map(_packed, clues))) if clues else None


@lru_cache(maxsize=2048)
def _packed(clue: Clue) -> bytes:
    """Return a clue's kind, its number of cells, its cells and its data, as clues.c reads them."""
    kind, cells, data = 3, list(clue.cells), list[int]()  # two sides with the same digits
    if isinstance(clue, SumClue):
        cells = [clue.cells[at] for _, group in clue.groups for at in group]
        kind, data = 0, [clue.total, len(clue.groups)]
        data += [number for weight, group in clue.groups for number in (weight, len(group))]
    elif isinstance(clue, PairsClue):
        kind, data, free = 1, [clue.all_differ], [(2 << clue.size) - 2] * (clue.size + 1)
        for fits, other in product(clue.fits, range(len(cells))):
            data += fits.get(other, free)
    elif isinstance(clue, AutomatonClue):
        kind, data = 2, [clue.counts_digits, len(clue.rule.transitions)]
        for state, row in enumerate(clue.rule.transitions):
            data += [state in clue.rule.accepting, *row]
    return array("i", [kind, len(cells), *cells, *data]).tobytes()
