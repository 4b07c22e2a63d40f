"""The words of a game that are the window's own: its headings, and what its keys and mouse do."""

from __future__ import annotations

from sudoku_core.desk import Desk
from sudoku_core.play import View

_LONGEST_KIND = 18
_STATUS_SHARE = 0.7  # how wide a letter of the status is, beside one of the heading
_LONGEST_TITLE = 34
_CHAIN = (
    "The keys , and . step through the links. On the board a disc is true, a ring is false, "
    "and a double ring is where a branch starts."
)
_STUDY = "Up and Down choose a step. Escape goes back to the game."
_TIPS = (
    "hold Shift while you type a digit to make a note.",
    "right-click in a cell to note the digit whose place that is.",
    "double-click a cell with one note to enter it.",
    "drag across several cells to note a digit in all of them.",
    "right-click a digit on the pad to see where it can go.",
    "press C before a guess, and Shift+C to come back.",
    "there is a daily puzzle at every level. Ctrl+D opens the calendar.",
    "press K for a list of every key.",
)


def headings(view: View) -> tuple[str, str]:
    """Return a game's heading, and the line under it, which takes what does not fit."""
    title, words = view.title, view.kind.split()
    room = _LONGEST_KIND - _STATUS_SHARE * len(view.status)
    # All of it, or the level and the size, or the level alone.
    counts = (len(words), len(words) - len(view.shape.variant.split()))
    count = next((count for count in counts if len(" ".join(words[:count])) <= room), 1)
    kind, variant = " ".join(words[:count]), " ".join(words[count:])
    if len(title) > _LONGEST_TITLE:
        title = f"{title[: _LONGEST_TITLE - 10]}…{title[-9:]}"
    attempt = f"attempt {view.attempt}" * (view.attempt > 1)
    lost = "lost" * (view.lost and not view.status)
    return kind, " · ".join(filter(None, (variant, title, attempt, lost)))


def advice(desk: Desk) -> str:
    """Say which keys serve what is on the board, or give the one tip that goes with this game."""
    if desk.empty or desk.view.solved:
        return ""
    view = desk.view
    if view.paused:
        return "Click the board or press Space to go on."
    if desk.study or view.hint:
        chain = _CHAIN if desk.walk and desk.walk.links else ""
        return f"{chain} {_STUDY if desk.study else ''}".strip()
    if view.shape.size > 9:
        return "For a number from 10 on, press the letter that stands under it on the pad."
    if desk.welcoming or desk.waiting or view.lost or not view.shape.is_classic:
        return ""  # there is enough to read
    givens = sum(square.digit for square in view.squares if square.given)
    return f"Tip: {_TIPS[givens % len(_TIPS)]}"
