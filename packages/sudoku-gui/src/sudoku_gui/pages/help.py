"""How to play: a few short lessons, each beside a board that shows it."""

from __future__ import annotations

from functools import partial

from sudoku_core.desk import Paragraph, lessons
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Actions, ButtonRow, Choice

KEYS = "<<Keys>>"  # asks for the list of keys, which the window's table of commands makes


class HelpPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "How to play")
        self._lessons = lessons()
        titles = {number: lesson.title for number, lesson in enumerate(self._lessons)}
        self.topic = Choice(self.panel, shell.theme, titles, 0, self.refresh, flat=True, across=2)
        self.topic.pack(fill="x")
        actions: Actions = {
            "Back": self.back,
            "Keys": partial(shell.root.event_generate, KEYS),
            "Next": self.topic.step,
        }
        ButtonRow(self.panel, shell.theme, actions, accent="Next").pack(side="bottom", fill="x")
        self.pack_prose()
        self.refresh()

    def refresh(self) -> None:
        lesson = self._lessons[self.topic.value]
        self.board.show(lesson.scene)
        self.prose.show(Paragraph(lesson.title, "bold"), *lesson.paragraphs)

    def on_key(self, key: Key) -> bool:
        if key.arrow or key.name in ("Return", "Space"):
            self.topic.step(sum(key.arrow) if key.arrow else 1)
            return True
        return super().on_key(key)
