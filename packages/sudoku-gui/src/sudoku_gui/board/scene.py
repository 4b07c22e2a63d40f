"""A scene that works out its own highlights, for the pages that are not yet on the desk."""

from __future__ import annotations

import attrs

from sudoku_core import drawing


@attrs.frozen(kw_only=True)
class Scene(drawing.Scene):
    highlight_digit: bool = False
    highlight_houses: bool = False

    def __attrs_post_init__(self) -> None:
        lone = len(self.selected) == 1 and not (self.houses or self.cells)
        only = next(iter(self.selected)) if lone else None
        digit = self[only].digit if only and self.highlight_digit else 0
        peers = self.shape.peers(*only) if only and self.highlight_houses else ()
        object.__setattr__(self, "digit", digit)
        object.__setattr__(self, "peers", frozenset(peers))
