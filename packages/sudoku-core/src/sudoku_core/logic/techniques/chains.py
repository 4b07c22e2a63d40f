"""Alternating chains: if this is not so then that is, so the next is not, and so on.

A *group* is one digit in one or more cells, and it is true if any of them holds the digit. A strong
link joins two groups of which one must be true: the two halves of a choice, or any two digits of an
*almost locked set*, which is n cells of a house with n + 1 digits. One search follows all such
links, and each technique gives it some.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, cycle, islice, pairwise
from string import ascii_uppercase

from sudoku_core.board.bits import each, first, has, picked, union
from sudoku_core.logic.geometry import NATIVE, Geometry, of_all, of_any
from sudoku_core.logic.position import Claim, Finding, Position, Proof, simplest_first
from sudoku_core.logic.techniques.subsets import tight_sets
from sudoku_core.watching import check_in

Path = Sequence[int]
"""A chain's groups in order, which are false and true in turn."""

Sets = Mapping[int, int]
"""By the candidates of a strong link: the cells of the almost locked set that makes it."""

_Link = tuple[int, int]

_LENGTHS = [2 + step * 2**power for power in range(1, 16) for step in (2, 3)]  # 6, 8, 10, 14, 18
_OPEN_XY_SURCHARGE = 5  # The scale starts a closed XY-chain at 6.5, and an open one at 7.0.
_MOST_SURCHARGE = 3  # for a grouped chain, which keeps it below the forcing chains
_LARGEST_SET = 7  # cells, on a 9x9 board; a larger board has too many sets beyond four cells


def length_surcharge(statements: int) -> int:
    """Return the tenths that Sudoku Explainer adds for a proof of so many "is" and "is not"."""
    return bisect_left(_LENGTHS, statements)


def xy_chain(position: Position) -> Iterator[Finding]:
    """Find a chain of cells that have two candidates each."""
    paths = _plain_paths(position, True, 2)
    return simplest_first(_rated(position, path, _OPEN_XY_SURCHARGE) for path in paths)


def alternating_chain(position: Position) -> Iterator[Finding]:
    """Find a chain of any strong links between two candidates, shortest first."""
    shortest = 2
    while paths := _plain_paths(position, False, shortest):
        yield from simplest_first(_rated(position, path, 0) for path in paths)
        shortest = len(paths[0]) // 2 + 1


def _plain_paths(position: Position, in_cells: bool, shortest: int) -> list[Path]:
    """Return the useful chains of `shortest` links or more: all `in_cells`, or else of one length.

    A rule between two cells also makes their weak links.
    """
    if NATIVE:
        found = NATIVE.alternating_paths(position, in_cells, shortest)
        return [[1 << candidate for candidate in path] for path in found]
    links = _in_cells(position) + ([] if in_cells else _in_houses(position, grouped=False))
    graph, paths = _Graph(position, links, position.geo.clashes), list[Path]()
    for length, ends in enumerate(graph.ends(), 1):
        paths += [graph.path(*pair) for pair in ends] if length >= shortest else []
        if paths and not in_cells:
            break
    return paths


def _rated(position: Position, path: Path, open_surcharge: int) -> Finding:
    is_loop = position.geo.clashes[first(path[0])] & path[-1]
    statements = len(path) if is_loop or path[0] == path[-1] else len(path) + 2
    surcharge = length_surcharge(statements) + (0 if is_loop else open_surcharge)
    return _finding(position, path, position.geo.clashes, {})._replace(surcharge=surcharge)


def grouped_chain(position: Position) -> Iterator[Finding]:
    """Find an alternating chain or loop in which some cells act as one."""
    links = _in_cells(position) + _in_houses(position, grouped=True)
    for path, finding in _Graph(position, links, position.geo.seen).findings({}):
        yield finding._replace(surcharge=min(len(path) // 4 - 1, _MOST_SURCHARGE))


def als_chain(length: int, position: Position) -> Iterator[Finding]:
    """Find so many almost locked sets in a row, or with no `length` any chain through one.

    A cell of two candidates may stand for a set.
    """
    links, sets = _in_sets(position)
    if not length:
        links = _in_houses(position, grouped=True) + links
    for path, finding in _Graph(position, links, position.geo.seen).findings(sets, length):
        if sets and len(path) >= 2 * length:
            yield finding._replace(surcharge=len(path) > 8)


def death_blossom(position: Position) -> Iterator[Finding]:
    """Find a cell each of whose candidates makes an almost locked set rule out the same one."""
    geo, (links, sets) = position.geo, _in_sets(position)
    sees = {group: position.open & of_all(geo.seen, group) for group in set().union(*links)}
    # By candidate: each way in which it leads on, and what that then rules out.
    petals = {own: {geo.seen[own]: [1 << own]} for own in each(position.open)}
    for start, end in [*links, *((end, start) for start, end in links)]:
        for own in each(sees[start] & ~(sets.get(start | end, 0) * geo.every_digit) & ~end):
            petals[own].setdefault(sees[end], [1 << own, start, end])
    for stem in [cell for count in geo.digits[1:] for cell in position.cells_with(count)]:
        cases, losers = position.within(1 << stem), position.within(geo.all_cells ^ (1 << stem))
        for own in each(cases):
            losers &= union(petals[own])
        for loser in each(losers):
            paths = [
                next(p for c, p in petals[own].items() if has(c, loser)) for own in each(cases)
            ]
            yield Finding(0, 1 << loser, partial(_prove_blossom, position, paths, sets, 1 << loser))


def _in_cells(position: Position) -> list[_Link]:
    choices = (position.within(1 << cell) for cell in position.cells_with(2))
    return [(both & -both, both & (both - 1)) for both in choices]


def _in_houses(position: Position, grouped: bool) -> list[_Link]:
    geo = position.geo
    return [
        (geo.at(digit, one), geo.at(digit, other))
        for digit in geo.digits
        for one, other, _ in digit_links(geo, position.places[digit], grouped)
    ]


@lru_cache(maxsize=128)
def digit_links(geo: Geometry, places: int, grouped: bool) -> list[tuple[int, int, int]]:
    """Return each way in which a house's places fall into two halves: the halves, and the house.

    A half is one cell or, if `grouped`, some cells where the house crosses another.
    """
    links: dict[tuple[int, int], int] = {}
    for house, cells in enumerate(geo.houses):
        here = places & cells
        if here.bit_count() == 2:
            links.setdefault((here & -here, here & (here - 1)), house)
        elif grouped:
            for half in sorted({min(here & own, here & ~own) for own in geo.houses} - {0}):
                if all(len(geo.houses_holding(own)) > 1 for own in (half, here ^ half)):
                    links.setdefault((half, here ^ half), house)
    return [(*halves, house) for halves, house in links.items()]


def almost_locked_sets(position: Position, size: int) -> Iterator[tuple[int, int, int]]:
    """Yield the house, the cells and the digits of each such set of so many cells."""
    for house, options in enumerate(position.by_house):
        for chosen, digits in tight_sets(options, size, size + 1):
            yield house, picked(position.geo.members[house], chosen), digits


def groups_in(position: Position, cells: int) -> list[int]:
    """Return the candidates of some cells, digit by digit."""
    return [position.geo.at(d, own & cells) for d, own in enumerate(position.places) if own & cells]


@lru_cache(maxsize=1)
def _in_sets(position: Position) -> tuple[list[_Link], Sets]:
    """Return the links of cells and of almost locked sets, smallest first, and those sets."""
    links = dict.fromkeys(_in_cells(position), 0)
    for size in range(2, (_LARGEST_SET if position.geo.size <= 9 else 4) + 1):
        for _, cells, _ in almost_locked_sets(position, size):
            for link in combinations(groups_in(position, cells), 2):
                links.setdefault(link, cells)
    return list(links), {one | other: cells for (one, other), cells in links.items() if cells}


class _Graph:
    """Some strong links, and how far they lead. A table says which candidates clash.

    The groups are numbered as nodes, smallest first, and a set of nodes is a mask.
    `native/logic/alternating.c` does the same for groups of one candidate.
    """

    def __init__(self, position: Position, links: Iterable[_Link], table: Sequence[int]) -> None:
        sees = {group: position.open & of_all(table, group) for group in set().union(*links)}
        self._position = position
        self._groups = sorted(filter(sees.get, sees), key=lambda group: (group.bit_count(), group))
        self._sees = [sees[group] for group in self._groups]
        nodes = {group: node for node, group in enumerate(self._groups)}
        seers, strong = [0] * len(table), [0] * len(nodes)
        for node, candidates in enumerate(self._sees):
            for candidate in each(candidates):
                seers[candidate] |= 1 << node
        for one, other in links:
            if one in nodes and other in nodes:
                strong[nodes[one]] |= 1 << nodes[other]
                strong[nodes[other]] |= 1 << nodes[one]
        self._strong = [list(each(others)) for others in strong]
        self._weak = [list(each(of_all(seers, group))) for group in self._groups]
        # A chain is of use only if its far end rules out something that its start does.
        self._useful = [of_any(seers, candidates) for candidates in self._sees]
        self._reach = [strong]  # by length less one, then by node: what is true if it is false

    def ends(self) -> Iterator[list[tuple[int, int]]]:
        """Yield the two ends of each useful chain of one link, then of two links, and so on."""
        before = [0] * len(self._groups)
        while (now := self._reach[-1]) != before:
            check_in()
            fresh = (a & ~b & c for a, b, c in zip(now, before, self._useful, strict=True))
            # Each chain is met from both ends, so only the lower one counts as its start.
            yield [(at, at + gap) for at, ends in enumerate(fresh) for gap in each(ends >> at)]
            beyond = [union([now[other] for other in others]) for others in self._weak]
            further = (union([beyond[other] for other in others]) for others in self._strong)
            before = now
            self._reach.append([old | new for old, new in zip(now, further, strict=True)])

    def path(self, start: int, end: int) -> Path:
        """Return the chain of the present length between two nodes."""
        nodes = [start]
        for reach in reversed(self._reach[:-1]):
            ways = ((n, own) for own in self._strong[nodes[-1]] for n in self._weak[own])
            nodes += reversed(min(way for way in ways if has(reach[way[0]], end)))
        return [self._groups[node] for node in (*nodes, end)]

    def findings(self, sets: Sets, longest: int = 0) -> Iterator[tuple[Path, Finding]]:
        """Yield a shortest chain for each candidate that one rules out, shortest first.

        Each goes through one of the `sets` or, if there are none, through a group of several cells.
        """
        done, sees, groups, position = 0, self._sees, self._groups, self._position
        for length, ends in enumerate(islice(self.ends(), longest or None), 1):
            # A loop rules out more than its ends do, but the long loops of sets are too many.
            has_loops = length == 2 or not sets
            losers = {(start, end): sees[start] & sees[end] & ~done for start, end in ends}
            for start, end in sorted(losers, key=lambda pair: -losers[pair].bit_count()):
                is_loop = has_loops and not groups[end] & ~sees[start]
                if length > 1 and (losers[start, end] & ~done or is_loop):
                    path = self.path(start, end)
                    finding = _finding(position, path, position.geo.seen, sets)
                    fits = _sets_along([path], sets) if sets else max(map(int.bit_count, path)) > 1
                    if fits and (fresh := (finding.remove | losers[start, end]) & ~done):
                        done |= fresh
                        yield path, finding
            done |= union(losers.values())


def _finding(position: Position, path: Path, table: Sequence[int], sets: Sets) -> Finding:
    prove = partial(prove_chain, position, path, table, sets)
    if path[0] == path[-1] and path[0].bit_count() == 1:
        return Finding(path[0], 0, prove)
    certain = _certain(position, path, table, sets)
    remove = union([of_all(table, union(groups)) for groups in certain])
    return Finding(0, remove & position.open, prove)


def _certain(position: Position, path: Path, table: Sequence[int], sets: Sets) -> list[Path]:
    """Return what a chain proves: lists of groups, each of which has a true one.

    One of its two ends is true. If they see each other it is a loop, and the same holds for each
    weak link. Each set then lacks one of its link's two digits, so it has all its others.
    """
    if path[-1] & ~of_all(table, path[0]):
        return [[path[0], path[-1]]]
    certain: list[Path] = [*zip(path[1::2], [*path[2::2], path[0]], strict=True)]
    for one, other in zip(path[::2], path[1::2], strict=True):
        inside = groups_in(position, sets.get(one | other, 0))
        certain += [[group] for group in inside if group not in (one, other)]
    return certain


def prove_chain(position: Position, path: Path, table: Sequence[int], sets: Sets) -> Proof:
    """Tell a chain from its false start to its true end. With no `table`, it is never a loop."""
    geo, say, head, tail = position.geo, position.say, path[0], path[-1]
    proof = prove_paths(position, [path], sets)
    proof = proof._replace(where=f"Look for a chain that starts in {say.box_of(head)}.")
    ends, digit = geo.cells_of(head | tail), geo.digit_of(head)
    if head == tail and head.bit_count() == 1:
        moral = "That contradicts the supposition, so the supposition is wrong."
    elif table and len(certain := _certain(position, path, table, sets)) > 1:
        useful = [groups for groups in certain if position.open & of_all(table, union(groups))]
        facts = "; that ".join(", or else ".join(map(say.true, groups)) for groups in useful)
        kept = " Each set on it lacks one of its two linked digits, so it has all the others."
        moral = (
            f"That closes a loop, so the same argument runs from any point of it."
            f"{kept if min(map(len, useful), default=2) == 1 else ''} This shows that {facts}. "
            "A candidate that clashes with every case of such a choice cannot be true."
        )
        proof = proof._replace(links=[*proof.links, (tail, head, False)])
    elif digit != geo.digit_of(tail) or (table and table[first(head)] != geo.seen[first(head)]):
        moral = f"So {say.true(head)}, or else {say.true(tail)}."
        moral += " A candidate that clashes with both cannot be true."
    else:
        both = "both" if ends.bit_count() == 2 else "all of them"
        moral = f"Either way {say.true(head | tail)}, "
        moral += f"so a cell that {say.sees} {both} cannot be {digit}."
    if geo.digits_of(proof.candidates).bit_count() == 1:
        choices = (
            _choice_with(position, one | other) for one, other, strong in proof.links if strong
        )
        houses = [geo.houses.index(geo.cells_of(choice)) for choice in choices]
        proof = proof._replace(where=say.look_for(digit, *houses), houses=houses)
    preamble = proof.preamble or "follow the chain from one end to the other."
    return proof._replace(preamble=preamble, conclusion=moral)


def _prove_blossom(position: Position, paths: Sequence[Path], sets: Sets, loser: int) -> Proof:
    say, stem = position.say, paths[0][0]
    return prove_paths(position, paths, sets)._replace(
        where=f"Try each candidate of a cell in {say.box_of(stem)}, and look at the sets it sees.",
        conclusion=f"In every case that rules out the same candidate, so {say.false(loser)}.",
    )


def prove_paths(position: Position, paths: Sequence[Path], sets: Sets) -> Proof:
    """Tell one path from a false start, or else one from each candidate of a cell being true.

    Each ends in a true group. The caller adds where to look, and the conclusion.
    """
    geo, say, start = position.geo, position.say, paths[0][0]
    letters = dict(zip(_sets_along(paths, sets), cycle(ascii_uppercase)))
    reads, branches, openings = 0, [], []
    for path in paths:
        true = len(paths) > 1
        claims = [Claim(say.supposing(path[0], true), path[0], true)]
        for cause, group in pairwise(path):
            if not (true := not true):
                text = say.excluded(cause, group)
            elif cells := sets.get(cause | group, 0):
                reads |= cells * geo.every_digit
                text = f"Then {say.true(group)} (set {letters[cells]} needs all its other digits)."
            else:
                reads |= (choice := _choice_with(position, cause | group))
                text = f"Then {say.forced(group, choice)}."
            claims.append(Claim(text, group, true, cause))
        branches.append(claims)
    if letters:
        openings.append(
            "a set that has one digit more than it has cells can lack only one of them."
        )
    for cells, letter in letters.items():
        digits = say.digits(geo.digits_of(position.within(cells)))
        openings.append(f"Set {letter} is {say.cells(cells)}, with {digits}.")
    if len(paths) > 1:
        stem = first(start) % geo.area
        reads |= geo.choice(stem)
        openings.append(f"{say.cell[stem]} is {say.digits(position.options[stem], 'or')}.")
    proof = Proof("", "", [geo.box_of(start)], position.open & reads, reads, groups=list(letters))
    return proof._replace(links=links_in(branches), preamble=" ".join(openings), branches=branches)


def links_in(branches: Iterable[Iterable[Claim]]) -> list[tuple[int, int, bool]]:
    """Return the arrows of some branches."""
    return [(c.cause, c.candidates, c.true) for claims in branches for c in claims if c.cause]


def _choice_with(position: Position, candidates: int) -> int:
    """Return a choice that has just these candidates left, or 0."""
    choices = position.geo.choices_of(first(candidates))
    return next((choice for choice in choices if (choice & position.open) == candidates), 0)


def _sets_along(paths: Sequence[Path], sets: Sets) -> list[int]:
    """Return the cells of each almost locked set that some paths go through."""
    links = (
        one | other for path in paths for one, other in list(pairwise(path))[len(path) % 2 :: 2]
    )
    return list(dict.fromkeys(sets[link] for link in links if link in sets))
