"""The full-screen game, played with keys and clicks but with no terminal."""

import datetime

import pytest

from sudoku_cli.game.fullscreen import table
from sudoku_cli.game.fullscreen.lines import length
from sudoku_cli.game.fullscreen.palette import DARK
from sudoku_core import Session, generate
from sudoku_core.play import Enter
from tests.cli.game.games import KILLER, SMALL, STUCK

WIN = "k 4 l l 1 l 3"


def test_the_first_screen_teaches_and_shows_no_identifier(sit):
    player = sit()
    assert "Fill every row, column and box with 1 to 9" in player.screen
    assert "Show clashes" in player.screen
    assert "per-move" not in player.screen
    player.presses("5")
    assert "Welcome" not in player.screen
    player.presses("i")
    assert "no digit" in player.screen
    player.clicks("Naming cells")
    assert "r4c7" in player.screen
    player.presses("right")
    assert "Arrows, hjkl" in player.screen


def test_keys_move_write_and_undo(sit):
    player = sit()
    player.presses("5 l é")
    assert "┃  5  │  2! │  2! ┃" in player.screen
    assert "The 2 in r1c2 clashes with r1c3 in row 1." in player.screen
    player.presses("u n 1 8 tab 3")
    assert "┃  5  │ ¹⁸₃ │  2  ┃" in player.screen
    player.presses("right d 7")
    assert "r1c3 is a given, and cannot change." in player.screen
    player.presses("h backspace u r left left k down j up")
    assert "r1c9 blank" in player.screen
    player.presses("shift+down 8 escape 6")
    assert (player.desk.view[0, 8].notes, player.desk.view[1, 8].digit) == ({8}, 6)


def test_letters_of_a_russian_keyboard_work_by_their_place(sit):
    player = sit()
    player.presses("д 1 г")  # noqa: RUF001 - l 1 u
    assert (player.desk.selection.cursor, player.desk.view.can_redo) == ((0, 1), True)
    player.presses("ctrl+ф")
    assert len(player.desk.selection.cells) == 81
    player.presses("5 К н")  # noqa: RUF001 - R y
    assert "attempt 2" in player.screen
    player.presses("й")
    assert player.left


def test_the_mouse_enters_drags_notes_and_double_clicks(sit):
    player = sit(size=(100, 42))
    desk, (x, y) = player.desk, player.place(1, 1)
    player.table.right_click(x, y + 1)
    assert desk.view[1, 1].notes == {8}
    player.table.click(x, y, double=True)
    assert "8 (7)" in player.screen
    player.table.click(*player.place(0, 2), double=True)
    assert {desk.view[cell].digit for cell in desk.selection.cells} == {2}
    player.table.click(*player.place(0, 0))
    player.table.drag(*player.place(1, 0))
    player.table.right_click(*player.finds("4 ("))
    player.clicks("Colour")
    player.clicks("2  B")
    assert [(s.colour, s.notes) for s in desk.view.squares[:19:9]] == [(2, {4})] * 2 + [(0, set())]


def test_digit_first_entry_and_the_highlights(sit):
    def tinted(colour):
        return len(player.styled(lambda s: s.bgcolor and s.bgcolor.name == colour)) // 5

    player = sit()
    left = player.desk.view.candidates
    player.presses("k k ] ]")
    assert tinted(DARK.spot) == sum(2 in left[cell] for cell in left if cell != (7, 0))
    player.presses("escape P")
    assert tinted(DARK.pair) == sum(len(left[cell]) == 2 for cell in left if cell != (7, 0)) > 0
    player.presses("z 5")
    player.table.click(*player.place(0, 0))
    player.presses("l 1 enter")
    assert "┃  5  │  1  │" in player.screen


def test_checkpoints_singles_and_the_solving_path(sit):
    player = sit()
    player.presses("5 K l 8 J")
    assert "┃  5  │     │" in player.screen
    player.presses("W down")
    assert "The solving path" in player.screen
    assert "Step 2 of" in player.screen
    player.clicks("  3 ")
    player.presses("escape I")
    assert "Solved!" in player.screen


def test_a_win_glows_tells_its_standing_and_one_key_goes_on(sit, store, monkeypatch):
    monkeypatch.setattr(table, "_GLOW_SECONDS", 3600)
    player = sit(SMALL, scoring="accuracy")
    player.presses(WIN)
    for text in ("Solved!", " par", "Your first time to beat.", "Streak: 1 day.", "+300"):
        assert text in player.screen
    assert player.table.celebrating
    player.presses("enter")
    assert "Solved!" not in player.screen
    assert (player.desk.view.shape.size, player.table.celebrating) == (4, False)

    store.remember(animate=False)
    quiet = sit(SMALL)
    quiet.presses(WIN)
    assert "Solved!" in quiet.screen
    assert not quiet.table.celebrating


def test_the_score_leads_with_what_was_earned_and_explains_itself(sit):
    player = sit(scoring="accuracy")
    player.presses("5 ? ?")
    assert player.finds("Score 100 earned")[1] < player.finds("30 in costs")[1]
    player.clicks("100 earned")
    assert "One slip in each cell is free" in player.screen


def test_a_long_hint_can_be_read_to_its_end_in_a_small_terminal(sit):
    player = sit(STUCK, size=(56, 17))
    player.presses("? ?")
    x, read = player.finds("Hint 2")[0], []
    for _ in range(9):
        read += [line[x:] for line in player.lines[3:-1]]
        if "Space: more" not in player.lines[-1]:
            break
        player.presses("space")
    assert "from the top" in player.lines[-1]
    assert player.desk.view.hint.text in " ".join(" ".join(read).split())


def test_a_pause_shows_nothing_of_the_game(sit):
    player = sit(KILLER)
    player.presses("f 2 p")
    assert "Paused" in player.screen
    assert not set(player.screen) & set("¹²³⁴·│(")
    player.presses("V g")
    assert "Unfinished games" in player.screen
    assert "┳" not in player.screen


def test_plugins_are_chosen_and_their_text_stays_text(sit, store, extra_plugins):
    player = sit(title="[b]Mine[/i]", size=(120, 50))
    assert "[b]Mine[/i]" in player.screen
    assert "Warning: Plugin 'shattered' failed" in player.screen
    player.presses("S")
    player.clicks("Seven points an entry.")
    player.presses("F")
    player.clicks("Cheers [bold]you[/wrong] on.\\x1b[2J")
    assert "Go [red]on[/blue]!" in player.screen
    assert (store.settings().feedback, store.settings().scoring) == ("cheer", "sevens")


def test_a_setting_is_changed_and_a_lost_game_plays_on(sit):
    player = sit(feedback="three-mistakes")
    player.presses("s end enter")
    player.presses("й enter")
    assert "takes a whole number" in player.screen
    assert "'й'" in player.screen
    player.presses("1 enter")
    assert "istakes: 1" in player.screen
    player.presses("escape")
    assert player.desk.view.status in player.lines[player.finds("0:0")[1]]
    player.presses("8")
    assert "Game over" in player.screen
    player.presses("y")
    assert "Game over" not in player.screen
    player.presses("5")
    assert (player.desk.view.lost, player.desk.view[0, 0].digit) == (True, 5)


def test_time_runs_out_with_no_move(sit):
    now = [0.0]
    player = sit(SMALL, feedback="countdown", clock=lambda: now[0])
    while now[0] < 600:
        now[0] += 5
        player.desk.tick()
    assert "Game over" in player.screen


def test_new_game_describes_the_levels_and_makes_a_variant(sit, store):
    player = sit()
    player.presses("N")
    assert "Needs notes, and patterns among them." in player.screen
    player.presses("s")
    player.clicks("6x6")
    player.presses("r j + j j +")
    assert player.screen.count("[x]") == 2
    player.presses("enter enter")
    assert player.desk.view.kind.endswith("6x6 killer x")
    assert (store.settings().size, store.settings().variants) == (6, ("killer", "x"))


def test_the_calendar_opens_a_past_day_and_marks_it(sit):
    player, yesterday = sit(), datetime.date.today() - datetime.timedelta(1)
    player.presses("T shift+tab left")
    assert "not played yet" in player.screen
    player.presses("enter")
    assert player.desk.view.title == f"Daily beginner {yesterday}"
    player.presses("I D shift+tab left")
    assert f"{yesterday.day}✓" in player.screen


def test_unfinished_games_have_pictures_and_can_be_deleted(sit, store):
    Session(SMALL, title="Earlier", store=store).play(Enter((3, 0), 4))
    player = sit()
    player.presses("5 g j")
    assert "┃4 2 ┃· · ┃" in player.screen
    player.presses("x n x y")
    assert [game.title for game in store.unfinished()] == [""]
    player.presses("x y escape")
    assert "Start a new game" in player.screen
    player.presses("5 l ? v V R u p enter y a ] W M escape s escape m escape i escape N enter")
    assert player.desk.view.kind.endswith("9x9")


def test_a_killer_tells_its_cage_and_sums_the_selection(sit):
    player = sit(KILLER, size=(120, 40))
    assert "3 in 2 cells: 1+2." in player.screen
    assert "No digit may repeat in the cage at r1c1." in player.screen
    player.presses("shift+right")
    assert "The 2 selected cells add up to 3." in player.screen
    player.presses("V")
    assert "Its cells are r1c1 r1c2." in " ".join(player.screen.replace("│", "").split())


def test_capitals_are_digits_on_a_large_board_and_no_shortcut_is_lost(sit):
    player = sit(generate(1, shape=16, style="newspaper"))
    player.desk.select(next(s.cell for s in player.desk.view.squares if not s.digit))
    player.presses("n A D F G")
    assert "Notes 10 13 15 16" in player.screen
    player.presses("d D")
    assert player.desk.view[player.desk.selection.cursor].digit == 13
    player.presses("m")
    assert not {choice.key for choice in player.table.dialog.choices} & set("ABCDEFG")


def test_settings_are_remembered(sit, store):
    player = sit()
    player.presses("s")
    player.clicks("Show the score")
    player.clicks("Show the clock")
    player.presses("escape")
    assert not store.settings().show_score
    assert "Score" not in player.screen
    assert "0:0" not in player.screen


def test_a_small_terminal_says_so_and_stops_the_clock(sit):
    player = sit(size=(50, 12))
    assert "too small: 50x12" in player.screen
    player.presses("p 5")
    assert player.desk.view.paused
    player.size = (80, 24)
    assert "┃     │     │  2  ┃" in player.screen


@pytest.mark.parametrize(
    "keys",
    ["m", "i", "i left", "N", "N r", "N s", "T", "g", "g x", "R", "V", "v", "M", "s end enter"],
)
def test_any_dialog_survives_any_size(sit, keys):
    player = sit(SMALL, feedback="three-mistakes", title="数独 " * 30)
    player.presses(f"k 4 {keys}")
    dialog = player.table.dialog
    sizes = [(0, 0), (1, 1), (10, 24), (80, 2), (38, 17), (39, 18), (47, 19), (200, 60), (80, 24)]
    for player.size in sizes:
        assert list(map(length, player.segments)) == [player.size[0]] * player.size[1]
    assert player.table.dialog is dialog
    assert dialog.title in player.screen
