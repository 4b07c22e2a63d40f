"""The game that a command line asks for. `sudoku play` and `sudoku-gui` have the same options."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sudoku_core.errors import OptionError

if TYPE_CHECKING:
    from sudoku_core.desk.desk import Desk

Asked = Mapping[str, Any]

KIND = ("difficulty", "size", "style", "variants")
READING = ("size", "variants", "keep_marks", "as_read")
_MAKING = ("style", "givens", "method", "seed")
_CONFLICTS = {
    "file": ("resume", "daily", "difficulty", *_MAKING),
    "daily": ("resume", "size", *_MAKING),
    "resume": ("scoring", "set", *KIND, *_MAKING),
}


def given(asked: Asked, *names: str) -> dict[str, Any]:
    """Return those of some options that the command line has."""
    return {n: asked[n] for n in names if asked[n] not in (None, ()) and asked[n] is not False}


def recipe_of(asked: Asked) -> dict[str, Any]:
    """Return the options that describe a new puzzle."""
    return given(asked, *KIND, *_MAKING)


def check_options(asked: Asked) -> None:
    """Raise `OptionError` for options that contradict each other."""
    for name in given(asked, *_CONFLICTS):
        for other in given(asked, *_CONFLICTS[name]):
            both = f"{_flag(name)} and {_flag(other)}"
            raise OptionError(f"{both} cannot be used together; leave one out")
    if asked["daily"] and asked["variants"] and asked["difficulty"]:
        raise OptionError("a daily variant has its own level; leave out --difficulty")
    for name in given(asked, "number", "keep_marks", "as_read") if asked["file"] is None else ():
        raise OptionError(f"{_flag(name)} is about the puzzle in a FILE; name one")


def _flag(name: str) -> str:
    return {"file": "FILE", "variants": "--variant"}.get(name, f"--{name.replace('_', '-')}")


def open_daily_or_stored(desk: Desk, asked: Asked) -> None:
    """Open such a game, if the options or the settings ask for one, and apply the modes to it."""
    wants_new = recipe_of(asked) or asked["scoring"] or asked["set"]
    is_usual = desk.settings.resume_at_launch and not wants_new
    if asked["daily"]:
        desk.daily(" ".join(asked["variants"] or ()) or asked["difficulty"])
    elif asked["resume"] or (is_usual and desk.lobby.store.unfinished()):
        desk.resume()
    if desk.empty:
        return
    own, wanted = dict(desk.view.settings), desk.settings.plugin_settings
    if asked["scoring"] not in (None, desk.view.scoring):
        desk.remarks.append("This game was begun with another scoring policy, and keeps it.")
    if asked["set"] and any(own.get(name, value) != value for name, value in wanted):
        desk.remarks.append("This game was begun with other settings, and keeps them.")
    desk.change_modes(asked["feedback"])
