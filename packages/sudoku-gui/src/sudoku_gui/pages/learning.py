"""The pages that teach: the first lessons, and practice in one technique."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from sudoku_core.desk import Option, Paragraph
from sudoku_core.desk.learning import Drill, lessons
from sudoku_core.generating import techniques
from sudoku_core.logic import TECHNIQUES
from sudoku_core.play import Exercise, Judgement
from sudoku_gui.dialogs import list_form
from sudoku_gui.keys import ARROWS, Key
from sudoku_gui.shell import BoardPage, Shell
from sudoku_gui.widgets import Action, Button, Pad

_HOW = (
    "Click a candidate, or select its cell and type it; Enter checks. To highlight a digit, "
    "right-click it on the pad or use the keys [ and ]. X highlights the cells with two candidates."
)


class HelpPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._lessons, self._number, self._topics = lessons(), 0, self.buttons()

    def refresh(self) -> None:
        title, paragraphs, scene = self._lessons[self._number]
        self.board.show(scene)
        titles = {number: lesson.title for number, lesson in enumerate(self._lessons)}
        onward = Button("Next", self.shortcuts()["Enter"], "Row.Accent")
        self.stack(
            self.heading.show("How to play"),
            self._topics.show_choice(titles, self._number, self._turn_to, across=2),
            self.prose.show(Paragraph(title, "bold"), *paragraphs),
            [Button("Back", self.back), Button("Keys", self.shell.actions["keys"]), onward],
            grows=self.prose,
        )

    def shortcuts(self) -> Mapping[str, Action]:
        steps = {"Enter": 1, "Space": 1} | {key: sum(step) for key, step in ARROWS.items()}
        return {key: partial(self._turn_to, self._number + step) for key, step in steps.items()}

    def _turn_to(self, number: int) -> None:
        self._number = number % len(self._lessons)


def choose_technique(shell: Shell) -> None:
    missed, rows = shell.store.history().most_missed, []
    for name in techniques():
        own, remark = TECHNIQUES[name], "You miss this one most" if name == missed else ""
        rows.append(Option(name, f"{own.title}\t{own.difficulty.title()}\t{remark}", own.summary))
    take = partial(practise, shell)
    form = list_form("Practise a technique", "Technique\tLevel\t", rows, "Practise", take)
    if missed in techniques():
        form.values["row"] = missed
    shell.ask(form)


def practise(shell: Shell, technique: str) -> None:
    def load(exercise: Exercise) -> None:
        shell.made(PracticePage).drill = Drill(exercise)
        shell.show(PracticePage)

    shell.wait_for("Finding a position…", partial(Exercise.of, technique), load)


class PracticePage(BoardPage):
    drill: Drill

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._pad = Pad(self.panel, self.theme, shell.refresh)

    def refresh(self) -> None:
        drill, keys = self.drill, self.shortcuts()
        self._pad.press, self._pad.choose = drill.press, drill.choose_digit
        self.board.show(drill.scene(self.shell.desk.settings))
        row, onward = [Button("Example", drill.reveal), Button("Skip", keys["N"])], "Check"
        if drill.walk:
            row = [Button("◂ Link", keys[","]), Button("Link ▸", keys["."])] if "," in keys else []
            onward = "Another" if drill.judgement else "Try one"
        self.stack(
            self.heading.show(f"Practice: {TECHNIQUES[drill.exercise.step.technique].title}"),
            None if drill.walk else self._pad.show_digits(drill.selection.shape.size, drill.digit),
            self.prose.show(*drill.words(), Paragraph("" if drill.walk else _HOW, "faint")),
            [*row, Button(onward, keys["Enter"], "Row.Accent")],
            [Button("Back", self.back), Button("Techniques…", self.shell.actions["practice"])],
            grows=self.prose,
        )

    def shortcuts(self) -> Mapping[str, Action]:
        drill, count = self.drill, self.drill.selection.shape.size + 1
        another = partial(practise, self.shell, drill.exercise.step.technique)
        links = {",": -1, ".": 1} if drill.walk and drill.walk.links else {}
        return {
            **{key: partial(drill.walk.follow, way) for key, way in links.items() if drill.walk},
            **{key: partial(drill.selection.step, *step) for key, step in ARROWS.items()},
            "Enter": another if drill.walk else self._check,
            "H": drill.reveal,
            "N": another,
            "[": partial(drill.choose_digit, (drill.digit - 1) % count),
            "]": partial(drill.choose_digit, (drill.digit + 1) % count),
        }

    def on_key(self, key: Key) -> bool:
        if key.digit:
            self.drill.press(key.digit)
            self.refresh()
        return bool(key.digit) or super().on_key(key)

    def on_pointer(self, gesture: str, x: float, y: float) -> None:
        if (cell := self.board.cell_at(x, y)) and gesture not in ("drag", "release"):
            if gesture == "right":
                self.drill.choose_digit(self.board.note_at(cell, x, y))
            else:
                self.drill.selection.select(cell)
                self.drill.mark(cell, self.board.note_at(cell, x, y))
            self.refresh()

    def _check(self) -> None:
        drill, answer = self.drill, self.drill.answer

        def judged(judgement: Judgement) -> None:
            if drill.answer == answer and not drill.walk:  # else the player has moved on
                drill.judged(judgement)
                self.shell.refresh()

        self.shell.jobs.start("judge", partial(drill.exercise.judge, answer), judged)
