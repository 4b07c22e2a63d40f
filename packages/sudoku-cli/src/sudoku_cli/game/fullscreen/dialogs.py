"""The dialogs. Each is made from the game's screen, and none reads its texts as markup."""

from __future__ import annotations

import calendar
import datetime
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

import attrs
from rich.console import Group
from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, OptionList, Static, TabbedContent, TabPane, Tabs
from textual.widgets.option_list import Option

from sudoku_cli.game import readout
from sudoku_cli.game.fullscreen import board, keys
from sudoku_cli.game.fullscreen.layout import Measure
from sudoku_cli.game.fullscreen.panel import does, prose
from sudoku_cli.game.fullscreen.screen import GameScreen, Label
from sudoku_core import SudokuError, printable, sentence
from sudoku_core.desk import (
    DAY_LEGEND,
    LEVELS,
    MENUS,
    STYLE_TITLES,
    THEMES,
    Calendar,
    Form,
    Paragraph,
    caption_of,
    heading_of,
    picture_of,
    rules_in_full,
)
from sudoku_core.desk.dialogs import score as score_form
from sudoku_core.desk.learning import lessons
from sudoku_core.drawing import Scene
from sudoku_core.generating import difficulties, sample, sizes, variants
from sudoku_core.plugins import FeedbackStrategy, ScoringPolicy, Setting
from sudoku_core.storage import Summary

Action = Callable[[], object]
"""Does something. If it returns a dialog, that is shown next."""

_NARROWEST_LIST = 32  # beside a picture


class Dialog(ModalScreen[None]):
    """A frame with a title, over a line of its keys. Escape closes it, and calls `back`."""

    DEFAULT_CSS = """
    Dialog { background: $background 80%; }
    Dialog #room { align: center middle; }
    Dialog #intro { margin-bottom: 1; }
    Dialog #frame {
        width: 78; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        border: round $primary; border-title-color: $foreground; border-title-style: bold;
        background: $background;
    }
    Dialog #frame > * { height: auto; max-height: 100%; }
    Dialog OptionList, Dialog OptionList:focus {
        width: 1fr; border: none; padding: 0; background-tint: 0%;
    }
    Dialog OptionList, Dialog VerticalScroll { scrollbar-size-vertical: 1; }
    Dialog OptionList > .option-list--option-disabled { color: $accent; text-style: bold; }
    Dialog #picture { width: auto; margin-left: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "close")]

    def __init__(self, game: GameScreen, title: str, back: Action = lambda: None) -> None:
        super().__init__()
        self.game, self._title, self._back = game, title, back

    def compose(self) -> ComposeResult:
        with Vertical(id="room"), Vertical(id="frame") as frame:
            frame.border_title = Text(printable(self._title))
            yield from self.body()
        yield Footer()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def close(self, action: Action) -> None:
        """Close this dialog, do something, and show the dialog that it gives, if any."""
        if self.is_current:
            self.app.pop_screen()
            if isinstance(following := action(), Dialog):
                self.app.push_screen(following)

    def action_back(self) -> None:
        self.close(self._back)

    def on_click(self, event: Click) -> None:
        if event.widget and event.widget.id == "room":
            self.action_back()


class Choice(NamedTuple):
    """A line of a list, what choosing it does, and a key that is shown before it.

    One with nothing to `do` is a heading. Its `scene` stands beside the list under the cursor.
    """

    label: str
    do: Action | None = None
    detail: str = ""
    key: str = ""
    scene: Callable[[], Scene | None] | None = None


class Chooser(Dialog):
    """A list of choices, with the cursor on the `current` one.

    `extra` is one more key, its label, and what it does with the number of the choice.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "choose", priority=True)]

    def __init__(
        self,
        game: GameScreen,
        title: str,
        choices: Sequence[Choice],
        current: int = 0,
        *,
        intro: str = "",
        back: Action = lambda: None,
        extra: tuple[str, str, Callable[[int], object]] | None = None,
    ) -> None:
        super().__init__(game, title, back)
        self._choices, self._intro, self._extra = choices, intro, extra
        self._list, self._picture = OptionList(*map(self._option, choices)), Label("picture")
        self._list.highlighted = next(
            at for at, own in enumerate(choices) if own.do and at >= current
        )
        for number, choice in enumerate(choices):
            if len(choice.key) == 1:
                self._bindings.bind(keys.bound(choice.key), f"choose({number})", show=False)
        if extra:
            self._bindings.bind(extra[0], "extra", extra[1])

    def body(self) -> ComposeResult:
        if self._intro:
            yield Static(Text(self._intro), id="intro")
        yield Horizontal(self._list, self._picture)

    def action_choose(self, number: int | None = None) -> None:
        if do := self._choices[(self._list.highlighted or 0) if number is None else number].do:
            self.close(do)

    def action_extra(self) -> None:
        if self._extra:
            self.close(partial(self._extra[2], self._list.highlighted or 0))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        make, (columns, lines) = self._choices[event.option_index].scene, self.app.size
        room = min(columns, 78) - _NARROWEST_LIST - 6, lines - 3
        scene = make() if make else None
        self._picture.show(board.miniature(scene, *room, self.game.palette) if scene else Text())

    def _option(self, choice: Choice) -> Option:
        palette, margin = self.game.palette, max(len(own.key) for own in self._choices)
        key = f"{choice.key:<{margin + 2}}" * bool(margin and choice.do)
        text = Text.assemble((key, Style(color=palette.accent)), printable(choice.label))
        detail = Text(printable(choice.detail), Style(color=palette.muted, bold=False))
        whole = Group(text, Padding(detail, (0, 0, 0, len(key) + 2))) if detail else text
        return Option(whole, disabled=choice.do is None)


class Report(Dialog):
    """Paragraphs to read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,q", "back", show=False)]

    def __init__(self, game: GameScreen, title: str, paragraphs: Iterable[Paragraph]) -> None:
        super().__init__(game, title)
        self._text = prose((each for each in paragraphs if each.text), game.palette)

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text))


class Prompt(Dialog):
    """A question, and a line for its answer. If `take` refuses that, the dialog says why."""

    def __init__(
        self, game: GameScreen, title: str, ask: str, take: Callable[[str], object], back: Action
    ) -> None:
        super().__init__(game, title, back)
        self._ask, self._take, self._refusal = ask, take, Label()

    def body(self) -> ComposeResult:
        yield from (Static(Text(printable(self._ask))), Input(max_length=1000), self._refusal)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            following = self._take(event.value)
        except SudokuError as error:
            event.input.select_all()
            self._refusal.show(Text(sentence(error), self.game.palette.bad))
        else:
            self.close(lambda: following)


# Questions, and what there is to read


def question(game: GameScreen, form: Form) -> Dialog:
    *_, (label, yes) = form.buttons.items()
    choices = [Choice("Cancel", lambda: None, key="n"), Choice(label, yes, key="y")]
    return Chooser(game, form.title, choices, 1, intro=form.words[0].text)


def unsaved(game: GameScreen, cause: str, leave: Action) -> Dialog:
    choices = [
        Choice("Stay", lambda: None, "They are saved as soon as that is possible.", "s"),
        Choice("Save elsewhere…", partial(back_up, game, leave), "In a file on another disk.", "e"),
        Choice("Quit and lose them", leave, key="y"),
    ]
    return Chooser(game, "Your moves are not saved", choices, intro=sentence(cause))


def back_up(game: GameScreen, then: Action = lambda: None) -> Dialog:
    def save(path: str) -> None:
        game.desk.back_up(path)
        if game.desk.error:
            raise game.desk.error
        then()

    ask = "Name a file for a copy of your games. `sudoku restore` brings them back."
    return Prompt(game, "Back up your games", ask, save, lambda: None)


def rules(game: GameScreen) -> Dialog:
    title, about = heading_of(game.desk.view)
    return Report(game, title, [Paragraph(about, "faint"), *rules_in_full(game.desk.view)])


def score(game: GameScreen) -> Dialog:
    return Report(game, "Your score", score_form(game.desk).words)


def menu(game: GameScreen, current: int = 0) -> Dialog:
    """List the commands that can be given now, by menu and with their keys."""

    def run(name: str, place: int, is_switch: bool) -> Dialog | None:
        game.commands[name]()
        return menu(game, place) if is_switch else None

    choices: list[Choice] = []
    for title, sections in MENUS.items():
        choices.append(Choice(title))
        for name, command in (pair for section in sections for pair in section.items()):
            if name in game.commands and name != "keys" and command.possible(game.desk):
                label, do = command.label, partial(run, name, len(choices), bool(command.switch))
                if command.switch:
                    label = (
                        f"[{'x' if getattr(game.desk.settings, command.switch) else ' '}] {label}"
                    )
                choices.append(Choice(label, do, key=keys.shown_key(name)))
    return Chooser(game, "Keys and commands", choices, current)


_KEYS = (
    ("Arrows, HJKL", "Move; or click a cell"),
    ("Shift+arrows", "Select several cells; or drag"),
    ("1 to 9", "Write with the pen; Space changes the pen"),
    ("Shift+digit", "Make a note; or right-click the pad"),
    ("Shift+A to G", "Short for 10 to 16, on a large board"),
    ("Enter", "Enter a lone note, or select a digit's cells; or double-click"),
    ("PgDn, PgUp", "Read on in a long message"),
    ("Esc", "Back to one cell; stop waiting"),
    ("Ctrl+Z", "Pause, and go to the shell"),
    ("k", "Every other command, with its key"),
)
_SIGNS = (
    ("Bold digit", "A given"),
    ("¹²³  ₁₂₃  …", "Notes, centre marks, and more of them in the side panel"),
    ("ᵃᵇᶜ  abc", "The same for 10, 11, 12"),
    *((f"5{mark.sign}", word.capitalize()) for mark, word in readout.MARKS.items()),
    *board.SIGNS.items(),
    ("×", "The hint's digit cannot go here"),  # noqa: RUF001
    ("In a chain", "A true note is in reverse, and a false one is underlined"),
    ("Struck note", "The hint removes it, or the feedback marks it"),
    ("5 (3)", "On the pad: three more 5s to place"),
    ("Open cells", "A cage, with its sum on the line above it"),
    ("(5) ═ →", "A bulb or a ring, and the way that its line or arrow goes"),
)


class Help(Dialog):
    """The lessons for a newcomer, then the keys and the signs, a page each."""

    DEFAULT_CSS = """
    Help #frame { width: 100; height: 26; }
    Help #frame > TabbedContent, Help TabPane { height: 1fr; }
    Help #picture { margin: 0 2 0 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,enter,space", "turn(1)", "next", priority=True),
        Binding("left", "turn(-1)", "previous", priority=True),
        Binding("down,pagedown", "read_on(3)", show=False, priority=True),
        Binding("up,pageup", "read_on(-3)", show=False, priority=True),
    ]

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game, "How to play")

    def body(self) -> ComposeResult:
        palette = self.game.palette
        with TabbedContent():
            for title, paragraphs, scene in lessons():
                measure = Measure(scene.shape, 3, 1, ruled=self.app.size.height >= 25)
                with TabPane(title), Horizontal():
                    yield Static(board.picture(scene, measure, palette), id="picture")
                    yield VerticalScroll(Static(prose(map(Paragraph, paragraphs), palette)))
            for title, rows in (("Keys", _KEYS), ("Signs", _SIGNS)):
                table = Table.grid(padding=(0, 2))
                for key, meaning in rows:
                    table.add_row(Text(key, "bold"), meaning)
                yield TabPane(title, VerticalScroll(Static(table)))

    def action_turn(self, way: int) -> None:
        tabs = self.query_one(Tabs)
        tabs.action_next_tab() if way > 0 else tabs.action_previous_tab()

    def action_read_on(self, lines: int) -> None:
        if page := self.query_one(TabbedContent).active_pane:
            page.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)


# Choices


def themes(game: GameScreen) -> Dialog:
    choices = [Choice(label, partial(game.desk.remember, theme=n)) for n, label in THEMES.items()]
    return Chooser(game, "Theme", choices, list(THEMES).index(game.desk.settings.theme))


def modes(game: GameScreen, current: int | None = None) -> Dialog:
    """List the plugins for feedback and for scoring, each with its settings."""
    desk, plugins, choices = game.desk, game.lobby.plugins, list[Choice]()
    kinds: dict[str, Sequence[FeedbackStrategy | ScoringPolicy]] = {
        "feedback": plugins.strategies,
        "scoring": plugins.policies,
    }

    def choose(**mode: str) -> None:
        desk.remember(**mode)
        desk.change_modes(mode.get("feedback"), mode.get("scoring"))

    for kind, offers in kinds.items():
        choices.append(Choice(kind.capitalize()))
        for offer in offers:
            in_use = offer.name == getattr(desk.settings if desk.empty else desk.view, kind)
            current = len(choices) if in_use and current is None else current
            title = f"{plugins.title(offer)}{' (in use)' * in_use}"
            choices.append(Choice(title, partial(choose, **{kind: offer.name}), offer.description))
            for setting in plugins.settings(offer):
                choices.append(_setting(game, setting, partial(modes, game, len(choices))))
    return Chooser(game, "Feedback and scoring", choices, current or 0)


def _setting(game: GameScreen, setting: Setting, back: Action) -> Choice:
    """Return the line for a plugin's setting. One with few values turns to the next."""
    desk = game.desk

    def take(given: object) -> object:
        desk.remember(plugin_settings={setting.name: setting.read(given)})
        desk.change_modes(settings={setting.name: given})
        return back()

    value = dict(desk.settings.plugin_settings).get(setting.name, setting.default)
    kept = value if desk.empty else dict(desk.view.settings).get(setting.name, value)
    label = f"    {setting.title}: {readout.setting_value(value)}"
    if kept != value:
        label += f" (this game keeps {readout.setting_value(kept)})"
    if values := setting.choices or ((True, False) if isinstance(setting.default, bool) else ()):
        after = values.index(value) + 1 if value in values else 0
        return Choice(label, partial(take, values[after % len(values)]))
    ask = f"{setting.description} Type {setting.takes}.".strip()
    return Choice(label, partial(Prompt, game, setting.title, ask, take, back))


# Other games


@attrs.frozen
class _Kind:
    """The kind of puzzle to make, but for its level. Each method gives a dialog."""

    game: GameScreen
    size: int
    variants: tuple[str, ...]
    style: str

    def levels(self) -> Dialog:
        size = min(sizes(self.variants), key=lambda side: abs(side - self.size), default=self.size)
        kind, levels = attrs.evolve(self, size=size), difficulties(size, self.variants)
        choices = [
            Choice(f"{level.capitalize():<10}{LEVELS[level]}", partial(kind._begin, level), key=key)
            for key, level in zip("123456", levels, strict=False)
        ]
        titles = " + ".join(variants()[name].title for name in self.variants) or "Classic"
        other = attrs.evolve(kind, style=next(s for s in STYLE_TITLES if s != self.style))
        choices += [
            Choice(" "),
            Choice(f"Size      {size}x{size}", kind.sizes, key="s"),
            Choice(f"Rules     {titles}", kind.rules, key="r"),
            Choice(f"Givens    {STYLE_TITLES[self.style]}", other.levels, key="g"),
            Choice("Daily puzzles…", partial(Dailies, self.game), key="d"),
        ]
        usual = self.game.lobby.usual_difficulty(size, self.variants)
        return Chooser(
            self.game, "New game", choices, levels.index(usual) if usual in levels else 0
        )

    def sizes(self) -> Dialog:
        sides = sizes(self.variants)
        choices = [Choice(f"{side}x{side}", attrs.evolve(self, size=side).levels) for side in sides]
        return Chooser(self.game, "Size", choices, sides.index(self.size), back=self.levels)

    def rules(self, current: int = 0) -> Dialog:
        """List the variants. Choosing one plays it alone, and `+` combines it with the others."""

        def combine(at: int) -> Dialog:
            both = tuple(n for n in names if n and (n in self.variants) != (n == names[at]))
            return (attrs.evolve(self, variants=both) if _exist(both) else self).rules(at)

        names = ["", *variants()]
        choices = [
            Choice(
                f"[{'x' if name in (self.variants or ('',)) else ' '}] {title}",
                (self if name in self.variants else attrs.evolve(self, variants=alone)).levels,
                description,
                scene=partial(_sample, alone),
            )
            for name, title, description in [("", "Classic", ""), *variants().values()]
            for alone in [(name,) if name else ()]
        ]
        extra = ("plus", "combine", combine)
        return Chooser(self.game, "Rules", choices, current, back=self.levels, extra=extra)

    def _begin(self, level: str) -> None:
        desk = self.game.desk
        desk.remember(size=self.size, variants=self.variants, style=self.style, difficulty=level)
        desk.new_game()


def new_game(game: GameScreen) -> Dialog:
    usual = game.desk.settings
    chosen = usual.variants if _exist(usual.variants) else ()
    return _Kind(game, usual.size, chosen, usual.style).levels()


def _exist(chosen: tuple[str, ...]) -> bool:
    """Say whether some variants can be generated together."""
    try:
        return bool(sizes(chosen))
    except SudokuError:
        return False


def _sample(chosen: tuple[str, ...]) -> Scene | None:
    try:
        return Scene.of_grid(sample(chosen))
    except SudokuError:  # a plugin's rule may have no small example
        return None


def unfinished(game: GameScreen, current: int = 0) -> Dialog:
    desk, games = game.desk, game.lobby.store.unfinished()

    def ask(at: int) -> Dialog:
        back = partial(unfinished, game, at)
        choices = [
            Choice("Keep it", back, key="n"),
            Choice("Delete it", partial(delete, at), str(games[at]), key="y"),
        ]
        return Chooser(game, "Delete this game?", choices, back=back)

    def delete(at: int) -> Dialog:
        desk.delete(games[at])
        return unfinished(game, at)

    def scene(stored: Summary) -> Scene | None:
        return None if desk.plays(stored) and not desk.visible else picture_of(stored)

    if not games:
        return Report(game, "Unfinished games", [Paragraph("There are none.")])
    choices = [
        Choice(name, partial(desk.resume, own.id), " · ".join(rest), scene=partial(scene, own))
        for own in games
        for name, *rest in [caption_of(own)]
    ]
    at, extra = min(current, len(games) - 1), ("delete,x", "delete", ask)
    return Chooser(game, "Unfinished games", choices, at, extra=extra)


class Dailies(Dialog):
    """A calendar of each level's days. Arrows choose a day, and a second click on one plays it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "step(0)", "play"),
        Binding("tab", "kind(1)", "level", priority=True),
        Binding("shift+tab", "kind(-1)", show=False, priority=True),
        Binding("pageup", "turn(-1)", "earlier"),
        Binding("pagedown", "turn(1)", "later"),
        *(
            Binding(key, f"step({days})", show=False)
            for key, days in {"left": -1, "right": 1, "up": -7, "down": 7}.items()
        ),
    ]

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game, "Daily puzzles")
        self._days, self._sheet = Calendar(game.lobby), Label()

    def body(self) -> ComposeResult:
        yield self._sheet

    def on_mount(self) -> None:
        self._draw()

    def action_step(self, days: int) -> None:
        if not days:
            self.close(partial(self.game.desk.daily, self._days.kind, self._days.day))
        self._days.step(days)
        self._draw()

    def action_turn(self, months: int) -> None:
        self._days.turn(months)
        self._draw()

    def action_kind(self, way: int) -> None:
        kinds = self._days.kinds
        self._days.choose(kinds[(kinds.index(self._days.kind) + way) % len(kinds)])
        self._draw()

    def _draw(self) -> None:
        days, palette = self._days, self.game.palette
        kinds, chosen = Text(), days.kinds.index(days.kind)
        for at, kind in enumerate(days.kinds):
            ink = Style(
                color=palette.accent if at == chosen else palette.muted, reverse=at == chosen
            )
            kinds.append(f" {kind.capitalize()} ", ink + does(f"kind({at - chosen})"))
        lines = [
            kinds,
            Text(f"{days.streak}\n"),
            Text(f"{days.day:%B %Y}".center(35), "bold"),
            Text("".join(f" {name[:3]:<4}" for name in calendar.day_abbr), palette.muted),
            *(Text().join(map(self._day, week)) for week in days.weeks()),
            Text(days.about(days.day), "bold"),
            Text(DAY_LEGEND, palette.muted),
        ]
        self._sheet.show(Text("\n").join(lines))

    def _day(self, day: datetime.date | None) -> Text:
        days, palette = self._days, self.game.palette
        text = f"{day.day:>3}{days.sign(day):<2}" if day else " " * 5
        if not day or day > days.today:
            return Text(text, Style(color=palette.thick_line, dim=True))
        game = days.games.get(day)
        ink = palette.text if game is None else palette.good if game.won else palette.hint
        step = does(f"step({(day - days.day).days})")
        return Text(text, Style(color=ink, reverse=day == days.day) + step)
