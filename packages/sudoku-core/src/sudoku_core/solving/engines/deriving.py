"""Constraints that follow from the others. They change no answer, but they shorten the search."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from sudoku_core.board.bits import each, mask_of
from sudoku_core.solving.engines.model import CageSets, Model, Numbers

# A derived sum pays if it is short, or if its total is close to the least or most that it can be.
_SHORT = 6
_LONGEST = 16
_TIGHT = 12
_MOST_PIECES = 256  # more sums than cells would take long to combine, and need no help
# How many merged sums are pursued at a time, how many are kept, and the slack that they may have.
_BEAM = 12
_MOST_MERGED = 8
_LOOSEST_MERGED = 20


def with_local_facts(model: Model) -> Model:
    """Return a model with the constraints that are quick to find."""
    model = model.copy()
    bands = _bands(model.size)
    _add_hidden_houses(model, bands)
    _add_lines(model)
    _add_innies_and_outies(model, bands)
    model.equations.sort(key=lambda equation: len(equation.parts))  # the cheapest run first
    return model


@cache
def _bands(size: int) -> list[int]:
    """Return the runs of rows, and of columns, that reach an edge or are no wider than a box."""
    row, column = (1 << size) - 1, mask_of(range(0, size**2, size))
    return [
        sum(line << step * at for at in range(start, stop))
        for line, step in ((row, size), (column, 1))
        for start, stop in combinations(range(size + 1), 2)
        if start == 0 or stop == size or (stop - start) ** 2 <= size
    ]


def _add_hidden_houses(model: Model, bands: list[int]) -> None:
    """Where extra houses fill all but one house's worth of a band, the rest is a house too.

    A windoku's four windows hide five more houses in this way.
    """
    for _ in range(2):
        extra = model.houses[3 * model.size :]
        for rest in bands if extra else ():
            for house in extra:
                rest ^= house if house & rest == house else 0
            if rest.bit_count() == model.size and rest not in model.houses:
                model.add_group(tuple(each(rest)))


def _add_lines(model: Model) -> None:
    """Make a cage of each group whose cells are all tied by one table, as a renban line's are."""
    for group in model.groups if model.arcs else ():
        cells = tuple(each(group))
        tables = {model.arcs.get(couple) for couple in combinations(cells, 2)}
        if 2 < len(cells) < model.size and len(tables) == 1 and (table := tables.pop()):
            model.cages.append(CageSets(group, _sets_under(table, len(cells))))


@lru_cache(maxsize=64)
def _sets_under(table: Numbers, count: int) -> Numbers:
    """Return the sets of so many digits in which every two can go together, in either order."""
    sets = [0]
    for _ in range(count):
        sets = [
            digits | 1 << new
            for digits in sets
            for new in range(digits.bit_length(), len(table))
            if all(table[new] >> old & 1 or table[old] >> new & 1 for old in each(digits))
        ]
    return tuple(sets)


def _add_innies_and_outies(model: Model, bands: list[int]) -> None:
    """Take the known sums from the total of some whole houses: the rule of 45.

    What is left of the houses are the innies, and what sticks out of them the outies.
    """
    if not 0 < len(model.sums) <= _MOST_PIECES:
        return
    size, seen = model.size, {(piece, 0) for piece in model.sums}
    others = model.houses[2 * size :]
    # Two regions say more than each alone only if some sum lies in both.
    touched = {house: {piece for piece in model.sums if piece & house} for house in others[:size]}
    couples = [
        one | other
        for one, other in combinations(touched, 2)
        if not one & other and not touched[one].isdisjoint(touched[other])
    ]
    for region in dict.fromkeys([*bands, *others, *couples]):
        for taken, known in _ways_to_cover(region, model.sums):
            if (region ^ taken).bit_count() > _LONGEST:
                continue
            innies, outies = region & ~taken, taken & ~region
            total = region.bit_count() * (size + 1) // 2 - known
            if outies > innies:
                innies, outies, total = outies, innies, -total
            if (innies, outies) not in seen:
                seen.add((innies, outies))
                if _pays(model, innies, outies, total):
                    model.add_sum({1: innies, -1: outies}, total)


def _ways_to_cover(region: int, sums: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Yield the cells and total of the sums inside a region, mostly inside it, and touching it."""
    inside: list[int] = []
    mostly: list[int] = []
    partly: list[int] = []
    for piece in sums:
        if common := piece & region:
            if common == piece:
                inside.append(piece)
            else:
                (mostly if 2 * common.bit_count() > piece.bit_count() else partly).append(piece)
    taken = known = 0
    for more in filter(None, (inside, mostly, partly)):
        for piece in more:
            if not piece & taken:
                taken |= piece
                known += sums[piece]
        yield taken, known


def _pays(model: Model, plus: int, minus: int, total: int) -> bool:
    count = (plus | minus).bit_count()
    if count <= _SHORT:
        return True
    offset = abs(2 * total - (plus.bit_count() - minus.bit_count()) * (model.size + 1))
    return offset >= 2 * count and _reach(model, plus) + _reach(model, minus) - offset <= 2 * _TIGHT


def _reach(model: Model, whole: int) -> int:
    """Return the difference between the most and the least that a set can add up to."""
    counts = map(int.bit_count, model.split(whole))
    return sum([count * (model.size - count) for count in counts])


def with_merged_sums(model: Model) -> Model:
    """Return a model with sums of sums that are tighter than their parts.

    Two high diagonals that cross the same boxes compete for the high digits there, which neither
    shows alone. A beam search looks for such sets among the sums whose digits may repeat.
    """
    model = model.copy()
    size = model.size
    loose = {own: total for own, total in model.sums.items() if len(model.split(own)) > 1}

    def slack(whole: int, total: int) -> int:
        return (_reach(model, whole) - abs(2 * total - whole.bit_count() * (size + 1))) // 2

    pieces = sorted((slack(*piece), *piece) for piece in loose.items())[:_BEAM]
    beam, found = pieces, []
    while beam:
        merged = {
            whole | piece: (total + more, own + other)
            for own, whole, total in beam
            for other, piece, more in pieces
            if not whole & piece
        }
        scored = (
            (slack(whole, total), whole, total, apart) for whole, (total, apart) in merged.items()
        )
        beam = sorted(entry[:3] for entry in scored if entry[0] < entry[3])[:_BEAM]
        found += beam
    for own, whole, total in sorted(found)[:_MOST_MERGED]:
        if own <= _LOOSEST_MERGED:
            model.add_sum({1: whole}, total)
    return model
