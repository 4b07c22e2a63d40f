"""The full-screen game inside Textual: its events, its timers and its painting."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual import events

from sudoku_cli.game.fullscreen.app import SudokuApp
from sudoku_cli.game.lobby import Lobby
from sudoku_core import Session
from sudoku_core.desk import Desk
from sudoku_core.play import Enter
from tests.cli.game.games import PUZZLE


def in_event_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


class Player:
    def __init__(self, pilot, desk):
        self.pilot, self.app, self.desk = pilot, pilot.app, desk

    async def sees(self, text):
        deadline = time.monotonic() + 30
        while True:
            shown = "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())
            if text in shown:
                return
            assert time.monotonic() < deadline, f"no {text!r} in\n{shown}"
            await asyncio.sleep(0.01)

    def presses(self, keys):
        """Press keys without the pilot's own wait for an idle processor, which is slow."""
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    def points(self, kind, x, y, button=1):
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))


@asynccontextmanager
async def playing(store):
    lobby = Lobby(store)
    desk = Desk(lobby, Session(PUZZLE, store=store, plugins=lobby.plugins))
    try:
        async with SudokuApp(desk).run_test(size=(80, 24)) as pilot:
            player = Player(pilot, desk)
            await player.sees("r1c1 blank")
            yield player
    finally:
        desk.close()


@in_event_loop
async def test_keys_and_the_mouse_reach_the_game(store):
    async with playing(store) as player:
        player.presses("5 right é u tab 1")
        await player.sees("┃  5  │  ¹  │  2  ┃")
        player.points(events.MouseDown, 11, 2)
        player.points(events.MouseDown, 11, 2)
        await player.sees("┃  5  │  1  │  2  ┃")
        player.points(events.MouseDown, 5, 4)
        player.points(events.MouseMove, 5, 6)
        await player.sees("r3c1 and 1 more")
        player.presses("?")
        await player.sees("Hint 1 of 3")


@in_event_loop
async def test_a_dialog_outlasts_a_terminal_of_ten_columns(store):
    async with playing(store) as player:
        player.presses("M")
        await player.sees("Check at the end")
        await player.pilot.resize_terminal(10, 24)
        await player.sees("small")
        await player.pilot.resize_terminal(80, 24)
        await player.sees("Check at the end")


@in_event_loop
async def test_moves_made_in_another_window_appear(store):
    async with playing(store) as player:
        player.presses("5")
        await player.sees("No clash")
        Session.resume(store).play(Enter((0, 1), 1))
        await player.sees("┃  5  │  1  │  2  ┃")
