"""The plain game's answers about games as a whole: their modes, and the ways to another."""

from __future__ import annotations

import datetime
from functools import partial

from sudoku_cli.game import wording
from sudoku_cli.game.plain import readout, words
from sudoku_cli.game.plain.dialogue import Dialogue, Lines
from sudoku_core import MoveError, OptionError
from sudoku_core.desk import LEVELS, day_words, streak_words
from sudoku_core.generating import STYLES, variants
from sudoku_core.play import Resume
from sudoku_core.storage import Summary

_DAYS_LISTED = 14


def feedback(game: Dialogue, rest: Lines) -> Lines:
    plugins = game.lobby.plugins
    if not rest:
        return [
            f"{offer.name}{' (in use)' if offer.name == game.session.view().feedback else ''}: "
            f"{plugins.title(offer)}. {offer.description}"
            for offer in plugins.strategies
        ]
    view = game.session.choose_feedback(" ".join(rest))
    game.lobby.use(feedback=view.feedback)
    return [*readout.mode(view), *([view.message] if view.message else [])]


def settings(game: Dialogue, rest: Lines) -> Lines:
    """List the plugins' settings, or change one for this game and those that follow it."""
    plugins, view = game.lobby.plugins, game.session.view()
    if rest:
        values = plugins.read_settings([" ".join(rest)], view.feedback, view.scoring)
        view = game.session.choose_settings(values)
        game.lobby.use(feedback=view.feedback, scoring=view.scoring, plugin_settings=values)
    now = dict(view.settings)
    lines = [
        f"{setting.name}={wording.setting_value(now.get(setting.name, setting.default))}: "
        f"{setting.description or f'{setting.title}.'} It takes {setting.takes}."
        for setting in plugins.settings(view.feedback, view.scoring)
    ]
    return lines or ["This game's feedback and scoring have no settings."]


def resume(game: Dialogue, rest: Lines) -> Lines:
    if rest:
        return game.switch(partial(game.lobby.resume, _listed(game, rest, "resume").id))
    if not game.session.game.paused:
        raise MoveError("the game is not paused; games lists the others to resume")
    return ["Resumed.", *readout.board(game.session.play(Resume()))]


def restart(game: Dialogue) -> Lines:
    game.session.restart()
    game.session.play(Resume())
    return game.introduce()


def unfinished(game: Dialogue, rest: Lines) -> Lines:
    if rest:
        chosen = _listed(game, rest, "show")
        if chosen.id == game.session.game_id:
            return game.board()  # which a pause hides
        return [str(chosen), *readout.grid(chosen.grid)]
    lines = [f"{at}. {each}" for at, each in enumerate(game.lobby.store.unfinished(), 1)]
    return [*lines, "Type resume and a number."] if lines else ["No unfinished games."]


def delete(game: Dialogue, rest: Lines) -> Lines:
    chosen = _listed(game, rest, "delete")
    if chosen.id == game.session.game_id:
        raise OptionError("that is the game in play; begin or resume another one first")
    game.lobby.store.delete(chosen.id)
    return [f"Deleted: {chosen}"]


def levels(_: Dialogue) -> Lines:
    kinds = (f"{kind.name}: {kind.description}" for kind in variants().values())
    return [*(f"{level}: {about}" for level, about in LEVELS.items()), *kinds]


def new(game: Dialogue, rest: Lines) -> Lines:
    """Begin a puzzle of a level, size, style and variants, named in any order."""
    level = style = size = None
    kinds = []
    for word in map(str.lower, rest):
        side, _, again = word.partition("x")
        if side.isascii() and side.isdigit() and again in ("", side):
            size = words.number(side, "size", 16)
        elif word in STYLES:
            style = word
        elif word in LEVELS:
            level = word
        elif word == "classic" or word in variants():
            kinds.append(word)
        else:
            known = ", ".join([*LEVELS, *variants(), *STYLES])
            raise OptionError(f"{word[:40]!r} is no kind of puzzle; use a size, or {known}")
    chosen = [kind for kind in kinds if kind != "classic"] if kinds else None
    make = game.lobby.recipe(difficulty=level, size=size, style=style, variants=chosen)
    return game.switch(partial(game.lobby.begin, make()))


def daily(game: Dialogue, rest: Lines) -> Lines:
    kind = date = None
    for word in rest:
        if not word[0].isdigit():
            kind = word.lower()
            continue
        try:
            date = datetime.date.fromisoformat(word)
        except ValueError:
            raise OptionError(f"{word[:40]!r} is not a date; write one as 2026-01-31") from None
    stored = game.lobby.daily_game(kind, date)
    if stored and not stored.blanks_left:  # its result is told, and the game in play stays
        return [str(stored), *Dialogue(game.lobby, game.lobby.resume(stored.id)).ending()]
    return game.switch(game.lobby.daily_opener(kind, date))


def calendar(game: Dialogue, rest: Lines) -> Lines:
    lobby, today = game.lobby, datetime.date.today()
    kind = " ".join(rest).lower() or lobby.usual_difficulty(9, ())
    lobby.daily(kind)  # refuses an unknown kind
    games = lobby.calendar(kind)
    days = sorted({today, *(day for day in games if day < today)}, reverse=True)[:_DAYS_LISTED]
    return [
        f"Daily {kind}. {streak_words(lobby.store.history(), today, kind)}",
        *(day_words(day, today, games.get(day)) for day in days),
        f"Type daily {kind} for today's, and add a date such as {today} for any other.",
    ]


def _listed(game: Dialogue, rest: Lines, verb: str) -> Summary:
    games = game.lobby.store.unfinished()
    if not games:
        raise OptionError(f"there is no unfinished game to {verb}")
    return games[words.number(" ".join(rest), "game", len(games)) - 1]
