"""What the frontends remember between runs."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import attrs
from attrs.validators import deep_iterable, in_, instance_of

from sudoku_core.errors import OptionError
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.play.feedback import DEFAULT_FEEDBACK
from sudoku_core.play.scoring import DEFAULT_SCORING
from sudoku_core.shape import SIZES


def _paths(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(paths)


@attrs.frozen(kw_only=True)
class Settings:
    """The player's choices. `theme` is `system`, `light` or `dark`."""

    feedback: str = attrs.field(default=DEFAULT_FEEDBACK, validator=instance_of(str))
    scoring: str = attrs.field(default=DEFAULT_SCORING, validator=instance_of(str))
    difficulty: str = attrs.field(default="easy", validator=in_(DIFFICULTIES))
    size: int = attrs.field(default=9, validator=[instance_of(int), in_(SIZES)])
    theme: str = attrs.field(default="system", validator=in_(("system", "light", "dark")))
    show_clock: bool = attrs.field(default=True, validator=instance_of(bool))
    show_score: bool = attrs.field(default=True, validator=instance_of(bool))
    tidy_notes: bool = attrs.field(default=True, validator=instance_of(bool))
    highlight_digit: bool = attrs.field(default=True, validator=instance_of(bool))
    highlight_houses: bool = attrs.field(default=True, validator=instance_of(bool))
    recent_files: tuple[str, ...] = attrs.field(
        default=(), converter=_paths, validator=deep_iterable(instance_of(str))
    )


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Return the settings with some changed, or raise `OptionError`."""
    try:
        return attrs.evolve(settings, **changes)
    except (TypeError, ValueError) as error:
        raise OptionError(f"bad setting: {error.args[0]}") from None


def settings_from(stored: Mapping[str, str]) -> Settings:
    """Read JSON values. An unknown name or a bad value costs that one setting alone."""
    settings = Settings()
    for name, text in stored.items():
        with suppress(TypeError, ValueError):
            settings = changed(settings, {name: json.loads(text)})
    return settings
