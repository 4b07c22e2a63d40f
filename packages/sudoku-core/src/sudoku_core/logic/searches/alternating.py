"""The search for alternating chains: the shortest from every candidate, grown a link at a time."""

from __future__ import annotations

from sudoku_core.logic.bits import each, first, has, mask_of
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.geometry import ruled_out
from sudoku_core.logic.masks.twins import twinned

Path = tuple[int, ...]
"""A chain's candidates in order: false, true, false, and so on to a true one."""


@twinned
def alternating_paths(marks: Marks, in_cells: bool, shortest: int, one_length: bool) -> list[Path]:
    """Return the useful chains of at least `shortest` strong links, shortest first.

    With `in_cells`, the strong links are those of cells with two candidates. With `one_length`,
    the search stops at the first length that has any.
    """
    clashes, open_ = marks.geo.clashes, marks.open
    web = _Web(clashes, _cell_partners(marks) if in_cells else marks.partners)
    # A chain is of use only if its far end rules out something that its start does.
    useful = {start: ruled_out(clashes, clashes[start] & open_) & open_ for start in web.ends[0]}
    paths: list[Path] = []
    while not (paths and one_length) and web.grow():
        before, now = web.ends[-2:]
        for start, ends in now.items() if len(web.ends) >= shortest else ():
            fresh = ends & ~before[start] & useful[start]
            # Each chain is met from both ends, so only the lower one counts as its start.
            paths += [web.path(start, end) for end in each(fresh) if end >= start]
    return paths


def _cell_partners(marks: Marks) -> dict[int, int]:
    partners = {}
    for cell in marks.pairs:
        one, other = each(marks.open & (marks.geo.every_digit << cell))
        partners[one], partners[other] = 1 << other, 1 << one
    return partners


class _Web:
    """Some strong links, and how far each leads."""

    def __init__(self, clashes: tuple[int, ...], partners: dict[int, int]) -> None:
        starts = mask_of(partners)
        self._clashes = clashes
        self._next = {
            start: list(each(ruled_out(clashes, ends) & starts & ~(1 << start)))
            for start, ends in partners.items()
        }
        self.ends = [partners]  # by length less one, then by candidate: what is true if it is false

    def grow(self) -> bool:
        """Add a link to every chain, and say whether any got further."""
        before, now = self.ends[-1], {}
        for start, following in self._next.items():
            ends = before[start]
            for other in following:
                ends |= before[other]
            now[start] = ends
        self.ends.append(now)
        return now != before

    def path(self, start: int, end: int) -> Path:
        """Return the chain of the present length between two candidates."""
        path = []
        for ends in reversed(self.ends[:-1]):
            after = next(other for other in self._next[start] if has(ends[other], end))
            path += [start, first(self.ends[0][start] & self._clashes[after])]
            start = after
        return (*path, start, end)
