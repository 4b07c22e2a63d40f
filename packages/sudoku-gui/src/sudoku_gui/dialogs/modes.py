"""Chooses among the installed feedback strategies and scoring policies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from tkinter import ttk

from sudoku_core import printable
from sudoku_core.play import View
from sudoku_core.plugins import FeedbackStrategy, ScoringPolicy
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Choice


def show(shell: Shell, view: View | None, chosen: Callable[[str, str | None], object]) -> None:
    """Remember the choices. In a game, `chosen` gets the feedback, and a scoring that changed."""
    dialog = Dialog(shell, "Feedback and scoring")

    def column(
        title: str, caveat: str, items: Sequence[FeedbackStrategy | ScoringPolicy], name: str
    ) -> Choice[str]:
        frame = ttk.Frame(dialog.body)
        frame.pack(side="left", anchor="n", padx=dialog.px(6))
        ttk.Label(frame, text=title, style="Heading.TLabel").pack(anchor="w")
        note = ttk.Label(frame, text=caveat, style="Faint.TLabel", wraplength=dialog.px(340))
        note.pack(anchor="w", pady=dialog.px(4))
        labels = {item.name: f"{item.name}\n{printable(item.description)}" for item in items}
        choice = Choice(
            frame, shell.theme, labels, name if name in labels else items[0].name, vertical=True
        )
        for button in choice.buttons.values():
            button.configure(style="Wide.Toolbutton")
        choice.pack(fill="x")
        return choice

    playing = view is not None and not view.solved
    usual = shell.settings.scoring
    feedback = column(
        "Feedback",
        "Changes now. A game ranks under the most revealing mode used in it.",
        shell.lobby.plugins.strategies,
        view.feedback if view and playing else shell.settings.feedback,
    )
    scoring = column(
        "Scoring",
        "For new games, and for this one until its first move.",
        shell.lobby.plugins.policies,
        usual,
    )

    def apply() -> None:
        shell.remember(feedback=feedback.value, scoring=scoring.value)
        if playing:
            chosen(feedback.value, None if scoring.value == usual else scoring.value)

    dialog.open({"Cancel": None, "Use these": apply}, focus=feedback.buttons[feedback.value])
