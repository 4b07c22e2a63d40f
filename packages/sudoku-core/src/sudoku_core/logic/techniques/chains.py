"""Alternating chains: if this is not so then that is, so the next is not, and so on.

A *group* is one digit in one or more cells, and it is true if any of them holds the digit. A strong
link joins two groups of which one must be true: the two halves of a choice, or any two digits of an
*almost locked set*, which is n cells of a house with n + 1 digits. One search follows all such
links, and each technique gives it some.

A chain of one digit is named and rated by the houses that it uses, so a second search lists every
one, and not only the shortest between two ends. Simple colouring follows all its links at once.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, cycle, islice, pairwise
from string import ascii_uppercase

from sudoku_core.board.bits import each, first, has, picked, transposed, union
from sudoku_core.logic.geometry import NATIVE, Geometry, in_c, of_all, of_any
from sudoku_core.logic.position import Claim, Finding, Position, Proof, simplest_first
from sudoku_core.logic.techniques.covers import tight_sets
from sudoku_core.watching import check_in

Path = Sequence[int]
"""A chain's groups in order, which are false and true in turn."""

Sets = Mapping[int, int]
"""By the candidates of a strong link: the cells of the almost locked set that makes it."""

_Link = tuple[int, int]
_Halves = tuple[tuple[int, int, int], ...]  # by link of one digit: each half's cells, and the house

_LENGTHS = [2 + step * 2**power for power in range(1, 16) for step in (2, 3)]  # 6, 8, 10, 14, 18
_OPEN_XY_SURCHARGE = 5  # The scale starts a closed XY-chain at 6.5, and an open one at 7.0.
_MOST_SURCHARGE = 3  # for a grouped chain, which keeps it below the forcing chains
_ABOUT_SETS = "a set that has one digit more than it has cells can lack only one of them."
_LARGEST_SET = 7  # cells, on a 9x9 board; a larger board has too many sets beyond four cells
# Tenths above 5.4. From five links on, the scale starts a loop at 6.5 and an open chain at 6.6.
_FOUR_LINKS, _LONG_LOOP, _LONG_OPEN = 4, 11, 12
_LONGEST_X = 8  # links; larger boards have longer chains, but far too many to list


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
    for length, finding in _shortest(position, links, {}):
        yield finding._replace(surcharge=min(length // 2 - 1, _MOST_SURCHARGE))


def als_chain(count: int, position: Position) -> Iterator[Finding]:
    """Find so many almost locked sets in a row, or with a `count` of 0 any chain through one.

    A cell of two candidates may stand for a set.
    """
    links, sets = _in_sets(position)
    links = links if count else _in_houses(position, grouped=True) + links
    for length, finding in _shortest(position, links, sets, count) if sets else ():
        if length >= count:
            yield finding._replace(surcharge=length > 4)


def _shortest(
    position: Position, links: list[_Link], sets: Sets, longest: int = 0
) -> Iterator[tuple[int, Finding]]:
    """Yield a shortest and smallest chain for each candidate that one rules out, with its length.

    Each goes through one of the `sets` or, if there are none, through a group of several cells.
    """

    def size(path: Path) -> int:  # in cells
        return sum(sets.get(link, link).bit_count() for link in _strong_in(path))

    graph, done = _Graph(position, links, position.geo.seen), 0
    for length, pairs in enumerate(islice(graph.ends(), longest or None), 1):
        losers = {(start, end): graph.sees[start] & graph.sees[end] & ~done for start, end in pairs}
        # A loop rules out more than its ends do, but the long loops of sets are too many.
        loops = {(a, b) for a, b in pairs if (length == 2 or not sets) and b in graph.weak[a]}
        paths = (graph.path(*pair) for pair in pairs if losers[pair] or pair in loops)
        for path in sorted(paths, key=size) if length > 1 else ():
            if sets.keys() & _strong_in(path) if sets else size(path) > len(path):
                found = _finding(position, path, position.geo.seen, sets)
                if (found.remove | found.place) & ~done:
                    yield length, found
                done |= found.remove | found.place
        done |= union(losers.values())


def death_blossom(position: Position) -> Iterator[Finding]:
    """Find a cell each of whose candidates makes an almost locked set rule out the same one."""
    geo, (links, sets) = position.geo, _in_sets(position)
    sees = {group: position.open & of_all(geo.seen, group) for group in set().union(*links)}
    # By candidate, then by what it rules out: the path to that.
    petals = {own: {geo.seen[own]: [1 << own]} for own in each(position.open)}
    for start, end in [*links, *((end, start) for start, end in links)]:
        for own in each(sees[start] & ~(sets.get(start | end, 0) * geo.every_digit) & ~end):
            petals[own].setdefault(sees[end], [1 << own, start, end])
    for stem in [cell for count in geo.digits[1:] for cell in position.cells_with(count)]:
        cases = [petals[own] for own in each(position.within(1 << stem))]
        losers = position.open & ~geo.choice(stem)
        for ways in cases:
            losers &= union(ways)
        for loser in each(losers):
            paths = [next(ways[gone] for gone in ways if has(gone, loser)) for ways in cases]
            yield Finding(0, 1 << loser, partial(_prove_blossom, position, paths, sets, 1 << loser))


def _in_cells(position: Position) -> list[_Link]:
    choices = (position.within(1 << cell) for cell in position.cells_with(2))
    return [(both & -both, both & (both - 1)) for both in choices]


def _in_houses(position: Position, grouped: bool) -> list[_Link]:
    geo = position.geo
    return [
        (geo.at(digit, one), geo.at(digit, other))
        for digit in geo.digits
        for one, other, _ in _digit_links(geo, position.places[digit], grouped)
    ]


@lru_cache(maxsize=128)
def _digit_links(geo: Geometry, places: int, grouped: bool) -> list[tuple[int, int, int]]:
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


def _groups_in(position: Position, cells: int) -> list[int]:
    """Return the candidates of some cells, digit by digit."""
    return [position.geo.at(d, own & cells) for d, own in enumerate(position.places) if own & cells]


@lru_cache(maxsize=1)
def _in_sets(position: Position) -> tuple[list[_Link], Sets]:
    """Return the links of cells and of almost locked sets, smallest first, and those sets."""
    links = dict.fromkeys(_in_cells(position), 0)
    for size in range(2, (_LARGEST_SET if position.geo.size <= 9 else 4) + 1):
        for _, cells, _ in almost_locked_sets(position, size):
            for link in combinations(_groups_in(position, cells), 2):
                links.setdefault(link, cells)
    return list(links), {one | other: cells for (one, other), cells in links.items() if cells}


class _Graph:
    """Some strong links, and how far they lead. A table says which candidates clash.

    The groups are numbered as nodes, smallest first, and a set of nodes is a mask.
    `native/logic/alternating.c` does the same for groups of one candidate.
    """

    def __init__(self, position: Position, links: Iterable[_Link], table: Sequence[int]) -> None:
        sees = {group: position.open & of_all(table, group) for group in set().union(*links)}
        self._groups = sorted(filter(sees.get, sees), key=lambda group: (group.bit_count(), group))
        self.sees = [sees[group] for group in self._groups]
        nodes = {group: node for node, group in enumerate(self._groups)}
        seers, strong = transposed(self.sees, len(table)), [0] * len(nodes)
        for one, other in links:
            if one in nodes and other in nodes:
                strong[nodes[one]] |= 1 << nodes[other]
                strong[nodes[other]] |= 1 << nodes[one]
        self._strong = [list(each(others)) for others in strong]
        self.weak = [list(each(of_all(seers, group))) for group in self._groups]
        # A chain is of use only if its far end rules out something that its start does.
        self._useful = [of_any(seers, candidates) for candidates in self.sees]
        self._reach = [strong]  # by length less one, then by node: what is true if it is false

    def ends(self) -> Iterator[list[tuple[int, int]]]:
        """Yield the two ends of each useful chain of one link, then of two links, and so on."""
        before = [0] * len(self._groups)
        while (now := self._reach[-1]) != before:
            check_in()
            fresh = (now[at] & ~before[at] & useful for at, useful in enumerate(self._useful))
            # Each chain is met from both ends, so only the lower one counts as its start.
            yield [(at, at + gap) for at, ends in enumerate(fresh) for gap in each(ends >> at)]
            beyond = [union([now[other] for other in others]) for others in self.weak]
            further = (union([beyond[other] for other in others]) for others in self._strong)
            before = now
            self._reach.append([old | new for old, new in zip(now, further, strict=True)])

    def path(self, start: int, end: int) -> Path:
        """Return the chain of the present length between two nodes."""
        nodes = [start]
        for reach in reversed(self._reach[:-1]):
            ways = ((false, true) for true in self._strong[nodes[-1]] for false in self.weak[true])
            nodes += reversed(min((false, true) for false, true in ways if has(reach[false], end)))
        return [self._groups[node] for node in (*nodes, end)]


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
    for link in _strong_in(path):
        certain += [[own] for own in _groups_in(position, sets.get(link, 0)) if not own & link]
    return certain


def prove_chain(position: Position, path: Path, table: Sequence[int], sets: Sets) -> Proof:
    """Tell a chain from its false start to its true end. With no `table`, it is never a loop."""
    geo, say, proof = position.geo, position.say, prove_paths(position, [path], sets)
    where, houses = f"Look for a chain that starts in {say.houses(proof.houses)}.", proof.houses
    if geo.digits_of(proof.reads).bit_count() == 1:
        houses = [geo.house_of_choice(_choice_with(position, own)) or 0 for own in _strong_in(path)]
        where = say.look_for(geo.digit_of(path[0]), *houses)
    links, moral = proof.links, _moral(position, path[0], path[-1], table or geo.seen)
    if table and len(certain := _certain(position, path, table, sets)) > 1:
        useful = [groups for groups in certain if position.open & of_all(table, union(groups))]
        links, moral = [*links, (path[-1], path[0], False)], _loop_moral(position, useful)
    preamble = proof.preamble or "follow the chain from one end to the other."
    proof = proof._replace(where=where, houses=houses, links=links)
    return proof._replace(preamble=preamble, conclusion=moral)


def _moral(position: Position, head: int, tail: int, table: Sequence[int]) -> str:
    geo, say, digit = position.geo, position.say, position.geo.digit_of(head)
    if head == tail and head.bit_count() == 1:
        return "That contradicts the supposition, so the supposition is wrong."
    if digit != geo.digit_of(tail) or table[first(head)] != geo.seen[first(head)]:
        outcome = "A candidate that clashes with both cannot be true."
        return f"So {say.true(head)}, or else {say.true(tail)}. {outcome}"
    both = "both" if (head | tail).bit_count() == 2 else "all of them"
    outcome = f"a cell that {say.sees} {both} cannot be {digit}"
    return f"Either way {say.true(head | tail)}, so {outcome}."


def _loop_moral(position: Position, certain: list[Path]) -> str:
    moral = "That closes a loop, so the same argument runs from any point of it."
    if any(len(groups) == 1 for groups in certain):
        moral += " Each set on it lacks one of its two linked digits, so it has all the others."
    facts = "; that ".join(", or else ".join(map(position.say.true, own)) for own in certain)
    outcome = "A candidate that clashes with every case of such a choice cannot be true."
    return f"{moral} This shows that {facts}. {outcome}"


def _prove_blossom(position: Position, paths: Sequence[Path], sets: Sets, loser: int) -> Proof:
    say, proof = position.say, prove_paths(position, paths, sets)
    where = f"Look at a cell in {say.houses(proof.houses)}, and at the sets that it sees."
    conclusion = f"Each of these cases rules out the same candidate, so {say.false(loser)}."
    return proof._replace(where=where, conclusion=conclusion)


def prove_paths(position: Position, paths: Sequence[Path], sets: Sets) -> Proof:
    """Tell one path from a false start, or else one from each candidate of a cell being true.

    Each ends in a true group. The caller adds where to look, and the conclusion.
    """
    geo, say, start = position.geo, position.say, paths[0][0]
    used = dict.fromkeys(sets[link] for path in paths for link in _strong_in(path) if link in sets)
    letters = dict(zip(used, cycle(ascii_uppercase)))
    reads, branches, openings = 0, [], [_ABOUT_SETS] if letters else []
    for path in paths:
        true = len(paths) > 1
        claims = [Claim(say.supposing(path[0], true), path[0], true)]
        for cause, group in pairwise(path):
            true = not true
            if not true:
                text = say.excluded(cause, group)
            elif cells := sets.get(cause | group, 0):
                reads |= cells * geo.every_digit
                text = f"Then {say.true(group)} (set {letters[cells]} needs all its other digits)."
            else:
                reads |= (choice := _choice_with(position, cause | group))
                text = f"Then {say.forced(group, choice)}."
            claims.append(Claim(text, group, true, cause))
        branches.append(claims)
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


def _strong_in(path: Path) -> list[int]:
    """Return the candidates of each strong link of a path, which ends with one."""
    return [path[end - 1] | path[end] for end in range(len(path) % 2 + 1, len(path), 2)]


def two_links(name: str, position: Position) -> Iterator[Finding]:
    """Find the chains of two links that go by this name."""
    return (finding for own, finding in _short_chains(position) if own == name)


@lru_cache(maxsize=1)
def _short_chains(position: Position) -> list[tuple[str, Finding]]:
    return [
        (_name(position.geo, links), _x_finding(position, digit, links, losers))
        for digit, links, losers in digit_chains(position, 2, 2, True)
    ]


def _name(geo: Geometry, links: _Halves) -> str:
    kinds = {geo.kind_of(house) for _, _, house in links}
    grouped = [(one, other, house) for one, other, house in links if (one | other).bit_count() > 2]
    if not grouped:
        is_in_lines = kinds <= {geo.rows, geo.columns}
        return "turbot" if not is_in_lines else "skyscraper" if len(kinds) == 1 else "kite"
    *halves, house = grouped[0]
    one, other = ({geo.kind_of(own) for own in geo.houses_holding(half)} for half in halves)
    is_cross = any(geo.rows in a and geo.columns in b for a, b in ((one, other), (other, one)))
    is_rectangle = len(grouped) == 1 and len(kinds) == 2 and house in geo.boxes and is_cross
    return "rectangle" if is_rectangle else "grouped"


def x_chain(length: int, position: Position) -> Iterator[Finding]:
    """Find a chain of three or of four links, or else a longer one, which has no groups."""
    longest = length if length < 5 else min(position.geo.size - 1, _LONGEST_X)
    chains = digit_chains(position, length, longest, length < 5)
    return simplest_first(_x_finding(position, *chain) for chain in chains)


def _x_surcharge(geo: Geometry, links: _Halves) -> int:
    if len(links) == 2:
        return 0
    if len(links) > 4 and geo.seeing(links[0][0]) & links[-1][1]:
        return _LONG_LOOP + length_surcharge(2 * len(links))
    if len(links) > 4:
        return _LONG_OPEN + length_surcharge(2 * len(links) + 2)
    # A short chain costs more for groups, or for mixing kinds of house.
    kinds, lines = {geo.kind_of(house) for _, _, house in links}, {geo.rows, geo.columns}
    is_grouped = any((one | other).bit_count() > 2 for one, other, _ in links)
    variety = 3 if is_grouped else bool(kinds - lines) + (lines <= kinds)
    return _FOUR_LINKS * (len(links) - 3) + variety


def _x_finding(position: Position, digit: int, links: _Halves, losers: int) -> Finding:
    geo = position.geo
    path = [geo.at(digit, half) for link in links for half in link[:2]]
    prove = partial(prove_chain, position, path, (), {})
    return Finding(0, geo.at(digit, losers), prove, _x_surcharge(geo, links))


@in_c
def digit_chains(
    position: Position, shortest: int, longest: int, grouped: bool
) -> list[tuple[int, _Halves, int]]:
    """Return the digit, the links and the losing cells of each useful chain of so many links."""
    return [
        (digit, *chain)
        for digit in position.geo.digits
        for chain in _x_chains(position.geo, position.places[digit], shortest, longest, grouped)
    ]


# A step changes few digits, so most chains are still good at the next step.
@lru_cache(maxsize=128)
def _x_chains(
    geo: Geometry, places: int, shortest: int, longest: int, grouped: bool
) -> list[tuple[_Halves, int]]:
    links = []
    for one, other, house in _digit_links(geo, places, grouped):
        # A group that is locked in one crossing is left to a simpler technique.
        if (one | other).bit_count() == 2 or geo.houses_holding(one | other) == [house]:
            links += [(one, other, house), (other, one, house)]
    # By length less one, then by link: the cells that see the end of a chain starting there.
    reach = [[places & geo.seeing(end) for _, end, _ in links]]
    following = [
        [at for at, (start, end, _) in enumerate(links) if not (start & ~seen or end & (a | b))]
        for (a, b, _), seen in zip(links, reach[0], strict=True)
    ]
    while len(reach) < longest:
        reach.append([union([reach[-1][at] for at in others]) for others in following])

    def extend(chain: _Halves, at: int, losers: int, used: int, left: int) -> None:
        start, end, _ = links[at]
        losers &= reach[left][at] & ~(start | end)
        if losers and not used & (start | end):
            chain = (*chain, links[at])
            for other in following[at] if left else ():
                extend(chain, other, losers, used | start | end, left - 1)
            if not left and chain[0][0] < end:  # Each chain is met from both ends.
                found.append((chain, losers))

    found: list[tuple[_Halves, int]] = []
    for length in range(shortest, longest + 1):
        for at, (start, _, _) in enumerate(links):
            extend((), at, geo.seeing(start), 0, length - 1)
    return found


def simple_colouring(position: Position) -> Iterator[Finding]:
    """Find a colour that clashes with itself, or a cell that sees both colours."""
    geo, found = position.geo, {}
    for digit in geo.digits:
        for colours, links in _clusters(geo, position.places[digit]):
            seen = [of_any(geo.peers, colour) for colour in colours]
            clashing = [own for own, others in zip(colours, seen, strict=True) if own & others]
            losers = clashing[0] if clashing else position.places[digit] & seen[0] & seen[1]
            if losers and len(links) > 2:
                prove = partial(_prove_colouring, position, digit, colours, links, losers)
                found[Finding(0, geo.at(digit, losers), prove)] = len(links)
    return iter(sorted(found, key=found.__getitem__))


def _clusters(geo: Geometry, places: int) -> Iterator[tuple[list[int], _Halves]]:
    """Yield the two colours of each set of linked places, and its links in the order of use."""
    left = places
    while left:
        colours, links, queue = [left & -left, 0], [], [(first(left), 0)]
        left &= left - 1
        for cell, colour in queue:
            for house in geo.houses_of[cell]:
                other = places & geo.houses[house] & ~(1 << cell)
                if other.bit_count() == 1 and other & left:
                    left ^= other
                    colours[1 - colour] |= other
                    links.append((1 << cell, other, house))
                    queue.append((first(other), 1 - colour))
        yield colours, tuple(links)


def _prove_colouring(
    position: Position, digit: int, colours: list[int], links: _Halves, losers: int
) -> Proof:
    geo, say, at = position.geo, position.say, partial(position.geo.at, digit)
    outcome = f"So a cell that {say.sees} a cell of each colour cannot be {digit}."
    if losers in colours:
        cell = next(cell for cell in each(losers) if losers & geo.peers[cell])
        pair = say.cells((1 << cell) | (1 << first(losers & geo.peers[cell])))
        outcome = f"But {pair} have the same colour, and one {say.sees} the other, "
        outcome += f"so that colour cannot be {digit}."
    claims = [Claim(say.supposing(at(links[0][0]), True), at(links[0][0]), True)]
    for start, end, house in links:
        text, true = say.excluded(at(start), at(end)), bool(end & colours[0])
        if true:
            text = f"Then {say.forced(at(end), at(geo.houses[house]))}."
        claims.append(Claim(text, at(end), true, at(start)))
    houses = [house for _, _, house in links]
    kinds = "rows, columns and boxes" if geo.shape.is_classic else "houses"
    turned = "The opposite supposition turns each of these round, which makes two colours"
    return Proof(
        f"Look at the {kinds} where {digit} has just two places.",
        "",
        houses,
        at(union(colours)),
        at(geo.all_cells),
        links=[(at(start), at(end), True) for start, end, _ in links],
        preamble=f"{digit} has just two places in each of {say.houses(houses)}.",
        branches=[claims],
        conclusion=f"{turned}: {say.cells(colours[0])}, against {say.cells(colours[1])}. {outcome}",
    )
