"""Chains whose links join groups of candidates: grouped chains and almost locked sets.

A group is one digit in one or more cells, and it is true if any of them holds the digit. A house
whose places for a digit fall into two groups links them strongly. So does an almost locked set, for
any two of its digits. One search follows all such links, and each technique gives it some.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import count, pairwise, permutations

from sudoku_core.board.bits import each, first, has, picked, union
from sudoku_core.logic.geometry import ruled_out_by_each
from sudoku_core.logic.position import Finding, Position, Proof, Story
from sudoku_core.logic.techniques.chains import (
    StrongLink,
    claims_of,
    name_sets,
    prove_chain,
    sets_of,
)
from sudoku_core.logic.techniques.subsets import tight_sets
from sudoku_core.watching import check_in

_LARGEST_SET = 7  # cells, on a 9x9 board; a larger board has too many sets beyond four cells
_MOST_SURCHARGE = 3  # which keeps every such chain below the forcing chains


def grouped_chain(position: Position) -> Iterator[Finding]:
    """Find an alternating chain or loop in which some cells act as one."""
    for chain in _links_in(position).with_groups.chains():
        if any((link.start | link.end).bit_count() > 2 for link in chain):
            yield _finding(position, chain, min(len(chain) // 2 - 1, _MOST_SURCHARGE))


def als_wing(length: int, position: Position) -> Iterator[Finding]:
    """Find two or three almost locked sets in a row. A cell of two candidates counts as one."""
    for chain in _links_in(position).of_sets.chains(length):
        if len(chain) == length and sets_of(chain):
            yield _finding(position, chain, 0)


def als_chain(position: Position) -> Iterator[Finding]:
    """Find a chain of almost locked sets and any other links."""
    for chain in _links_in(position).of_all.chains():
        if sets_of(chain):
            yield _finding(position, chain, len(chain) > 4)


def death_blossom(position: Position) -> Iterator[Finding]:
    """Find a cell each of whose candidates makes an almost locked set rule out the same one."""
    geo, graph = position.geo, _links_in(position).of_sets
    petals: dict[int, list[StrongLink]] = defaultdict(list)
    for link in graph.links:
        for candidate in each(graph.seen[link.start] & ~(link.choice)):
            petals[candidate].append(link)
    stems = [cell for cell, digits in enumerate(position.options) if digits.bit_count() > 1]
    for stem in sorted(stems, key=lambda cell: position.options[cell].bit_count()):
        options = position.open & (geo.every_digit << stem)
        common = position.open & ~options
        for option in each(options):
            common &= geo.seen[option] | union(graph.seen[link.end] for link in petals[option])
        for loser in each(common):
            cases = {
                option: [next(link for link in petals[option] if has(graph.seen[link.end], loser))]
                if not has(geo.seen[option], loser)
                else []
                for option in each(options)
            }
            yield Finding(0, 1 << loser, partial(_prove_blossom, position, cases, 1 << loser))


class _Graph:
    """Some strong links, and for each group the open candidates that see all of it."""

    def __init__(self, position: Position, links: Sequence[StrongLink]) -> None:
        groups = {group for link in links for group in (link.start, link.end)}
        seen = position.geo.seen
        self.seen = {group: position.open & ruled_out_by_each(seen, group) for group in groups}
        self.links = [link for link in links if self.seen[link.start] and self.seen[link.end]]
        self._into: dict[int, dict[int, StrongLink]] = defaultdict(dict)  # by end, then by start
        for link in self.links:
            self._into[link.end].setdefault(link.start, link)

    @cached_property
    def _before(self) -> dict[int, list[int]]:
        """By the start of a link: the ends of links that make it false."""
        by_first = defaultdict(list)
        for end in self._into:
            by_first[first(end)].append(end)
        return {
            start: [end for c in each(seen) for end in by_first[c] if not end & ~seen]
            for start in {link.start for link in self.links}
            if (seen := self.seen[start])
        }

    def chains(self, longest: int = 0) -> Iterator[list[StrongLink]]:
        """Yield a shortest chain for each candidate that one rules out, shortest first.

        Every candidate is supposed at once: `false` and `true` have, by the number of links and
        then by group, the candidates whose truth gives the group that value.
        """
        false, true, done = [self.seen], [], 0
        for length in count(1):
            check_in()
            last = false[-1]
            true.append({end: union([last[s] for s in own]) for end, own in self._into.items()})
            for end, causes in true[-1].items():
                while losers := causes & self.seen[end] & ~done:
                    chain = self._chain(false, true, end, first(losers))
                    done |= self.seen[chain[0].start] & self.seen[end]
                    if len(chain) > 1:
                        yield chain
            if length == longest or (length > 1 and true[-1] == true[-2]):
                return
            now = true[-1]
            false.append(
                {s: last[s] | union([now[e] for e in own]) for s, own in self._before.items()}
            )

    def _chain(
        self, false: list[dict[int, int]], true: list[dict[int, int]], end: int, loser: int
    ) -> list[StrongLink]:
        chain: list[StrongLink] = []
        for at in reversed(range(len(true))):
            link = next(own for s, own in self._into[end].items() if has(false[at][s], loser))
            chain.insert(0, link)
            if has(self.seen[link.start], loser):
                break
            end = next(own for own in self._before[link.start] if has(true[at - 1][own], loser))
        return chain


class _Links:
    """The strong links of one position, simplest first, in the graphs that techniques search."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._in_cells = [
            StrongLink(1 << one, 1 << other, position.geo.every_digit << cell)
            for cell in position.pairs
            for one, other in permutations(each(position.open & position.geo.choice(cell)))
        ]

    @cached_property
    def _in_houses(self) -> list[StrongLink]:
        geo, links = self._position.geo, []
        for house, cells in enumerate(geo.houses):
            crossings = {cells & other for other in geo.houses} - {0, cells}
            for digit in geo.digits:
                here = self._position.places[digit] & cells
                halves = {here & own for own in crossings} | {1 << cell for cell in each(here)}
                halves |= {here ^ half for half in halves}
                at = partial(geo.at, digit)
                links += [
                    StrongLink(at(half), at(here ^ half), at(geo.houses[house]))
                    for half in sorted(halves - {0, here})
                ]
        return sorted(links, key=lambda link: (link.start | link.end).bit_count())

    @cached_property
    def _in_sets(self) -> list[StrongLink]:
        position, links = self._position, []
        geo = position.geo
        for size in range(2, (_LARGEST_SET if geo.size <= 9 else 4) + 1):
            sets = {
                picked(geo.members[house], chosen): digits
                for house, options in enumerate(position.by_house)
                for chosen, digits in tight_sets(options, size, size + 1)
            }
            for cells, digits in sets.items():
                groups = [geo.at(digit, position.places[digit] & cells) for digit in each(digits)]
                whole = cells * geo.every_digit
                links += [StrongLink(*pair, whole, cells) for pair in permutations(groups, 2)]
        return links

    @cached_property
    def with_groups(self) -> _Graph:
        """The links of cells and of houses."""
        return _Graph(self._position, self._in_cells + self._in_houses)

    @cached_property
    def of_sets(self) -> _Graph:
        """The links of cells and of almost locked sets."""
        return _Graph(self._position, self._in_cells + self._in_sets)

    @cached_property
    def of_all(self) -> _Graph:
        """Every link."""
        return _Graph(self._position, self.with_groups.links + self.of_sets.links)


_links_in = lru_cache(maxsize=1)(_Links)


def _finding(position: Position, chain: list[StrongLink], surcharge: int) -> Finding:
    seen = partial(ruled_out_by_each, position.geo.seen)
    head, tail = chain[0].start, chain[-1].end
    is_closed, remove = not tail & ~seen(head), seen(head | tail)
    for before, link in pairwise(chain) if is_closed else ():
        remove |= seen(before.end | link.start)
    prove = partial(prove_chain, position, chain, is_closed)
    if head == tail and head.bit_count() == 1:
        return Finding(head, 0, prove, surcharge)
    return Finding(0, remove & position.open, prove, surcharge)


def _prove_blossom(position: Position, cases: dict[int, list[StrongLink]], loser: int) -> Proof:
    geo, say = position.geo, position.say
    links = [link for petal in cases.values() for link in petal]
    stem, sets = next(iter(cases)) % geo.area, sets_of(links)
    branches = [claims_of(position, petal, 1 << option, sets) for option, petal in cases.items()]
    preamble = f"{say.cell(stem)} is {say.digits(position.options[stem], 'or')}."
    preamble = f"{name_sets(position, sets)} Now, {preamble}" if sets else preamble
    conclusion = f"In every case that rules out the same candidate, so {say.false(loser)}."
    reads = (geo.every_digit << stem) | union(link.choice for link in links)
    return Proof(
        f"Try each candidate of a cell in {say.box_of(1 << stem)}, and look at the sets it sees.",
        "",
        [geo.box_of(stem)],
        position.open & reads,
        links=[(c.cause, c.candidates, c.true) for claims in branches for c in claims if c.cause],
        story=Story(preamble, branches, conclusion),
        groups=sets,
        reads=reads,
    )
