"""What a desk has to say, and the commands that it suggests beside its words."""

from __future__ import annotations

from collections.abc import Iterator

from sudoku_core.desk.desk import Desk
from sudoku_core.desk.sums import sums_of
from sudoku_core.desk.walk import Paragraph, Walk
from sudoku_core.play import COLOURS, Pen, View
from sudoku_core.text import counted, listed

_PENS = {
    Pen.NOTE: "A note is a small digit that a cell might hold. Write it again to take it away.",
    Pen.CENTRE: "Centre notes stand together in the middle of a cell, apart from the other notes.",
}


def words_of(desk: Desk) -> list[Paragraph]:
    """Return all that stands beside the board, the most pressing first. It names no key."""
    said = [*map(Paragraph, desk.remarks), *(Paragraph(task, "faint") for task in desk.busy)]
    return [paragraph for paragraph in (*said, *_about_the_game(desk)) if paragraph.text]


def suggestions(desk: Desk) -> tuple[str, ...]:
    """Return the names of the commands that answer `words_of`, to show as buttons with it."""
    if not desk.visible or desk.view.solved:
        return ()
    if desk.walk and desk.walk.links:
        return ("link-back", "link-on")
    if desk.view.lost and not desk.playing_on:
        return ("play-on", "restart")
    return ("go-on",) if desk.waiting else ()


def score_of(view: View) -> list[Paragraph]:
    """Return the score's parts, with what was earned first, and then its total."""
    if view.score is None:
        return []
    parts = sorted(view.score.parts, key=lambda part: part[1] < 0)
    lines = [Paragraph(f"{name}\t{points:+,}") for name, points in parts]
    return [*lines, Paragraph(f"Score\t{view.score.total:,}", "bold")]


def loss_words(view: View) -> list[Paragraph]:
    """Return a heading and the news of a lost game, or of one that was finished after its loss."""
    if view.solved:
        earlier = f"The grid is complete, but the game was lost earlier. {view.loss}"
        return [Paragraph("Finished", "bold"), Paragraph(earlier)]
    onward = Paragraph("You may play on, but this game will not count as a win.", "faint")
    return [Paragraph("Game over", "bad"), Paragraph(view.loss), onward]


def _about_the_game(desk: Desk) -> Iterator[Paragraph]:
    if desk.empty:
        yield Paragraph("Start a new game, or open a puzzle.", "faint")
    elif desk.view.paused:
        yield Paragraph("Paused. The clock is stopped.")
    elif desk.view.solved:
        yield from _ending(desk)
    elif desk.study:
        yield from _studying(desk.study, desk.view)
    elif hint := desk.view.hint:
        walk = desk.walk or (Walk([hint.step]) if hint.step else None)
        yield Paragraph(f"Hint {hint.stage} of 3{_place(desk.walk)}", "bold")
        if walk and walk.links:
            yield from walk.reason()
            yield Paragraph(walk.step.move if hint.stage == 3 else "")
        else:
            yield Paragraph(hint.text)
    else:
        yield from _playing(desk)


def _playing(desk: Desk) -> Iterator[Paragraph]:
    view = desk.view
    if view.lost and not desk.playing_on:
        yield from loss_words(view)
        return
    if not desk.remarks:
        yield Paragraph(view.message)
    if view.lost:  # a quick typist may never have seen "Game over"
        yield Paragraph(f"{view.loss} You are playing on, but it will not count as a win.", "faint")
    if desk.waiting:
        yield Paragraph(f"You have {counted(len(desk.waiting), 'unfinished game')}", "bold")
        yield Paragraph(f"{'The latest: ' * (len(desk.waiting) > 1)}{desk.waiting[0]}.")
    if desk.welcoming:
        yield Paragraph("Welcome!", "bold")
        yield Paragraph(view.shape.sentences[0])
        yield Paragraph(
            _tip(desk) or "Click an empty cell, then type a digit or click one on the pad."
        )
    elif tip := _tip(desk):
        yield Paragraph(tip, "faint")
    elif view.feedback_description and view.shape.is_classic and _is_bare(desk):
        yield Paragraph(f"{view.feedback_title}: {view.feedback_description}", "faint")
    yield from map(Paragraph, sums_of(view, desk.selection.cells))
    if not view.shape.is_classic:
        yield from (Paragraph(rule, "faint") for rule in view.shape.sentences[desk.welcoming :])


def _is_bare(desk: Desk) -> bool:
    """Say whether nothing has been written or offered, so that there is time to read."""
    return not (desk.waiting or desk.view.can_undo)


def _tip(desk: Desk) -> str:
    """Say what the next click or number will do, where that is not the usual."""
    hand = desk.hand
    if hand.pen is Pen.COLOUR:
        if hand.digit:
            return f"A colour goes to the note {hand.digit}, and not to the whole cell."
        letter = COLOURS[hand.colour - 1]
        return f"A colour goes to the whole cell. Right-click one note to give it colour {letter}."
    if desk.lobby.choices.digit_first:
        if not hand.digit:
            return "Choose a digit, then click cells."
        return f"Click a cell to {'put' if hand.pen is Pen.DIGIT else 'note'} {hand.digit} in it."
    if hand.digit:
        return f"The cells that can take the digit {hand.digit} are highlighted."
    return _PENS.get(hand.pen, "")


def _place(walk: Walk | None) -> str:
    return f"\tLink {walk.shown} of {walk.links}" if walk and walk.shown else ""


def _studying(study: Walk, view: View) -> Iterator[Paragraph]:
    yield Paragraph(f"Step {study.index + 1} of {len(study.steps)}{_place(study)}", "bold")
    board = study.step.board.grid
    wrong = [square.cell for square in view.squares if square.digit and not board[square.cell]]
    if wrong and study.index == 0:
        digits = counted(len(wrong), "wrong digit")
        yield Paragraph(f"This board leaves out your {digits}, in {listed(wrong)}.", "bad")
    yield from study.reason()
    yield Paragraph(study.step.move, "good")


def _ending(desk: Desk) -> Iterator[Paragraph]:
    view = desk.view
    if view.lost:
        yield from loss_words(view)
    else:
        yield Paragraph("Solved!", "triumph")
    if desk.result:
        against_par, *others = desk.result.lines
        yield Paragraph(against_par)
        for number, line in enumerate(others):
            yield Paragraph(line, "good" if desk.result.record and number == 0 else "")
    yield from score_of(view)
    if desk.review and (desk.review.mistakes or desk.review.stalls):
        counts = {"mistake": len(desk.review.mistakes), "long pause": len(desk.review.stalls)}
        moments = listed(counted(count, noun) for noun, count in counts.items() if count)
        yield Paragraph(f"The review shows your {moments}.", "faint")
