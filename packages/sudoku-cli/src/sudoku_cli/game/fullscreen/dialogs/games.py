"""The ways to another game: a new one, an unfinished one, or this one again."""

from __future__ import annotations

from functools import partial

import attrs

from sudoku_cli.game.fullscreen.board import miniature
from sudoku_cli.game.fullscreen.dialogs.base import Choice, Chooser, Dialog, Report
from sudoku_cli.game.fullscreen.dialogs.daily import Calendar
from sudoku_cli.game.fullscreen.lines import Line, piece
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import SudokuError
from sudoku_core.desk import LEVELS, STYLE_TITLES, Desk, caption_of, picture_of
from sudoku_core.drawing import Scene
from sudoku_core.generating import difficulties, sample, sizes, variants
from sudoku_core.storage import Summary


@attrs.frozen
class _Order:
    """The kind of puzzle to make, but for its level. Each method gives a dialog."""

    desk: Desk
    size: int
    kinds: tuple[str, ...]
    style: str

    def levels(self) -> Dialog:
        size = min(sizes(self.kinds), key=lambda side: abs(side - self.size), default=self.size)
        order, bands = attrs.evolve(self, size=size), difficulties(size, self.kinds)
        choices = [
            Choice(f"{band.capitalize():<10}{LEVELS[band]}", partial(order._begin, band), key=key)
            for key, band in zip("123456", bands, strict=False)
        ]
        titles = " + ".join(variants()[kind].title for kind in self.kinds) or "Classic"
        other = attrs.evolve(order, style=next(s for s in STYLE_TITLES if s != self.style))
        choices += [
            Choice(f"Size      {size}x{size}", order.sizes, key="s", heading="The kind of puzzle"),
            Choice(f"Rules     {titles}", order.rules, key="r"),
            Choice(f"Givens    {STYLE_TITLES[self.style]}", other.levels, key="g"),
            Choice("Daily puzzles…", partial(Calendar, self.desk), key="T"),
        ]
        usual = self.desk.lobby.usual_difficulty(size, self.kinds)
        return Chooser("New game", choices, bands.index(usual) if usual in bands else 0)

    def sizes(self) -> Dialog:
        sides = sizes(self.kinds)
        choices = [Choice(f"{side}x{side}", attrs.evolve(self, size=side).levels) for side in sides]
        return Chooser("Size", choices, sides.index(self.size), back=self.levels)

    def rules(self, current: int = 0) -> Dialog:
        """List the variants. Choosing one plays it alone, and `+` combines it with the others."""

        def combine() -> Dialog:
            kinds = tuple(k for k in names if k and (k in self.kinds) != (k == names[menu.current]))
            return attrs.evolve(self, kinds=kinds).rules(menu.current) if _exist(kinds) else menu

        names = ["", *variants()]
        choices = [
            Choice(
                f"[{'x' if name in (self.kinds or ('',)) else ' '}] {title}",
                (self if name in self.kinds else attrs.evolve(self, kinds=kinds)).levels,
                description,
                picture=partial(_sample, kinds),
            )
            for name, title, description in [("", "Classic", ""), *variants().values()]
            for kinds in [(name,) if name else ()]
        ]
        menu = Chooser(
            "Rules", choices, current, [Choice("combine", combine, key="+")], self.levels
        )
        return menu

    def _begin(self, band: str) -> None:
        self.desk.remember(size=self.size, variants=self.kinds, style=self.style, difficulty=band)
        self.desk.new_game()


def new_game(desk: Desk) -> Dialog:
    usual = desk.lobby.choices
    kinds = usual.variants if _exist(usual.variants) else ()
    return _Order(desk, usual.size, kinds, usual.style).levels()


def unfinished(desk: Desk, current: int = 0) -> Dialog:
    def ask() -> Dialog:
        game, back = games[menu.current], partial(unfinished, desk, menu.current)
        choices = [
            Choice("Keep it", back, key="n"),
            Choice("Delete it", partial(delete, game), str(game), key="y"),
        ]
        return Chooser("Delete this game?", choices, back=back)

    def delete(game: Summary) -> Dialog:
        desk.delete(game.id)
        return unfinished(desk, menu.current)

    title, games = "Unfinished games", desk.lobby.store.unfinished()
    if not games:
        return Report(title, lambda *_: [[piece("There are none.")]])
    choices = [
        Choice(
            name,
            partial(desk.resume, game.id),
            " · ".join(rest),
            picture=partial(_board, desk, game),
        )
        for game in games
        for name, *rest in [caption_of(game)]
    ]
    menu = Chooser(title, choices, current, [Choice("delete", ask, key="x")])
    return menu


def restart(desk: Desk) -> Dialog:
    choices = [
        Choice("Keep this game", lambda: None, key="n"),
        Choice("Begin again; a further attempt does not rank", desk.restart, key="y"),
    ]
    return Chooser("Restart this puzzle?", choices)


def _exist(kinds: tuple[str, ...]) -> bool:
    """Say whether some variants can be generated together."""
    try:
        return bool(sizes(kinds))
    except SudokuError:
        return False


def _board(desk: Desk, game: Summary, width: int, height: int, palette: Palette) -> list[Line]:
    if not (desk.empty or desk.visible) and game.id == desk.session.game_id:
        return []  # a pause hides the board
    return miniature(picture_of(game), width, height, palette)


def _sample(kinds: tuple[str, ...], width: int, height: int, palette: Palette) -> list[Line]:
    try:
        return miniature(Scene.of_grid(sample(kinds)), width, height, palette)
    except SudokuError:  # a plugin's rule may have no small example
        return []
