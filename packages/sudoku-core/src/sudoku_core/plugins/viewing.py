"""Puts together the view of a game: its board, and what its plugins say of it."""

from __future__ import annotations

from sudoku_core.play.feedback import STATUS_LENGTH, Feedback, Reveals
from sudoku_core.play.game import Game, state_of
from sudoku_core.play.hints import Hint
from sudoku_core.play.moves import BackToCheckpoint, Checkpoint, FillSingles, Rewind
from sudoku_core.play.view import Square, View, squares_of
from sudoku_core.plugins.referee import Referee
from sudoku_core.text import counted, printable


def view_of(
    game: Game, referee: Referee, seconds: float, feedback: Feedback, hint: Hint | None
) -> View:
    """Return a game as the player sees it `seconds` in, without what the store knows of it."""
    state = state_of(game)
    sheet, revealing = game.sheet(seconds), state.mode.reveals == Reveals.CORRECTNESS
    score = game.final_score or referee.score(game.scoring, sheet)[1]
    strategy, policy = referee.strategy(state.mode.name), referee.policy(game.scoring)
    in_play = not (game.paused or game.solved)
    blank = (Square(cell) for cell in game.puzzle.shape.cells)
    return View(
        shape=game.puzzle.shape,
        squares=tuple(blank) if game.paused else squares_of(state.work, feedback),
        message=_message(game, feedback),
        hint=hint if in_play else None,
        feedback=state.mode.name,
        feedback_title=referee.plugins.title(strategy or state.mode.name),
        feedback_description=printable(strategy.description) if strategy else "",
        scoring=game.scoring,
        scoring_title=referee.plugins.title(policy or game.scoring),
        scoring_description=printable(policy.description) if policy else "",
        settings=state.settings,
        score=score if score.parts else None,
        provisional=sheet.provisional or not (game.solved or revealing),
        seconds=seconds,
        par_seconds=game.par_seconds,
        status="Lost" if game.lost else _short(printable(feedback.status)),
        loss=printable(state.loss),
        paused=game.paused,
        solved=game.solved,
        helped=game.helped,
        can_undo=in_play and bool(state.boards.now.rest),
        can_redo=in_play and bool(state.boards.undone),
        checkpoints=state.boards.checkpoints,
        title="",
        difficulty=None,
        attempt=1,
    )


def remark(before: Game, after: Game) -> str:
    """Return what to say in place of the feedback, after a move whose effect needs words."""
    if after.lost and not before.lost:
        return f"{state_of(after).loss} You can play on, but it will not count as a win."
    match after.log[-1].move:
        case Rewind() if state_of(after).work == state_of(before).work:
            return "No mistakes so far."
        case Rewind():
            return "Back to before the first mistake."
        case Checkpoint():
            return f"Checkpoint {state_of(after).boards.checkpoints} is set."
        case BackToCheckpoint():
            return f"Back at checkpoint {state_of(after).boards.checkpoints}."
        case FillSingles() if not after.grid.is_full():
            cells = counted(after.grid.filled - before.grid.filled, "cell")
            return f"Filled {cells} that had only one choice."
    return ""


def _message(game: Game, feedback: Feedback) -> str:
    if game.solved and game.lost:
        return "Solved, but the game was lost before, so it does not count as a win."
    return "Paused." if game.paused else printable(feedback.message)


def _short(status: str) -> str:
    return status if len(status) <= STATUS_LENGTH else f"{status[: STATUS_LENGTH - 1]}…"
