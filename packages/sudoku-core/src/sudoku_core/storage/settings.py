"""What the frontends remember between runs."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import attrs
from attrs.validators import deep_iterable, in_, instance_of

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST
from sudoku_core.errors import OptionError
from sudoku_core.generating import STYLES
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.play.protocols import DEFAULT_FEEDBACK, DEFAULT_SCORING

NamedValues = tuple[tuple[str, bool | int | float | str], ...]

_VALUES = (bool, int, float, str)
_LONGEST_SIDE = 32_767  # of a window, in pixels
_SIZES = tuple(range(SMALLEST, LARGEST + 1))


def _switch(default: bool) -> Any:
    return attrs.field(default=default, validator=instance_of(bool))


def _texts(texts: Iterable[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _window_size(size: Iterable[int] | None) -> tuple[int, int] | None:
    if size is None:
        return None
    width, height = size
    if not all(isinstance(side, int) and 0 < side <= _LONGEST_SIDE for side in (width, height)):
        raise ValueError(f"'window_size' must be a width and a height in pixels (got {size!r})")
    return width, height


def named_values(values: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> NamedValues:
    """Return plugin settings in the order of their names, or raise `ValueError`."""
    pairs = dict(values).items()
    if not all(isinstance(name, str) and isinstance(value, _VALUES) for name, value in pairs):
        raise ValueError(f"plugin settings must be names with numbers or texts (got {values!r})")
    return tuple(sorted(pairs))


@attrs.frozen(kw_only=True)
class Settings:
    """The player's choices. `theme` is `system`, `light` or `dark`.

    `style` and `variants` describe the next puzzle, and `plugin_settings` holds the names and
    values of plugins' own settings. `welcome` is on until a newcomer has seen the first words.
    `draft` is the puzzle that was left in the editor, as `Draft.to_text` writes it.
    """

    feedback: str = attrs.field(default=DEFAULT_FEEDBACK, validator=instance_of(str))
    scoring: str = attrs.field(default=DEFAULT_SCORING, validator=instance_of(str))
    plugin_settings: NamedValues = attrs.field(default=(), converter=named_values)
    difficulty: str = attrs.field(default="easy", validator=in_(DIFFICULTIES))
    size: int = attrs.field(default=9, validator=[instance_of(int), in_(_SIZES)])
    style: str = attrs.field(default="newspaper", validator=in_(STYLES))
    variants: tuple[str, ...] = attrs.field(
        default=(), converter=_texts, validator=deep_iterable(instance_of(str))
    )
    theme: str = attrs.field(default="system", validator=in_(("system", "light", "dark")))
    show_clock: bool = _switch(True)
    show_score: bool = _switch(True)
    tidy_notes: bool = _switch(True)
    digit_first: bool = _switch(False)
    highlight_digit: bool = _switch(True)
    highlight_houses: bool = _switch(True)
    highlight_pairs: bool = _switch(False)
    show_coordinates: bool = _switch(False)
    colour_letters: bool = _switch(False)
    more_tools: bool = _switch(False)
    animate: bool = _switch(True)
    resume_at_launch: bool = _switch(False)
    welcome: bool = _switch(True)
    window_size: tuple[int, int] | None = attrs.field(default=None, converter=_window_size)
    window_maximised: bool = _switch(False)
    recent_files: tuple[str, ...] = attrs.field(
        default=(), converter=_texts, validator=deep_iterable(instance_of(str))
    )
    draft: str = attrs.field(default="", validator=instance_of(str), repr=False)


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
