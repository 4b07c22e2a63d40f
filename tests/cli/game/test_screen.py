"""The full-screen game, played with keys and the mouse through Textual's pilot."""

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
from tests.cli.game.games import PUZZLE, SMALL, STUCK


def in_event_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


class Player:
    def __init__(self, pilot, desk):
        self.pilot, self.app, self.desk = pilot, pilot.app, desk

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def sees(self, text):
        deadline = time.monotonic() + 30
        while text not in "\n".join(self.lines):
            assert time.monotonic() < deadline, "\n".join([f"no {text!r} in", *self.lines])
            await asyncio.sleep(0.01)

    async def presses(self, keys):
        """Press keys without the pilot's own wait for an idle processor, which is slow."""
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.pilot.pause(0)
            await self.pilot.pause(0)

    async def clicks(self, text):
        await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text), y))


@asynccontextmanager
async def playing(store, puzzle=PUZZLE, size=(80, 24), **options):
    lobby = Lobby(store, remembering=True)
    desk = Desk(lobby, Session(puzzle, store=store, plugins=lobby.plugins, **options))
    try:
        async with SudokuApp(desk).run_test(size=size) as pilot:
            yield Player(pilot, desk)
    finally:
        desk.close()


@in_event_loop
async def test_keys_move_write_and_undo(store):
    async with playing(store) as player:
        await player.presses("5 l é")
        await player.sees("┃  5  │  2! │  2! ┃")
        await player.sees("The 2 in r1c2 clashes with r1c3 in row 1.")
        await player.presses("u n 1 8 tab 3")
        await player.sees("┃  5  │ ¹⁸₃ │  2  ┃")
        await player.presses("right d 7")
        await player.sees("r1c3 is a given, and cannot change.")
        await player.presses("h backspace u r left left k down j up")
        await player.sees("┃  5  │     │  2  ┃")
        await player.sees("r1c9 blank")
        await player.presses("shift+down 8 escape 6")
        assert (player.desk.view[0, 8].notes, player.desk.view[1, 8].digit) == ({8}, 6)
        await player.presses("b")
        await player.sees("Back to before the first mistake.")


@in_event_loop
async def test_the_mouse_selects_drags_and_presses_buttons(store):
    async with playing(store) as player:
        await player.pilot.click("#board", offset=(9, 3))
        await player.clicks("8 (8)")
        await player.sees("8 (7)")
        assert player.desk.view[1, 1].digit == 8
        await player.clicks("undo")
        await player.sees("8 (8)")
        await player.pilot.mouse_down("#board", offset=(3, 1))
        x, y = player.app.screen.query_one("#board").region.offset + (3, 3)  # noqa: RUF005
        player.app.post_message(events.MouseMove(None, x, y, 0, 2, 1, False, False, False))
        await player.sees("r2c1 and 1 more")
        await player.clicks("Colour")
        await player.clicks("2  B")
        await player.sees("┃B────┼")
        assert [square.colour for square in player.desk.view.squares[::9]][:3] == [2, 2, 0]


@in_event_loop
async def test_a_win_shows_the_score_and_the_review_then_a_new_game_follows(store):
    async with playing(store, SMALL, scoring="accuracy") as player:
        await player.presses("k 4 l l 1 l 3")
        await player.sees("+300  3 right entries")
        await player.sees("with 0 mistakes and 0 hints.")
        await player.presses("N")
        await player.clicks("6x6  beginner")
        await player.sees("Beginner 6x6")
    assert (store.settings().size, store.settings().difficulty) == (6, "beginner")
    assert [win.score for win in store.history().wins] == [300]


@in_event_loop
async def test_a_long_hint_can_be_read_to_its_end_beside_the_board(store):
    async with playing(store, STUCK, size=(61, 23)) as player:
        await player.presses("?")
        await player.sees("Hint 1 of 3")
        await player.presses("?")
        await player.sees("Space: more")
        read = player.lines[-3:-1]
        while "from the top" not in player.lines[-1]:
            await player.presses("space")
            read += player.lines[-3:-1]
        assert player.desk.view.hint.text in " ".join(" ".join(read).split())
        await player.sees("▼")


@in_event_loop
async def test_plugins_are_chosen_and_their_text_is_never_markup(store, extra_plugins):
    async with playing(store, title="[b]Mine[/i]") as player:
        await player.sees("[b]Mine[/i]")
        await player.sees("Warning: Plugin 'shattered' failed to load")
        await player.presses("S")
        await player.clicks("Seven points an entry.")
        await player.presses("F")
        await player.clicks("Cheers [bold]you[/wrong] on.\\x1b[2J")
        await player.sees("Go [red]on[/blue]!")
        await player.presses("5 v")
        await player.sees("+7  [sevens]")
        await player.presses("escape g")
        await player.sees("[b]Mine[/i] (")
    assert (store.settings().feedback, store.settings().scoring) == ("cheer", "sevens")


@in_event_loop
async def test_the_menu_leads_to_other_games(store):
    Session(SMALL, title="Earlier", store=store).play(Enter((3, 0), 4))
    async with playing(store) as player:
        await player.presses("m")
        await player.clicks("Daily puzzle")
        await player.sees(player.desk.lobby.daily()[1])
        await player.presses("g enter")
        await player.sees("Earlier · Beginner 4x4")
        await player.presses("R enter")
        assert player.desk.view[3, 0].digit == 4
        await player.presses("R y")
        await player.sees("attempt 2")
        assert player.desk.view[3, 0].digit == 0


@in_event_loop
async def test_settings_are_remembered_and_the_keys_are_listed(store):
    async with playing(store) as player:
        await player.presses("s j j j j j j enter")
        await player.sees("[ ] Show the score")
        await player.presses("escape f1")
        await player.sees("Arrows, hjkl")
    assert not store.settings().show_score


@in_event_loop
async def test_a_small_terminal_says_so_and_stops_the_clock(store):
    async with playing(store, size=(60, 20)) as player:
        await player.sees("too small: 60x20")
        await player.presses("p 5")
        assert player.desk.view.paused
        await player.pilot.resize_terminal(80, 24)
        await player.sees("┃     │     │  2  ┃")
        await player.presses("p")
        await player.pilot.resize_terminal(60, 20)
        await player.pilot.resize_terminal(80, 24)
        await player.sees("Paused")


@in_event_loop
async def test_moves_made_in_another_window_appear(store):
    async with playing(store) as player:
        await player.presses("5")
        Session.resume(store).play(Enter((0, 1), 1))
        await player.sees("┃  5  │  1  │  2  ┃")


@in_event_loop
async def test_without_colour_a_list_still_shows_its_cursor(store, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(store) as player:
        await player.presses("R j")
        await player.sees("Begin again")
        strips = player.app.screen._compositor.render_strips()
        marked = "".join(s.text for strip in strips for s in strip if s.style.underline)
        assert "Begin again" in marked
        assert "Keep this game" not in marked
