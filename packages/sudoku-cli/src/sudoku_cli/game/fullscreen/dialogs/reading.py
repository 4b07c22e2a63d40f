"""What there is to read: the help, a puzzle's rules and the score."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game import wording
from sudoku_cli.game.fullscreen import prose
from sudoku_cli.game.fullscreen.board import SIGNS, Measure, draw
from sudoku_cli.game.fullscreen.dialogs.base import Choice, Dialog, Report, key_name
from sudoku_cli.game.fullscreen.lines import BOLD, Line, beside, button, padded, wrapped
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core.desk import Desk, Lesson, Paragraph, lessons, score_of

_NARROWEST_LESSON = 30
_KEYS = (
    ("Arrows, hjkl", "Move; or click a cell"),
    ("Shift+arrows", "Select several cells; or drag"),
    ("1 to 9", "Write with the pen; Tab changes the pen"),
    ("Shift+A to G", "Write 10 to 16, on a large board"),
    ("Enter", "Enter a lone note, or select a digit's cells; or double-click"),
    ("Right click", "Make a note"),
    ("Space", "Read on in a long message"),
    ("Esc", "Back to one cell; stop waiting"),
    ("Ctrl-Z", "Pause, and go to the shell"),
    ("m", "Menu"),
)
_SIGNS = (
    ("Bold digit", "A given"),
    ("¹²³  ₁₂₃  …", "Notes, centre notes, and more of them in the side panel"),
    ("ᵃᵇᶜ  abc", "The same for 10, 11, 12"),
    *((f"5{mark.sign}", word.capitalize()) for mark, word in wording.MARKS.items()),
    *SIGNS.items(),
    ("×", "The hint's digit cannot go here"),  # noqa: RUF001
    ("In a chain", "A true note is in reverse, and a false one is underlined"),
    ("Struck note", "The hint removes it, or the feedback marks it"),
    ("5 (3)", "On the pad: three more 5s to place"),
    ("Open cells", "A cage, with its sum on the line above it"),
    ("(5) ═ →", "A bulb or a ring, and the way that its line or arrow goes"),
)


class Help(Dialog):
    """The lessons for a newcomer, then the keys and the signs, a page each."""

    width = 100

    def __init__(self, commands: Sequence[Choice]) -> None:
        foot = [
            Choice("previous", lambda: self._turn_to(self._page - 1), key="left"),
            Choice("next", lambda: self._turn_to(self._page + 1), key="right"),
        ]
        super().__init__("Help", foot)
        keys = (*_KEYS, *((key_name(choice.key), choice.label) for choice in commands))
        self._pages: dict[str, Lesson | Sequence[tuple[str, str]]] = {
            **{lesson.title: lesson for lesson in lessons()},
            "Keys": keys,
            "Signs": _SIGNS,
        }
        self._page = 0

    def press(self, key: str) -> object:
        if key in self._pages:
            return self._turn_to(list(self._pages).index(key))
        same = {"h": "left", "shift+tab": "left", "l": "right", "tab": "right", "enter": "right"}
        return super().press(same.get(key, key))

    def _turn_to(self, page: int) -> Dialog:
        self._page, self._top = page % len(self._pages), 0
        return self

    def body(self, width: int, height: int, palette: Palette) -> list[Line]:
        tabs = [
            Segment(
                f" {title} ", Style(color=palette.accent, reverse=at == self._page) + button(title)
            )
            for at, title in enumerate(self._pages)
        ]
        page, head = list(self._pages.values())[self._page], [*wrapped(tabs, width), []]
        if isinstance(page, Lesson):
            lines = _lesson(page, width, height - len(head), palette)
        else:
            lines = _table(page, width)
        return padded([*head, *lines], max(min(height, 24), len(head) + len(lines)))


def rules(desk: Desk) -> Dialog:
    return _report("The rules of this puzzle", map(Paragraph, wording.rules(desk.view.shape)))


def score(desk: Desk) -> Dialog:
    """Show the score's parts and its rules, and once the game is won the review's summary."""
    parts, (policy, *rest) = score_of(desk.view), desk.view.score_help
    sentences = (
        policy,
        *rest[max(len(parts) - 1, 0) :],
        *(desk.review.summary if desk.review else ()),
    )
    return _report("Your score", [*parts, *map(Paragraph, sentences)])


def _report(title: str, paragraphs: Iterable[Paragraph]) -> Dialog:
    words = list(paragraphs)
    return Report(title, lambda width, _, palette: prose.column(words, width, palette))


def _lesson(lesson: Lesson, width: int, height: int, palette: Palette) -> list[Line]:
    """Set a lesson's words beside its board, or above it where the terminal is narrow."""
    words, shape = list(map(Paragraph, lesson.paragraphs)), lesson.scene.shape
    boards = (Measure(shape, 5, 1), Measure(shape, 3, 1), Measure(shape, 3, 1, ruled=False))
    for board in boards:
        if (room := width - board.width - 2) >= _NARROWEST_LESSON and board.height <= height:
            picture = draw(lesson.scene, board, palette)
            return beside(picture, board.width + 2, prose.column(words, room, palette))
    return [*prose.column(words, width, palette), [], *draw(lesson.scene, boards[-1], palette)]


def _table(rows: Sequence[tuple[str, str]], width: int) -> list[Line]:
    return [
        line
        for key, label in rows
        for line in beside([[Segment(key, BOLD)]], 14, wrapped([Segment(label)], width - 14))
    ]
