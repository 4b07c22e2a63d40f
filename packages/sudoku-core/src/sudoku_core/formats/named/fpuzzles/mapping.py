"""An f-puzzles object as a grid with its rules, and a grid as such an object."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from inspect import signature
from typing import Any

from sudoku_core.board.regions import usual_box
from sudoku_core.board.shape import Rule, Shape, layout
from sudoku_core.errors import FormatError, GridError
from sudoku_core.formats.named.fpuzzles.keys import FLAGS, LISTS, NEGATIVES, entry_for, rules_in
from sudoku_core.grid import Grid
from sudoku_core.rules import ExtraRegion, PencilMarks
from sudoku_core.text import listed

DRAWINGS = ("line", "cage", "circle", "rectangle", "text")
"""Keys that demand nothing by themselves, though a puzzle's prose may give them a meaning."""
_NOT_RULES = {
    *("size", "grid", "title", "author", "ruleset", "solution", "negative"),
    *("fogofwar", "foglight", "triggereffect"),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts"),
    *DRAWINGS,
}
_KEY_BY_KIND = {own.kind: key for key, own in LISTS.items()}
_MISSHAPEN = (TypeError, AttributeError, LookupError)


def grid_of(document: Mapping[str, Any]) -> Grid:
    """Return the grid with all its rules, or raise `FormatError`."""
    try:
        bare = Shape.of_size(document["size"])
        rows = document["grid"]
        if len(rows) != bare.size or any(len(row) != bare.size for row in rows):
            raise FormatError(f"`grid` does not have {bare.size} rows of {bare.size} cells")
        cells = [cell for row in rows for cell in row]
        givens = [_digit(cell.get("value")) if cell.get("given") else 0 for cell in cells]
        regions, scraps = _regions(cells, bare)
        marks = [
            PencilMarks(place, cell["givenPencilMarks"])
            for place, cell in zip(bare.cells, cells, strict=True)
            if cell.get("givenPencilMarks")
        ]
        rules = [*scraps, *marks, *_rules(document)]
        return Grid(givens, Shape.of_size(bare.size, regions=regions, rules=rules))
    except GridError as error:
        raise FormatError(str(error)) from None
    except _MISSHAPEN:
        raise FormatError("`size` and `grid` are not as f-puzzles writes them") from None


def document_of(grid: Grid) -> dict[str, Any]:
    """Return the object that holds a grid and its rules."""
    shape, size = grid.shape, grid.shape.size
    cells: list[dict[str, Any]] = [{"value": d, "given": True} if d else {} for d in grid.cells]
    if shape.regions or (shape.box_rows, shape.box_cols) != usual_box(size):
        for cell, own, usual in zip(cells, layout(shape).regions, _boxes(size), strict=True):
            if own != usual:
                cell["region"] = own
    rows = [cells[start : start + size] for start in range(0, size**2, size)]
    document: dict[str, Any] = {"size": size, "grid": rows}
    for rule in shape.rules:
        if isinstance(rule, PencilMarks):
            cell = cells[shape.index(*rule.cell)]
            earlier = cell.get("givenPencilMarks", rule.digits)
            cell["givenPencilMarks"] = [digit for digit in rule.digits if digit in earlier]
        elif key := _KEY_BY_KIND.get(type(rule)):
            document.setdefault(key, []).append(entry_for(LISTS[key], rule, shape))
        elif flags := [key for key, flag in FLAGS.items() if flag == rule]:
            document[flags[0]] = True
        elif negatives := [key for key, negative in NEGATIVES.items() if negative == rule]:
            document.setdefault("negative", []).extend(negatives)
        else:
            from sudoku_core.rules.data import fields_of

            document.setdefault(rule.name, []).append(fields_of(rule))
    return document


def _digit(value: Any) -> Any:
    is_text = isinstance(value, str) and value.isdecimal() and len(value) < 3
    return int(value) if is_text else value or 0


def _boxes(size: int) -> list[int]:
    """Return f-puzzles' own numbers for the boxes, which for a prime side are the rows."""
    high, wide = usual_box(size)
    return [row // high * high + col // wide for row in range(size) for col in range(size)]


def _regions(cells: list[Any], bare: Shape) -> tuple[list[Any] | None, list[Rule]]:
    """Return the regions, and as rules the short ones that cells in no region leave behind."""
    usual = _boxes(bare.size)
    regions = [cell.get("region", box) for cell, box in zip(cells, usual, strict=True)]
    if regions == usual:
        return None, []
    short = [r for r, count in Counter(regions).items() if r is not None and count < bare.size]
    if None not in regions:
        return regions, []
    scraps: list[Rule] = [
        ExtraRegion(cell for cell, own in zip(bare.cells, regions, strict=True) if own == region)
        for region in short
    ]
    return [None if region in short else region for region in regions], scraps


def _rules(document: Mapping[str, Any]) -> Iterator[Rule]:
    for key, value in document.items():
        try:
            if key == "negative":
                yield from map(_negative, dict.fromkeys(value or ()))
            elif value and key not in _NOT_RULES:
                yield from _under(key, value)
        except (FormatError, GridError) as error:
            raise FormatError(f"`{key[:40]}`: {error}") from None
        except _MISSHAPEN:
            raise FormatError(f"`{key[:40]}` is not as f-puzzles writes it") from None


def _negative(name: str) -> Rule:
    if name not in NEGATIVES:
        raise FormatError(f"the negative rule {name[:40]!r} is not known")
    return NEGATIVES[name]


def _under(key: str, entries: Any) -> list[Rule]:
    if key in FLAGS:
        return [FLAGS[key]]
    if key in LISTS:
        return [rule for entry in entries for rule in rules_in(LISTS[key], entry)]
    from sudoku_core.rules.data import made_from
    from sudoku_core.rules.known import built_in, known

    if key in built_in() or key not in known():
        raise FormatError("this rule is not known, so the puzzle cannot be judged")
    kind = known()[key]
    try:
        return [made_from(kind, entry) for entry in ([{}] if entries is True else entries)]
    except _MISSHAPEN:
        fields = listed(f"`{name}`" for name in signature(kind).parameters)
        form = f"a list of objects with {fields}" if fields else "`true`"
        raise FormatError(f"this rule is written as {form}") from None
