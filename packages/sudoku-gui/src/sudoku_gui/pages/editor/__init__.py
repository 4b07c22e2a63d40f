"""Typing in a puzzle from paper, or checking one that was read from a picture."""

from __future__ import annotations

from sudoku_core import Grid
from sudoku_core.desk import Draft
from sudoku_gui.pages.editor.page import EditorPage
from sudoku_gui.shell import Shell

__all__ = ["EditorPage", "edit_game", "type_in"]


def type_in(shell: Shell, draft: Draft | None = None) -> None:
    """Turn to the editor, with a draft or else with what was typed before."""
    page = shell.made(EditorPage)
    if draft:  # before the page shows, or it would start on the old draft's verdict
        page.editor.load(draft)
    shell.show(EditorPage).refresh()
    desk = shell.desk
    if not desk.empty and _shows(page.editor.draft, desk.session.game.puzzle.givens):
        desk.set_paused(False)  # a pause must hide the board, and this is the board in play


def edit_game(shell: Shell) -> None:
    view = shell.desk.view
    type_in(shell, Draft.of(view.givens, title=view.title))


def _shows(draft: Draft, givens: Grid) -> bool:
    own = Draft.of(givens)
    return (draft.digits, draft.rules) == (own.digits, own.rules)
