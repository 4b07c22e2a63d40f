"""The commands about games: `sudoku plugins`, `backup`, `restore` and `stats`."""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import click

from sudoku_cli import options
from sudoku_cli.options import option
from sudoku_cli.output import warn
from sudoku_core import OptionError, StorageError, logic, printable
from sudoku_core.storage import History, Standing, Store, Summary

_PLOT_ROWS = 10
_PLOT_WIDTH = 40
_MOST_LISTED = 10
# Named here, so that a new field in the library does not change what scripts read.
_STANDING_FIELDS = ("won", "best_seconds", "typical_seconds", "best_score", "typical_score")
_GAME_FIELDS = ("title", "day", "seconds", "blanks_left")


@options.command()
def plugins_command() -> None:
    """List the feedback modes, scoring policies and plugins' rules.

    A plugin that fails to load, or repeats a name, is reported on standard error.

    \b
    Examples:
      sudoku plugins
      sudoku play --feedback NAME --scoring NAME
      sudoku play --feedback three-mistakes --set mistakes=5
    """
    from sudoku_core.play import DEFAULT_FEEDBACK, DEFAULT_SCORING
    from sudoku_core.plugins import Plugins

    plugins = Plugins.load()
    for heading, offers, default in (
        ("Feedback strategies (--feedback):", plugins.strategies, DEFAULT_FEEDBACK),
        ("\nScoring policies (--scoring):", plugins.policies, DEFAULT_SCORING),
    ):
        click.echo(heading)
        for offer in offers:
            click.echo(f"  {offer.name}{' (default)' * (offer.name == default)}")
            _detail(offer.description)
            if (title := plugins.title(offer)).lower() != offer.name.replace("-", " "):
                _detail(f'A game calls it "{title}".')
            for setting in plugins.settings(offer):
                words = f"{setting.description} It takes {setting.takes}.".strip()
                _detail(f"--set {setting.name}={setting.default}: {words}")
    if plugins.rules:
        click.echo("\nRules from plugins:")
    for rule in plugins.rules:
        click.echo(f"  {rule.name}")
        if isinstance(description := getattr(rule, "description", None), str):
            _detail(description)  # otherwise it is a property, and needs a puzzle's own rule
    for problem in plugins.problems:
        warn(problem)


def _detail(text: str) -> None:
    click.echo(click.wrap_text(printable(text), 78, " " * 6, " " * 6))


@contextmanager
def _saved_games() -> Iterator[Store]:
    """Open the saved games for one command, and print their warnings at its end."""
    store = Store()
    try:
        yield store
    finally:
        store.close()
        for warning in store.take_warnings():
            warn(warning)
    if store.unsaved:
        raise StorageError("the change could not be saved")


@options.command(click.Argument(["file"], type=click.Path(path_type=Path), default="."))
def backup_command(file: Path) -> None:
    """Save your games, history and settings to a file.

    FILE must be new. With a folder, or with no FILE, it is named after today's date.
    "sudoku restore" reads it, here or on another computer.

    \b
    Examples:
      sudoku backup
      sudoku backup /media/stick/my-games.sqlite3
    """
    stem = f"sudoku-{datetime.date.today()}"
    names = (file / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    path = next(name for name in names if not name.exists()) if file.is_dir() else file
    with _saved_games() as store:
        store.backup(path)
        wins, unfinished = len(store.history().wins), len(store.unfinished())
    games = f"your games ({wins:,} won, {unfinished:,} unfinished)"
    click.echo(f"Saved {games} and settings to {printable(str(path))}")


@options.command(click.Argument(["file"], type=click.Path()))
def restore_command(file: str) -> None:
    """Add the games and settings of a backup to yours.

    Nothing is overwritten: your games stay, and so do the settings that you have chosen here.
    FILE comes from "sudoku backup", or is another computer's games.sqlite3.

    \b
    Example:
      sudoku restore my-games.sqlite3
    """
    with _saved_games() as store:
        games = store.restore(file)
    click.echo(f"Games restored: {games:,}." if games else "You have all its games already.")


@options.command(
    option("--json as_json", "Print one JSON object."),
    option("--results", "List every win and loss, with its number."),
    option("--delete NUMBER", "Delete one of those results.", int),
)
def stats_command(as_json: bool, results: bool, delete: int | None) -> None:
    """Show your times, scores, streaks and unfinished games.

    Games in the window and in the terminal count alike. Only a puzzle's first attempt ranks.

    \b
    Examples:
      sudoku stats
      sudoku stats --json
      sudoku stats --results
      sudoku stats --delete 12
    """
    options.refuse("--json", "--results, --delete")
    options.refuse("--results", "--delete")
    with _saved_games() as store:
        history, today = store.history(), datetime.date.today()
        ended = sorted(history.wins + history.losses, key=lambda game: (game.day, game.id))
        if delete is not None:
            if not (game := next((game for game in ended if game.id == delete), None)):
                raise OptionError(f"there is no result {delete}; sudoku stats --results lists them")
            store.delete_result(delete)
            text = f"Deleted: {game}"
        elif results:
            text = "\n".join(f"{game.id:>5}  {game}" for game in ended)
        elif as_json:
            text = json.dumps(_data(history, store.unfinished(), today), default=str)
        else:
            text = "\n\n".join(map("\n".join, _sections(history, store, today)))
    click.echo(text or "No game has been won or lost yet.")


def _sections(history: History, store: Store, today: datetime.date) -> Iterator[list[str]]:
    from sudoku_core.session import Lobby

    yield [history.headline(today)]
    if history.standings:
        yield from _tables(history.table(Lobby(store).titles))
        points = history.progress(_PLOT_ROWS)
        scale = _PLOT_WIDTH / max(1.0, *(share for _, share in points))
        bars = (f"  {day} {own:>6.0%}  {'#' * max(1, round(scale * own))}" for day, own in points)
        yield ["Time against par (shorter is better):", *bars]
    if history.most_missed:
        technique = logic.TECHNIQUES[history.most_missed]
        yield [f"Most missed technique: {technique.title}. {technique.summary}"]
    if history.losses:
        yield _listing("Lost games:", history.losses[::-1])
    if games := store.unfinished():
        yield _listing("Unfinished games (sudoku play --resume goes on with the first):", games)


def _listing(heading: str, games: Sequence[Summary]) -> list[str]:
    older = len(games) - _MOST_LISTED
    more = [f"  and {older:,} more"] if older > 0 else []
    return [heading, *(f"  {game}" for game in games[:_MOST_LISTED]), *more]


def _tables(table: Sequence[Sequence[str]]) -> list[list[str]]:
    """Return a table for each feedback and scoring, since all the columns would not fit in 80."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    head, *lines = (
        "  ".join(["", puzzle.ljust(widths[0]), *map(str.rjust, figures, widths[3:])])
        for puzzle, _, _, *figures in table
    )
    by_modes: dict[str, list[str]] = {}
    for (_, feedback, scoring, *_), line in zip(table[1:], lines, strict=True):
        by_modes.setdefault(f"Feedback: {feedback}. Scoring: {scoring}.", []).append(line)
    return [[modes, head, *own] for modes, own in by_modes.items()]


def _data(history: History, unfinished: list[Summary], today: datetime.date) -> dict[str, object]:
    streak, longest = history.streaks(today)
    daily, longest_daily = history.daily_streaks(today)
    losses = [_fields(game, _GAME_FIELDS) for game in history.losses]
    points = history.progress(_PLOT_ROWS)
    return {
        "won": len(history.wins),
        "streak": streak,
        "longest_streak": longest,
        "standings": [_fields(standing, _STANDING_FIELDS) for standing in history.standings],
        "progress": [{"day": day, "time_over_par": share} for day, share in points],
        "most_missed": history.most_missed,
        "unfinished": [_fields(game, _GAME_FIELDS) for game in unfinished],
        **_if_any(daily_streak=daily, longest_daily_streak=longest_daily, losses=losses),
    }


def _fields(item: Standing | Summary, names: Sequence[str]) -> dict[str, object]:
    lost = isinstance(item, Summary) and item.lost
    return {
        "size": item.shape.size,
        "difficulty": item.difficulty,
        "feedback": item.mode,
        "scoring": item.scoring,
        **{name: getattr(item, name) for name in names},
        **_if_any(variant=item.variant, settings=dict(item.settings), lost=lost),
    }


def _if_any(**fields: object) -> dict[str, object]:
    """Leave out what is empty."""
    return {name: value for name, value in fields.items() if value}
