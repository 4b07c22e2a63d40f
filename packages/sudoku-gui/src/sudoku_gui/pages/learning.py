"""The Learn menu's pages: the lessons, practice, the player's record, and a won game's review."""

from __future__ import annotations

import datetime
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from functools import partial
from tkinter import ttk

import attrs

from sudoku_core import Session, format_time, play, printable
from sudoku_core.desk import Drill, lessons, view_scene
from sudoku_core.desk.forms import Action, Option, Paragraph, listing, with_delete
from sudoku_core.drawing import Scene
from sudoku_core.generating import techniques
from sudoku_core.logic import TECHNIQUES
from sudoku_core.rules import variant_words
from sudoku_core.storage import History, Summary
from sudoku_gui.keys import ARROWS, Key
from sudoku_gui.shell import BoardPage, Page, Shell
from sudoku_gui.widgets import Button, Chart, Label, Pad, Table, after

_PRACTISING = (
    "Click a candidate, or select its cell and type it; Enter checks. To highlight a digit, "
    "right-click it on the pad or use the keys [ and ]. X highlights the cells with two candidates."
)
_ALL = "*"
_MOST_KINDS, _POINTS, _REVIEWABLE = 5, 60, 500
_ABOUT_TABLE = "First attempts only. Typical is the median. A best time took no help."
_ABOUT_PLOT = "Time as a share of par, game by game. Lower is quicker."
_REVIEWING = (
    "Left and Right step through the game; Up and Down jump between long pauses (bars) and "
    "mistakes (crosses). At the end, each cell shows how long it took."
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
    shell.ask(listing("Practise a technique", "Technique\tLevel\t", rows, "Practise", take, missed))


def practise(shell: Shell, technique: str) -> None:
    def load(exercise: play.Exercise) -> None:
        shell.made(PracticePage).drill = Drill(exercise)
        shell.show(PracticePage)

    shell.wait_for("Finding a position…", partial(play.Exercise.of, technique), load)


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
            self.prose.show(*drill.words(), Paragraph("" if drill.walk else _PRACTISING, "faint")),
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

        def judged(judgement: play.Judgement) -> None:
            if drill.answer == answer and not drill.walk:  # else the player has moved on
                drill.judged(judgement)
                self.shell.refresh()

        self.shell.jobs.start("judge", partial(drill.exercise.judge, answer), judged)


class HistoryPage(Page):
    """Par means something else in each variant, so each has its own table and plot."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._history, self._chooser = History(()), self.buttons()
        self.panel.configure(padding=(self.px(16), self.px(12)))
        self._notes = [Label(self.panel, "Faint", text) for text in (_ABOUT_TABLE, _ABOUT_PLOT)]
        self._table = Table(self.panel, self.theme, self._history.table()[0], lines=5)
        self.plot = Chart(self.panel, self.theme, self._draw_plot, ground="card")

    def on_show(self) -> None:
        self._whole = self.shell.store.history()
        self.heading.show(self._whole.headline(datetime.date.today()))
        played = Counter(win.variant for win in self._whole.wins).most_common(_MOST_KINDS)
        kinds = {name: printable(variant_words(name)) for name, _ in played}
        self._kinds = (kinds if len(kinds) > 1 else {}) | {_ALL: "All"}
        self._choose(next(iter(self._kinds)))

    def refresh(self) -> None:
        chooser = self._chooser.show_choice(self._kinds, self._kind, self._choose)
        review = Button("Review or delete…", self._choose_game if self._history.wins else None)
        top = self.heading, self._notes[0], chooser if len(self._kinds) > 1 else None, self._table
        foot = [Button("Back", self.back), review]
        self.stack(*top, self._notes[1], self.plot.show(), foot, grows=self.plot)

    def shortcuts(self) -> Mapping[str, Action]:
        return {
            "Left": partial(self._choose, after(self._kinds, self._kind, -1)),
            "Right": partial(self._choose, after(self._kinds, self._kind)),
            "Enter": self._choose_game if self._history.wins else self.back,
        }

    def _choose(self, kind: str) -> None:
        wins = tuple(win for win in self._whole.wins if kind in (win.variant, _ALL))
        self._kind, self._history = kind, History(wins)
        self._table.show(self._history.table(self.shell.lobby.titles)[1:])

    def _choose_game(self) -> None:
        def warning(game: Summary) -> str:
            return f"{game}. Its time and its score leave your history for good."

        def delete(game: Summary) -> None:
            self.shell.store.delete_result(game.id)
            self.on_show()

        def review(game: Summary) -> None:
            open_review(self.shell, self.shell.lobby.resume(game.id))

        rows = [Option(game, str(game)) for game in reversed(self._history.wins[-_REVIEWABLE:])]
        form = listing("Results", "The latest first", rows, "Review", review)
        self.shell.ask(with_delete(form, warning, delete))

    def _draw_plot(self, plot: Chart) -> None:
        px, points, accent = self.px, self._history.progress(_POINTS), self.theme.colour("accent")
        left, right = px(58), plot.winfo_width() - px(24)
        top, bottom = px(16), plot.winfo_height() - px(30)
        if not points:
            plot.write((left + right) / 2, (top + bottom) / 2, "Win a game to begin the plot.")
            return
        most = math.ceil(max(1.01, *(share for _, share in points)) * 2) / 2
        scale, pitch = (bottom - top) / most, (right - left) / len(points)
        for share, text in ((0, "0%"), (1, "par"), (most, f"{most:.0%}")):
            y = bottom - share * scale
            plot.bar(left, y, right, y + 1, "thin-line")
            plot.write(left - px(8), y, text, anchor="e")
        plot.write(left, bottom + px(8), points[0][0], anchor="nw")
        plot.write(right, bottom + px(8), points[-1][0], anchor="ne")
        heights = (bottom - share * scale for _, share in points)
        line = [(left + pitch * (number + 0.5), y) for number, y in enumerate(heights)]
        plot.create_line([line[0], *line], fill=accent, width=px(2))
        for x, y in line:
            dot = (x - px(3), y - px(3), x + px(3), y + px(3))
            plot.create_oval(dot, fill=accent, outline=accent, tags="point")


def open_review(shell: Shell, won: Session | None = None) -> None:
    """Review a won game, by default the one on the board."""
    session = won or shell.desk.session

    def load(found: play.Review) -> None:
        shell.made(ReviewPage).load(session.review(found), view_scene(session.view()))
        shell.show(ReviewPage)

    shell.wait_for("Reviewing…", partial(play.review, session.game), load)


class ReviewPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        strip = ttk.Frame(self, padding=(self.px(20), 0, self.px(20), self.px(14)))
        strip.pack(side="bottom", fill="x", before=self.board)
        self._timeline = Chart(strip, self.theme, self._draw_timeline)
        self._timeline.configure(height=self.px(20))
        self.slider = ttk.Scale(strip, takefocus=False, command=self._on_slide)
        self._timeline.pack(fill="x")
        self.slider.pack(fill="x")

    def load(self, review: play.Review, won: Scene) -> None:
        """Take a review and the board as it was won, and go to the end."""
        self._review, self._scene = review, attrs.evolve(won, lines=(), crosses=())
        self._last = len(review.frames) - 1
        self._mistakes = {self._frame_at(entry.seconds) for entry in review.mistakes}
        self._stalls = {stall.frame: stall for stall in review.stalls}
        self.slider.configure(to=review.frames[-1].seconds)
        self._go_to(self._last)
        self._timeline.show()

    def shortcuts(self) -> Mapping[str, Action]:
        at, moments = self._frame, {*self._mistakes, *self._stalls, self._last}
        frames = {"Left": at - 1, "Right": at + 1, "Home": 0, "End": self._last}
        frames["Up"] = max((own for own in moments if own < at), default=at)
        frames["Down"] = min((own for own in moments if own > at), default=at)
        return {key: partial(self._go_to, frame) for key, frame in frames.items()}

    def refresh(self) -> None:
        review, frame, keys = self._review, self._review.frames[self._frame], self.shortcuts()
        scene = attrs.evolve(self._scene, squares=frame.squares)
        words: list[str | Paragraph] = [*review.summary]
        if self._frame == self._last:
            longest = max(seconds for _, seconds in review.waits) or 1
            heat = {cell: seconds / longest for cell, seconds in review.waits}
            times = {cell: format_time(seconds) for cell, seconds in review.waits}
            slips = frozenset(entry.cell for entry in review.mistakes)
            self.board.show(attrs.evolve(scene, heat=heat, captions=times, named=slips))
        else:
            selected, stall = frozenset(filter(None, [frame.cell])), self._stalls.get(self._frame)
            scene = attrs.evolve(scene, selected=selected, cursor=frame.cell)
            self.board.show(scene.with_step(stall.step) if stall else scene)
            words = [Paragraph(f"{format_time(frame.seconds)}  {frame.text}", "bold")]
            words += "This was a mistake." * (self._frame in self._mistakes), str(stall or "")
        self.stack(
            self.heading.show("Review"),
            [Button("Earlier moment", keys["Up"]), Button("Later moment", keys["Down"])],
            self.prose.show(*words, Paragraph(_REVIEWING, "faint")),
            [Button("Back", self.back)],
            grows=self.prose,
        )

    def _go_to(self, frame: int) -> None:
        self._frame = max(0, min(frame, self._last))
        self.slider.configure(value=self._review.frames[self._frame].seconds)

    def _frame_at(self, seconds: float) -> int:
        return bisect_right(self._review.frames, seconds, key=lambda frame: frame.seconds) - 1

    def _on_slide(self, seconds: str) -> None:
        # The slider's end is a rounded copy of the last move's time.
        self._frame = self._frame_at(float(seconds) + 1e-6)
        self.refresh()

    def _draw_timeline(self, chart: Chart) -> None:
        px, review = self.px, self._review
        scale = (chart.winfo_width() - px(20)) / (review.frames[-1].seconds or 1)
        for stall in review.stalls:
            left = px(10) + stall.start * scale
            chart.bar(left, px(11), left + stall.seconds * scale - 1, px(17), "hint-line")
        for entry in review.mistakes:
            chart.write(px(10) + entry.seconds * scale, px(9), "✗", "bad")
