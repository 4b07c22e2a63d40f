"""What a desk shows: the board with its highlights, and the words and buttons beside it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Distinct, Sum
from sudoku_core.board.shape import Shape
from sudoku_core.desk.desk import USUAL_PENS, Desk
from sudoku_core.desk.forms import Paragraph
from sudoku_core.desk.selection import Selection, Walk
from sudoku_core.drawing import Scene, glow
from sudoku_core.play import COLOURS, Hint, Pen, Square, View
from sudoku_core.storage import Settings
from sudoku_core.text import counted, listed, printable, sentence

PENS = {pen: pen.name.title() for pen in (*USUAL_PENS, Pen.CORNER, Pen.LETTER, Pen.LINE)}
"""All the pens in their order, with their labels."""

_CELL = re.compile(r"r\d+c\d+")
_MOST_COMBINATIONS = 12  # to list; a cage with more tells a solver little
_HINT_LABELS = ("Hint", "Why?", "Do it", "Next hint")  # by the stage that shows
_PENS = {
    Pen.NOTE: "A note is a small digit that a cell might hold. Write it again to take it away.",
    Pen.CORNER: "Corner marks fill a cell's corners, the smallest first.",
    Pen.CENTRE: "Centre marks stand together in the middle of a cell.",
    Pen.LETTER: "Type a letter to write it, and again to take it away. Space takes the next pen.",
    Pen.LINE: "Drag, or hold Shift with the arrows, to draw a line. A click or Enter is a cross.",
}
_CHAIN = "The full stop and the comma step through the links."


def scene_of(desk: Desk) -> Scene:
    """Return the board to paint for a desk."""
    if desk.empty:
        return covered(" ")
    view, settings = desk.view, desk.settings
    names_cells = bool(desk.study or desk.hint_drawn or view.named)
    scene = attrs.evolve(
        view_scene(view),
        coordinates=settings.show_coordinates or (names_cells and not view.solved),
        colour_help=settings.colour_letters,
    )
    if (progress := desk.celebration) is not None:
        return attrs.evolve(scene, glow=glow(scene.shape, desk.selection.cursor, progress))
    if view.paused or view.solved:
        return scene
    if desk.study:
        step = desk.study.step
        squares = tuple(Square(s.cell, step.board.grid[s.cell], s.given) for s in view.squares)
        scene = attrs.evolve(scene, squares=squares)
        earlier = desk.study.steps[: desk.study.index]
        if any(own.eliminations for own in earlier):  # until then, a single needs no notes
            scene = scene.with_candidates(step.board, step)
        return desk.study.drawn_on(scene)

    hint = desk.hint_drawn
    if hint:
        scene = attrs.evolve(scene, houses=hint.houses, cells=hint.cells)
    if desk.walk:
        scene = desk.walk.drawn_on(scene)
    elif not desk.remarks:  # a proof marks its own cells
        scene = attrs.evolve(scene, named=view.named)
    scene = highlighted(scene, desk.selection, desk.digit, settings, lambda: view.candidates)
    if hint and hint.stage < 3:  # what follows the cursor would be taken for a part of the hint
        return attrs.evolve(scene, peers=frozenset(), digit=desk.digit)
    return scene


def view_scene(view: View) -> Scene:
    """Return a game as its player sees it, with no highlight."""
    scene = Scene(shape=view.shape, squares=view.squares, fog=view.fog, lines=view.lines)
    return attrs.evolve(scene, crosses=view.crosses, cover="Paused" if view.paused else "")


def covered(text: str) -> Scene:
    """Return an empty board under some words."""
    shape = Shape()
    return Scene(shape=shape, squares=tuple(map(Square, shape.cells)), cover=text)


def highlighted(
    scene: Scene,
    selection: Selection,
    digit: int,
    settings: Settings,
    candidates: Callable[[], Mapping[Cell, frozenset[int]]] = dict,
) -> Scene:
    """Return a scene with a selection, a chosen digit, and the highlights that the settings allow.

    Where every empty cell has notes, the highlights go by them. Otherwise they go by `candidates`,
    which is slow on a variant, and so is called only if it is needed.
    """
    cursor, selected = selection.cursor, selection.cells
    digits = {square.digit for square in scene.squares if square.cell in selected}
    followed = digits.pop() if len(digits) == 1 and settings.highlight_digit else 0
    crossed = settings.highlight_houses and len(selected) == 1 and not digit
    # In digit-first entry a digit is always chosen, and showing its places would spoil the game.
    filtering = digit and not settings.digit_first
    left: Mapping[Cell, frozenset[int]] = {}
    if filtering or settings.highlight_pairs:
        left = {square.cell: square.noted for square in scene.squares if not square.digit}
        left = left if all(left.values()) else candidates()
    pairs = (cell for cell in left if settings.highlight_pairs and len(left[cell]) == 2)
    return attrs.evolve(
        scene,
        cursor=cursor,
        selected=selected,
        digit=digit or followed,
        peers=_peers(scene.shape, cursor) if crossed else frozenset(),
        spots=frozenset(cell for cell in left if filtering and digit in left[cell]),
        pairs=frozenset(pairs),
    )


def _peers(shape: Shape, cell: Cell) -> frozenset[Cell]:
    if shape.has_fog:  # the other peers would trace a cage or a line through the fog
        return frozenset(peer for house in shape.houses_of(*cell) for peer in house.cells) - {cell}
    return frozenset(shape.peers(*cell))


# The words


def words_of(desk: Desk, *, rules: bool = True) -> list[Paragraph]:
    """Return all that stands beside the board, the most pressing first.

    A frontend that keeps a place of its own for the puzzle's `rules` can have them left out.
    """
    said = [*map(Paragraph, desk.remarks), *(Paragraph(task, "faint") for task in desk.busy)]
    return [paragraph for paragraph in (*said, *_about_the_game(desk, rules)) if paragraph.text]


def suggestions(desk: Desk) -> tuple[str, ...]:
    """Return the names of the commands that answer `words_of`, to show as buttons with it."""
    if not desk.visible or desk.view.solved:
        return ()
    if desk.walk and desk.walk.links:
        return ("link-back", "link-on")
    return ("play-on", "restart") if desk.view.lost and not desk.playing_on else ()


def hint_label(view: View) -> str:
    """Return what asking for a hint would give now, as a button says it."""
    return _HINT_LABELS[view.hint.stage if view.hint else 0]


def hint_words(hint: Hint, walk: Walk | None = None) -> list[Paragraph]:
    """Return a stage of a hint. `walk` is the player's place in its chain."""
    if not (hint.step and hint.step.branches):
        return [Paragraph(line) for line in hint.text.splitlines()]
    move = [Paragraph(hint.step.move)] if hint.stage == 3 else []
    return [*(walk or Walk([hint.step])).reason(), *move]


def heading_of(view: View) -> tuple[str, str]:
    """Return a game's name, and a line about it. A setter's puzzle goes by its own title."""
    title, setter = printable(view.title), printable(view.shape.author)
    is_named = bool(title and (setter or view.shape.prose))
    about = [
        f"by {setter}" if setter else "",
        (view.difficulty or "").capitalize() if is_named else title,
        f"attempt {view.attempt} (unranked)" if view.attempt > 1 else "",
    ]
    return title if is_named else view.kind, " · ".join(filter(None, about))


# The rules


def rules_of(view: View) -> list[Paragraph]:
    """Return a puzzle's rules: in its setter's words if it has any, and else in ours."""
    own = [printable(line.strip()) for line in view.shape.prose.splitlines()]
    texts = [line for line in own if line] or view.shape.sentences
    caveat = [Paragraph(view.unchecked, "faint")] if view.unchecked else []
    return [*map(Paragraph, texts), *caveat]


def rules_in_full(view: View) -> list[Paragraph]:
    """Return a puzzle's rules, and then each region, cage, line and clue with its cells."""
    shape, lines = view.shape, []
    for region in shape.houses[2 * shape.size :] if shape.regions else ():
        lines.append(f"{str(region).capitalize()}: {_spaced(region.cells)}.")
    for rule in () if shape.has_fog else shape.as_read.rules:  # a cage may reach under the fog
        demands = list(dict.fromkeys(constraint.words for constraint in rule.constraints(shape)))
        # A clue's cell may lie outside the grid, and a plugin's cells may be plain pairs.
        cells = [Cell(*cell) for cell in getattr(rule, "cells", ()) if cell in shape.cells]
        if demands and cells and not set(map(str, cells)) <= set(_CELL.findall(" ".join(demands))):
            demands[-1] += f". Its cells are {_spaced(cells)}"
        lines.append(" ".join(map(sentence, demands)))
    return [*rules_of(view), *(Paragraph(line) for line in dict.fromkeys(lines) if line)]


def rules_at(view: View, cell: Cell) -> list[str]:
    """Return a sentence for each rule on a cell, other than its row, column and box."""
    seen = (rule for rule in view.shape.constraints if view.fog.isdisjoint(rule.cells))
    found = (rule.words for rule in seen if cell in rule.cells)
    return [sentence(words) for words in dict.fromkeys(found)]


def sums_of(view: View, cells: Collection[Cell]) -> list[str]:
    """Return the sum of some cells, and the combinations of a cage that holds them all.

    A board with no rules beyond its houses has no use for either, and gives none.
    """
    if view.paused or not view.shape.rules:
        return []
    chosen = set(cells)
    cages = [cage for cage in _cages(view.shape) if view.fog.isdisjoint(cage.cells)]
    around = (cage for cage in cages if chosen.issubset(cage.cells))
    total = _total(view, chosen, cages) if len(chosen) > 1 else []
    return [*total, *(_combinations(view, cage) for cage in around)]


def _spaced(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


@lru_cache(maxsize=4)
def _cages(shape: Shape) -> list[Sum]:
    """Return the plain sums whose digits cannot repeat."""
    groups = {frozenset(rule.cells) for rule in shape.constraints if isinstance(rule, Distinct)}
    sums = (rule for rule in shape.constraints if isinstance(rule, Sum))
    return [rule for rule in sums if set(rule.weights) == {1} and frozenset(rule.cells) in groups]


def _total(view: View, cells: set[Cell], cages: list[Sum]) -> list[str]:
    """Count each whole cage by its clue, and every other cell by its digit."""
    total, rest = 0, set(cells)
    for cage in cages:
        if rest.issuperset(cage.cells):
            total += cage.total
            rest -= set(cage.cells)
    total += sum(view[cell].digit for cell in rest)
    empty = sum(not view[cell].digit for cell in rest)
    unknown = f", not counting {counted(empty, 'empty cell')}" if empty else ""
    return [f"The {len(cells)} selected cells add up to {total}{unknown}."] if total else []


def _combinations(view: View, cage: Sum) -> str:
    entered = {view[cell].digit for cell in cage.cells} - {0}
    every = combinations(view.shape.digits, len(cage.cells))
    ways = [way for way in every if sum(way) == cage.total and entered.issubset(way)]
    name = f"{cage.total} in {counted(len(cage.cells), 'cell')}"
    if not ways:
        return f"{name} cannot be made with the digits in this cage."
    if len(ways) > _MOST_COMBINATIONS:
        return f"{name} can be made in {len(ways):,} ways."
    return f"{name}: {listed(('+'.join(map(str, way)) for way in ways), 'or')}."


# The score, and the end of a game


def score_of(view: View) -> list[Paragraph]:
    """Return the score's parts, with what was earned first, and then its total."""
    if view.score is None:
        return []
    parts = sorted(view.score.parts, key=lambda part: part[1] < 0)
    lines = [Paragraph(f"{printable(name)}\t{points:+,}") for name, points in parts]
    return [*lines, Paragraph(f"Score\t{view.score.total:,}", "bold")]


def loss_words(view: View) -> list[Paragraph]:
    """Return a heading and the news of a lost game, or of one that was finished after its loss."""
    if view.solved:
        earlier = f"The grid is complete, but the game was lost earlier. {view.loss}"
        return [Paragraph("Finished", "bold"), Paragraph(earlier)]
    onward = Paragraph("You may play on, but this game will not count as a win.", "faint")
    return [Paragraph("Game over", "bad"), Paragraph(view.loss), onward]


def _ending(desk: Desk) -> Iterator[Paragraph]:
    view = desk.view
    if view.lost:
        yield from loss_words(view)
    else:
        yield Paragraph("Solved!", "triumph")
    if desk.result:
        for number, line in enumerate(desk.result.lines):  # the second tells of the best time
            yield Paragraph(line, "good" if desk.result.record and number == 1 else "")
    if desk.review and (desk.review.mistakes or desk.review.stalls):
        counts = {"mistake": len(desk.review.mistakes), "long pause": len(desk.review.stalls)}
        moments = listed(counted(count, noun) for noun, count in counts.items() if count)
        yield Paragraph(f"The review shows your {moments}.", "faint")


# A game in play


def _about_the_game(desk: Desk, rules: bool) -> Iterator[Paragraph]:
    if desk.empty:
        yield Paragraph("Start a new game, or open a puzzle.", "faint")
    elif desk.view.paused:
        yield Paragraph("Paused. The clock is stopped.")
        yield Paragraph("Click the board or press Space to go on.", "faint")
    elif desk.view.solved:
        yield from _ending(desk)
    elif desk.study:
        yield from _studying(desk.study, desk.view)
    elif hint := desk.view.hint:
        yield Paragraph(f"Hint {hint.stage} of 3{_place(desk.walk)}", "bold")
        yield from hint_words(hint, desk.walk)
    elif desk.view.lost and not desk.playing_on:
        yield from loss_words(desk.view)
    else:
        yield from _playing(desk, rules)
    if desk.walk and desk.walk.links:
        yield Paragraph(_CHAIN, "faint")


def _playing(desk: Desk, rules: bool) -> Iterator[Paragraph]:
    view = desk.view
    if not desk.remarks:
        yield Paragraph(view.message)
    if view.lost:  # a quick typist may never have seen "Game over"
        yield Paragraph(f"{view.loss} You are playing on, but it will not count as a win.", "faint")
    if desk.welcoming and view.shape.is_classic:
        yield Paragraph("Welcome!", "bold")
        yield Paragraph(view.shape.sentences[0])
        yield Paragraph(_tip(desk) or "Click an empty cell, then type a digit. F1 teaches more.")
    else:
        yield Paragraph(_tip(desk), "faint")
    yield from map(Paragraph, sums_of(view, desk.selection.cells))
    if rules and not view.shape.is_classic:
        style = "rule" if view.shape.prose else "faint"
        yield from (Paragraph(rule.text, rule.style or style) for rule in rules_of(view))


def _tip(desk: Desk) -> str:
    """Say what the next click or number will do, where that is not the usual."""
    if desk.first_digit:
        return f"A second digit makes this 1 a number from 10 to {desk.view.shape.size}."
    if desk.pen is Pen.COLOUR:
        if desk.digit:
            return f"A colour goes to the note {desk.digit}, and not to the whole cell."
        letter = COLOURS[desk.colour - 1]
        return f"A colour goes to the whole cell. Right-click one note to give it colour {letter}."
    if desk.pen in (Pen.LETTER, Pen.LINE):
        return _PENS[desk.pen]
    if desk.settings.digit_first:
        if not desk.digit:
            return "Choose a digit, then click cells."
        return f"Click a cell to {'put' if desk.pen is Pen.DIGIT else 'note'} {desk.digit} in it."
    if desk.digit:
        return f"The cells that can take the digit {desk.digit} are highlighted."
    return _PENS.get(desk.pen, "")


def _place(walk: Walk | None) -> str:
    return f"\tLink {walk.shown} of {walk.links}" if walk and walk.shown else ""


def _studying(study: Walk, view: View) -> Iterator[Paragraph]:
    yield Paragraph(f"Step {study.index + 1} of {len(study.steps)}{_place(study)}", "bold")
    board = study.step.board.grid
    wrong = [square.cell for square in view.squares if square.digit and not board[square.cell]]
    if wrong and study.index == 0:
        digits = counted(len(wrong), "wrong digit")
        yield Paragraph(f"This board leaves out your {digits}, in {listed(wrong)}.", "bad")
    yield from study.reason()
    yield Paragraph(study.step.move, "good")
    yield Paragraph("Up and Down choose a step. Escape goes back to the game.", "faint")
