"""The JSON object of f-puzzles, read and written. SudokuPad opens it too.

A rule that f-puzzles has no key for is written under its own name, as a list of its fields. Each
rule that SudokuPad would not draw has drawings beside it, which are marked as copies.

A drawing stands at the mean of the cells that it lists. Sizes are as SudokuPad shows them: a line's
width and a text's size count half cells.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from inspect import signature
from itertools import chain, pairwise
from math import atan2, degrees, dist, floor
from typing import Any

import attrs

from sudoku_core import rules
from sudoku_core.board.cell import as_cells
from sudoku_core.board.figures import Border, Patch, Path, Point, SetterFigure, Text, colour, middle
from sudoku_core.board.shape import Rule, Shape, layout, usual_box
from sudoku_core.errors import FormatError, GridError, OptionError
from sudoku_core.links import board
from sudoku_core.links.board import MISSHAPEN, Canvas, Published, number, words
from sudoku_core.links.lzstring import MAX_INFLATED, compress
from sudoku_core.rules.data import fields_of, made_from
from sudoku_core.rules.dots import LETTERS
from sudoku_core.rules.known import built_in, known
from sudoku_core.rules.lines import OnLine
from sudoku_core.rules.remarks import Remark, as_drawn
from sudoku_core.text import listed

KEYS = {"size", "grid"}

Document = Mapping[str, Any]
Entry = dict[str, Any]

# The rules that f-puzzles lists, by our names. Its key for one is the name without its hyphens.
_DRAWN_BY_SUDOKUPAD = {
    *("odd", "even", "maximum", "minimum", "cage", "extra-region", "difference", "ratio", "xv"),
    *("quadruple", "clone", "thermometer", "palindrome", "between", "arrow", "little-killer"),
    "sandwich",
}
_NOT_DRAWN = {
    *("column-indexer", "row-indexer", "box-indexer", "slow-thermometer", "renban", "whispers"),
    *("region-sum", "entropic", "modular", "nabner", "double-arrow", "zipper", "lockout", "x-sum"),
    "skyscraper",
}
_KEYS = {name: name.replace("-", "") for name in _DRAWN_BY_SUDOKUPAD | _NOT_DRAWN}
_KEYS |= {"cage": "killercage", "little-killer": "littlekillersum", "sandwich": "sandwichsum"}
_KEYS |= {own: f"{_KEYS[own]}line" for own in ("between", "region-sum", "entropic", "modular")}
_KEYS |= {"zipper": "zipperline"}
_LISTS: dict[str, Any] = {key: built_in()[name] for name, key in _KEYS.items()}
_LISTS["regionsum"] = rules.RegionSum  # as older links have it
_FIELD_KEYS = {"total": "value", "gap": "value", "digits": "values"}
_FIELD_KEYS |= {"twins": "cloneCells", "bulb": "cells"}
_FLAGS: dict[str, Rule] = {
    "diagonal+": rules.Diagonal(rising=True),
    "diagonal-": rules.Diagonal(rising=False),
    "antiknight": rules.AntiKnight(),
    "antiking": rules.AntiKing(),
    "disjointgroups": rules.DisjointGroups(),
    "nonconsecutive": rules.NonConsecutive(),
}
_NEGATIVES: dict[str, Rule] = {"ratio": rules.AllRatios(), "xv": rules.AllXV()}
_FOG_KEYS = {"fogofwar", "foglight", "triggereffect"}
_COSMETICS = ("line", "cage", "circle", "rectangle", "text")
_READ_APART = {
    *("size", "grid", "title", "author", "ruleset", "rules", "solution", "metadata", "variant"),
    *(*_FOG_KEYS, *_COSMETICS, "disabledlogic", "truecandidatesoptions", "highlightConflicts"),
}
_CELL_KEYS = {"value", "region", "c", "cArray", "highlight", "highlightArray", "candidates"}
_CELL_KEYS |= {"givenPencilMarks", "centerPencilMarks", "cornerPencilMarks"}
_COPY = "fromConstraint"  # by this key, a drawing names the rule that it only shows
_CLEAR = "#00000000"
_MOST_IN_A_MEAN = 20


# An entry that was written by hand may have its clue or its cells under one of these.
_OTHER_NAMES = {"sum", "total", "target", "clue", "value", "line", "lines", "path", "points"}


@cache
def _fields(kind: Any) -> dict[str, attrs.Attribute[Any]]:
    """Return a rule's fields by their keys in an entry."""
    keys = {**_FIELD_KEYS, "cells": "lines"} if issubclass(kind, OnLine) else _FIELD_KEYS
    return {keys.get(field.name, field.name): field for field in attrs.fields(kind)}


def is_own(document: Document) -> bool:
    """Say whether an object with `size` and `grid` is f-puzzles', and no other's save."""
    grid = document["grid"] if isinstance(document["grid"], list) else []
    rows = (row for row in grid[:16] if isinstance(row, list))
    cells = [cell for row in rows for cell in row[:16] if isinstance(cell, dict)]
    keys = set(chain.from_iterable(cells))
    if "given" in keys or {} in cells or not keys <= _CELL_KEYS:
        return "given" in keys or {} in cells
    has_own_keys = not document.keys().isdisjoint({*_LISTS, *_FLAGS, *_COSMETICS, "ruleset"})
    return bool(cells) and (has_own_keys or len({bool(c.get("value")) for c in cells}) == 1)


def read(document: Document) -> Published:
    """Return the puzzle with all its rules, words and drawings."""
    bare = Shape.of_size(number(document["size"]) or document["size"])
    size, own = bare.size, {key: value for key, value in document.items() if value}
    if [len(row) for row in document["grid"]] != [size] * size:
        raise FormatError(f"`grid` does not have {size} rows of {size} cells")
    cells = list(chain.from_iterable(document["grid"]))
    regions, found = _regions(cells, bare)
    for place, cell in zip(bare.cells, cells, strict=True):
        if marks := cell.get("givenPencilMarks"):
            found.append(rules.PencilMarks(place, map(_digit, marks)))
    labels: list[SetterFigure] = []
    found += [rule for key, value in own.items() for rule in _under(key, value, labels)]
    found += _drawings(own, found, labels)
    cages, metadata = own.get("cage", []), own.get("metadata")
    if cages or not _FOG_KEYS.isdisjoint(own):
        canvas = Canvas(size, size, (row.cells for row in bare.houses[:size]), ())
        found += board.fog_in(canvas, own, cages)

    about = {**board.notes_in(cages), **(metadata if isinstance(metadata, dict) else {}), **own}
    shape = Shape.of_size(size, regions=regions, rules=found)
    if variant := words(document.get("variant")):
        try:
            shape = rules.with_variant(shape, variant)
        except OptionError:
            shape = shape.with_rules(rules.Unread(f"the variant {variant[:40]!r}"))
    shape = rules.with_prose(shape, words(about.get("ruleset") or about.get("rules")))
    givens = tuple(_digit(cell.get("value")) if cell.get("given") else 0 for cell in cells)
    if (largest := max(givens)) > size:
        place = bare.cells[givens.index(largest)]
        raise FormatError(f"{place} holds {largest}; expected 1 to {size}")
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


def _under(key: str, value: Any, labels: list[SetterFigure]) -> list[Rule]:
    """Return the rules under one key. Clues that are no numbers, such as `?`, join the `labels`."""
    try:
        if key in _FLAGS:
            return [_FLAGS[key]] if value != "false" else []
        if key == "negative":
            return [_NEGATIVES.get(name) or _unread(key, [name]) for name in dict.fromkeys(value)]
        if key in _LISTS:
            return [rule for entry in value for rule in _rules_in(key, entry, labels)]
    except GridError as error:
        raise FormatError(f"`{key}`: {error}") from None
    except MISSHAPEN:
        raise FormatError(f"`{key}` is not as f-puzzles writes it") from None
    return [] if key in _READ_APART else _under_own_name(key, value)


def _under_own_name(key: str, entries: Any) -> list[Rule]:
    """Read a key that f-puzzles lacks, if it is a switch, names rules, or lists entries."""
    lists = isinstance(entries, list | dict) and re.search(r"(?i)r\d+c\d|.\[|\[[{\d]", str(entries))
    if not (lists or entries is True or re.search("(?i)rule|constraint|variant", key)):
        return []
    if not (kind := built_in().get(key) or known().get(key)):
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


def _rules_in(key: str, entry: Document, labels: list[SetterFigure]) -> list[Rule]:
    """Return the rules of one entry: one for each of its lines, or none if its clue is blank."""
    kind, fields = _LISTS[key], _fields(_LISTS[key])
    given = {name: entry[name] for name in fields if entry.get(name) not in (None, "", [])}
    if "lines" in fields and "cells" not in fields and entry.get("cells"):
        given.setdefault("lines", [entry["cells"]])
    elif len(given) < len(fields) and any(map(entry.get, _OTHER_NAMES - fields.keys())):
        return [_unread(key, [entry])]
    if any(fields[own].default is attrs.NOTHING for own in fields.keys() - given if "value" in own):
        return []
    if "values" in given:
        given["values"] = map(_digit, given["values"])
    if "value" in given:
        label, letters = words(given["value"]), LETTERS if kind is rules.XV else {}
        clue = letters.get(label.upper()) if label.isalpha() else number(label)
        if clue is None and label and "lines" not in fields:
            cells = as_cells([entry["cell"]] if "cell" in fields else entry["cells"])
            is_cage = kind is rules.Cage
            labels.append(Border(cells, label, "") if is_cage else Text(middle(*cells), label))
        if clue is None and kind is not rules.Cage:  # there, any other text is only a label
            return [_unread(key, [entry])]
        given["value"] = clue or None if kind is rules.Cage else clue
    lines = given.pop("lines", ())
    make = partial(kind, **{fields[name].name: value for name, value in given.items()})
    return [make(line) for line in lines if len(line) > 1] if "lines" in fields else [make()]


def _drawings(
    document: Document, found: Sequence[Rule], labels: Iterable[SetterFigure] = ()
) -> list[Rule]:
    """Return what an object draws. A line along a rule's own cells is that rule's look."""
    names = {rule.name for rule in found}
    if rules.Drawing.name in names:
        return []  # they stand under their own name, and the usual keys hold only a likeness
    drawn = (board.drawn(partial(_figures, key, names), document.get(key)) for key in _COSMETICS)
    if not (figures := list(dict.fromkeys(as_drawn(chain(_shades(document), *drawn, labels))))):
        return []
    paths = {figure.points for figure in figures if isinstance(figure, Path)}
    lines = [(r.name, tuple(map(middle, r.cells))) for r in found if isinstance(r, OnLine)]
    plain = {rule.name for rule in found if hasattr(rule, "letter")}
    replaced = plain - {name for name, points in lines if points not in paths}
    looks = {points for name, points in lines if name in replaced}
    is_read = all(isinstance(figure, Path) and figure.points in looks for figure in figures)
    return [rules.Drawing(figures, replaced, is_read)]


def _shades(document: Document) -> Iterator[SetterFigure]:
    for row, cells in enumerate(document["grid"]):
        for col, cell in enumerate(cells):
            if shade := cell.get("c") or next(iter(cell.get("cArray") or ()), ""):
                yield Patch(middle((row, col)), 1, 1, colour(shade, 0.5))


def _figures(key: str, names: set[str], entry: Document) -> Iterator[SetterFigure]:
    """Yield what an entry draws, unless it is a copy. One of a rule that was not read is kept."""
    if entry.get(_COPY) and (entry[_COPY] in names or rules.Unread.name not in names):
        return
    role, ink = entry.get("outlineC", "black"), entry.get("fontC", "black")
    text, angle = words(entry.get("value")), float(entry.get("angle") or 0)
    if key == "line":
        for line in filter(None, entry["lines"]):
            yield Path(map(middle, as_cells(line)), role, float(entry.get("width", 0.3)) / 2)
        return
    cells = as_cells(entry.get("cells") or [entry["cell"]])
    if key == "cage":
        yield from () if board.is_undrawn(text) else [Border(cells, text, role, ink)]
        return
    size = float(entry.get("size") or 1) / 2
    if key != "text":
        width, height = (float(entry.get(side, 0.5)) for side in ("width", "height"))
        fill, rounding = entry.get("baseC", "white"), (key == "circle") * min(width, height)
        yield Patch(middle(*cells), width, height, fill, role, 1 / 64, rounding / 2, angle, "over")
        size = min(size, 0.6 * width, 0.6 * height)
    if text:
        yield Text(middle(*cells), text, ink, size, angle)


def to_fpuzzles_link(shape: Shape, cells: Sequence[int], title: str = "") -> str:
    """Return the link that opens a puzzle in f-puzzles."""
    if len(text := to_fpuzzles_json(shape, cells, title)) > MAX_INFLATED:
        raise FormatError("this puzzle is too large for a link; write it as fpuzzles JSON")
    return f"https://f-puzzles.com/?load={compress(text)}"


def to_sudokupad_link(shape: Shape, cells: Sequence[int], title: str = "") -> str:
    """Return the link that opens a puzzle in SudokuPad. No site can take a `//` out of it."""
    data = to_fpuzzles_link(shape, cells, title).partition("?load=")[2]
    return f"https://sudokupad.app/fpuzzles{data.replace('/', '%2F')}"


def to_fpuzzles_json(shape: Shape, cells: Sequence[int], title: str = "") -> str:
    """Return the object on one line, with the rules in words for whoever plays it there."""
    ruleset = shape.prose or "\n".join(shape.sentences) * bool(shape.variant)
    about = {"title": title, "author": shape.author, "ruleset": ruleset, "size": shape.size}
    about |= {"grid": _rows(shape, cells), "solution": list(shape.solution)}
    document = {key: value for key, value in about.items() if value}
    if drawings := [rule for rule in shape.rules if isinstance(rule, rules.Drawing)]:
        _add_figures(document, [figure for own in drawings for figure in own.drawn], {})
        if _drawings(document, shape.as_read.rules) != drawings:  # the usual keys cannot hold them
            document[rules.Drawing.name] = list(map(fields_of, drawings))
    for rule in shape.rules:
        if not isinstance(rule, rules.Drawing | rules.Prose):
            _add_rule(document, rule, shape)
    for rule in shape.shown_rules:
        is_drawn = rule.name in _DRAWN_BY_SUDOKUPAD and type(rule) in _LISTS.values()
        if not (is_drawn or rule in _FLAGS.values() or isinstance(rule, Remark)):
            _add_figures(document, board.as_setters(rule.figures(shape)), {_COPY: rule.name})
    return json.dumps(document, separators=(",", ":"))


def _rows(shape: Shape, digits: Sequence[int]) -> list[list[Entry]]:
    size = shape.size
    cells: list[Entry] = [{"value": digit, "given": True} if digit else {} for digit in digits]
    if shape.regions or (shape.box_rows, shape.box_cols) != usual_box(size):
        for cell, own, usual in zip(cells, layout(shape).regions, _boxes(size), strict=True):
            if own != usual:
                cell["region"] = own
    return [cells[start : start + size] for start in range(0, size**2, size)]


def _add_rule(document: Entry, rule: Rule, shape: Shape) -> None:
    if isinstance(rule, rules.PencilMarks):
        cell = document["grid"][rule.cell.row][rule.cell.col]
        earlier = cell.get("givenPencilMarks", rule.digits)
        cell["givenPencilMarks"] = [digit for digit in rule.digits if digit in earlier]
    elif isinstance(rule, rules.Fog):
        document["foglight"] = _named(rule.lit or [(-1, -1)])  # with no light, it would have no fog
        for cause, effect in rule.triggers:
            trigger = {"type": "cellvalue", "cell": "".join(map(str, cause))}
            light = {"type": "foglight", "cells": "".join(map(str, effect))}
            document.setdefault("triggereffect", []).append({"trigger": trigger, "effect": light})
    elif isinstance(rule, rules.Unread) and (source := _source_of(rule)):
        key, value = source
        document[key] = [*document.get(key, ()), *value] if isinstance(value, list) else value
    elif type(rule) in _LISTS.values():
        document.setdefault(_KEYS[rule.name], []).append(_entry_for(rule, shape))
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
        return (key, value) if _under(key, value, []) == [rule] else None
    except MISSHAPEN:
        return None


def _entry_for(rule: Rule, shape: Shape) -> Entry:
    entry = Entry()
    for key, field in _fields(type(rule)).items():
        value = getattr(rule, field.name)
        if key == "cell":
            entry[key] = str(value).upper()
        elif key in ("cells", "cloneCells", "lines"):
            entry[key] = [_named(value)] if key == "lines" else _named(value)
        elif key != "value":
            entry[key] = value
        elif isinstance(rule, rules.XV):
            entry[key] = "X" if value == LETTERS["X"] else "V"
        elif value != field.default:  # a plain dot has no number
            entry[key] = str(value)
    if isinstance(rule, rules.LittleKiller):  # other programs read its cells, not its direction
        entry["cells"] = _named(next(rule.constraints(shape)).cells)
    return entry


def _named(cells: Iterable[tuple[int, ...]]) -> list[str]:
    return [f"R{row + 1}C{col + 1}" for row, col in cells]


def _add_figures(document: Entry, figures: Iterable[SetterFigure], mark: Entry) -> None:
    for key, entry in chain.from_iterable(map(_likeness, figures)):
        document.setdefault(key, []).append(entry | mark)


def _likeness(figure: SetterFigure) -> Iterator[tuple[str, Entry]]:
    """Yield the entries that come nearest to a figure, each with its key."""
    match figure:
        case Path():
            yield from _line(figure)
        case Patch(at=at, width=width, height=height, fill=fill, role=role):
            # SudokuPad lays these over its lines, so what should lie under them must let them show.
            is_shade = figure.layer == "under" and not figure.rounding
            base = f"{fill}80" if is_shade and len(fill) == 7 else fill
            looks = {"baseC": base or _CLEAR, "outlineC": role or _CLEAR, "angle": figure.angle}
            sides = {"width": width, "height": height}
            yield "circle" if figure.rounding else "rectangle", {**_place(at), **looks, **sides}
        case Text(at=at, text=text, role=role, size=size, angle=angle):
            looks = {"fontC": role or _CLEAR, "size": 2 * size, "angle": angle}
            yield "text", {**_place(at), "value": text, **looks}
        case Border(cells=cells, label=label, role=role, ink=ink, fill=fill):
            for cell in cells if fill else ():
                yield from _likeness(Patch(middle(cell), 1, 1, fill))
            if (role or label) and (shown := _named(c for c in cells if min(c) >= -1)):
                looks = {"outlineC": role or _CLEAR, "fontC": ink or _CLEAR}
                yield "cage", {"cells": shown, **({"value": label} if label else {}), **looks}


def _line(path: Path) -> Iterator[tuple[str, Entry]]:
    """Yield a line through cells. Any other stroke is a thin rectangle, turned."""
    head = path.arrowhead()
    strokes = list(pairwise([*path.points[:-1], *(head[1:2] or path.points[-1:])]))
    if path.role and all(side % 1 == 0.5 and side > -1 for point in path.points for side in point):
        cells, strokes = _named((floor(y), floor(x)) for x, y in path.points), []
        yield "line", {"lines": [cells], "outlineC": path.role, "width": 2 * path.width}
    for (x0, y0), (x1, y1) in chain(strokes, pairwise(head)):
        at, angle = ((x0 + x1) / 2, (y0 + y1) / 2), degrees(atan2(y1 - y0, x1 - x0))
        length, role = dist((x0, y0), (x1, y1)) + path.width, path.role or path.fill
        yield from _likeness(Patch(at, length, path.width, role, rounding=1, angle=angle))


def _place(at: Point) -> Entry:
    """Return the fewest cells whose mean is a point. No row or column is less than 0."""
    sides = [max(-1.0, side - 0.5) for side in reversed(at)]
    for count in range(1, _MOST_IN_A_MEAN + 1):
        if all(abs(side * count - round(side * count)) <= 0.02 * count for side in sides):
            break
    spread = ([(round(side * count) + k) // count for k in range(count)] for side in sides)
    return {"cells": _named(zip(*spread, strict=True))}
