"""Makes a game's view from what its plugins say, and stands in for one that fails or is gone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import Mark, Square
from sudoku_core.errors import OptionError
from sudoku_core.play import moves, protocols
from sudoku_core.play.game import Game
from sudoku_core.play.protocols import STATUS_LENGTH, Feedback, Position, Reveals, Score, Sheet
from sudoku_core.play.view import View, squares_of
from sudoku_core.plugins import feedback as built_in
from sudoku_core.plugins.discovery import FAULTS, Plugins, described, is_replaceable, settings_of
from sudoku_core.plugins.scoring import CorrectAndQuick
from sudoku_core.text import counted, listed, printable

T = TypeVar("T", Position, Sheet)

_PLAIN = {
    own.reveals: own.name
    for own in (built_in.VerifyOnComplete, built_in.PerMoveValidity, built_in.PerMoveCorrectness)
}


class Referee:
    """Leaves one of its `warnings` for each plugin that goes wrong.

    `wanted` has values for the settings that a game has yet to fix.
    """

    def __init__(self, plugins: Plugins, wanted: Mapping[str, object]) -> None:
        self.plugins, self.wanted, self.warnings = plugins, dict(wanted), list[str]()
        self._strategies = {strategy.name: strategy for strategy in plugins.strategies}
        self._policies = {policy.name: policy for policy in plugins.policies}
        self._reported: set[str] = set()

    def mode(self, name: str) -> moves.Mode:
        """Return the move that chooses a strategy, or raise `OptionError`."""
        return moves.Mode(name, self.plugins.strategy(name).reveals, moves.EDITION)

    def installed(self, mode: moves.Mode) -> moves.Mode:
        """Return a saved game's mode, or one that reveals as much if its plugin is gone."""
        strategy = self._strategies.get(mode.name)
        # A log from before a built-in had this name means someone else's plugin.
        if strategy and (mode.edition > 1 or not is_replaceable(strategy)):
            return attrs.evolve(mode, reveals=strategy.reveals)
        using = f'using "{self.plugins.title(_PLAIN[mode.reveals])}"'
        self._report(f"feedback strategy {mode.name!r}", f"is not installed; {using}")
        return attrs.evolve(mode, name=_PLAIN[mode.reveals])

    def configure(self, game: Game, more: Iterable[tuple[str, object]] = ()) -> moves.Configure:
        """Return the move that gives a value to each setting of a game's plugins.

        Once the player has moved, a setting keeps its value. A bad one raises `OptionError`.
        """
        state, strategy, wanted = game.state, self._strategies.get, self.wanted | dict(more)
        fixed = dict(state.settings) if state.touched else {}
        ranked = strategy((state.ranked_mode or state.mode).name)
        for offer in (strategy(state.mode.name), self._policies.get(game.scoring), ranked):
            for own in settings_of(offer):
                if own.name not in fixed:
                    fixed[own.name] = own.read(wanted.get(own.name, own.default))
        return moves.Configure(fixed)

    def change(self, game: Game, name: str) -> list[moves.Move]:
        """Return the moves that change a game's strategy, and keep its rank true.

        A strategy with settings or a status sets terms, such as a time limit. A game that leaves
        them ranks under the built-in strategy that reveals as much.
        """
        old, mode, settings = game.state.mode.name, self.mode(name), self.plugins.settings
        configure = self.configure(game.play(mode))
        state = game.play(mode).play(configure).state
        ranked = state.ranked_mode or mode
        under = ranked.name
        if under == old != name and (settings(old) or self._assess(old, game.position()).status):
            under = _PLAIN[ranked.reveals]
        unused = {setting.name for setting in settings(*self.plugins.strategies)}
        unused -= {setting.name for setting in settings(under, game.scoring)}
        kept = (pair for pair in state.ranked_settings if pair[0] not in unused)
        return [mode, configure, moves.Rank(under, kept)]

    def _assess(self, name: str, position: Position) -> Feedback:
        """Return a strategy's feedback, or just the verdict, which every mode may reveal."""
        try:
            return assessed(self.plugins.strategy(name), position)
        except FAULTS as fault:
            problem = f"failed ({described(fault)}); the game goes on without it"
            self._report(f"feedback strategy {name!r}", problem)
            return built_in.verdict(position)

    def feedback(self, game: Game, seconds: float) -> Feedback:
        """Return what is said of a game: its strategy's word, held to what the game knows."""
        if game.paused:
            return Feedback(message="Paused.")
        state, grid = game.state, game.grid
        feedback = self._assess(state.mode.name, game.position(seconds))
        marks, notes, message = dict(feedback.marks), feedback.notes, feedback.message
        if state.reveals != state.mode.reveals:
            marks, notes, message = {}, (), ""
        for cell, digit in state.checked:
            if grid[cell] == digit:
                marks[cell] = Mark.RIGHT if state.is_right(cell, digit) else Mark.WRONG
        # A strategy goes by the rules that it can see, and those may not be all.
        if grid.is_full() and (state.board.fog or not game.puzzle.is_proven):
            message = _full_grid_words(game) or message
        if game.solved and game.lost:
            message = "Solved, but the game was lost before, so it does not count as a win."
        return attrs.evolve(feedback, marks=marks, notes=notes, message=message)

    def view(self, game: Game, seconds: float, feedback: Feedback, **more: Any) -> View:
        """Return a game as the player sees it `seconds` in, with `more` that a session adds."""
        state, board, sheet = game.state, game.state.board, game.sheet(seconds)
        score = game.final_score or self.score(game.scoring, sheet)[1]
        strategy, policy = self._strategies.get(state.mode.name), self._policies.get(game.scoring)
        shape, status = board.givens.shape, "Lost" if game.lost else printable(feedback.status)
        is_open = not (game.solved or state.reveals == Reveals.CORRECTNESS)
        return View(
            shape=shape,
            squares=tuple(map(Square, shape.cells)) if game.paused else squares_of(board, feedback),
            fog=board.fog,
            lines=() if game.paused else tuple(sorted(board.lines)),
            crosses=() if game.paused else tuple(sorted(board.crosses)),
            message=printable(feedback.message),
            unchecked=_unchecked_words(game),
            feedback=state.mode.name,
            feedback_title=self.plugins.title(strategy or state.mode.name),
            feedback_description=printable(strategy.description) if strategy else "",
            scoring=game.scoring,
            scoring_title=self.plugins.title(policy or game.scoring),
            scoring_description=printable(policy.description) if policy else "",
            settings=state.settings,
            score=score if score.parts else None,
            provisional=is_open or sheet.provisional,
            seconds=seconds,
            par_seconds=game.par_seconds,
            status=status if len(status) <= STATUS_LENGTH else f"{status[: STATUS_LENGTH - 1]}…",
            loss=printable(state.loss),
            paused=game.paused,
            solved=game.solved,
            helped=game.helped,
            moved=state.touched,
            can_hint=game.puzzle.is_proven,
            can_undo=state.in_play and bool(state.done.rest),
            can_redo=state.in_play and bool(state.undone),
            checkpoints=len(state.checkpoints),
            **more,
        )

    def score(self, name: str, sheet: Sheet) -> tuple[str, Score]:
        """Return the name of the policy that could score the sheet, and its score."""
        problem = "is not installed"
        if (policy := self._policies.get(name)) is not None:
            try:
                return name, scored(policy, sheet)
            except FAULTS as fault:
                problem = f"failed ({described(fault)})"
        self._report(f"scoring policy {name!r}", f'{problem}; using "{CorrectAndQuick.title}"')
        return CorrectAndQuick.name, CorrectAndQuick().score(sheet)

    def _report(self, plugin: str, problem: str) -> None:
        if plugin not in self._reported:
            self._reported.add(plugin)
            self.warnings.append(f"{plugin} {problem}")


def remark(before: Game, after: Game, move: moves.Move | None) -> str:
    """Return what to say in place of the feedback, after a move whose effect needs words."""
    if after.lost and not before.lost:
        return f"{printable(after.state.loss)} You can play on, but it will not count as a win."
    match move:
        case moves.Rewind():
            return "No mistakes so far." if after is before else "Back to before the first mistake."
        case moves.Checkpoint():
            return f"Checkpoint {len(after.state.checkpoints)} is set."
        case moves.BackToCheckpoint():
            return f"Back at checkpoint {len(after.state.checkpoints)}."
        case moves.FillSingles() if not after.grid.is_full():
            cells = counted(after.grid.filled - before.grid.filled, "cell")
            return f"Filled {cells} that had only one choice."
        case moves.Reveal(cell) if not after.grid.is_full():
            return f"{cell} is {after.grid[cell]}."
        case moves.Check(cells):
            return _check_words(after, cells or after.grid.shape.cells)
    return ""


def _check_words(game: Game, cells: tuple[Cell, ...]) -> str:
    grid, givens = game.grid, game.state.board.givens
    entries = [cell for cell in cells if grid[cell] and not givens[cell]]
    wrong = [cell for cell in entries if grid[cell] != game.puzzle.solution[cell]]
    if len(wrong) == 1 or len(entries) == 1:
        cell = (wrong or entries)[0]
        return f"The {grid[cell]} in {cell} is {'wrong' if wrong else 'right'}."
    if wrong:
        return f"{len(wrong)} of the {len(entries)} entries are wrong."
    return f"All {len(entries)} entries are right." if entries else "There is no entry to check."


def _unchecked_words(game: Game) -> str:
    puzzle = game.puzzle
    if puzzle.is_proven:
        return ""
    if not game.state.rules_hold:
        return "This puzzle bends the usual rules, so no clashes are shown. Its solution is known."
    unread = f"The game cannot check this puzzle's {listed(puzzle.shape.unread or ['own rules'])}"
    if puzzle.has_solution:
        return f"{unread} as you go, but it knows the setter's solution."
    return f"{unread}, and the setter gave no solution."


def _full_grid_words(game: Game) -> str:
    if game.solved:
        return built_in.SOLVED
    if game.state.rules_hold and not game.grid.is_valid():
        return ""
    if game.puzzle.has_solution:
        return built_in.NOT_SOLVED
    shape = game.grid.shape
    checked = listed(dict.fromkeys(house.kind for house in shape.houses), "or")
    more = " or breaks a rule that was read" if shape.constraints else ""
    return f"The grid is full, and no digit repeats in a {checked}{more}. {_unchecked_words(game)}"


def assessed(strategy: protocols.FeedbackStrategy, position: Position) -> Feedback:
    """Return a strategy's feedback, or raise its fault."""
    feedback = strategy.assess(_with_own_settings(strategy, position))
    if not isinstance(feedback, Feedback):
        raise TypeError(f"assess returned {type(feedback).__name__}, not Feedback")
    return feedback


def scored(policy: protocols.ScoringPolicy, sheet: Sheet) -> Score:
    """Return a policy's score, or raise its fault."""
    if not isinstance(score := policy.score(_with_own_settings(policy, sheet)), Score):
        raise TypeError(f"score returned {type(score).__name__}, not Score")
    return score


def _with_own_settings(offer: object, given: T) -> T:
    """Give a plugin a fit value for each setting, even if it changed since the game began."""
    own = {setting.name: setting.default for setting in settings_of(offer)}
    for setting in settings_of(offer):
        with suppress(KeyError, OptionError):
            own[setting.name] = setting.read(given.settings[setting.name])
    return attrs.evolve(given, settings=own)
