"""The tools of a beginner, a daily solver and an expert, by real keys and clicks."""

import datetime
import subprocess

from sudoku_core import Cell
from sudoku_core.desk import COMMANDS
from sudoku_core.play import Enter
from sudoku_core.storage import Store
from sudoku_gui.shell import Shell
from tests.playing import EASY, SMALL, Player, blanks

A, B = blanks()[:2]


def test_a_newcomer_is_welcomed_without_a_dialog_and_help_teaches(launch):
    window = launch()
    assert not window.dialog
    assert "Fill every row, column and box" in window.text
    assert window.view.givens.filled >= 34
    window.press("F1")
    window.click("Naming cells")
    assert "r4c7" in window.text
    window.press("Escape")
    window.click("New game")
    assert "A good first puzzle" in window.text
    assert "Made by" not in window.text
    window.click("More options")
    assert "Made by" in window.text


def test_the_mouse_alone_notes_enters_and_selects(window):
    window.xdotool("mousemove", *window.note(A, 1), "click", 3)
    assert window.view[A].notes == {1}
    window.click(A, times=2)
    assert window.view[A].digit == 1
    window.click("2", button=3)
    assert B in window.board.scene.spots
    window.press("d")
    window.click("2", B)
    assert window.view[B].digit == 2
    window.press("ctrl+a")
    assert len(window.board.scene.selected) == 81
    window.click(window.app.play.score)
    assert "2 entries, by speed" in window.text


def test_checkpoints_and_the_solving_path_have_keys(window):
    window.press("c", 8, "shift+c")
    assert window.view.grid == EASY.givens
    window.press("w")
    window.click("Yes")
    window.press("Down", "Down")
    assert f"Step 3 of {len(blanks())}" in window.text
    window.click("Back to the game")
    window.press("s")
    assert window.view.grid.filled > EASY.givens.filled


def test_a_win_glows_unless_that_is_turned_off_and_enter_gives_the_next_puzzle(launch):
    window, glows = launch(SMALL.givens.to_line()), []
    show = window.board.show
    window.board.show = lambda scene: (glows.append(bool(scene.glow)), show(scene))
    window.solve(SMALL)
    assert "Par" in window.text
    window.press("Return")
    assert (window.view.kind, window.view.solved) == ("Beginner 4x4", False)
    assert any(glows)
    window.choose("Settings", "Celebrate a win with an animation")
    glows.clear()
    window.solve(window.app.desk.session.puzzle)
    assert window.view.solved
    assert not any(glows)


def test_the_calendar_plays_a_past_day_and_then_opens_its_result(window):
    yesterday = datetime.date.today() - datetime.timedelta(1)
    window.press("ctrl+d")
    window.click("Beginner")
    window.press("Tab")
    window.press("Left", "Return")
    assert window.view.title == f"Daily beginner {yesterday}"
    puzzle = window.app.desk.session.puzzle
    for cell in blanks(puzzle):
        window.app.desk.session.play(Enter(cell, puzzle.solution[cell]))
    window.app.desk.begin(SMALL)
    window.press("ctrl+d")
    window.click("Beginner")
    window.press("Tab")
    window.press("Left")
    assert f"{yesterday.day} ✓" in window.text
    window.click("See the result")
    assert "Solved!" in window.text


def test_a_pasted_puzzle_is_kept_shown_and_deleted(launch):
    window = launch()
    window.put_on_clipboard(SMALL.givens.to_line())
    window.press("ctrl+v")
    window.app.close()
    window = launch()
    window.press("ctrl+u")
    assert window.dialog.fields.board.scene.shape == SMALL.shape
    window.press("Delete")
    window.press("Return")  # a stray one keeps the game
    window.press("Delete")
    window.click("Delete")
    assert (window.dialog, window.app.lobby.store.unfinished()) == (None, [])
    assert "Continue" not in window.text


def test_the_size_is_remembered_and_a_setting_goes_on_with_the_last_game(launch, window):
    window.press(1)
    window.choose("Settings", "Go on with the last game at launch")
    window.root.geometry("700x500")
    window.until(lambda: window.app.size == (700, 500))
    window.app.close()
    again = launch()
    assert (again.root.winfo_width(), again.root.winfo_height()) == (700, 500)
    assert again.view[A].digit == 1


def test_the_panel_and_its_text_grow_with_the_window(window):
    def sizes():
        return window.app.play.panel.winfo_width(), window.app.theme.font()[1]

    before = sizes()
    window.root.geometry("1900x1020")
    window.until(lambda: all(new > 1.4 * old for new, old in zip(sizes(), before, strict=True)))


def test_a_mode_has_settings_a_status_and_a_loss_to_play_on_from(launch):
    window = launch(EASY.givens.to_line(), "--feedback", "three-mistakes", "--set", "mistakes=2")
    window.press("m")
    window.press("Tab", "x", "Return")
    assert "whole number" in window.text
    window.press("BackSpace", 1, "Return")
    assert window.view.settings == (("mistakes", 1),)
    assert window.view.status in window.text
    window.press(8)
    assert "Game over" in window.text
    window.click("Play on")
    window.press(1)
    assert (window.view[A].digit, window.view.lost) == (1, True)


def test_letter_shortcuts_work_on_a_russian_layout(window):
    """The numbers are the keycodes of Z and F."""
    window.press(1)
    subprocess.run(["setxkbmap", "ru"], check=True)
    try:
        window.settle()
        window.xdotool("keydown", 37, "key", 52, "keyup", 37, "key", 41)
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    assert window.view[Cell(0, 0)].notes == EASY.givens.candidates(0, 0)


def test_a_backup_is_made_and_another_is_merged_in(window, tmp_path, monkeypatch):
    with Store(tmp_path / "other") as other:
        Player(puzzle=SMALL, store=other).finish()
        other.backup(tmp_path / "theirs")
    monkeypatch.setattr(Shell, "ask_open", lambda *_: str(tmp_path / "theirs"))
    monkeypatch.setattr(Shell, "ask_save", lambda *_: str(tmp_path / "mine"))
    window.choose("Game", "Restore from a backup…")
    window.choose("Game", "Back up my games…")
    with Store(tmp_path / "third") as third:
        third.restore(tmp_path / "mine")
        assert len(third.history().wins) == 1


def test_every_command_runs_and_leads_back_to_the_game(window, monkeypatch):
    monkeypatch.setattr(Shell, "ask_open", lambda *_: "")
    monkeypatch.setattr(Shell, "ask_save", lambda *_: "")
    for name, action in window.app.actions.items():
        if name != "quit" and COMMANDS[name].possible(window.app.desk):
            action()
            window.until(lambda: not window.app.jobs.busy)
            while window.dialog:
                window.dialog.close()
            window.app.page.back()
            window.app.desk.set_paused(False)
    assert window.app.page is window.app.play
    assert COMMANDS.keys() - window.app.actions.keys() == {"recent"}  # which is a menu
