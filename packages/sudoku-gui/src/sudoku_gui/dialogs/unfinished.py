"""The unfinished games, each with a small picture, to go on with or to delete."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk

from sudoku_core.desk import caption_of, picture_of
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.dialogs.base import Dialog, ask, tell
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import enable, set_text

_ACROSS, _SHOWN = 4, 8
_SIDE = 112
_LONGEST_NAME = 20
_STEPS = {"Left": -1, "Right": 1, "Up": -_ACROSS, "Down": _ACROSS, "Prior": -_SHOWN, "Next": _SHOWN}


def show(shell: Shell) -> None:
    if shell.lobby.store.unfinished():
        Shelf(shell)
    else:
        tell(shell, "Unfinished games", "There are none. A game is kept from its first move.")


class _Card(ttk.Frame):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, style="Tile.TFrame", padding=shell.theme.px(6))
        self.picture = BoardCanvas(self, shell.theme, side=_SIDE, thumbnail=True)
        self.name = ttk.Label(self, style="Name.TLabel", width=_LONGEST_NAME - 3, anchor="center")
        self.state_of_play = ttk.Label(self, style="Faint.TLabel", justify="center")
        for widget in (self.picture, self.name, self.state_of_play):
            widget.pack()


class Shelf(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Unfinished games")
        self.games, self.chosen = shell.lobby.store.unfinished(), 0
        self.say("Unfinished games", "Heading.TLabel")
        sheet = ttk.Frame(self.body, takefocus=True)
        sheet.pack()
        self.cards = [_Card(sheet, shell) for _ in self.games[:_SHOWN]]
        for place, card in enumerate(self.cards):
            card.grid(
                row=place // _ACROSS, column=place % _ACROSS, padx=self.px(2), pady=self.px(2)
            )
            for widget in (card, *card.winfo_children()):
                widget.bind("<Button-1>", partial(self._on_click, place))
                widget.bind("<Double-Button-1>", lambda _: self.buttons["Go on"].invoke())
        for key, step in _STEPS.items():
            self.bind(f"<{key}>", partial(self._step, step))
        self.bind("<Delete>", lambda _: self._ask_delete())

        self._turns = {
            step: ttk.Button(self.footer, text=arrow, command=partial(self._step, step))
            for step, arrow in ((-_SHOWN, "Newer"), (_SHOWN, "Older"))
        }
        self._place_label = ttk.Label(self.footer, style="Faint.TLabel", padding=(self.px(8), 0))
        if len(self.games) > _SHOWN:
            for widget in (self._turns[-_SHOWN], self._place_label, self._turns[_SHOWN]):
                widget.pack(side="left")
        self._draw()
        self.open({"Close": None, "Delete…": None, "Go on": self._go_on}, focus=sheet)
        self.buttons["Delete…"].configure(command=self._ask_delete)

    @property
    def _first(self) -> int:
        return self.chosen - self.chosen % _SHOWN

    def _go_on(self) -> None:
        self.shell.desk.resume(self.games[self.chosen].id)

    def _on_click(self, place: int, _: object) -> None:
        self._step(self._first + place - self.chosen)

    def _step(self, step: int, _: object = None) -> None:
        self.chosen = max(0, min(self.chosen + step, len(self.games) - 1))
        self._draw()

    def _ask_delete(self) -> None:
        texts = (f"{self.games[self.chosen]}.", "Your moves in it cannot be brought back.")
        ask(self.shell, "Delete this game?", texts, {"Keep it": None, "Delete": self._delete})

    def _delete(self) -> None:
        self.shell.desk.delete(self.games.pop(self.chosen).id)
        if self.games:
            self._step(0)
        else:
            self.close()

    def _draw(self) -> None:
        first, shown = self._first, self.games[self._first : self._first + _SHOWN]
        for card in self.cards[len(shown) :]:
            card.grid_remove()
        for number, (card, game) in enumerate(zip(self.cards, shown, strict=False), first):
            name, *details = caption_of(game)
            card.grid()
            card.state(["selected" if number == self.chosen else "!selected"])
            card.picture.show(picture_of(game))
            set_text(card.name, name[: _LONGEST_NAME - 1] + "…" if name[_LONGEST_NAME:] else name)
            set_text(card.state_of_play, "\n".join(details))
        set_text(self._place_label, f"{first + 1} to {first + len(shown)} of {len(self.games):,}")
        enable(self._turns[-_SHOWN], first > 0)
        enable(self._turns[_SHOWN], first + _SHOWN < len(self.games))
