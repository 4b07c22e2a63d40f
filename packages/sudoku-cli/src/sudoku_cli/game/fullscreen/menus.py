"""What each dialog offers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from sudoku_cli.game import wording
from sudoku_cli.game.fullscreen.dialogs import Choice, Chooser, Dialog, Report
from sudoku_core import SIZES
from sudoku_core.desk import SWITCHES, Desk
from sudoku_core.generating import difficulties
from sudoku_core.plugins import FeedbackStrategy, ScoringPolicy

_NEXT_THEME = {"system": "dark", "dark": "light", "light": "system"}


def feedback(desk: Desk) -> Dialog:
    offers = desk.lobby.plugins.strategies
    return _plugins("Feedback", offers, desk.view.feedback, desk.choose_modes)


def scoring(desk: Desk) -> Dialog:
    offers = desk.lobby.plugins.policies
    return _plugins("Scoring", offers, desk.view.scoring, partial(desk.choose_modes, None))


def new_game(desk: Desk) -> Dialog:
    def begin(size: int, band: str) -> None:
        desk.remember(size=size, difficulty=band)
        desk.new_game()

    kinds = [(size, band) for size in reversed(SIZES) for band in difficulties(size)]
    choices = [Choice(f"{size}x{size}  {band}", partial(begin, size, band)) for size, band in kinds]
    usual = (desk.lobby.choices.size, desk.lobby.usual_difficulty())
    return Chooser("New game", choices, kinds.index(usual))


def unfinished(desk: Desk) -> Dialog:
    games = desk.lobby.store.unfinished()
    choices = [Choice(str(game), partial(desk.resume, game.id)) for game in games]
    title = "Unfinished games"
    return Chooser(title, choices) if choices else Report(title, ["There are none."])


def restart(desk: Desk) -> Dialog:
    choices = [
        Choice("Keep this game", lambda: None, key="n"),
        Choice("Begin again; a further attempt does not rank", desk.restart, key="y"),
    ]
    return Chooser("Restart this puzzle?", choices)


def settings(desk: Desk, current: int = 0) -> Dialog:
    """List the settings. Changing one gives the list again."""

    def change(place: int, name: str, value: object) -> Dialog:
        desk.remember(**{name: value})
        return settings(desk, place)

    now = desk.lobby.choices
    lines: list[tuple[str, str, object]] = [
        (f"[{'x' if getattr(now, name) else ' '}] {label}", name, not getattr(now, name))
        for name, label in SWITCHES.items()
    ]
    lines.append((f"    Theme: {now.theme}", "theme", _NEXT_THEME[now.theme]))
    choices = [
        Choice(label, partial(change, place, name, value))
        for place, (label, name, value) in enumerate(lines)
    ]
    return Chooser("Settings", choices, current)


def result(desk: Desk, leave: Callable[[], object]) -> Dialog:
    """Show how the score was made and, once the game is won, the review's summary."""
    lines = wording.score_lines(desk.view)
    if desk.review is None:
        return Report("Score", lines or ["This game keeps no score."])
    for paragraph in desk.review.summary:
        lines += ["", paragraph] if lines else [paragraph]
    onward = [Choice("new game", partial(new_game, desk), key="N"), Choice("quit", leave, key="q")]
    return Report("Solved!", lines, onward)


def _plugins(
    title: str,
    offers: Sequence[FeedbackStrategy | ScoringPolicy],
    current: str,
    choose: Callable[[str], object],
) -> Dialog:
    names = [offer.name for offer in offers]
    choices = [
        Choice(
            f"{offer.name}{' (in use)' if offer.name == current else ''}",
            partial(choose, offer.name),
            offer.description,
        )
        for offer in offers
    ]
    return Chooser(title, choices, names.index(current) if current in names else 0)
