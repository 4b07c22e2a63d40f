"""The JSON object of f-puzzles, read and written. SudokuPad opens it too.

A rule that f-puzzles has no key for is written under its own name, as a list of its fields. Each
rule that SudokuPad would not draw has drawings beside it, which are marked as copies.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from inspect import signature
from itertools import chain
from typing import Any, NamedTuple

from sudoku_core import rules
from sudoku_core.board.cell import as_cells
from sudoku_core.board.figures import Border, Patch, Path, SetterFigure, Text, middle
from sudoku_core.board.houses import usual_box
from sudoku_core.board.shape import Remark, Rule, Shape, layout
from sudoku_core.errors import FormatError, GridError, OptionError
from sudoku_core.links import cosmetics
from sudoku_core.links.board import (
    MISSHAPEN,
    Canvas,
    Published,
    colour,
    fog_in,
    notes_in,
    number,
    words,
)
from sudoku_core.links.cosmetics import Entry, named
from sudoku_core.links.lzstring import MAX_INFLATED, compress
from sudoku_core.rules.base import OnLine
from sudoku_core.rules.data import fields_of, made_from
from sudoku_core.rules.known import built_in, known
from sudoku_core.text import listed

KEYS = {"size", "grid"}

Document = Mapping[str, Any]


class _Listed(NamedTuple):
    """A key that lists entries of one rule. `fields` maps an entry's keys to the rule's fields.

    An entry with `lines` gives a rule for each of them. One that `needs` a key and lacks it
    demands nothing.
    """

    kind: type[Any]
    fields: Mapping[str, str]
    needs: str = ""


_CELL, _CELLS, _LINES = {"cell": "cell"}, {"cells": "cells"}, {"lines": "cells"}
_CLUE = {"cell": "cell", "value": "value"}

_DRAWN_BY_SUDOKUPAD = {
    "odd": _Listed(rules.Odd, _CELL),
    "even": _Listed(rules.Even, _CELL),
    "maximum": _Listed(rules.Maximum, _CELL),
    "minimum": _Listed(rules.Minimum, _CELL),
    "killercage": _Listed(rules.Cage, {**_CELLS, "value": "total"}),
    "extraregion": _Listed(rules.ExtraRegion, _CELLS),
    "difference": _Listed(rules.Difference, {**_CELLS, "value": "value"}),
    "ratio": _Listed(rules.Ratio, {**_CELLS, "value": "value"}),
    "xv": _Listed(rules.XV, {**_CELLS, "value": "total"}, needs="value"),
    "quadruple": _Listed(rules.Quadruple, {**_CELLS, "values": "digits"}, needs="values"),
    "clone": _Listed(rules.Clone, {**_CELLS, "cloneCells": "twins"}),
    "thermometer": _Listed(rules.Thermometer, _LINES),
    "palindrome": _Listed(rules.Palindrome, _LINES),
    "betweenline": _Listed(rules.Between, _LINES),
    "arrow": _Listed(rules.Arrow, {**_LINES, "cells": "bulb"}),
    "littlekillersum": _Listed(rules.LittleKiller, {**_CLUE, "direction": "direction"}, "value"),
    "sandwichsum": _Listed(rules.Sandwich, _CLUE, needs="value"),
}
_LISTS = {
    **_DRAWN_BY_SUDOKUPAD,
    "columnindexer": _Listed(rules.ColumnIndexer, _CELLS),
    "rowindexer": _Listed(rules.RowIndexer, _CELLS),
    "boxindexer": _Listed(rules.BoxIndexer, _CELLS),
    "slowthermometer": _Listed(rules.SlowThermometer, _LINES),
    "renban": _Listed(rules.Renban, _LINES),
    "whispers": _Listed(rules.Whispers, {**_LINES, "value": "gap"}),
    "regionsum": _Listed(rules.RegionSum, _LINES),
    "regionsumline": _Listed(rules.RegionSum, _LINES),  # of two keys, the later is written
    "entropicline": _Listed(rules.Entropic, _LINES),
    "modularline": _Listed(rules.Modular, _LINES),
    "nabner": _Listed(rules.Nabner, _LINES),
    "doublearrow": _Listed(rules.DoubleArrow, _LINES),
    "zipperline": _Listed(rules.Zipper, _LINES),
    "lockout": _Listed(rules.Lockout, {**_LINES, "value": "gap"}),
    "xsum": _Listed(rules.XSum, _CLUE, needs="value"),
    "skyscraper": _Listed(rules.Skyscraper, _CLUE, needs="value"),
}
_KEY_BY_KIND = {own.kind: key for key, own in _LISTS.items()}
_FLAGS: dict[str, Rule] = {
    "diagonal+": rules.Diagonal(rising=True),
    "diagonal-": rules.Diagonal(rising=False),
    "antiknight": rules.AntiKnight(),
    "antiking": rules.AntiKing(),
    "disjointgroups": rules.DisjointGroups(),
    "nonconsecutive": rules.NonConsecutive(),
}
_NEGATIVES: dict[str, Rule] = {"ratio": rules.AllRatios(), "xv": rules.AllXV()}
_LETTERS = {"X": 10, "V": 5}
_FOG_KEYS = {"fogofwar", "foglight", "triggereffect"}
_READ_APART = {
    *("size", "grid", "title", "author", "ruleset", "rules", "solution", "metadata", "variant"),
    *(*_FOG_KEYS, *cosmetics.KEYS),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts"),
}
_CELL_KEYS = {"region", "c", "cArray", "highlight", "highlightArray", "candidates"}
_CELL_KEYS |= {"givenPencilMarks", "centerPencilMarks", "cornerPencilMarks"}


def is_own(document: Document) -> bool:
    """Say whether an object with `size` and `grid` is f-puzzles', and no other's save."""
    rows = document["grid"] if isinstance(document["grid"], list) else []
    cells = [
        c for row in rows[:16] if isinstance(row, list) for c in row[:16] if isinstance(c, dict)
    ]
    keys = set(chain.from_iterable(cells))
    if "given" in keys or {} in cells or not keys <= {"value", *_CELL_KEYS}:
        return "given" in keys or {} in cells
    has_own_keys = not document.keys().isdisjoint({*_LISTS, *_FLAGS, *cosmetics.KEYS, "ruleset"})
    return bool(cells) and (has_own_keys or len({bool(c.get("value")) for c in cells}) == 1)


def read(document: Document) -> Published:
    """Return the puzzle with all its rules, words and drawings."""
    bare = Shape.of_size(number(document["size"]) or document["size"])
    rows = document["grid"]
    if len(rows) != bare.size or any(len(row) != bare.size for row in rows):
        raise FormatError(f"`grid` does not have {bare.size} rows of {bare.size} cells")
    cells = [cell for row in rows for cell in row]
    regions, found = _regions(cells, bare)
    for place, cell in zip(bare.cells, cells, strict=True):
        if marks := cell.get("givenPencilMarks"):
            found.append(rules.PencilMarks(place, map(_digit, marks)))
    found += [rule for key, value in document.items() if value for rule in _under(key, value)]
    found += _drawings(document, found)
    own = {key: value for key, value in document.items() if value}
    cages, metadata = own.get("cage", []), own.get("metadata")
    if cages or not _FOG_KEYS.isdisjoint(own):
        found += fog_in(Canvas.of(bare), own, cages)

    about = {**notes_in(cages), **(metadata if isinstance(metadata, dict) else {}), **own}
    shape = Shape.of_size(bare.size, regions=regions, rules=found)
    if variant := words(document.get("variant")):
        try:
            shape = rules.with_variant(shape, variant)
        except OptionError:
            shape = shape.with_rules(rules.Unread(f"the variant {variant[:40]!r}"))
    shape = rules.with_prose(shape, words(about.get("ruleset") or about.get("rules")))
    givens = tuple(_digit(cell.get("value")) if cell.get("given") else 0 for cell in cells)
    for place, given in zip(bare.cells, givens, strict=True):
        if given > bare.size:
            raise FormatError(f"{place} holds {given}; expected 1 to {bare.size}")
    entries = [cell.get("value") for cell in cells] if 0 in givens else []
    solution = _solution(about.get("solution"), bare) or _solution(entries, bare)
    shape = shape.credited(words(about.get("author")), solution)
    return Published(shape, givens, words(about.get("title")))


def _digit(value: Any) -> int:
    if (digit := number(value or 0)) is None:
        raise FormatError(f"{value!r:.20} is not a digit")
    return digit


def _solution(values: Any, bare: Shape) -> list[int]:
    """Return the setter's solution, or nothing unless it is whole and fits the board."""
    if not isinstance(values, list):
        values = words(values).split(",") if "," in words(values) else words(values)
    elif all(isinstance(row, list) for row in values):
        values = list(chain.from_iterable(values))
    digits = [number(value) or 0 for value in values[: len(bare.cells) + 1]]
    return digits if len(digits) == len(bare.cells) and set(digits) <= set(bare.digits) else []


def _boxes(size: int) -> list[int]:
    """Return f-puzzles' own numbers for the boxes, which for a prime side are the rows."""
    high, wide = usual_box(size)
    return [row // high * high + col // wide for row in range(size) for col in range(size)]


def _regions(cells: list[Any], bare: Shape) -> tuple[list[Any] | None, list[Rule]]:
    """Return the regions, and as rules the short ones that cells in no region leave behind."""
    usual = _boxes(bare.size)
    regions = [number(cell.get("region", box)) for cell, box in zip(cells, usual, strict=True)]
    if None not in regions:
        return None if regions == usual else regions, []
    short = [r for r, count in Counter(regions).items() if r is not None and count < bare.size]
    scraps: list[Rule] = [
        rules.ExtraRegion(c for c, own in zip(bare.cells, regions, strict=True) if own == region)
        for region in short
    ]
    return [None if region in short else region for region in regions], scraps


def _under(key: str, value: Any) -> list[Rule]:
    """Return the rules under one key."""
    try:
        if key in _READ_APART:
            return []
        if key in _FLAGS:
            return [_FLAGS[key]] if value != "false" else []
        if key == "negative":
            return [_NEGATIVES.get(name) or _unread(key, [name]) for name in dict.fromkeys(value)]
        if key in _LISTS:
            return [rule for entry in value for rule in _rules_in(key, entry)]
    except GridError as error:
        raise FormatError(f"`{key}`: {error}") from None
    except MISSHAPEN:
        raise FormatError(f"`{key}` is not as f-puzzles writes it") from None
    return _under_own_name(key, value) if _may_be_a_rule(key, value) else []


def _may_be_a_rule(key: str, value: Any) -> bool:
    """Say whether a key that f-puzzles lacks is a switch, names rules, or lists entries."""
    if value is True or re.search("(?i)rule|constraint|variant", key):
        return True
    return isinstance(value, list | dict) and bool(
        re.search(r"(?i)r\d+c\d|.\[|\[[{\d]", str(value))
    )


def _under_own_name(key: str, entries: Any) -> list[Rule]:
    kind = built_in().get(key) or known().get(key)
    if kind is None:
        return [_unread(key, entries)]
    try:
        return [made_from(kind, entry) for entry in ([{}] if entries is True else entries)]
    except MISSHAPEN:
        if key in built_in():  # another program means its own thing by the name
            return [_unread(key, entries)]
        fields = listed(f"`{name}`" for name in signature(kind).parameters)
        form = f"a list of objects with {fields}" if fields else "`true`"
        raise FormatError(f"`{key[:40]}`: this rule is written as {form}") from None


def _unread(key: str, value: Any) -> Rule:
    return rules.Unread(f"`{key[:40]}`", json.dumps({key: value}))


def _rules_in(key: str, entry: Document) -> Iterator[Rule]:
    """Yield the rules of one entry."""
    own = _LISTS[key]
    given = {name: entry[name] for name in own.fields if entry.get(name) not in (None, "", [])}
    if own.needs and own.needs not in given:
        return
    if "values" in given:
        given["values"] = map(_digit, given["values"])
    if "value" in given:
        given["value"] = _clue(key, given["value"])
        if own.kind is rules.Cage:  # any other text in a cage's corner is only a label
            given["value"] = given["value"] or None
        elif given["value"] is None:
            yield _unread(key, [entry])
            return
    lines = given.pop("lines", ())
    fields = {own.fields[name]: value for name, value in given.items()}
    if "lines" in own.fields:
        yield from (own.kind(line, **fields) for line in lines if len(line) > 1)
    else:
        yield own.kind(**fields)


def _clue(key: str, value: object) -> int | None:
    if key == "xv" and words(value).upper() in _LETTERS:
        return _LETTERS[words(value).upper()]
    return None if words(value).isalpha() else number(value)


def _drawings(document: Document, found: Sequence[Rule]) -> Iterator[Rule]:
    """Yield what an object draws. A line along a rule's own cells is that rule's look."""
    if any(isinstance(rule, rules.Drawing) for rule in found):
        return  # they stand under their own name, and the usual keys hold only a likeness
    names = {rule.name for rule in found}
    own = cosmetics.figures_in(document, lambda name: name in names or "unread" not in names)
    figures = list(dict.fromkeys([*_shades(document), *own, *_odd_labels(document)]))
    paths = {figure.points for figure in figures if isinstance(figure, Path)}
    lines = [(r.name, tuple(map(middle, r.cells))) for r in found if isinstance(r, OnLine)]
    plain = {rule.name for rule in found if hasattr(rule, "letter")}
    replaced = plain - {name for name, points in lines if points not in paths}
    looks = {points for name, points in lines if name in replaced}
    is_read = all(isinstance(figure, Path) and figure.points in looks for figure in figures)
    if figures:
        yield rules.Drawing(figures, replaced, is_read)


def _shades(document: Document) -> Iterator[SetterFigure]:
    for row, cells in enumerate(document["grid"]):
        for col, cell in enumerate(cells):
            if shade := cell.get("c") or next(iter(cell.get("cArray") or ()), ""):
                yield Patch(middle((row, col)), 1, 1, colour(shade, 0.5))


def _odd_labels(document: Document) -> Iterator[SetterFigure]:
    """Yield the clues that are no numbers, such as `?` or `<10`."""
    for key, own in _LISTS.items():
        for entry in document.get(key) or () if "value" in own.fields else ():
            label = words(entry.get("value"))
            if label and _clue(key, label) is None and "lines" not in own.fields:
                cells = as_cells([entry["cell"]] if "cell" in own.fields else entry["cells"])
                is_cage = own.kind is rules.Cage
                yield Border(cells, label, "") if is_cage else Text(middle(*cells), label)


def to_fpuzzles_link(shape: Shape, cells: Sequence[int], title: str = "") -> str:
    """Return the link that opens a puzzle in f-puzzles."""
    return f"https://f-puzzles.com/?load={_packed(shape, cells, title)}"


def to_sudokupad_link(shape: Shape, cells: Sequence[int], title: str = "") -> str:
    """Return the link that opens a puzzle in SudokuPad. No site can take a `//` out of it."""
    data = _packed(shape, cells, title)
    return f"https://sudokupad.app/fpuzzles{data.replace('/', '%2F')}"


def _packed(shape: Shape, cells: Sequence[int], title: str) -> str:
    if len(text := to_fpuzzles_json(shape, cells, title)) > MAX_INFLATED:
        raise FormatError("this puzzle is too large for a link; write it as fpuzzles JSON")
    return compress(text)


def to_fpuzzles_json(shape: Shape, cells: Sequence[int], title: str = "") -> str:
    """Return the object on one line, with the rules in words for whoever plays it there."""
    ruleset = shape.prose or "\n".join(shape.sentences) * bool(shape.variant)
    about = {"title": title, "author": shape.author, "ruleset": ruleset}
    document: dict[str, Any] = {key: text for key, text in about.items() if text}
    document |= {"size": shape.size, "grid": _rows(shape, cells)}
    if shape.solution:
        document["solution"] = list(shape.solution)
    drawings = [rule for rule in shape.rules if isinstance(rule, rules.Drawing)]
    if drawings:
        _add_drawings(document, drawings, shape)
    for rule in shape.rules:
        if not isinstance(rule, rules.Drawing | rules.Prose):
            _add_rule(document, rule, shape)
    for rule in shape.shown_rules:
        is_drawn = _KEY_BY_KIND.get(type(rule)) in _DRAWN_BY_SUDOKUPAD or rule in _FLAGS.values()
        if not (is_drawn or isinstance(rule, Remark)):
            _add_figures(
                document, cosmetics.as_setters(rule.figures(shape)), {cosmetics.COPY: rule.name}
            )
    return json.dumps(document, separators=(",", ":"))


def _rows(shape: Shape, digits: Sequence[int]) -> list[list[Entry]]:
    size = shape.size
    cells: list[Entry] = [{"value": digit, "given": True} if digit else {} for digit in digits]
    if shape.regions or (shape.box_rows, shape.box_cols) != usual_box(size):
        for cell, own, usual in zip(cells, layout(shape).regions, _boxes(size), strict=True):
            if own != usual:
                cell["region"] = own
    return [cells[start : start + size] for start in range(0, size**2, size)]


def _add_drawings(document: Entry, drawings: list[rules.Drawing], shape: Shape) -> None:
    """Add the setter's drawings, and their exact fields too if the usual keys cannot hold those."""
    _add_figures(document, [figure for own in drawings for figure in own.drawn], {})
    others = [rule for rule in shape.rules if not isinstance(rule, Remark)]
    if list(_drawings(document, others)) != drawings:
        document[rules.Drawing.name] = list(map(fields_of, drawings))


def _add_figures(document: Entry, figures: list[SetterFigure], mark: Entry) -> None:
    for key, entry in chain.from_iterable(map(cosmetics.entries_for, figures)):
        document.setdefault(key, []).append(entry | mark)


def _add_rule(document: Entry, rule: Rule, shape: Shape) -> None:
    if isinstance(rule, rules.PencilMarks):
        cell = document["grid"][rule.cell.row][rule.cell.col]
        earlier = cell.get("givenPencilMarks", rule.digits)
        cell["givenPencilMarks"] = [digit for digit in rule.digits if digit in earlier]
    elif isinstance(rule, rules.Fog):
        document["foglight"] = named(rule.lit or [(-1, -1)])  # with no light, it would have no fog
        for cause, effect in rule.triggers:
            trigger = {"type": "cellvalue", "cell": "".join(map(str, cause))}
            light = {"type": "foglight", "cells": "".join(map(str, effect))}
            document.setdefault("triggereffect", []).append({"trigger": trigger, "effect": light})
    elif isinstance(rule, rules.Unread) and (source := _source_of(rule)):
        key, value = source
        document[key] = [*document.get(key, ()), *value] if isinstance(value, list) else value
    elif key := _KEY_BY_KIND.get(type(rule), ""):
        document.setdefault(key, []).append(_entry_for(_LISTS[key], rule, shape))
    elif flags := [key for key, flag in _FLAGS.items() if flag == rule]:
        document[flags[0]] = True
    elif negatives := [key for key, negative in _NEGATIVES.items() if negative == rule]:
        document.setdefault("negative", []).extend(negatives)
    else:
        document.setdefault(rule.name, []).append(fields_of(rule))


def _source_of(rule: rules.Unread) -> tuple[str, Any] | None:
    """Return the key and the value that an unread part had, if they would be read as it again."""
    try:
        [(key, value)] = json.loads(rule.source).items()
        return (key, value) if _under(key, value) == [rule] else None
    except MISSHAPEN:
        return None


def _entry_for(own: _Listed, rule: Rule, shape: Shape) -> Entry:
    fields, entry = fields_of(rule), Entry()
    for key, field in own.fields.items():
        value = fields[field]
        if key == "cell":
            entry[key] = named([value])[0]
        elif key in ("cells", "cloneCells"):
            entry[key] = named(value)
        elif key == "lines":
            entry[key] = [named(value)]
        elif key != "value":
            entry[key] = value
        elif isinstance(rule, rules.XV):
            entry[key] = "X" if value == _LETTERS["X"] else "V"
        elif value != {"difference": 1, "ratio": 2}.get(rule.name):  # a plain dot has no number
            entry[key] = str(value)
    if isinstance(rule, rules.LittleKiller):  # other programs read its cells, not its direction
        entry["cells"] = named(next(rule.constraints(shape)).cells)
    return entry
