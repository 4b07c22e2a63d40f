"""The editor's dialogs: all the rules, the size, the words, the drafts and the solving path."""

from __future__ import annotations

import tkinter as tk
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

from sudoku_core import printable
from sudoku_core.desk import Draft, Walk
from sudoku_core.desk.editing.editor import DIGITS, REGIONS, Editor, all_tools
from sudoku_core.drawing import Scene
from sudoku_core.logic import Step
from sudoku_core.rules import variant_words
from sudoku_core.rules.tools import Tool
from sudoku_gui.board import BoardCanvas
from sudoku_gui.dialogs.base import Dialog, Form, Picker
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action, Prose, enable

_HEADINGS = {
    "path": "Lines",
    "cells": "Groups of cells",
    "cell": "In a cell",
    "edge": "Between cells",
    "corner": "On a corner",
    "outside": "Outside the grid",
    "switch": "The whole board",
}
_ROWS = 20  # in the list of rules


def choose_tool(shell: Shell, editor: Editor, then: Action) -> None:
    """List every rule. Typing narrows the list, and Enter takes the first that is left."""
    dialog, typed = Dialog(shell, "Rules"), tk.StringVar(shell.root)
    top, table = ttk.Frame(dialog.body), ttk.Frame(dialog.body)
    ttk.Label(top, text="Choose a rule, or type its name").pack(side="left", padx=dialog.px(6))
    entry = ttk.Entry(top, textvariable=typed, font=shell.theme.text)
    entry.pack(fill="x")
    top.pack(fill="x", pady=(0, dialog.px(6)))
    table.pack()
    actions: dict[str, Action] = {}
    buttons: dict[str, ttk.Button] = {}

    def take(tool: Tool, values: dict[str, Any]) -> None:
        dialog.close()
        editor.use(tool, **values)
        if tool.gesture == "switch":
            editor.space()
        then()

    def matches() -> list[str]:
        words = typed.get().strip().casefold()
        found = (label for label in actions if words in label.casefold())
        return sorted(found, key=lambda label: (not label.casefold().startswith(words), len(label)))

    def narrow(*_: object) -> None:
        for label, button in buttons.items():
            enable(button, label in matches())

    column = row = 0
    for gesture, heading in _HEADINGS.items():
        cells: list[ttk.Widget] = [ttk.Label(table, text=heading, font=shell.theme.bold)]
        for label, sign, tool, values in _entries(editor, gesture):
            actions[label] = partial(take, tool, values)
            buttons[label] = ttk.Button(table, text=label + sign, command=actions[label])
            buttons[label].configure(style="Flat.Toolbutton", padding=(dialog.px(8), 0))
            buttons[label].configure(takefocus=False)
            cells.append(buttons[label])
        if row and row + len(cells) > _ROWS:
            row = _ROWS
        for cell in cells:
            column, row = (column + 1, 0) if row == _ROWS else (column, row)
            cell.grid(row=row, column=column, sticky="w", padx=dialog.px(6))
            row += 1
    typed.trace_add("write", narrow)
    dialog.open({"Cancel": None}, focus=entry)
    for key in ("<Return>", "<KP_Enter>"):
        dialog.bind(key, lambda _: actions[matches()[0]]() if typed.get() and matches() else None)


def _entries(editor: Editor, gesture: str) -> Iterator[tuple[str, str, Tool, dict[str, Any]]]:
    """Yield each tool's label and a sign of its use. A switch has one for each of its choices."""
    counts = Counter(rule.name for rule in editor.draft.rules if not editor.draft.fog)
    for tool in sorted(all_tools().values(), key=lambda tool: tool.title):
        if tool.gesture != gesture or tool in (DIGITS, REGIONS):
            continue
        title, count = printable(tool.title), counts[tool.name]
        if gesture != "switch":
            yield title, f" ({count})" if count else "", tool, {}
            continue
        kinds = {
            f"{title}: {word}": {value.name: own}
            for value in tool.values[:1]
            for word, own in value.choices.items()
        }
        for label, values in (kinds or {title: {}}).items():
            yield label, " ✓" if editor.switched_on(tool, **values) else "", tool, values


def ask_size(shell: Shell, editor: Editor, then: Action) -> None:
    form, side = Form(shell, "Size of the board"), editor.draft.board.size
    size = form.choice("Side", {own: f"{own}x{own}" for own in range(4, 17)}, side, across=5)
    form.say("A side of 5, 7, 11 or 13 has no boxes: draw its regions.", "Faint.TLabel")

    def resize() -> None:
        editor.resize(size.value)
        then()

    form.open({"Cancel": None, "OK": resize}, focus=size.buttons[side])


def describe(shell: Shell, editor: Editor, then: Action) -> None:
    """Ask for the title, the setter and the rules in words."""
    form, draft, theme = Form(shell, "Title, setter and rules"), editor.draft, shell.theme
    form.fields.columnconfigure(1, weight=1)
    first, title = form.entry("Title", draft.title)
    _, setter = form.entry("Setter", draft.setter)
    form.say("The rules, as solvers will read them")
    text = tk.Text(form.body, width=62, height=10, wrap="word", font=theme.text, undo=True)
    text.configure(background=theme.palette.card, foreground=theme.palette.ink, relief="flat")
    text.configure(insertbackground=theme.palette.ink, padx=form.px(8), pady=form.px(6))
    text.insert("1.0", draft.words or "\n".join(draft.sentences))
    text.pack(fill="both", expand=True)
    form.say(
        "The solver follows the rules that you draw, and not these words.", "Faint.TLabel", 560
    )

    def keep() -> None:
        editor.change(draft.told(title.get(), setter.get(), text.get("1.0", "end")))
        form.close()
        then()

    def leave(_: object) -> str:
        form.buttons["OK"].focus_set()
        return "break"

    form.open({"Cancel": None, "OK": None}, focus=first)
    form.buttons["OK"].configure(command=keep)  # which must read the text before it is gone
    text.bindtags((str(text), "Text"))  # Enter begins a line, and does not close the form
    text.bind("<Tab>", leave)


def choose_draft(shell: Shell, current: str, load: Callable[..., object]) -> None:
    """List the stored drafts, to go on with one or to delete it."""
    stored = shell.store.drafts()
    latest = (Draft.from_text(text.partition("\n")[0], key) for key, text in stored.items())
    drafts = [draft for draft in latest if draft]
    if not drafts:
        shell.banner.offer("There are no drafts yet. Each is saved as you change it.")
        return
    grids = [draft.position(draft.board.with_rules(*draft.rules)) for draft in drafts]
    rows = (
        (printable(draft.title) or "Untitled", f"{grid.shape} {variant_words(grid.shape.variant)}")
        for draft, grid in zip(drafts, grids, strict=True)
    )
    picker = Picker(shell, "Drafts", (("Title", 170), ("Kind", 230)), rows)

    def delete(number: int) -> None:
        shell.store.save_draft(drafts[number].key, "")
        if drafts[number].key == current:
            load(Draft())

    def open_it(number: int) -> None:
        if (key := drafts[number].key) != current:
            load(*Editor.states(stored[key], key))

    picker.add_picture(lambda number: Scene.of_grid(grids[number]))
    picker.add_delete("Delete this draft?", lambda _: "That cannot be undone.", delete)
    picker.offer("Open", open_it)


def show_path(shell: Shell, steps: Sequence[Step]) -> None:
    """List the steps of a solve, each with its picture and its reason."""
    walk = Walk(steps)
    columns = (("No.", 40), ("Step", 190), ("Result", 80))
    picker = Picker(shell, "Solving path", columns, walk.contents())
    board = BoardCanvas(picker.body, shell.theme, side=420)
    board.pack(side="right", fill="both", expand=True)
    prose = Prose(picker.body, shell.theme, lines=6)
    prose.pack(side="bottom", fill="x", pady=(picker.px(8), 0))
    picker.table.pack(fill="both", expand=True)

    def show(links: int, _: object) -> None:
        walk.turn_to(picker.table.chosen or 0)
        walk.follow(links)
        board.show(walk.drawn_on(Scene.of_step(walk.step)))
        prose.show(*walk.reason())

    if steps:
        for event, links in (("<<TreeviewSelect>>", 0), ("<comma>", -1), ("<period>", 1)):
            picker.table.tree.bind(event, partial(show, links))
        picker.table.choose(0)
    picker.open({"Close": None}, focus=picker.table.tree)
