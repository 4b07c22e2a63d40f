"""Every command in one table, with its label, its keys and its place in the menus."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sudoku_core.desk import COMMANDS
from sudoku_gui.dialogs.base import ask
from sudoku_gui.games import ask_restart
from sudoku_gui.pages.help import KEYS, HelpPage
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action


class Command(NamedTuple):
    label: str
    keys: str  # chords, split by spaces; a menu shows the first
    run: Action
    enabled: Callable[[], bool] = lambda: True

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]


Item = Command | str | None
"""A command, the name of a menu within this one, or a line."""

VIEW, TOOLS, RECENT = "View", "Tools", "Open recent"
BAR = ("Game", "Edit", "Play", "Learn", VIEW, "Help")
# The letters A to G write numbers on a large board, so their commands have a chord with Alt too.
SWITCH_KEYS = {"digit_first": "D Alt+D", "highlight_pairs": "X"}

_HISTORY_KEY = "Ctrl+Shift+H" if sys.platform == "darwin" else "Ctrl+H"  # Command+H is Hide
_SPOILS = "The cells that this gives away earn nothing, and the game will set no best time."


def table_of(shell: Shell, play: PlayPage, quit: Action) -> dict[str, list[Item]]:
    """Return the items of each menu, by its name."""
    desk, later = shell.desk, shell.later

    def named(name: str, keys: str) -> Command:
        label, run, possible = COMMANDS[name]
        return Command(
            label, keys, partial(run, desk), lambda: shell.page is play and possible(desk)
        )

    def spoiler(name: str, keys: str) -> Command:
        """Ask before a game's first help, since one stray key could give away all of it."""
        command = named(name, keys)

        def run() -> None:
            if desk.view.helped:
                command.run()
            else:
                ask(shell, f"{command.label}?", (_SPOILS,), {"Cancel": None, "Yes": command.run})

        return command._replace(run=run)

    def visible() -> bool:
        return shell.page is play and desk.visible

    def won() -> bool:
        return desk.visible and desk.view.solved

    return {
        "Game": [
            Command("New game…", "Ctrl+N", later("dialogs.new_game:show")),
            Command("Daily puzzles…", "Ctrl+D", later("dialogs.daily:Calendar")),
            Command("Unfinished games…", "Ctrl+U", later("dialogs.unfinished:show")),
            Command("Restart…", "Ctrl+R", partial(ask_restart, shell), visible),
            None,
            Command("Type in a puzzle", "Ctrl+E", later("pages.editor:type_in")),
            Command("Edit this puzzle", "Ctrl+Shift+E", later("pages.editor:edit_game"), visible),
            Command("Open…", "Ctrl+O", later("opening:choose_file")),
            RECENT,
            None,
            Command("Export the puzzle…", "Ctrl+S", later("dialogs.export:show"), visible),
            Command("Print sheets…", "Ctrl+P", later("dialogs.sheets:Sheets")),
            "Backups",
            None,
            Command("Quit", "Ctrl+Q", quit),
        ],
        RECENT: [],
        "Backups": [
            Command("Back up my games…", "", later("dialogs.backups:back_up")),
            Command("Restore from a backup…", "", later("dialogs.backups:restore")),
        ],
        "Edit": [
            named("undo", "Ctrl+Z U"),
            named("redo", "Ctrl+Y Ctrl+Shift+Z R"),
            named("erase", "Delete BackSpace"),
            named("select-all", "Ctrl+A"),
            None,
            Command("Copy the puzzle", "Ctrl+C", later("opening:copy"), visible),
            Command("Copy with my digits", "Ctrl+Shift+C", later("opening:copy", True), visible),
            Command("Copy as a link", "Ctrl+L", later("opening:copy_link"), visible),
            Command("Paste a puzzle or a picture", "Ctrl+V", later("opening:paste")),
        ],
        "Play": [
            named("hint", "H ? Shift+?"),
            named("pause", "P"),
            TOOLS,
            None,
            Command("Feedback and scoring…", "M", later("dialogs.modes:show")),
            Command("Explain the score", "I", later("dialogs.score:show"), visible),
        ],
        TOOLS: [
            named("fill-notes", "F Alt+F"),
            named("tidy-notes", "T"),
            spoiler("fill-singles", "S"),
            None,
            named("checkpoint", "C Alt+C"),
            named("back-to-checkpoint", "Shift+C Alt+Shift+C"),
            named("rewind", "B Alt+B"),
            None,
            named("next-digit", "]"),
            None,
            named("open-steps", "O"),
            spoiler("path", "W"),
        ],
        "Learn": [
            Command("Review this game", "Ctrl+G", later("pages.review:open_review"), won),
            Command("Practise a technique…", "Ctrl+T", later("pages.practice:show")),
            Command("History", _HISTORY_KEY, later("pages.history:show")),
        ],
        VIEW: [],
        "Help": [
            Command("How to play", "F1", partial(shell.show, HelpPage)),
            Command("Keys and mouse", "K", partial(shell.root.event_generate, KEYS)),
        ],
        "keys in no menu": [
            named("next-pen", "Space"),
            named("previous-pen", "Shift+Space"),
            named("notes", "N"),
            named("digit-first", SWITCH_KEYS["digit_first"]),
            named("previous-digit", "["),
            named("pairs", SWITCH_KEYS["highlight_pairs"])._replace(enabled=lambda: True),
            named("stamp", "Return"),
            named("link-on", "."),
            named("link-back", ","),
        ],
    }
