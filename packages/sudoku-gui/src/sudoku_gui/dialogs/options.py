"""The feedback and the scoring, the score in full, the rules, and the list of keys."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk

from sudoku_core import OptionError, printable, sentence
from sudoku_core.desk import MENUS, Paragraph, heading_of, rules_in_full
from sudoku_core.desk.dialogs import score as score_form
from sudoku_core.plugins import FeedbackStrategy, ScoringPolicy, Setting
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.keys import shown
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Choice, Prose

_WIDTH = 370
_MOST_LINES = 22
_KEY_COLUMNS = (("On the board", "Edit"), ("Play", "Tools"), ("Game", "Settings", "Learn"))
_BOARD_KEYS = (
    ("Arrows, click", "Select a cell"),
    ("Shift+arrows", "Select several; or drag"),
    ("1 to 9", "Write with the pen"),
    ("Shift+digit", "Note"),
    ("Ctrl+digit", "Centre mark"),
    ("Ctrl+Shift+digit", "Corner mark"),
    ("Alt+digit", "Colour"),
    ("Right-click", "Note; on the pad, highlight"),
    ("Double-click", "Enter a lone note"),
    ("", "or select matching digits"),
    ("PgUp, PgDn", "Scroll a long hint"),
    ("Escape", "Close, or go back"),
    ("F10", "Open the menus"),
)


class _Column(ttk.Frame):
    """The plugins of one kind. Under them stand the chosen one's description and settings."""

    def __init__(
        self,
        dialog: Dialog,
        heading: tuple[str, str],
        offers: Sequence[FeedbackStrategy | ScoringPolicy],
        name: str,
        values: Mapping[str, object],
    ) -> None:
        super().__init__(dialog.body)
        self._shell, self._values, px = dialog.shell, values, dialog.px
        self._offers = {offer.name: offer for offer in offers}
        self._fields: dict[Setting, Callable[[], object]] = {}
        self.pack(side="left", anchor="n", padx=px(8))
        ttk.Label(self, text=heading[0], style="Heading.TLabel").pack(anchor="w")
        self._label(self, heading[1], "Faint.TLabel")
        titles = {offer.name: self._shell.plugins.title(offer) for offer in offers}
        first = name if name in titles else offers[0].name
        self.choice = Choice(self, self._shell.theme, titles, first, self._describe, across=2)
        self.choice.pack(fill="x")
        self._details = ttk.Frame(self)
        self._details.pack(fill="x", pady=px(6))
        # A strut, so that the dialog keeps its size as the choice changes.
        ttk.Frame(self._details, height=px(120)).pack(side="left")
        ttk.Frame(self, width=px(_WIDTH)).pack()
        self._about = ttk.Frame(self._details)
        self._about.pack(fill="x")
        self._describe()

    def settings(self) -> dict[str, object]:
        """Return the chosen plugin's settings, or raise `OptionError`."""
        return {setting.name: setting.read(get()) for setting, get in self._fields.items()}

    def _describe(self) -> None:
        for widget in self._about.winfo_children():
            widget.destroy()
        offer = self._offers[self.choice.value]
        self._label(self._about, offer.description)
        self._fields = {s: self._field(s) for s in self._shell.plugins.settings(offer)}

    def _field(self, setting: Setting) -> Callable[[], object]:
        """Add a setting's widget, and return what reads it."""
        theme, value = self._shell.theme, self._values.get(setting.name, setting.default)
        row = ttk.Frame(self._about)
        row.pack(fill="x", pady=(theme.px(4), 0))
        ttk.Label(row, text=printable(setting.title), style="Bold.TLabel").pack(side="left")
        self._label(self._about, setting.description, "Faint.TLabel")
        options: dict[object, str] = {each: printable(str(each)) for each in setting.choices or ()}
        if isinstance(setting.default, bool):
            options = {True: "On", False: "Off"}
        if options:
            choice = Choice(row, theme, options, value if value in options else setting.default)
            choice.pack(side="right")
            return lambda: choice.value
        entry = ttk.Entry(row, width=12, font=theme.text)
        entry.insert(0, str(value))
        entry.pack(side="right")
        return entry.get

    def _label(self, parent: tk.Misc, text: str, style: str = "TLabel") -> None:
        px = self._shell.theme.px
        label = ttk.Label(parent, text=printable(text), style=style, wraplength=px(_WIDTH))
        label.pack(anchor="w", pady=px(3))


def modes(shell: Shell) -> None:
    desk, usual, plugins = shell.desk, shell.settings, shell.plugins
    view = None if desk.empty or desk.view.solved else desk.view
    values = dict(usual.plugin_settings) | dict(view.settings if view else ())
    dialog = Dialog(shell, "Feedback and scoring")
    feedback = _Column(
        dialog,
        ("Feedback", "Changes now. A game ranks under the most revealing."),
        plugins.strategies,
        view.feedback if view else usual.feedback,
        values,
    )
    scoring = _Column(
        dialog,
        ("Scoring", "For new games, and for this one until its first move."),
        plugins.policies,
        usual.scoring,
        values,
    )
    complaint = ttk.Label(dialog.footer, style="Bad.TLabel", wraplength=dialog.px(520))
    complaint.pack(side="left")

    def use() -> None:
        try:
            settings = feedback.settings() | scoring.settings()
        except OptionError as error:
            complaint.configure(text=sentence(error))
            return
        policy = scoring.choice.value
        chosen = (feedback.choice.value, None if policy == usual.scoring else policy)
        dialog.close()
        desk.remember(feedback=chosen[0], scoring=policy, plugin_settings=settings)
        desk.change_modes(*chosen, settings)

    first = feedback.choice.buttons[feedback.choice.value]
    dialog.open({"Cancel": None, "Use these": None}, focus=first)
    dialog.buttons["Use these"].configure(command=use)  # a bad value keeps the dialog open


def score(shell: Shell) -> None:
    _read(shell, "Your score", score_form(shell.desk).words, width=52)


def rules(shell: Shell) -> None:
    view = shell.desk.view
    title, about = heading_of(view)
    _read(shell, title, [Paragraph(about, "faint"), *rules_in_full(view)], width=76)


def _read(shell: Shell, title: str, paragraphs: Sequence[Paragraph], width: int) -> None:
    """Show paragraphs on a card that is as high as they need, if the screen allows."""
    dialog = Dialog(shell, title)
    dialog.say(title, "Heading.TLabel", width=640)
    lines = round(sum(len(paragraph.text) // (1.15 * width) + 1.4 for paragraph in paragraphs))
    card = Prose(dialog.body, shell.theme, lines=min(lines, _MOST_LINES), width=width)
    card.pack(fill="both", expand=True, pady=dialog.px(4))
    card.show(*paragraphs)
    for key, pages in {"Prior": -1, "Up": -1, "Next": 1, "Down": 1}.items():
        dialog.bind(f"<{key}>", partial(_scroll, card, pages))
    dialog.open({"Close": None})


def _scroll(card: Prose, pages: int, _: object) -> None:
    card.scroll(pages)


def keys(shell: Shell, chords: Mapping[str, str]) -> None:
    """List the board's keys, and then those of each menu. `chords` has them by command."""
    groups = {"On the board": [(shown(chord), label) for chord, label in _BOARD_KEYS]}
    for title, sections in MENUS.items():
        commands = (pair for section in sections for pair in section.items())
        groups[title] = [(chords[name], own.label) for name, own in commands if chords[name]]
    dialog = Dialog(shell, "Keys and mouse")
    for titles in _KEY_COLUMNS:
        column = ttk.Frame(dialog.body)
        column.pack(side="left", anchor="n", padx=dialog.px(6))
        for title in titles:
            heading = ttk.Label(column, text=title, style="Bold.TLabel")
            heading.grid(columnspan=2, sticky="w", pady=(dialog.px(6), dialog.px(2)))
            for chord, label in groups[title]:
                row = column.grid_size()[1]
                ttk.Label(column, text=chord, style="Name.TLabel").grid(row=row, sticky="w")
                meaning = ttk.Label(column, text=label.rstrip("…"), font=shell.theme.small)
                meaning.grid(row=row, column=1, sticky="w", padx=dialog.px(8))
    dialog.open({"Close": None})
