"""A shape's constraints as a person uses them: clues that narrow the digits of their cells.

A clue is what one sees on the page, such as a cage or a whole thermometer. It knows which of its
cells see each other, so a cage of 4 in two cells allows 1 and 3, and never 2.

A set of digits is a mask with bit 1 for the digit 1, and so on. A set of cells has a bit a cell, in
reading order. A set of candidates is one such plane for each digit, end to end.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import permutations

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.board.cell import webs
from sudoku_core.board.constraints import Allowed, Automaton, Distinct, Pairs, Sum
from sudoku_core.board.shape import Shape, Tables, layout
from sudoku_core.text import printable

_MOST_REMEMBERED = 4096  # answers of one clue
_MOST_TRIES = 400  # to place one digit along a line, before it is given the benefit of the doubt
_LARGEST_EXACT = 12  # board on which an automaton also keeps its digits different


def plain_candidates(shape: Shape, cells: Sequence[int], index: int) -> frozenset[int]:
    """Return the digits that no peer of a cell holds, and that each rule plainly allows there.

    A rule reads only the digits that are placed in it, and the cell's own digit is ignored.
    """
    tables, every = layout(shape), mask_of(shape.digits)
    left = every & ~mask_of(cells[peer] for peer in tables.peers[index])
    for clue in _clues_by_cell(tables)[index]:
        digits = tuple([cells[cell] if cell != index else 0 for cell in clue.cells])
        for cell, kept in zip(clue.cells, _plainly_kept(clue, digits), strict=True):
            left &= kept if cell == index or not kept else every
    return frozenset(each(left))


class Combinations:
    """All the combinations of different digits that some cells can hold, worked out at once.

    A combination is a set of digits, so it is also a number below 2 ** size. A set of combinations
    is then one integer, with a bit for each, and 1 is the set that has only the empty one. Adding a
    digit to all that lack it is a mask and a shift.
    """

    def __init__(self, size: int) -> None:
        self.lacking = [0] * (size + 1)  # by digit: the combinations without it
        self._by_total = [1] + [0] * (size * (size + 1) // 2)
        every = 1
        for digit in range(1, size + 1):
            shift = 1 << (digit - 1)
            self.lacking = [lacking | (lacking << shift) for lacking in self.lacking]
            self.lacking[digit] = every
            every |= every << shift
            for total in range(len(self._by_total) - 1, digit - 1, -1):
                self._by_total[total] |= self._by_total[total - digit] << shift
        self._moves = lru_cache(maxsize=1024)(self._find_moves)

    def _find_moves(self, digits: int) -> list[tuple[int, int, int]]:
        return [(1 << digit, self.lacking[digit], 1 << (digit - 1)) for digit in each(digits)]

    def adding_to(self, total: int) -> int:
        """Return the combinations with this sum."""
        return self._by_total[total] if 0 <= total < len(self._by_total) else 0

    def forward(self, options: Sequence[int]) -> list[int]:
        """Return the combinations that fill no cell, the first, the first two, and so on."""
        layers = [1]
        for digits in options:
            before, after = layers[-1], 0
            for _, lacking, shift in self._moves(digits):
                after |= (before & lacking) << shift
            layers.append(after)
        return layers

    def backward(self, options: Sequence[int], layers: Sequence[int], wanted: int) -> list[int]:
        """Return each cell's digits that lead to one of the `wanted` combinations."""
        kept = [0] * len(options)
        for at in range(len(options) - 1, -1, -1):
            before, useful = layers[at], 0
            for own, lacking, shift in self._moves(options[at]):
                if sources := (wanted >> shift) & lacking & before:
                    useful |= sources
                    kept[at] |= own
            wanted = useful
        return kept

    def totals(self, ways: int, count: int) -> list[int]:
        """Return what these combinations of `count` digits add up to, least first."""
        least, size = count * (count + 1) // 2, len(self.lacking) - 1
        possible = range(least, least + count * (size - count) + 1)
        return [total for total in possible if ways & self._by_total[total]]


combinations_for = cache(Combinations)
"""The tables for one size of board."""


class Clue:
    """A demand on some cells. `peers` has, for each cell of the board, the cells that it sees.

    Its methods take a *state*: the candidates that are open, together with the placed digits.
    """

    houses: Sequence[int] = ()  # those that it follows from, if no setter wrote it

    def __init__(self, size: int, peers: Sequence[int], cells: Iterable[int], words: str) -> None:
        self.size, self.peers, self.cells, self._words = size, peers, tuple(cells), words
        self.mask = mask_of(self.cells)
        self.span = self.mask * _in_first_cell(size, (2 << size) - 2)  # all its candidates
        self._ruled_out: dict[int, int] = {}

    @property
    def words(self) -> str:
        """What it demands, as a clause."""
        return printable(self._words)

    @cached_property
    def gist(self) -> str:
        """The same in short, for the middle of a chain."""
        return self.words

    @cached_property
    def all_differ(self) -> bool:
        """Whether each of its cells sees all the others."""
        return all((self.mask & ~self.peers[cell]) == (1 << cell) for cell in self.cells)

    def narrowed(self, options: Sequence[int]) -> Sequence[int]:
        """Return those of each cell's digits that can keep the demand; none if it is broken.

        It may keep too many, but never too few.
        """
        raise NotImplementedError

    def options(self, state: int) -> list[int]:
        """Return the digits of each cell."""
        size = self.size
        every = _in_first_cell(size, (2 << size) - 2)
        return [_digits_of(size, (state >> cell) & every) for cell in self.cells]

    def ruled_out(self, state: int) -> int:
        """Return the candidates that cannot stand. If it is broken, that is its whole `span`."""
        state &= self.span
        gone = self._ruled_out.get(state)
        if gone is None:
            if len(self._ruled_out) > _MOST_REMEMBERED:
                self._ruled_out.clear()
            options, gone = self.options(state), 0
            for cell, before, kept in zip(self.cells, options, self.narrowed(options), strict=True):
                if not kept:
                    gone = self.span
                elif before != kept:
                    gone |= _in_first_cell(self.size, before & ~kept) << cell
            self._ruled_out[state] = gone
        return gone

    def is_broken(self, state: int) -> bool:
        """Say whether there is no way left to keep it."""
        return self.ruled_out(state) == self.span

    def requires(self, state: int, digit: int) -> bool:
        """Say whether there is no way to keep it without a digit."""
        return self.is_broken(state & ~(self.mask << ((digit - 1) * self.size**2)))


class AllowedClue(Clue):
    """Each cell holds one of some digits."""

    def __init__(self, size: int, peers: Sequence[int], cells: Iterable[int], rule: Allowed):
        super().__init__(size, peers, cells, rule.words)
        self._digits = mask_of(rule.digits)

    def narrowed(self, options: Sequence[int]) -> Sequence[int]:
        return [digits & self._digits for digits in options]


class SumClue(Clue):
    """The digits of some cells, each times its weight, add up to `total`.

    With weights of 0 it only keeps its digits different, as a cage with no sum does.
    """

    def __init__(
        self, size: int, peers: Sequence[int], weights: Mapping[int, int], total: int, words: str
    ) -> None:
        super().__init__(size, peers, sorted(weights), words)
        self.weights, self.total = weights, total
        self.is_plain = set(weights.values()) == {1}

    @cached_property
    def is_cage(self) -> bool:
        """Whether it is a plain sum of digits that all differ."""
        return self.is_plain and self.all_differ

    @cached_property
    def groups(self) -> list[tuple[int, list[int]]]:
        """Its cells' positions, split into groups that have one weight and hold no digit twice."""
        groups, left = [], self.mask
        while left:
            largest = max((self._group_from(cell, left) for cell in each(left)), key=int.bit_count)
            positions = [self.cells.index(cell) for cell in each(largest)]
            groups.append((self.weights[first(largest)], positions))
            left ^= largest
        return groups

    def _group_from(self, start: int, cells: int) -> int:
        group = 1 << start
        for cell in each(cells):
            if self.weights[cell] == self.weights[start] and not group & ~self.peers[cell]:
                group |= 1 << cell
        return group

    def narrowed(self, options: Sequence[int]) -> Sequence[int]:
        """Keep the digits of the groups' combinations that can meet the total together."""
        if self.is_cage:
            return _narrowed_cage(self.size, tuple(options), self.total)
        tables = combinations_for(self.size)
        digits = [[options[at] for at in group] for _, group in self.groups]
        fillings = [tables.forward(own) for own in digits]
        totals = [tables.totals(layers[-1], len(layers) - 1) for layers in fillings]
        reach = [{0}]  # by group: what those before it can add up to
        for (weight, _), own in zip(self.groups[:-1], totals, strict=False):
            reach.append({so_far + weight * total for so_far in reach[-1] for total in own})
        kept, goals = [0] * len(options), {self.total}
        for index in reversed(range(len(self.groups))):
            weight, group = self.groups[index]
            sources = {
                t: {goal - weight * t for goal in goals} & reach[index] for t in totals[index]
            }
            wanted = union(tables.adding_to(total) for total in sources if sources[total])
            own = tables.backward(digits[index], fillings[index], wanted)
            for at, left in zip(group, own, strict=True):
                kept[at] = left
            goals = set().union(*sources.values())
        return kept


class PairsClue(Clue):
    """Tables of pairs that join some cells, such as all those along one thermometer."""

    def __init__(self, size: int, peers: Sequence[int], rules: Sequence[Pairs]) -> None:
        pairs = [[row * size + col for row, col in rule.cells] for rule in rules]
        cells = sorted({cell for pair in pairs for cell in pair})
        super().__init__(size, peers, cells, rules[0].words)
        # By position, then by another position, then by the first's digit: the other's digits.
        self.fits: list[dict[int, Sequence[int]]] = [{} for _ in cells]
        # Along one rising path the digits differ anyway, so a digit with partners is in some way.
        is_path = all(
            len(set(side)) == len(cells) - 1 == len(pairs) for side in zip(*pairs, strict=True)
        )
        tables = {rule.allowed for rule in rules}
        self._only_rises = is_path and all(one < other for own in tables for one, other in own)
        different = [((2 << size) - 2) & ~(1 << digit) for digit in range(size + 1)]
        for one, other in permutations(range(len(cells)), 2):
            if has(peers[cells[one]], cells[other]):
                self.fits[one][other] = different
        for rule, pair in zip(rules, pairs, strict=True):
            one, other = map(cells.index, pair)
            forward, backward = _partners(rule.allowed, size)
            for start, end, fits in ((one, other, forward), (other, one, backward)):
                so_far = self.fits[start].get(end, fits)
                self.fits[start][end] = [a & b for a, b in zip(so_far, fits, strict=True)]

    def narrowed(self, options: Sequence[int]) -> Sequence[int]:
        """Keep the digits that are part of a way to fill all the cells."""
        paired, kept = self._paired(options), [0] * len(options)
        if len(paired) == 2 or self._only_rises or not all(paired):
            return paired
        for at, digits in enumerate(paired):
            for digit in each(digits):
                if not has(kept[at], digit):
                    way = self._filled(paired, at, digit)
                    kept = [old | new for old, new in zip(kept, way, strict=True)]
        return kept

    def _paired(self, options: Sequence[int]) -> list[int]:
        """Drop the digits that have no partner in some other cell, until none is left."""
        options, waiting = list(options), set(range(len(options)))
        while waiting:
            one = waiting.pop()
            digits = list(each(options[one]))
            for other, fits in self.fits[one].items():
                if options[other] & ~(fitting := union([fits[digit] for digit in digits])):
                    options[other] &= fitting
                    waiting.add(other)
        return options

    def _filled(self, options: list[int], at: int, digit: int) -> list[int]:
        """Return a way to fill the cells that has this digit, or no digits if there is none."""
        stack = [(options, list(range(len(options))), at, digit)]
        for _ in range(_MOST_TRIES):
            if not stack:
                return [0] * len(options)
            now, unset, one, own = stack.pop()
            now, unset = list(now), [other for other in unset if other != one]
            now[one] = 1 << own
            for other, fits in self.fits[one].items():
                now[other] &= fits[own]
            if not all(now) or (self.all_differ and union(now).bit_count() < len(now)):
                continue
            if not unset:
                return now
            tightest = min(unset, key=lambda other: now[other].bit_count())
            stack += [(now, unset, tightest, option) for option in each(now[tightest])]
        return [1 << digit if other == at else 0 for other in range(len(options))]


class AutomatonClue(Clue):
    """A machine reads the cells in order. A cell that it reads twice is narrowed twice."""

    def __init__(self, size: int, peers: Sequence[int], cells: Iterable[int], rule: Automaton):
        super().__init__(size, peers, cells, rule.words)
        self.rule = rule
        is_line = self.mask.bit_count() == len(self.cells) and self.all_differ
        self.counts_digits = is_line and size <= _LARGEST_EXACT
        self._moves = [(1, 0)] * size
        if self.counts_digits:
            lacking = combinations_for(size).lacking
            self._moves = [(lacking[digit + 1], 1 << digit) for digit in range(size)]

    def narrowed(self, options: Sequence[int]) -> Sequence[int]:
        """Keep the digits on a path from the first state to an accepting one."""
        rule, masks = self.rule, [digits >> 1 for digits in options]
        kept = on_paths(rule.transitions, rule.accepting, range(len(masks)), masks, self._moves)
        return [digits << 1 for _, digits in kept][::-1]


def on_paths(
    transitions: Sequence[Sequence[int]],
    accepting: Container[int],
    cells: Sequence[int],
    masks: Sequence[int],
    moves: Sequence[tuple[int, int]],
) -> Iterator[tuple[int, int]]:
    """Yield an automaton's cells, last first, each with its digits that lie on an accepted path.

    An automaton does not know that its cells differ, so it would fill a sandwich with one digit
    twice. Each state therefore carries the combinations that can have been read on the way to it.
    `moves` has, by digit, those that can take it and the shift that adds it to them. Digits count
    from 0 here, and the caller may narrow a cell's mask as soon as it is yielded.
    """
    layers = [{0: 1}]  # by cells read, then by state: the combinations that reach it
    for cell in cells:
        own, layer = [(digit, *moves[digit]) for digit in each(masks[cell])], dict[int, int]()
        for state, used in layers[-1].items():
            row = transitions[state]
            for digit, lacking, shift in own:
                if (after := row[digit]) >= 0 and (able := used & lacking):
                    layer[after] = layer.get(after, 0) | (able << shift)
        layers.append(layer)
    wanted = {state: used for state, used in layers.pop().items() if state in accepting}
    for cell in reversed(cells):
        own, layer, kept = [(digit, *moves[digit]) for digit in each(masks[cell])], {}, 0
        for state, used in layers.pop().items():
            row = transitions[state]
            for digit, lacking, shift in own:
                if sources := (wanted.get(row[digit], 0) >> shift) & lacking & used:
                    layer[state] = layer.get(state, 0) | sources
                    kept |= 1 << digit
        yield cell, kept
        wanted = layer


@lru_cache(maxsize=4)
def clues_of(tables: Tables) -> list[Clue]:
    """Return the clues of a board. They remember much, so few boards' are kept."""
    size, peers = tables.size, tables.peer_masks
    clues: list[Clue] = []
    groups: list[Distinct] = []
    pairs: dict[str, list[Pairs]] = {}  # the tables of one rule have the same words
    for rule in tables.constraints:
        cells = tables.indexes(rule.cells)
        match rule:
            case Distinct() if 2 < len(cells) < size:
                groups.append(rule)
            case Allowed():
                clues.append(AllowedClue(size, peers, cells, rule))
            case Pairs():
                pairs.setdefault(rule.words, []).append(rule)
            case Sum() if cells:
                weights = dict(zip(cells, rule.weights, strict=True))
                clues.append(SumClue(size, peers, weights, rule.total, rule.words))
            case Automaton():
                clues.append(AutomatonClue(size, peers, cells, rule))
    for own in pairs.values():
        # Tables that share cells are one clue, but a rule of the whole board is one for each pair.
        for web in webs(rule.cells for rule in own):
            joined = [rule for rule in own if rule.cells[0] in web]
            parts = [joined] if len(web) <= size else [[rule] for rule in joined]
            clues += [PairsClue(size, peers, part) for part in parts]
    # These two kinds keep their digits different themselves.
    exact = {clue.mask for clue in clues if isinstance(clue, SumClue | PairsClue)}
    for group in groups:
        if mask_of(cells := tables.indexes(group.cells)) not in exact:
            clues.append(SumClue(size, peers, dict.fromkeys(cells, 0), 0, group.words))
    return clues


@lru_cache(maxsize=4)
def _clues_by_cell(tables: Tables) -> list[list[Clue]]:
    clues = clues_of(tables)
    return [[clue for clue in clues if has(clue.mask, cell)] for cell in range(tables.size**2)]


@lru_cache(maxsize=1024)
def _plainly_kept(clue: Clue, digits: tuple[int, ...]) -> Sequence[int]:
    return clue.narrowed([1 << digit if digit else (2 << clue.size) - 2 for digit in digits])


@lru_cache(maxsize=16384)
def _narrowed_cage(size: int, options: tuple[int, ...], total: int) -> list[int]:
    tables = combinations_for(size)
    layers = tables.forward(options)
    return tables.backward(options, layers, layers[-1] & tables.adding_to(total))


@lru_cache(maxsize=64)
def _partners(allowed: frozenset[tuple[int, int]], size: int) -> tuple[list[int], list[int]]:
    forward, backward = [0] * (size + 1), [0] * (size + 1)
    for one, other in allowed:
        forward[one] |= 1 << other
        backward[other] |= 1 << one
    return forward, backward


@lru_cache(maxsize=4096)
def _digits_of(size: int, candidates: int) -> int:
    return mask_of(candidate // size**2 + 1 for candidate in each(candidates))


@lru_cache(maxsize=4096)
def _in_first_cell(size: int, digits: int) -> int:
    return mask_of((digit - 1) * size**2 for digit in each(digits))
