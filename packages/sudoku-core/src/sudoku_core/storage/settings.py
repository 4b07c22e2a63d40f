"""What the frontends remember between runs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs
from attrs.validators import in_

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST
from sudoku_core.errors import OptionError
from sudoku_core.generating import STYLES
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.play.protocols import DEFAULT_FEEDBACK, DEFAULT_SCORING, NamedValues, named_values

_LONGEST_SIDE = 32_767  # of a window, in pixels


def _texts(texts: Iterable[str]) -> tuple[str, ...]:
    own = (texts,) if isinstance(texts, str) else tuple(texts)
    if not all(isinstance(text, str) for text in own):
        raise ValueError(f"names must be texts (got {texts!r})")
    return own


def _window_size(size: Iterable[int] | None) -> tuple[int, int] | None:
    if size is None:
        return None
    width, height = size
    if not all(isinstance(side, int) and 0 < side <= _LONGEST_SIDE for side in (width, height)):
        raise ValueError(f"'window_size' must be a width and a height in pixels (got {size!r})")
    return width, height


@attrs.frozen(kw_only=True)
class Settings:
    """The player's choices. `theme` is `system`, `light` or `dark`.

    `style` and `variants` describe the next puzzle, and `plugin_settings` holds the names and
    values of plugins' own settings. `welcome` is on until a newcomer has seen the first words.
    `draft` is the puzzle that was left in the editor, as `Draft.to_text` writes it.
    """

    feedback: str = DEFAULT_FEEDBACK
    scoring: str = DEFAULT_SCORING
    plugin_settings: NamedValues = attrs.field(default=(), converter=named_values)
    difficulty: str = attrs.field(default="easy", validator=in_(DIFFICULTIES))
    size: int = attrs.field(default=9, validator=in_(tuple(range(SMALLEST, LARGEST + 1))))
    style: str = attrs.field(default="newspaper", validator=in_(STYLES))
    variants: tuple[str, ...] = attrs.field(default=(), converter=_texts)
    theme: str = attrs.field(default="system", validator=in_(("system", "light", "dark")))
    show_clock: bool = True
    show_score: bool = True
    tidy_notes: bool = True
    digit_first: bool = False
    highlight_digit: bool = True
    highlight_houses: bool = True
    highlight_pairs: bool = False
    show_coordinates: bool = False
    colour_letters: bool = False
    more_tools: bool = False
    animate: bool = True
    resume_at_launch: bool = False
    welcome: bool = True
    window_size: tuple[int, int] | None = attrs.field(default=None, converter=_window_size)
    window_maximised: bool = False
    recent_files: tuple[str, ...] = attrs.field(default=(), converter=_texts)
    draft: str = attrs.field(default="", repr=False)

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Settings):
            value, kind = getattr(self, field.name), type(field.default)
            if not (field.converter or isinstance(value, kind)):
                raise TypeError(f"{field.name!r} must be a {kind.__name__} (got {value!r})")

    def changed(self, /, **changes: Any) -> Settings:
        """Return the settings with some changed, or raise `OptionError`."""
        try:
            return attrs.evolve(self, **changes)
        except (TypeError, ValueError) as error:
            raise OptionError(f"bad setting: {error.args[0]}") from None
