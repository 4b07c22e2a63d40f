"""Puts the board, the panel, the words and the keys together."""

from __future__ import annotations

from rich.segment import Segment

from sudoku_cli.game.fullscreen import panels, prose
from sudoku_cli.game.fullscreen.layout import Layout
from sudoku_cli.game.fullscreen.lines import Line, beside, fitted, padded
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core.desk import Desk, Paragraph

_STEPS_LISTED = 5
_ROOMY_TOOLS = 16, 27  # with so many lines the pad is spaced: without the words, and with them
_NOT_DRAWN = Paragraph("A larger terminal would show this puzzle's rules on the board.", "faint")


class Page:
    """The game without its dialogs. It remembers how far the player has read.

    Long words, such as a chain's, take the pad's place until the player selects another cell.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._words: list[Paragraph] = []
        self._turns = 0
        self._reading: tuple[object, object] = (None, None)  # a hint, and the selection at it

    def turn(self) -> None:
        """Read on in words that have several pages."""
        self._turns += 1

    def lines(self, board: list[Line], fit: Layout, palette: Palette) -> list[Line]:
        desk, width = self._desk, fit.panel_width
        words = prose.words(desk)
        if desk.writable and desk.view.shape.rules and not fit.board.ruled:
            words.append(_NOT_DRAWN)
        if words != self._words:
            self._words, self._turns = words, 0

        panel = panels.heading(desk, width, palette)
        said = prose.strip(words, fit.width - 1, fit.below, palette) if fit.below else []
        reading = self._is_reading(len(said) > fit.below if fit.below else bool(desk.walk))
        if not reading:
            panel += self._tools(fit, fit.panel_height - len(panel), palette)
        if in_panel := reading or not fit.below:
            panel.append([])
            if desk.study and not fit.below:
                panel += [*panels.steps(desk.study, width, _STEPS_LISTED, palette), []]
            room = max(fit.panel_height - len(panel), 1)
            said = prose.column(words, width, palette)
            if len(said) > room:
                said = prose.column(words, width, palette, spaced=False)
        else:
            room = fit.below
        pages = max(1, -(-len(said) // room))
        page = (prose.page_with_stress(said, room) + self._turns) % pages
        said = said[page * room :][:room]
        if in_panel:
            panel += said
            said = panels.steps(desk.study, fit.width - 1, fit.below, palette) if desk.study else []

        panel = [fitted(line, width) for line in padded(panel, fit.panel_height)]
        return [
            *beside(board, fit.board.width + fit.gap, panel),
            *([Segment(" "), *line] for line in padded(said, fit.below)),
            panels.keys(desk, fit.width, palette, page, pages),
        ]

    def _is_reading(self, is_long: bool) -> bool:
        desk = self._desk
        if desk.empty or desk.view.solved or desk.study:
            return True
        if desk.view.hint is not self._reading[0]:
            self._reading = (desk.view.hint, desk.selection.cells)
        return is_long and bool(desk.view.hint) and self._reading[1] is desk.selection.cells

    def _tools(self, fit: Layout, room: int, palette: Palette) -> list[Line]:
        desk = self._desk
        lines = [*panels.standing(desk, fit.panel_width, palette), []]
        if not desk.writable:
            return lines
        larger_pad = 8 * (desk.view.shape.size > 9)
        spaced = room >= _ROOMY_TOOLS[not fit.below] + larger_pad
        lines += [*panels.pad(desk, palette, spaced), *panels.pens(desk, palette), []]
        return [*lines, *panels.selection(desk, fit.panel_width, palette)]
