"""Explains the score: its parts so far, and the rules that give them."""

from __future__ import annotations

from sudoku_core.desk import Paragraph, score_of
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Prose


def show(shell: Shell) -> None:
    view, dialog = shell.desk.view, Dialog(shell, "Your score")
    dialog.say("Your score", "Heading.TLabel")
    parts = score_of(view) or [Paragraph("This game keeps no score.")]
    card = Prose(dialog.body, shell.theme, lines=len(parts), width=42)
    card.pack(fill="x", pady=dialog.px(4))
    card.show(*parts)
    policy, *rest = view.score_help
    for sentence in (policy, *rest[len(parts) - 1 :]):  # the card has told the parts
        dialog.say(sentence, width=460)
    dialog.open({"Close": None})
