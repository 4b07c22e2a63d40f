"""How a draft is drawn, and what is said beside it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.desk.editing.draft import Draft
from sudoku_core.desk.editing.editor import Editor, Tool
from sudoku_core.desk.editing.verdict import SECONDS, Judge, slips_in_cages, uncaged
from sudoku_core.desk.walk import Paragraph
from sudoku_core.diagnosis import VERDICTS
from sudoku_core.drawing import Scene
from sudoku_core.errors import GridError
from sudoku_core.generating.areas import beside
from sudoku_core.grid import Grid
from sudoku_core.play import COLOURS
from sudoku_core.rules import Cage, Diagonal
from sudoku_core.text import counted, listed, sentence

_MOST_TOLD = 3  # faults of one kind


def draft_scene(editor: Editor, judge: Judge) -> Scene:
    """Return the editor's board. Regions are coloured and numbered while they are being drawn."""
    draft, selection = editor.draft, editor.selection
    suspects = judge.diagnosis.cells if judge.diagnosis else ()
    scene = Scene.of_grid(_shown(draft), draft.doubtful or suspects)
    regions = draft.regions if editor.tool is Tool.REGIONS or not draft.has_whole_regions else {}
    colours = _colours(regions)
    squares = tuple(
        attrs.evolve(
            square,
            given=square.cell not in draft.entries,
            centre=frozenset([regions[square.cell]] if square.cell in regions else []),
        )
        for square in scene.squares
    )
    return attrs.evolve(
        scene,
        squares=squares,
        selected=selection.cells,
        cursor=selection.cursor,
        named=draft.doubtful,
        shades={cell: f"colour-{colours[label]}" for cell, label in regions.items()},
        captions={cell: str(label) for cell, label in regions.items()},
    )


def draft_words(editor: Editor, judge: Judge) -> list[Paragraph]:
    """Return the verdict on the editor's draft, or what keeps it from one. It names no key."""
    draft = editor.draft
    said = [*_about_doubts(draft), *_about_the_puzzle(draft, judge)]
    others = (rule for rule in draft.rules if not isinstance(rule, Cage | Diagonal))
    if names := dict.fromkeys(rule.name for rule in others):
        said.append(Paragraph(sentence(f"its other rules stay: {listed(names)}"), "faint"))
    return said


def _shown(draft: Draft) -> Grid:
    """Return the digits on as much of the shape as can be made."""
    with suppress(GridError):
        return draft.position(draft.shape())
    return draft.position(attrs.evolve(draft, rules=()).shape())


def _about_doubts(draft: Draft) -> Iterator[Paragraph]:
    if draft.doubtful:
        cells = counted(len(draft.doubtful), "marked cell")
        yield Paragraph(f"Check the {cells.removeprefix('1 ')} against the picture.", "bold")


def _about_the_puzzle(draft: Draft, judge: Judge) -> Iterator[Paragraph]:
    if not draft.has_whole_regions:
        yield Paragraph("The regions are not finished.", "bold")
        yield from map(Paragraph, _about_regions(draft))
    elif judge.givens:
        yield from _about_the_grid(draft, judge.givens, judge)
    else:
        try:
            draft.shape()
        except GridError as error:
            yield Paragraph("A rule does not fit these regions.", "bold")
            yield Paragraph(sentence(error))


def _about_the_grid(draft: Draft, givens: Grid, judge: Judge) -> Iterator[Paragraph]:
    slips = [*slips_in_cages(draft)][:_MOST_TOLD]
    clashes = [sentence(broken) for broken in givens.violations()[:_MOST_TOLD]]
    # Slips and clashes need no worker, and so are told at once.
    solutions = 0 if slips or clashes else judge.verdict.solutions if judge.verdict else None
    if solutions is not None:
        yield Paragraph(VERDICTS[solutions], ("bad", "good", "bold")[solutions])
        yield from map(
            Paragraph, slips or (judge.diagnosis.details if judge.diagnosis else clashes)
        )
    elif judge.verdict:
        yield Paragraph(f"No verdict within {SECONDS} seconds.", "bold")
        yield Paragraph("Play will go on looking for one.")
    else:
        yield Paragraph("Checking…", "faint")
    if draft.cages and solutions != 1 and (free := uncaged(draft)):
        yield Paragraph(f"{counted(free, 'cell is', 'cells are')} in no cage.")
    if draft.entries:
        entries = counted(len(draft.entries), "digit is taken as your entry", "digits are yours")
        yield Paragraph(f"{entries}, in blue. The verdict is on the givens.")
    if solutions != 1:
        yield from map(Paragraph, islice(_scattered(draft), _MOST_TOLD))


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
    groups = {f"The cage at {cage.cells[0]}": set(cage.cells) for cage in draft.cages}
    for cell, label in draft.regions.items():
        groups.setdefault(f"Region {label}", set()).add(cell)
    for name, cells in groups.items():
        reached = [min(cells)]
        for cell in reached:  # it grows as cells are reached
            reached += cells.intersection(beside(cell)).difference(reached)
        if apart := cells.difference(reached):
            yield f"{name} is in pieces: {min(apart)} is not joined to the rest."


def _colours(regions: Mapping[Cell, int]) -> dict[int, int]:
    """Give each region a colour, which differs from its neighbours' if one is left."""
    colours: dict[int, int] = {}
    for label in sorted(set(regions.values())):
        around = (near for cell, own in regions.items() if own == label for near in beside(cell))
        taken = {colours.get(regions.get(near, 0)) for near in around}
        choices = [(label + turn - 1) % len(COLOURS) + 1 for turn in range(len(COLOURS))]
        colours[label] = next((own for own in choices if own not in taken), choices[0])
    return colours
