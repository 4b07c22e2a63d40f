"""How a draft is drawn, and what is said beside it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice, product

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import COLOURS, Square
from sudoku_core.desk.editing.draft import Draft, cage_sums
from sudoku_core.desk.editing.editor import REGIONS, Editor
from sudoku_core.desk.editing.judge import MOST_COUNTED, Judge, uncaged
from sudoku_core.desk.walk import Paragraph
from sudoku_core.drawing import Scene
from sudoku_core.errors import GridError
from sudoku_core.grid import Grid, rule_words
from sudoku_core.logic import TECHNIQUES
from sudoku_core.rules import Cage
from sudoku_core.solving.verdict import VERDICTS
from sudoku_core.text import counted, listed, sentence

_MOST_TOLD = 3  # faults of one kind


def draft_scene(editor: Editor, judge: Judge) -> Scene:
    """Return the editor's board. Regions are coloured and numbered while they are being drawn."""
    draft, answers = editor.draft, judge.answers
    try:
        shape = draft.shape()
    except GridError:
        shape = draft.houses()
    blamed = None if editor.is_half_typed else answers.get("conflict") or answers.get("diagnosis")
    scene = Scene.of_grid(draft.position(shape), draft.doubtful or (blamed.cells if blamed else ()))
    regions = draft.regions if editor.tool is REGIONS or not draft.has_whole_regions else {}
    candidates = dict(zip(shape.cells, () if regions else judge.candidates, strict=False))

    def shown(square: Square) -> Square:
        cell = square.cell
        if square.digit:
            return attrs.evolve(square, given=False) if cell in draft.entries else square
        if len(digits := candidates.get(cell, frozenset())) == 1 or cell in regions:
            return Square(cell, centre=digits or frozenset([regions[cell]]))
        return Square(cell, notes=digits) if 0 < len(digits) < shape.size else square

    shades = {cell: f"colour-{colour}" for cell, colour in _colours(regions).items()}
    if editor.tool.gesture == "outside":
        ring = product(range(-1, shape.size + 1), repeat=2)
        shades |= {Cell(*cell): "peer" for cell in ring if cell not in shape.cells}
    spare = answers.get("spare") if judge.full else None
    is_placed = editor.tool.gesture != "switch"
    return attrs.evolve(
        scene,
        squares=tuple(map(shown, scene.squares)),
        selected=frozenset(editor.cells if is_placed else ()),
        cursor=editor.cursor if is_placed else None,
        named=draft.doubtful or frozenset(spare[0] if spare else ()),
        shades=shades,
        captions={cell: str(label) for cell, label in regions.items()},
    )


def draft_words(editor: Editor, judge: Judge) -> list[Paragraph]:
    """Return the verdict on the editor's draft, or what keeps it from one. It names no key."""
    draft, said = editor.draft, []
    if editor.problem:
        said.append(Paragraph(sentence(editor.problem), "bad"))
    if draft.doubtful:
        cells = counted(len(draft.doubtful), "marked cell")
        said.append(Paragraph(f"Check the {cells.removeprefix('1 ')} against the picture.", "bold"))
    if editor.is_half_typed:
        said.append(Paragraph("Type the rest of the sum.", "bold"))
    elif not draft.has_whole_regions:
        said.append(Paragraph("The regions are not finished.", "bold"))
        said += map(Paragraph, _about_regions(draft))
    elif judge.givens:
        said += _about_the_grid(draft, judge.givens, judge)
    else:
        try:
            draft.shape()
        except GridError as error:
            said += (
                Paragraph("A rule does not fit these regions.", "bold"),
                Paragraph(sentence(error)),
            )
    return said


def _about_the_grid(draft: Draft, givens: Grid, judge: Judge) -> Iterator[Paragraph]:
    answers, verdict, is_open = judge.answers, judge.verdict, not draft.fog
    # Slips and clashes need no worker, and so are told at once.
    faults = [*_slips_in_cages(draft)] or [sentence(own) for own in givens.violations()]
    faults = faults[:_MOST_TOLD] if is_open else []
    solutions = verdict.solutions if verdict else 0 if faults and not givens.shape.unread else None
    count = (answers.get("count") or 0) if judge.full else 0
    number = f"over {MOST_COUNTED:,}" if count > MOST_COUNTED else f"{count:,}"
    if solutions and count > 1:
        yield Paragraph(f"The puzzle has {number} solutions.", "bold")
    elif solutions is not None:
        yield Paragraph(VERDICTS[solutions], ("bad", "good", "bold")[solutions])
    elif verdict:
        yield Paragraph(str(verdict), "bold")
        if count > 1:
            yield Paragraph(f"The rules that were read leave {number} solutions.")
    elif "verdict" in answers:
        yield Paragraph("There is no verdict yet. Play will go on looking for one.", "bold")
    else:
        yield Paragraph("Checking…", "faint")
    details = answers["diagnosis"].details if answers.get("diagnosis") else ()
    conflict = [str(answers["conflict"])] if answers.get("conflict") and not faults else []
    yield from map(Paragraph, dict.fromkeys((*faults, *conflict, *details)))
    if rating := answers.get("rating"):
        hardest = TECHNIQUES[rating.hardest].title.lower()
        yield Paragraph(f"It is {rating.difficulty}, rated {rating.text}. Hardest step: {hardest}.")
    if judge.full:
        yield from map(Paragraph, _for_the_setter(judge, givens))
    if draft.entries:
        entries = counted(len(draft.entries), "digit is taken as your entry", "digits are yours")
        yield Paragraph(f"{entries}, in blue. The verdict is on the givens.")
    if solutions != 1 and is_open:
        if not judge.full and 0 < (free := uncaged(draft)) < len(givens.cells):
            yield Paragraph(f"{counted(free, 'cell is', 'cells are')} in no cage.")
        yield from map(Paragraph, islice(_scattered(draft), _MOST_TOLD))


def _for_the_setter(judge: Judge, givens: Grid) -> Iterator[str]:
    answers = judge.answers
    if spare := answers.get("spare"):
        cells, rules = spare
        yield "Any one of these clues could go:" if cells or rules else "Every clue is needed."
        if cells:
            yield f"• the marked given at {listed(cells, 'or')}"
        yield from (f"• {rule_words(rule, givens.shape)}" for rule in rules)
    late = {"candidates": "the true candidates", "rating": "the rating", "spare": "spare clues"}
    if missing := [words for own, words in late.items() if answers.get(own, True) is None]:
        yield f"It took too long to find {listed(missing)}."


def _slips_in_cages(draft: Draft) -> Iterator[str]:
    """Yield a sentence for each cage that no digits could fill."""
    size = draft.board.size
    for cage in (rule for rule in draft.rules if isinstance(rule, Cage)):
        name, count = f"The cage at {cage.cells[0]}", len(cage.cells)
        sums = cage_sums(count, size)
        if count > size:
            yield f"{name} has {count} cells, but there are only {size} digits."
        elif cage.total and cage.total not in sums:
            span = f"{sums[0]} to {sums[-1]}" if len(sums) > 1 else sums[0]
            yield f"{name} has {counted(count, 'cell')}, which can make {span}, not {cage.total}."


def _about_regions(draft: Draft) -> Iterator[str]:
    size, regions = draft.board.size, draft.regions
    sizes = sorted(Counter(regions.values()).items())
    for label, count in [(label, count) for label, count in sizes if count != size][:_MOST_TOLD]:
        needs = f"needs {size - count} more" if count < size else f"must lose {count - size}"
        yield f"Region {label} has {counted(count, 'cell')}, and {needs}."
    if free := size**2 - len(regions):
        yield f"{counted(free, 'cell is', 'cells are')} in no region."


def _scattered(draft: Draft) -> Iterator[str]:
    """Name each region or cage that is in pieces: that is allowed, but more often a slip."""
    cages = (rule for rule in draft.rules if isinstance(rule, Cage))
    groups = {f"The cage at {cage.cells[0]}": set(cage.cells) for cage in cages}
    for cell, label in draft.regions.items():
        groups.setdefault(f"Region {label}", set()).add(cell)
    for name, cells in groups.items():
        reached = [min(cells)]
        for cell in reached:  # it grows as cells are reached
            reached += cells.intersection(_beside(cell)).difference(reached)
        if apart := cells.difference(reached):
            yield f"{name} is in pieces: {min(apart)} is not joined to the rest."


def _colours(regions: Mapping[Cell, int]) -> dict[Cell, int]:
    """Give each region's cells a colour, which differs from its neighbours' if one is left."""
    colours: dict[Cell, int] = {}
    for label in sorted(set(regions.values())):
        cells = [cell for cell, own in regions.items() if own == label]
        taken = {colours.get(near) for cell in cells for near in _beside(cell)}
        choices = [(label + turn - 1) % len(COLOURS) + 1 for turn in range(len(COLOURS))]
        colours |= dict.fromkeys(cells, next((c for c in choices if c not in taken), choices[0]))
    return colours


def _beside(cell: Cell) -> list[Cell]:
    row, col = cell
    return [Cell(row - 1, col), Cell(row, col - 1), Cell(row, col + 1), Cell(row + 1, col)]
