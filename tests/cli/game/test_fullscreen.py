"""The full-screen game, played with keys and clicks but with no terminal."""

import datetime

import pytest
from textual import events

from sudoku_cli.game import readout
from sudoku_cli.game.fullscreen import panel
from sudoku_core import Session, generate
from sudoku_core.desk import COMMANDS
from sudoku_core.formats import to_text
from sudoku_core.play import Enter
from sudoku_core.storage import Store
from tests.cli.game.games import KILLER, SMALL, STUCK
from tests.published import foggy, in_prose

WIN = "up 4 right right 1 right 3"


def test_the_first_screen_teaches_and_a_fine_entry_gets_no_words(sit):
    player = sit()
    assert "Fill every row, column and box with 1 to 9" in player.screen
    player.presses("5")
    assert player.words == ""
    player.presses("f1")
    assert "Fill every empty cell" in player.screen
    player.presses("p p")
    assert "Select several cells" in player.screen


def test_keys_move_write_and_undo_on_any_layout(sit):
    player = sit()
    player.presses("5 L é")
    assert "┃  5  │  2! │  2! ┃" in player.screen
    assert "The 2 in r1c2 clashes with r1c3 in row 1." in player.screen
    player.presses("г ! n 8 space 3")  # noqa: RUF001 - the first is u
    assert "┃  5  │ ¹⁸₃ │  2  ┃" in player.screen
    player.presses("backspace u r n up shift+left 8")
    assert (player.desk.view[8, 1].digit, len(player.desk.selection.cells)) == (7, 2)
    player.presses("й")
    assert player.app.return_code == 0


def test_every_command_that_a_terminal_can_give_has_the_windows_key():
    differing = {name for name, own in COMMANDS.items() if own.keys and not panel.chords(name)}
    assert differing == {"edit", "copy", "copy-digits", "history"}  # none is in the terminal


def test_the_mouse_enters_drags_notes_and_double_clicks(sit):
    player = sit(size=(100, 42))
    desk, (x, y) = player.desk, player.place(1, 1)
    player.clicks((x, y + 1), button=3)
    assert desk.view[1, 1].notes == {8}
    for kind in (events.MouseDown, events.MouseUp) * 2:
        player.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    player.settle()
    assert "8 (7)" in player.screen
    player.points(events.MouseDown, *player.place(0, 0))
    player.points(events.MouseMove, *player.place(1, 0))
    player.clicks("4 (", button=3)
    player.presses("shift+tab")
    player.clicks("2  B")
    assert [(s.colour, s.notes) for s in desk.view.squares[:19:9]] == [(2, {4})] * 2 + [(0, set())]


def test_a_help_asks_and_the_solving_path_is_turned_through(sit):
    player = sit()
    player.presses("w")
    assert "This is a help" in player.screen
    player.presses("n")
    assert not player.desk.view.helped
    player.presses("w y down")
    assert "Step 2 of" in player.words
    player.clicks("  3 Hidden")
    assert "Step 3 of" in player.words
    player.points(events.MouseScrollUp, *player.place(0, 0))
    assert "Step 2 of" in player.words
    player.presses("escape s")
    assert "Solved!" in player.screen


def test_a_win_glows_tells_its_standing_and_one_key_goes_on(sit):
    player = sit(SMALL, scoring="accuracy")
    player.presses(WIN)
    for text in ("Solved!", "Your time is", "Streak: 1 day."):
        assert text in player.words
    player.clicks("Score 300")
    assert "One slip in each cell is free" in player.screen
    player.presses("space i q enter")
    assert (player.desk.view.shape.size, player.desk.view.solved) == (4, False)


def test_a_long_hint_can_be_read_to_its_end_in_a_small_terminal(sit):
    player = sit(STUCK, size=(56, 17))
    player.presses("h h")
    last = player.desk.view.hint.text.split()[-1]
    player.presses("pagedown pagedown pagedown")
    assert last in player.screen
    assert "PgDn" not in player.screen


def test_a_pause_shows_nothing_of_the_game(sit):
    player = sit(KILLER)
    player.presses("f 2 p")
    assert "Paused" in player.screen
    assert not set(player.screen) & set("¹²³⁴·│(")
    player.presses("l ctrl+u")
    assert "Unfinished games" in player.screen
    assert "┳" not in player.screen


def test_plugins_are_chosen_and_their_text_stays_text(sit, store, extra_plugins):
    player = sit(title="[b]Mine[/i]", size=(120, 60))
    assert "[b]Mine[/i]" in player.screen
    assert "Warning: Plugin 'shattered' failed" in player.words
    player.presses("m s")
    player.clicks("Seven points an entry.")
    player.presses("f")
    player.clicks("Cheers [bold]you[/wrong] on.\\x1b[2J")
    player.clicks("Use these")
    assert "Go [red]on[/blue]!" in player.screen
    assert (store.settings().feedback, store.settings().scoring) == ("cheer", "sevens")


def test_a_setting_is_changed_and_a_lost_game_plays_on(sit):
    player = sit(feedback="three-mistakes")
    player.presses("m m й enter enter")
    assert "takes a whole number" in player.screen
    player.presses("m 1 enter")
    assert "istakes  1" in player.screen
    player.presses("enter 8")
    assert "Game over" in player.screen
    player.presses("enter 5")
    assert (player.desk.view.lost, player.desk.view[0, 0].digit) == (True, 5)


def test_new_game_describes_the_levels_and_makes_a_variant(sit, store):
    player = sit()
    player.presses("ctrl+n")
    assert "No notes needed." in player.screen
    player.presses("s")
    player.clicks("6x6")
    player.presses("r down")
    assert "│ · " in player.screen  # a killer's picture has all its lines
    player.presses("+ down down +")
    assert player.screen.count("[x]") == 2
    player.presses("enter enter")
    assert (player.desk.view.shape.size, player.desk.view.shape.variant) == (6, "killer x")
    assert (store.settings().size, store.settings().variants) == (6, ("killer", "x"))


def test_the_calendar_opens_a_past_day_and_marks_it(sit):
    player, yesterday = sit(), datetime.date.today() - datetime.timedelta(1)
    player.presses("ctrl+d shift+tab left")
    assert "not played yet" in player.screen
    player.presses("enter")
    assert player.desk.view.title == f"Daily beginner {yesterday}"
    player.presses("s y ctrl+d shift+tab left")
    assert f"{yesterday.day}✓" in player.screen


def test_unfinished_games_have_pictures_and_can_be_deleted(sit, store):
    Session(SMALL, title="Earlier", store=store).play(Enter((3, 0), 4))
    player = sit()
    player.presses("5 ctrl+u down")
    assert "┃ 4 │ 2 ┃   │   ┃" in player.screen
    player.presses("x n x enter x space")
    assert len(store.unfinished()) == 2  # no stray key deletes a game
    player.presses("x y")
    assert [game.title for game in store.unfinished()] == [""]
    player.presses("x y")
    assert "Start a new game" in player.screen
    player.presses("5 right h i l u p enter w ctrl+n enter")
    assert player.desk.view.kind.endswith("9x9")


def test_a_killer_tells_its_cage_and_sums_the_selection(sit):
    player = sit(KILLER, size=(120, 40))
    assert "3 in 2 cells: 1+2." in player.screen
    player.presses("shift+right")
    assert "The 2 selected cells add up to 3." in player.screen
    player.presses("l")
    assert "Its cells are r1c1 r1c2." in " ".join(player.screen.replace("│", "").split())


def test_a_large_board_takes_its_numbers_as_they_are_shown(sit):
    player = sit(generate(1, shape=12, style="newspaper"))
    cell = next(square.cell for square in player.desk.view.squares if not square.digit)
    player.does(player.desk.select, cell)
    player.presses("n A 1 1 n")
    assert player.desk.view[cell].notes == {10, 11}
    player.presses("1 2")
    assert player.desk.view[cell].digit == 12


def test_the_menu_groups_the_keys_and_remembers_settings(sit, store):
    player = sit()
    player.presses("k")
    assert player.finds("Game")[1] < player.finds("Ctrl+N")[1] < player.finds("Edit")[1]
    player.presses("end up up up up enter escape")
    assert not store.settings().show_score
    assert "Score" not in player.screen


def test_a_small_terminal_says_so_and_stops_the_clock(sit):
    player = sit(size=(50, 12))
    assert "too small: 50x12" in player.screen
    player.presses("p 5")
    assert player.desk.view.paused
    player.resizes(80, 24)
    assert "┃     │     │  2  ┃" in player.screen


def test_any_dialog_survives_any_size(sit):
    player = sit(SMALL, title="数独 " * 30)
    for key in ("k", "f1"):
        player.presses(key)
        dialog = player.app.screen
        for size in ((1, 1), (80, 24)):
            player.resizes(*size)
        assert player.app.screen is dialog is not player.app.game
        player.presses("escape")


def test_a_setters_rules_come_first_and_a_pasted_puzzle_is_played_or_refused(sit):
    player = sit(in_prose(), title="Snake")
    for text in ("Snake", "by A. Setter", "Its tail knows [b]nothing[/b]."):
        assert text in player.screen
    player.presses("escape")
    player.desk.unfit = readout.unfit
    player.does(player.app.post_message, events.Paste(to_text(foggy().givens, "sudokupad")))
    assert "sudoku-gui" in player.words
    player.does(player.app.post_message, events.Paste(SMALL.givens.to_line()))
    assert player.desk.view.givens == SMALL.givens


@pytest.fixture
def full_disk(sudoku_home):
    sudoku_home.write_text("a file where the folder should be")


def test_quitting_with_unsaved_moves_offers_to_stay_or_save_elsewhere(full_disk, sit, tmp_path):
    player = sit()
    player.presses("5 ctrl+q")
    assert "Your moves are not saved" in player.screen
    player.presses("escape q enter")
    player.does(player.app.post_message, events.Paste(str(tmp_path / "copy")))
    player.presses("enter")
    assert player.app.return_code == 0
    with Store(tmp_path / "other") as other:
        other.restore(tmp_path / "copy")
        assert other.unfinished()[0].grid[0, 0] == 5
