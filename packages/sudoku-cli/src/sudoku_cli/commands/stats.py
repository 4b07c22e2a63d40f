"""`sudoku stats`: the player's history."""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterator, Mapping, Sequence

import click

from sudoku_cli.saves import saved_games
from sudoku_core import OptionError
from sudoku_core.logic import TECHNIQUES
from sudoku_core.session import Lobby
from sudoku_core.storage import History, Standing, Summary

_PLOT_ROWS = 10
_PLOT_WIDTH = 40
_MOST_LISTED = 10


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--results", is_flag=True, help="List every win and loss, with its number.")
@click.option("--delete", type=int, metavar="NUMBER", help="Delete one of those results.")
def command(as_json: bool, results: bool, delete: int | None) -> None:
    """Show your times, scores, streaks and unfinished games.

    Games in the window and in the terminal count alike. Only a puzzle's first attempt ranks.

    \b
    Examples:
      sudoku stats
      sudoku stats --json
      sudoku stats --results
      sudoku stats --delete 12
    """
    if as_json + results + (delete is not None) > 1:
        raise click.UsageError("Choose one of --json, --results and --delete.")
    if delete is not None:
        _delete(delete)
        return
    with saved_games() as store:
        history, unfinished = store.history(), store.unfinished()
        titles = {} if as_json or not history.standings else Lobby(store).titles
    today = datetime.date.today()
    if as_json:
        click.echo(json.dumps(_data(history, unfinished, today), default=str))
    elif results:
        lines = (f"{game.id:>5}  {game}" for game in _results(history))
        click.echo("\n".join(lines) or "No game has been won or lost yet.")
    else:
        sections = _sections(history, unfinished, today, titles)
        click.echo("\n\n".join("\n".join(lines) for lines in sections))


def _results(history: History) -> list[Summary]:
    return sorted(history.wins + history.losses, key=lambda game: (game.day, game.id))


def _delete(number: int) -> None:
    with saved_games() as store:
        game = next((game for game in _results(store.history()) if game.id == number), None)
        if game is None:
            raise OptionError(f"there is no result {number}; sudoku stats --results lists them")
        store.delete_result(number)
    click.echo(f"Deleted: {game}")


def _sections(
    history: History, unfinished: Sequence[Summary], today: datetime.date, titles: Mapping[str, str]
) -> Iterator[list[str]]:
    yield [history.headline(today)]
    if history.standings:
        yield from _tables(history.table(titles))
        yield ["Time against par (shorter is better):", *_plot(history.progress(_PLOT_ROWS))]
    if history.most_missed:
        technique = TECHNIQUES[history.most_missed]
        yield [f"Most missed technique: {technique.title}. {technique.summary}"]
    if history.losses:
        yield _listing("Lost games:", history.losses[::-1])
    if unfinished:
        heading = "Unfinished games (sudoku play --resume goes on with the first):"
        yield _listing(heading, unfinished)


def _listing(heading: str, games: Sequence[Summary]) -> list[str]:
    older = len(games) - _MOST_LISTED
    more = [f"  and {older:,} more"] if older > 0 else []
    return [heading, *(f"  {game}" for game in games[:_MOST_LISTED]), *more]


def _tables(table: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    """Yield a table for each feedback and scoring, since all the columns would not fit in 80."""
    head, *lines = _aligned([(puzzle, *figures) for puzzle, _, _, *figures in table])
    by_modes: dict[str, list[str]] = {}
    for (_, feedback, scoring, *_), line in zip(table[1:], lines, strict=True):
        by_modes.setdefault(f"Feedback: {feedback}. Scoring: {scoring}.", []).append(line)
    for modes, own in by_modes.items():
        yield [modes, *(f"  {line}" for line in (head, *own))]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text.rjust(width) if column else text.ljust(width)
            for column, (text, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]


def _plot(points: Sequence[tuple[datetime.date, float]]) -> list[str]:
    longest = max(1.0, *(share for _, share in points))
    return [
        f"  {day} {share:>6.0%}  {'#' * max(1, round(_PLOT_WIDTH * share / longest))}"
        for day, share in points
    ]


def _data(
    history: History, unfinished: Sequence[Summary], today: datetime.date
) -> dict[str, object]:
    streak, longest = history.streaks(today)
    daily_streak, longest_daily = history.daily_streaks(today)
    return {
        "won": len(history.wins),
        "streak": streak,
        "longest_streak": longest,
        "standings": [_fields(standing, _STANDING_FIELDS) for standing in history.standings],
        "progress": [
            {"day": day, "time_over_par": share} for day, share in history.progress(_PLOT_ROWS)
        ],
        "most_missed": history.most_missed,
        "unfinished": [_fields(game, _GAME_FIELDS) for game in unfinished],
        **_if_any(
            daily_streak=daily_streak,
            longest_daily_streak=longest_daily,
            losses=[_fields(game, _GAME_FIELDS) for game in history.losses],
        ),
    }


# Named here, so that a new field in the library does not change what scripts read.
_STANDING_FIELDS = ("won", "best_seconds", "typical_seconds", "best_score", "typical_score")
_GAME_FIELDS = ("title", "day", "seconds", "blanks_left")


def _fields(item: Standing | Summary, names: Sequence[str]) -> dict[str, object]:
    return {
        "size": item.shape.size,
        "difficulty": item.difficulty,
        "feedback": item.mode,
        "scoring": item.scoring,
        **{name: getattr(item, name) for name in names},
        **_if_any(
            variant=item.variant,
            settings=dict(item.settings),
            lost=isinstance(item, Summary) and item.lost,
        ),
    }


def _if_any(**fields: object) -> dict[str, object]:
    """Leave out what is empty."""
    return {name: value for name, value in fields.items() if value}
