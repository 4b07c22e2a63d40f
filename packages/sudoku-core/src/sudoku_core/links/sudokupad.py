"""SudokuPad's own data. It names no rule: it has a grid, drawings, and the setter's words."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

from sudoku_core.board.figures import Border, Layer, Patch, Path, SetterFigure, Text, colour, middle
from sudoku_core.board.shape import Rule
from sudoku_core.links import board
from sudoku_core.links.board import Canvas, Published, drawn, words
from sudoku_core.rules import AntiKing, AntiKnight, Drawing, ExtraRegion, with_prose
from sudoku_core.rules.remarks import as_drawn

KEYS = {"cells"}

Part = Mapping[str, Any]

_PIXELS = 64  # to a cell
_MOVES: dict[str, Rule] = {"antiknight": AntiKnight(), "antiking": AntiKing()}
_OWN_KEYS = {"regions", "cages", "cellSize", "lines", "arrows", "overlays", "underlays", "metadata"}
_CELL_KEYS = {"value", "given", "pencilMarks", "centremarks"}
_LONG_KEYS = {
    "ce": "cells", "cs": "cellSize", "re": "regions", "ca": "cages", "l": "lines", "a": "arrows",
    "o": "overlays", "u": "underlays", "v": "value", "ct": "center", "w": "width", "h": "height",
    "r": "rounded", "te": "text", "fs": "fontSize", "c": "color", "c1": "borderColor",
    "c2": "backgroundColor", "th": "thickness", "hl": "headLength", "wp": "wayPoints",
    "t": "title", "d": "duration", "d2": "d",
}  # fmt: skip
_LONG_VALUES = {"t": True, "f": False, "#0": "#000000", "#F": "#FFFFFF"}
_SHORT = re.compile(
    r"""'(?P<text>(?:\\.|[^'\\])*+)'?|(?P<same>"(?:\\.|[^"\\])*+"?)|(?<=[{,])(?P<key>\w++)(?=:)"""
    r"|(?<=:)(?P<value>t|f|#0|#F|[0-9a-fA-F]{6})(?=[,}])|(?<=[\[,])(?=,)|(?<=,)(?=\])",
    re.DOTALL,
)
_LAYERS: dict[str, Layer] = {
    **dict.fromkeys(["background", "underlay"], "under"),
    **dict.fromkeys(["cell-colors", "arrows", "cages", "cell-highlights"], "middle"),
    **dict.fromkeys(["cell-grids", "overlay"], "over"),
}


def is_shorthand(text: str) -> bool:
    """Say whether text is in SudokuPad's shorthand for JSON."""
    return text.startswith(("{id:", "{cs:", "{ce:")) or bool(re.match(r"\{\w+:.*,ce:\[\[", text))


def as_json(shorthand: str) -> str:
    """Return the JSON that shorthand stands for."""

    def in_full(match: re.Match[str]) -> str:
        if match["text"] is not None:
            quotes = {"\\'": "'", '"': '\\"'}
            inside = re.sub(r'(?s)\\.|"', lambda own: quotes.get(own[0], own[0]), match["text"])
            return f'"{inside}"'
        if key := match["key"]:
            return json.dumps(_LONG_KEYS.get(key, key))
        if value := match["value"]:
            return json.dumps(_LONG_VALUES.get(value, f"#{value}"))
        return match["same"] or "{}"

    return _SHORT.sub(in_full, shorthand)


def is_own(data: Part) -> bool:
    """Say whether an object with `cells` is SudokuPad's, and no other program's save."""
    rows = data["cells"]
    if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
        return False
    return not _OWN_KEYS.isdisjoint(data) and all(
        isinstance(cell, dict) and cell.keys() <= _CELL_KEYS and cell.get("given", True)
        for cell in chain.from_iterable(rows)
    )


def read(data: Part) -> Published:
    """Return the puzzle, with all that it draws and says."""
    rows = data["cells"]
    cages = [cage for cage in data.get("cages") or () if isinstance(cage, dict)]
    metadata = data.get("metaData") or data.get("metadata") or {}
    about = {**data, **board.notes_in(cages), **metadata}
    solution = words(about.get("solution")).replace("\n", ",")
    width = max(map(len, rows))
    regions = [region for region in data.get("regions") or () if isinstance(region, list)]
    canvas = Canvas(len(rows), width, regions, solution.split(",") if "," in solution else solution)
    cells = [cell or {} for row in rows for cell in [*row, *[None] * (width - len(row))]]
    givens, printed = canvas.givens([cell.get("value") for cell in cells])

    lines = as_drawn(drawn(partial(_line, canvas), data.get("lines")))
    bulbs = {line.role[:7] for line in lines}
    figures = chain(
        drawn(partial(_mark, canvas, "under", bulbs), data.get("underlays")),
        lines,
        drawn(partial(_arrow, canvas), data.get("arrows")),
        drawn(partial(_cage, canvas), cages),
        canvas.borders,
        drawn(partial(_mark, canvas, "over", bulbs), data.get("overlays")),
        printed,
        drawn(partial(_notes, canvas), list(enumerate(cells))),
    )
    hidden = list(_hidden_regions(canvas, cages))
    rules: list[Rule] = [*hidden, Drawing(figures, {rule.name for rule in hidden})]
    rules += [rule for key, rule in _MOVES.items() if about.get(key) in (True, "true")]
    shape = canvas.shape([*rules, *board.fog_in(canvas, data, cages)], words(about.get("author")))
    shape = with_prose(shape, words(about.get("rules")))
    return Published(shape, givens, words(about.get("title")))


def _hidden_regions(canvas: Canvas, cages: list[Any]) -> Iterator[Rule]:
    """Yield the groups without repeats that SudokuPad checks, but does not draw."""
    houses = {frozenset(house.cells) for house in canvas.shape(()).houses}
    for cage in cages:
        if cage.get("hidden") and cage.get("unique") and cage.get("cells"):
            cells = canvas.cells(cage["cells"])
            is_new = canvas.holds(*cells) and not any(house.issuperset(cells) for house in houses)
            if is_new and not canvas.repeats(cells):
                yield ExtraRegion(cells)


def _length(part: Part, *keys: str, default: float) -> float:
    """Return the first of some lengths in pixels that a part has, in cells."""
    pixels = next((part[key] for key in keys if part.get(key) is not None), default)
    return float(str(pixels).removesuffix("px")) / _PIXELS


def _colour(part: Part, *keys: str, default: str = "", share: str = "stroke-opacity") -> str:
    name = next((part[key] for key in keys if part.get(key)), default)
    return colour(name, float(part.get("opacity", 1)) * float(part.get(share, 1)))


def _line(canvas: Canvas, part: Part) -> Iterator[Path]:
    role, fill = _colour(part, "stroke", "color"), _colour(part, "fill", share="fill-opacity")
    dashes = re.findall(r"\d*\.?\d+", words(part.get("stroke-dasharray")))[:2]
    dash = sum(map(float, dashes)) / max(1, len(dashes)) / _PIXELS
    width = _length(part, "thickness", "stroke-width", default=1)
    points = [canvas.point(col, row) for row, col in part.get("wayPoints") or ()]
    layer = _LAYERS.get(part.get("target", ""), "middle")
    for run in [points] if points else _flattened(canvas, part["d"]):
        path = Path(run, role, width, fill, dash, layer=layer)
        if len(run) > 1 and (path.role or path.fill):
            yield path


def _flattened(canvas: Canvas, outline: str) -> list[list[tuple[float, float]]]:
    """Return an SVG path as runs of points. Only its numbers are kept, so nothing in it can act."""
    from svg.path import Linear, Move, parse_path  # few puzzles have one

    runs: list[list[complex]] = []
    for segment in parse_path(outline[:100_000]):
        if isinstance(segment, Move):
            runs.append([])
        steps = 1 if isinstance(segment, Move | Linear) else 8
        runs[-1] += [segment.point(step / steps) / _PIXELS for step in range(1, steps + 1)]
    return [[canvas.point(point.real, point.imag) for point in run] for run in runs]


def _arrow(canvas: Canvas, part: Part) -> Iterator[SetterFigure]:
    for line in _line(canvas, part):
        head = float(part.get("headLength") or 5 * line.width)
        yield Path(line.points, line.role, line.width, head=head, layer=line.layer)


def _cage(canvas: Canvas, cage: Part) -> Iterator[SetterFigure]:
    label, style = words(cage.get("value")), words(cage.get("style", "killer"))
    role = cage.get("outlineC") or cage.get("borderColor") or "black"
    ink = cage.get("fontC") or cage.get("textColor") or "black"
    cells = canvas.cells(cage["cells"])
    if not cells or cage.get("hidden") or board.is_undrawn(label):
        return
    if style == "box":
        yield Border(cells, label, role, ink, width=0.045, inset=0, dashed=False)
    elif style == "extraregion" or style.endswith("Indexer"):
        yield Border(cells, label, "", ink, colour(cage.get("outlineC") or "#b2b2b2", 0.4))
    elif (role := colour(role) if style == "killer" else "") or (label and colour(ink)):
        yield Border(cells, label, role, ink)


def _mark(canvas: Canvas, layer: Layer, bulbs: set[str], part: Part) -> Iterator[SetterFigure]:
    """Yield the shape and the text of an underlay or an overlay."""
    at, layer = canvas.point(*part["center"][::-1]), _LAYERS.get(part.get("target", ""), layer)
    width, height, angle = (float(part.get(key) or 0) for key in ("width", "height", "angle"))
    own_fill = words(part.get("backgroundColor")).lower()
    # SudokuPad halves a plain colour, but for black, white, its grey and a thermometer's bulb.
    is_bulb = part.get("rounded") and own_fill in bulbs
    is_halved = len(own_fill) in (4, 7) and own_fill not in ("#000000", "#cfcfcf", "#ffffff")
    fill = _colour(part, "backgroundColor", share="fill-opacity")
    role = "" if _colour(part, "borderColor") == fill else _colour(part, "borderColor")
    fill = colour(fill, 0.5 if is_halved and not is_bulb else 1)
    border = _length(part, "borderSize", "thickness", default=2)
    rounding = min(width, height) / 2 if part.get("rounded") else 0
    patch = Patch(at, width, height, fill, role, border, rounding, angle, layer)
    if width and height and (patch.fill or patch.role):
        yield patch
    if text := words(part.get("text")):
        size = _length(part, "fontSize", default=12) + 4 / _PIXELS  # as SudokuPad adds
        ink = _colour(part, "textColor", "color", default="black", share="fill-opacity")
        ground = patch.fill if size <= 0.25 and not patch.rounding else ""
        anchor: Any = part.get("textAnchor") or part.get("text-anchor") or "middle"
        if part.get("dominant-baseline") == "alphabetic":
            at = (at[0], at[1] - 0.35 * size)
        yield Text(at, text, ink, size, angle, anchor, ground, layer=layer)


def _notes(canvas: Canvas, placed: tuple[int, Part]) -> Iterator[SetterFigure]:
    """Yield the small digits that the setter printed in a cell."""
    place, cell = placed
    x, y = middle(canvas.cell(*divmod(place, canvas.width)))
    if text := "".join(map(words, cell.get("centremarks") or ())):
        yield Text((x, y), text, size=min(0.3, 1.5 / len(text)))
    if text := " ".join(map(words, cell.get("pencilMarks") or ())).strip():
        yield Text((x - 0.42, y - 0.3), text, size=min(0.26, 1.7 / len(text)), anchor="start")
