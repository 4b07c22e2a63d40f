"""The editor's dialogs: all the rules, the size, the words, the drafts and the solving path."""

from __future__ import annotations

import tkinter as tk
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, zip_longest
from typing import Any

from sudoku_core import printable
from sudoku_core.desk import Draft, Field, Form, Option, Walk
from sudoku_core.desk.editing.editor import DIGITS, REGIONS, Editor, all_tools
from sudoku_core.drawing import Scene
from sudoku_core.logic import Step
from sudoku_core.rules import variant_words
from sudoku_core.rules.tools import Tool
from sudoku_gui.dialogs import list_form, with_delete
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Button, Buttons, on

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


def choose_tool(shell: Shell, editor: Editor) -> None:
    """List every rule. Typing narrows the list, and Enter takes the first that is left."""

    def take(tool: Tool, values: dict[str, Any]) -> None:
        dialog.close()
        editor.use(tool, **values)
        if tool.gesture == "switch":
            editor.space()

    def narrow() -> None:
        words, columns = entry.get().strip().casefold(), list[list[Button]]()
        for gesture, heading in _HEADINGS.items():
            group = [Button(heading, style="Bold.List.Flat")]
            for label, sign, tool, values in _entries(editor, gesture):
                action = partial(take, tool, values) if words in label.casefold() else None
                group.append(Button(label + sign, action, "List.Flat"))
            if columns and len(columns[-1] + group) <= _ROWS:
                columns[-1] += group
            else:
                columns.append(group)
        rows = zip_longest(*columns, fillvalue=Button("", style="List.Flat"))
        table.show([*chain(*rows)], len(columns))

    def take_first(_: object) -> str:
        narrow()  # the last key may not be released yet
        words = entry.get().strip().casefold()
        left = {own.label.casefold(): own.action for own in table.shown if words and own.action}
        if best := min(left, key=lambda own: (not own.startswith(words), len(own)), default=""):
            dialog.press(left[best])
        return "break"

    field = Field("name", "Choose a rule, or type its name")
    dialog = shell.dialog(Form("Rules", (), {"Cancel": None}, lambda: [field], {"name": ""}))
    dialog.heading.pack_forget()  # a low screen has no room for it
    _, entry, _ = dialog.fields.rows["name"]
    table = Buttons(dialog.body, shell.theme, shell.refresh, even=False)
    table.pack()
    narrow()
    on(entry, "<KeyRelease>", narrow)
    entry.bind("<Return>", take_first)
    entry.bind("<KP_Enter>", take_first)
    dialog.open()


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


def ask_size(shell: Shell, editor: Editor) -> None:
    values = {"side": editor.draft.board.size}
    note = "A side of 5, 7, 11 or 13 has no boxes: draw its regions."
    field = Field("side", "Side", [Option(own, f"{own}x{own}") for own in range(4, 17)], note)
    buttons = {"Cancel": None, "OK": lambda: editor.resize(values["side"])}
    shell.ask(Form("Size of the board", (), buttons, lambda: [field], values))


def describe(shell: Shell, editor: Editor) -> None:
    """Ask for the title, the setter and the rules in words."""
    draft, theme = editor.draft, shell.theme
    values = {"title": draft.title, "setter": draft.setter}
    fields = [Field(name, name.title()) for name in values]

    def keep() -> None:
        editor.change(draft.told(**values, words=text.get("1.0", "end")))

    buttons = {"Cancel": None, "OK": keep}
    dialog = shell.dialog(Form("Title, setter and rules", (), buttons, lambda: fields, values))
    dialog.say("The rules, as solvers will read them")
    text = tk.Text(dialog.body, width=62, height=10, wrap="word", font=theme.font(), undo=True)
    text.configure(background=theme.colour("card"), foreground=theme.colour("ink"), relief="flat")
    text.configure(insertbackground=theme.colour("ink"), padx=theme.px(8), pady=theme.px(6))
    text.insert("1.0", draft.words or "\n".join(draft.sentences))
    text.pack(fill="both", expand=True)
    text.bindtags((str(text), "Text"))  # Enter begins a line, and does not close the form
    text.bind("<Tab>", f"focus {dialog.default}; break")
    dialog.say("The solver follows the rules that you draw, and not these words.", "Faint", 560)
    dialog.open()


def choose_draft(shell: Shell, current: str, load: Callable[..., object]) -> None:
    """List the stored drafts, to go on with one or to delete it."""

    def delete(key: str) -> None:
        shell.store.save_draft(key, "")
        if key == current:
            load(Draft())

    def open_it(key: str) -> None:
        if key != current:
            load(*Editor.states(stored[key], key))

    stored, rows = shell.store.drafts(), []
    for key, text in stored.items():
        if draft := Draft.from_text(text.partition("\n")[0], key):
            grid = draft.position(draft.board.with_rules(*draft.rules))
            title, kind = printable(draft.title) or "Untitled", variant_words(grid.shape.variant)
            label = f"{title}\t{grid.shape} {kind}"
            rows.append(Option(key, label, scene=partial(Scene.of_grid, grid)))
    if rows:
        form = list_form("Drafts", "Title\tKind", rows, "Open", open_it)
        shell.ask(with_delete(form, lambda _: "A draft cannot be brought back.", delete))
    else:
        shell.banner.offer("There are no drafts yet. Each is saved as you change it.")


def show_path(shell: Shell, steps: Sequence[Step]) -> None:
    """List the steps of a solve, each with its picture and its reason."""
    walk, values = Walk(steps), {"index": 0}

    def show(links: int) -> None:
        walk.turn_to(values["index"])
        walk.follow(links)
        fields.board.show(walk.drawn_on(Scene.of_step(walk.step)))
        fields.prose.show(*walk.reason(), lines=6)

    if not steps:
        return
    rows = enumerate("\t".join(map(str, row)) for row in walk.contents())
    options = [Option(at, row, row, partial(Scene.of_step, steps[at])) for at, row in rows]
    field = Field("index", "No.\tStep\tResult", options, is_list=True)
    dialog = shell.dialog(Form("Solving path", fields=lambda: [field], values=values))
    fields = dialog.fields
    fields.board.configure(width=shell.theme.px(420), height=shell.theme.px(420))
    for event, links in (("<<TreeviewSelect>>", 0), ("<comma>", -1), ("<period>", 1)):
        on(dialog, event, show, links)
    show(0)
    dialog.open()
