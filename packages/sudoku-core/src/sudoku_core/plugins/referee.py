"""Asks a game's plugins for feedback and a score, and stands in for one that fails or is gone."""

from __future__ import annotations

from collections.abc import Callable

from sudoku_core.errors import OptionError
from sudoku_core.play.feedback import Feedback, Position, verdict
from sudoku_core.play.moves import Mode
from sudoku_core.play.scoring import DEFAULT_SCORING, Score, Sheet
from sudoku_core.plugins.discovery import FAULTS, Plugins, described
from sudoku_core.plugins.scoring import CorrectAndQuick
from sudoku_core.text import printable


class Referee:
    """Calls `warn` once for each plugin that goes wrong."""

    def __init__(self, plugins: Plugins, warn: Callable[[str], None]) -> None:
        self._plugins = plugins
        self._warn = warn
        self._reported: set[str] = set()

    def mode(self, name: str) -> Mode:
        """Return the move that chooses a strategy, or raise `OptionError`."""
        return Mode(name, self._plugins.strategy(name).reveals)

    def installed(self, mode: Mode) -> Mode:
        """Return a saved game's mode, or one that reveals as much if its plugin is gone."""
        try:
            return self.mode(mode.name)
        except OptionError:
            alike = (s.name for s in self._plugins.strategies if s.reveals == mode.reveals)
            name = next(alike, mode.name)
            self._report(f"feedback strategy {mode.name!r}", f"is not installed; using {name}")
            return Mode(name, mode.reveals)

    def description(self, name: str) -> str:
        """Return a strategy's own sentence, or nothing if it is not installed."""
        return "".join(printable(s.description) for s in self._plugins.strategies if s.name == name)

    def assess(self, name: str, position: Position) -> Feedback:
        """Return a strategy's feedback, or just the verdict, which every mode may reveal."""
        try:
            feedback = self._plugins.strategy(name).assess(position)
            if not isinstance(feedback, Feedback):
                raise TypeError(f"assess returned {type(feedback).__name__}, not Feedback")
        except FAULTS as fault:
            self._report(
                f"feedback strategy {name!r}",
                f"failed ({described(fault)}); the game goes on without it",
            )
            return verdict(position)
        return feedback

    def score(self, name: str, sheet: Sheet) -> tuple[str, Score]:
        """Return the name of the policy that could score the sheet, and its score."""
        policy = next((policy for policy in self._plugins.policies if policy.name == name), None)
        problem = "is not installed"
        if policy is not None:
            try:
                score = policy.score(sheet)
                if not isinstance(score, Score):
                    raise TypeError(f"score returned {type(score).__name__}, not Score")
            except FAULTS as fault:
                problem = f"failed ({described(fault)})"
            else:
                return name, score
        self._report(f"scoring policy {name!r}", f"{problem}; using {DEFAULT_SCORING}")
        return DEFAULT_SCORING, CorrectAndQuick().score(sheet)

    def _report(self, plugin: str, problem: str) -> None:
        if plugin not in self._reported:
            self._reported.add(plugin)
            self._warn(f"{plugin} {problem}")
