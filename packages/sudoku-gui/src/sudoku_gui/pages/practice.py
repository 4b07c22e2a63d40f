"""Practice: find one technique's step on a board, and have the answer judged."""

from __future__ import annotations

import tkinter as tk
from functools import partial

import attrs

from sudoku_core import Cell
from sudoku_core.generating import techniques
from sudoku_core.logic import TECHNIQUES, Candidate
from sudoku_core.play import Exercise, Judgement
from sudoku_gui.board.scene import Scene
from sudoku_gui.board.selection import Selection
from sudoku_gui.dialogs.picker import Picker
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Actions, Prose, button_row

_HOW = "Click a candidate, or select its cell and type it. Enter checks, H shows, N is the next."


class PracticePage(BoardPage):
    exercise: Exercise

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Practice")
        theme, px = shell.theme, self.px
        self.answer: frozenset[Candidate] = frozenset()
        self.judgement: Judgement | None = None
        self._shown = False
        self.selection = Selection(self.board, self._draw, several=False)
        self.board.bind("<Button-1>", self._on_click, add=True)
        self.heading.configure(wraplength=px(260))
        leave: Actions = {"Back": self.back, "Other technique…": partial(show, shell)}
        row = button_row(self.panel, theme, leave)[0]
        row.columnconfigure(1, weight=2)
        row.pack(side="bottom", fill="x")
        actions = {"Show": self._reveal, "Next": self._next, "Check": self._check}
        button_row(self.panel, theme, actions, accent="Check")[0].pack(side="bottom", fill="x")
        self.prose = Prose(self.panel, theme)
        self.prose.pack(fill="both", expand=True, padx=px(2), pady=(0, px(6)))

    def load(self, exercise: Exercise) -> None:
        self.shell.jobs.cancel("judge")
        self.exercise, self.answer, self.judgement, self._shown = exercise, frozenset(), None, False
        self.heading.configure(text=TECHNIQUES[exercise.step.technique].title)
        self.selection.move_to(Cell(0, 0))

    def on_key(self, key: Key) -> bool:
        if key.digit:
            self._toggle(self.selection.cursor, key.digit)
        elif action := {"Return": self._check, "H": self._reveal, "N": self._next}.get(key.chord):
            action()
        elif step := {"Prior": -1, "Next": 1}.get(key.name):
            self.prose.scroll(step)
        else:
            return self.selection.on_key(key) or super().on_key(key)
        return True

    def _on_click(self, event: tk.Event[tk.Canvas]) -> None:
        if cell := self.board.at.cell_at(event.x, event.y):
            self._toggle(cell, self.board.at.note_at(cell, event.x, event.y))

    def _toggle(self, cell: Cell, digit: int) -> None:
        if digit in self.exercise.step.board.candidates(*cell):
            self.shell.jobs.cancel("judge")
            self.answer ^= {Candidate(*cell, digit)}
            self.judgement = None
            self._draw()

    def _check(self) -> None:
        self.shell.jobs.start("judge", partial(self.exercise.judge, self.answer), self._judged)

    def _judged(self, judgement: Judgement) -> None:
        self.judgement = judgement
        self._draw()

    def _reveal(self) -> None:
        self._shown, self.judgement = True, None
        self._draw()

    def _next(self) -> None:
        practise(self.shell, self.exercise.step.technique)

    def _draw(self) -> None:
        step, judgement = self.exercise.step, self.judgement
        scene = Scene.of_grid(step.board.grid).with_candidates(step.board)
        scene = attrs.evolve(scene, selected=self.selection.cells)
        proven = judgement.step if judgement and judgement.right else step if self._shown else None
        if proven:
            scene = attrs.evolve(scene.with_step(proven), placed=frozenset(proven.placements))
        elif step.placements:
            scene = attrs.evolve(scene, placed=self.answer)
        else:
            scene = attrs.evolve(scene, struck=self.answer)
        self.board.show(scene)
        task = (
            "Mark the digit that it places." if step.placements else "Mark a candidate that goes."
        )
        outcome = judgement.text if judgement else step.text if self._shown else ""
        summary = "" if outcome else TECHNIQUES[step.technique].summary
        self.prose.show((task, "bold"), outcome, summary, (_HOW, "faint"))


def practise(shell: Shell, technique: str) -> None:
    make = partial(Exercise.of, technique)
    wait_for(shell, "Finding a position…", make, lambda found: shell.show(PracticePage).load(found))


def show(shell: Shell) -> None:
    names, missed = techniques(), shell.lobby.store.history().most_missed
    rows = (
        (technique.title, technique.difficulty, "You miss this one most" * (name == missed))
        for name, technique in TECHNIQUES.items()
        if name in names
    )
    picker = Picker(
        shell, "Practise a technique", (("Technique", 240), ("Level", 90), ("", 180)), rows
    )
    first = names.index(missed) if missed in names else 0
    picker.offer("Practise", lambda number: practise(shell, names[number]), first)
