"""The feedback, the scoring and the settings. Changing a setting gives its list again."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from sudoku_cli.game import wording
from sudoku_cli.game.fullscreen.dialogs.base import Action, Choice, Chooser, Dialog, Prompt
from sudoku_core.desk import SWITCHES, Desk
from sudoku_core.plugins import Setting

_NEXT_THEME = {"system": "dark", "dark": "light", "light": "system"}


def modes(desk: Desk, kind: str, current: int | None = None) -> Dialog:
    """List the plugins for `feedback` or for `scoring`, each with its settings."""
    plugins, in_use = desk.lobby.plugins, _in_use(desk, kind)
    choices: list[Choice] = []
    for offer in plugins.strategies if kind == "feedback" else plugins.policies:
        if offer.name == in_use and current is None:
            current = len(choices)
        title = f"{plugins.title(offer)}{' (in use)' if offer.name == in_use else ''}"
        choose: Callable[..., object] = desk.choose_modes
        choices.append(Choice(title, partial(choose, **{kind: offer.name}), offer.description))
        for setting in plugins.settings(offer):
            choices.append(_setting(desk, setting, partial(modes, desk, kind, len(choices))))
    return Chooser(kind.capitalize(), choices, current or 0)


def settings(desk: Desk, current: int = 0) -> Dialog:
    def change(place: int, name: str, value: object) -> Dialog:
        desk.remember(**{name: value})
        return settings(desk, place)

    now = desk.lobby.choices
    lines: list[tuple[str, str, object]] = [
        (f"[{'x' if getattr(now, name) else ' '}] {label}", name, not getattr(now, name))
        for name, label in SWITCHES.items()
    ]
    lines.append((f"    Theme: {now.theme}", "theme", _NEXT_THEME[now.theme]))
    choices = [
        Choice(label, partial(change, place, name, value))
        for place, (label, name, value) in enumerate(lines)
    ]
    for setting in desk.lobby.plugins.settings(_in_use(desk, "feedback"), _in_use(desk, "scoring")):
        choices.append(_setting(desk, setting, partial(settings, desk, len(choices))))
    return Chooser("Settings", choices, current)


def _in_use(desk: Desk, kind: str) -> str:
    return str(getattr(desk.lobby.choices if desk.empty else desk.view, kind))


def _setting(desk: Desk, setting: Setting, back: Action) -> Choice:
    """Return the line for a plugin's setting. One with few values turns to the next."""

    def take(given: object) -> object:
        desk.choose_modes(settings={setting.name: setting.read(given)})
        return back()

    value = dict(desk.lobby.choices.plugin_settings).get(setting.name, setting.default)
    kept = value if desk.empty else dict(desk.view.settings).get(setting.name, value)
    label = f"    {setting.title}: {wording.setting_value(value)}"
    if kept != value:
        label += f" (this game keeps {wording.setting_value(kept)})"
    if values := setting.choices or ((True, False) if isinstance(setting.default, bool) else ()):
        after = values.index(value) + 1 if value in values else 0
        return Choice(label, partial(take, values[after % len(values)]))
    ask = f"{setting.description} Type {setting.takes}.".strip()
    return Choice(label, partial(Prompt, setting.title, ask, take, back))
