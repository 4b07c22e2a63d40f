"""The canonical form of a grid, in Python. native/canonical.c gives exactly the same.

Each row, column and digit gets a colour: a hash of the colours of those that it meets in the
givens, and of its band. Nothing in a colour depends on where a line stands or what a digit is
called, so equivalent grids get the same colours, and sorting the lines by colour gives one form.

Where lines still tie, each in turn is singled out, and the least of the resulting forms wins. If a
form turns up twice, the grid has a symmetry, and the rest of that branch would only repeat itself.
"""

from __future__ import annotations

_WORD = 2**64 - 1
_STAMPS = 63  # a colour's low bits say at what depth its line was singled out, if it was


def canonical(box_rows: int, box_cols: int, grids: bytes) -> bytes:
    """Return the canonical forms of some grids that stand end to end, a byte for each cell."""
    area = (box_rows * box_cols) ** 2
    starts = range(0, len(grids), area)
    return b"".join(_Colouring(grids[at : at + area], box_rows, box_cols).form() for at in starts)


def _mix(number: int) -> int:
    number &= _WORD
    number = (number ^ number >> 31) * 0x9E3779B97F4A7C15 & _WORD
    return number ^ number >> 29


class _Colouring:
    """The search for one grid's form. `lines` are the rows' colours, and then the columns'."""

    def __init__(self, cells: bytes, box_rows: int, box_cols: int) -> None:
        self._cells, self._size = cells, (size := box_rows * box_cols)
        self._widths = box_rows, box_cols
        self._givens = [(at // size, size + at % size, d) for at, d in enumerate(cells) if d]
        self._sides = [
            [range(start, start + width) for start in range(first, first + size, width)]
            for first, width in ((0, box_rows), (size, box_cols))
        ]
        self._best, self._best_path = b"", list[int]()

    def form(self) -> bytes:
        lines = [width << 6 for width in self._widths for _ in range(self._size)]
        self._explore(lines, [0] * (self._size + 1), [])
        return self._best

    def _explore(self, lines: list[int], digits: list[int], path: list[int]) -> int:
        """Return the depth at which the search is to go on."""
        depth, colours = len(path), 0
        while True:
            self._recolour(lines, digits)
            if (count := len(set(lines))) == len(lines):
                return self._offer(self._arranged(lines), path)
            if count <= colours:
                break
            colours = count
        shared = min(colour for colour in lines if lines.count(colour) > 1)
        for line in [line for line, colour in enumerate(lines) if colour == shared]:
            split = lines.copy()
            split[line] += depth + 1
            if (resume := self._explore(split, digits.copy(), [*path, line])) < depth:
                return resume
        return depth

    def _offer(self, form: bytes, path: list[int]) -> int:
        if form == self._best:
            return next(at for at, line in enumerate(path) if line != self._best_path[at])
        if not self._best or form < self._best:
            self._best, self._best_path = form, path
        return len(path)

    def _recolour(self, lines: list[int], digits: list[int]) -> None:
        for row, col, digit in self._givens:
            digits[digit] += _mix(lines[row] + lines[col])
        heard = lines.copy()
        for row, col, digit in self._givens:
            heard[row] += _mix(lines[col] ^ digits[digit])
            heard[col] += _mix(lines[row] ^ digits[digit])
        heard = [_mix(own) for own in heard]
        for bands in self._sides:
            whole = _mix(sum(heard[bands[0].start : bands[-1].stop]))
            for band in bands:
                around = _mix(whole + sum(heard[band.start : band.stop]))
                for line in band:
                    lines[line] = _mix(heard[line] + around) << 6 & _WORD | lines[line] & _STAMPS

    def _arranged(self, lines: list[int]) -> bytes:
        """Sort the lines by colour, and name the digits in the order in which they then come."""
        size, orders = self._size, []
        for bands in self._sides:
            ranked = sorted(sorted((lines[line], line % size) for line in band) for band in bands)
            orders.append([line for band in ranked for _, line in band])
        rows, cols = orders
        if self._widths[0] == self._widths[1] and lines[size + cols[0]] < lines[rows[0]]:
            digits = [self._cells[row * size + col] for col in cols for row in rows]
        else:
            digits = [self._cells[row * size + col] for row in rows for col in cols]
        names = {0: 0}
        return bytes([names.setdefault(digit, len(names)) for digit in digits])
