"""The pages that teach: the first lessons, and practice in one technique."""

from __future__ import annotations

from functools import partial

from sudoku_core import Cell
from sudoku_core.desk import Paragraph
from sudoku_core.desk.learning import Drill, lessons
from sudoku_core.generating import techniques
from sudoku_core.logic import TECHNIQUES
from sudoku_core.play import Exercise, Judgement
from sudoku_gui.dialogs.base import Picker, wait_for
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage, follow_pointer
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Actions, ButtonRow, Choice, DigitPad


class HelpPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "How to play")
        self._lessons = lessons()
        titles = {number: lesson.title for number, lesson in enumerate(self._lessons)}
        self.topic = Choice(self.panel, shell.theme, titles, 0, self.refresh, flat=True, across=2)
        self.topic.pack(fill="x")
        actions: Actions = {
            "Back": self.back,
            "Keys": shell.actions["keys"],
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


def teach(shell: Shell) -> None:
    shell.show(HelpPage)


_HOW = (
    "Click a candidate, or select its cell and type it; Enter checks. To highlight a digit, "
    "right-click it on the pad or use the keys [ and ]. X highlights the cells with two candidates."
)


class PracticePage(BoardPage):
    drill: Drill

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Practice")
        theme = shell.theme
        follow_pointer(self.board, self._click, right=lambda _, digit: self._choose(digit))
        self.pad = DigitPad(self.panel, theme, self._press, self._choose)
        leave: Actions = {"Back": self.back, "Techniques…": shell.actions["practice"]}
        ButtonRow(self.panel, theme, leave).pack(side="bottom", fill="x")
        self._actions = ButtonRow(self.panel, theme)
        self._actions.pack(side="bottom", fill="x")
        self.pack_prose()

    def load(self, exercise: Exercise) -> None:
        self.shell.jobs.cancel("judge")
        self.drill = Drill(exercise)
        self.heading.configure(text=f"Practice: {TECHNIQUES[exercise.step.technique].title}")
        self.refresh()

    def refresh(self) -> None:
        drill = self.drill
        self.board.show(drill.scene(self.shell.settings))
        self.pad.show_digits(drill.exercise.puzzle.shape, chosen=drill.digit)
        self.prose.show(*drill.words(), Paragraph("" if drill.walk else _HOW, "faint"))
        if drill.walk is None:
            self.pad.pack(fill="x", after=self.heading)
            actions = {"Example": self._reveal, "Skip": self._next, "Check": self._check}
            self._actions.show(actions, accent="Check")
        else:
            self.pad.pack_forget()  # the words need its room
            links = {"◂ Link": partial(self._follow, -1), "Link ▸": partial(self._follow, 1)}
            onward = "Another" if drill.judgement else "Try one"
            self._actions.show({**(links if drill.walk.links else {}), onward: self._next}, onward)

    def on_key(self, key: Key) -> bool:
        drill, size = self.drill, self.drill.exercise.puzzle.shape.size
        actions: Actions = {
            "Return": self._next if drill.walk else self._check,
            "H": self._reveal,
            "N": self._next,
            ",": partial(self._follow, -1),
            ".": partial(self._follow, 1),
            "[": partial(self._choose, (drill.digit - 1) % (size + 1)),
            "]": partial(self._choose, (drill.digit + 1) % (size + 1)),
        }
        if key.digit:
            self._press(key.digit)
        elif key.arrow:
            drill.selection.step(*key.arrow)
            self.refresh()
        elif key.chord in actions:
            actions[key.chord]()
        else:
            return super().on_key(key)
        return True

    def _click(self, cell: Cell, digit: int) -> None:
        self.shell.jobs.cancel("judge")
        self.drill.selection.select(cell)
        self.drill.mark(cell, digit)
        self.refresh()

    def _press(self, digit: int) -> None:
        self.shell.jobs.cancel("judge")
        self.drill.press(digit)
        self.refresh()

    def _choose(self, digit: int) -> None:
        self.drill.choose_digit(digit)
        self.refresh()

    def _follow(self, links: int) -> None:
        if self.drill.walk:
            self.drill.walk.follow(links)
            self.refresh()

    def _check(self) -> None:
        judge = partial(self.drill.exercise.judge, self.drill.answer)
        self.shell.jobs.start("judge", judge, self._judged)

    def _judged(self, judgement: Judgement) -> None:
        self.drill.judged(judgement)
        self.refresh()

    def _reveal(self) -> None:
        self.shell.jobs.cancel("judge")
        self.drill.reveal()
        self.refresh()

    def _next(self) -> None:
        practise(self.shell, self.drill.exercise.step.technique)


def practise(shell: Shell, technique: str) -> None:
    def load(exercise: Exercise) -> None:
        shell.made(PracticePage).load(exercise)
        shell.show(PracticePage)

    wait_for(shell, "Finding a position…", partial(Exercise.of, technique), load)


def choose_technique(shell: Shell) -> None:
    names, missed = techniques(), shell.store.history().most_missed
    rows = (
        (
            TECHNIQUES[name].title,
            TECHNIQUES[name].difficulty.capitalize(),
            "You miss this one most" * (name == missed),
        )
        for name in names
    )
    picker = Picker(
        shell, "Practise a technique", (("Technique", 240), ("Level", 90), ("", 180)), rows
    )
    picker.add_remark(lambda number: TECHNIQUES[names[number]].summary, lines=3)
    first = names.index(missed) if missed in names else 0
    picker.offer("Practise", lambda number: practise(shell, names[number]), first)
