import datetime
import json
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from sudoku_core import Grid, daily, generate, read
from sudoku_core.storage import Store
from sudoku_gui import main
from sudoku_gui.opening import open_argument
from sudoku_gui.shell import Shell
from tests.core.formats.spellings import in_rows, marks
from tests.playing import EASY, MEDIUM, SIX, SMALL
from tests.support import ROOT, run_sudoku

EXAMPLES = ROOT / "examples" / "puzzles"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("prelude", "words"),
    [("", "sudoku play"), ("import sys; sys.modules['tkinter'] = None", "python3-tk")],
)
def test_when_no_window_can_open_one_line_says_what_to_do(prelude, words):
    command = [sys.executable, "-c", f"{prelude}\nfrom sudoku_gui import main; main()"]
    env = {**os.environ, "DISPLAY": ""}
    result = subprocess.run(
        command, env=env, capture_output=True, text=True, timeout=60, check=False
    )
    (line,) = result.stderr.splitlines()
    assert words in line
    assert result.returncode == 2


@pytest.mark.parametrize(
    "arguments", ["--resume --seed 1", "--daily --variant killer --difficulty hard"]
)
def test_options_that_contradict_each_other_are_refused(capsys, arguments):
    with pytest.raises(SystemExit):
        main(arguments.split())
    assert "; leave " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flag", "known"), [("--feedback", "countdown"), ("--scoring", "accuracy")]
)
def test_an_unknown_plugin_is_refused_in_one_line_that_names_the_others(capsys, flag, known):
    with pytest.raises(SystemExit, match="2"):
        main([flag, "nope"])
    (line,) = capsys.readouterr().err.splitlines()
    assert known in line


def test_with_no_file_a_new_easy_puzzle_opens_as_the_flags_describe_it(launch):
    window = launch("--method", "add", "--style", "newspaper", "--givens", "40-41", "--seed", "7b")
    recipe = {"method": "add", "style": "newspaper", "givens": (40, 41), "difficulty": "easy"}
    assert window.view.givens == generate("7b", **recipe).givens
    assert "Easy 9x9" in window.text


def test_a_new_game_is_chosen_by_keyboard_and_the_choice_is_remembered(launch):
    window = launch()
    window.press("ctrl+n")
    window.press("Up")
    window.click("6x6")
    window.press("Return")
    assert "Beginner 6x6" in window.text
    assert "Beginner 6x6" in launch().text


def test_a_request_that_cannot_be_met_is_explained(launch):
    assert "4x4" in launch("--size", 4, "--difficulty", "expert").text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ambiguous.txt", ["more than one solution", "would make it unique"]),
        ("absent.txt", ["cannot be read", "absent.txt"]),
    ],
)
def test_a_bad_file_is_refused_in_a_dialog_that_says_why(launch, name, words):
    window = launch(EXAMPLES / name)
    assert window.dialog
    assert [word for word in words if word not in window.text] == []
    window.press("Escape")
    assert window.view is None


def test_a_refused_puzzle_is_mended_in_the_editor(launch):
    window = launch(EXAMPLES / "unsolvable.txt")
    assert "no solution" in window.text
    assert "Changing the 5 at r1c4" in window.text
    window.click("Mend it")
    window.click((0, 3))
    window.press(9)
    assert "exactly one solution" in window.text
    window.click("Play")
    assert window.view.givens == next(read(EXAMPLES / "valid.txt"))


def test_a_puzzle_is_copied_pasted_or_typed_in_with_a_live_verdict(window):
    window.press(1, "ctrl+c")
    assert Grid.parse(window.root.clipboard_get()) == EASY.givens
    window.put_on_clipboard(str(SIX.givens))
    window.press("ctrl+v")
    assert window.view.givens == SIX.givens
    window.press("ctrl+e", "s", 2, 2)
    assert "2 is repeated in row 1" in window.text
    window.press("BackSpace", "Return")
    assert "more than one solution" in window.text
    window.type(SMALL.givens.to_line()[1:])
    window.press("Return")
    assert window.view.givens == SMALL.givens


def test_the_player_picks_from_a_file_of_many(launch, tmp_path):
    path = tmp_path / "many.txt"
    lines = [f"{EASY.givens.to_line()} First", "1" * 80, f"{MEDIUM.givens.to_line()} [$x {{Third"]
    path.write_text("\n".join(lines))
    window = launch(path)
    assert "80 cells" in window.text
    assert "[$x {Third" in window.text
    window.press("Down", "Down", "Return")
    assert (window.view.givens, window.view.title) == (MEDIUM.givens, "[$x {Third")
    window = launch(path, "--number", 9)
    assert "no puzzle 9" in window.text
    open_argument(window.app, str(path), 1)
    assert window.view.givens == EASY.givens
    open_argument(window.app, str(tmp_path / "absent.txt"), 2)
    window.settle()
    assert "no such file" in window.text


def test_a_files_pencil_marks_are_kept_on_request(launch, tmp_path):
    words = marks(EASY.givens)
    assert len(words[0]) > 2
    words[0] = words[0][:2]
    path = tmp_path / "marks.txt"
    path.write_text(in_rows([f"{word:9}" for word in words]).rstrip("\n"))
    assert launch(path, "--keep-marks").view.candidates[0, 0] == set(map(int, words[0]))


def test_a_recent_file_opens_from_the_menu(launch):
    launch(EXAMPLES / "valid.txt").app.close()
    window = launch()
    window.press("alt+g", *["Up"] * 6, "Right")
    window.press("Return")
    assert window.view.givens == next(read(EXAMPLES / "valid.txt"))


def test_the_daily_puzzle_goes_on_where_it_was_left(launch):
    first = launch("--daily")
    assert first.view.givens == daily(datetime.date.today(), "easy").givens
    first.press("f")
    first.app.close()
    assert launch("--daily").view.squares == first.view.squares


def test_an_unfinished_game_is_offered_and_resumed(launch, window):
    window.press(1, "Down", "Right", "shift+7")
    window.app.close()
    fresh = launch()
    assert fresh.view.givens != EASY.givens
    fresh.click("Continue (Enter)")
    assert fresh.view.squares == window.view.squares
    fresh.app.close()
    resumed = launch("--resume")
    resumed.press("ctrl+z", "ctrl+z")
    assert resumed.view.grid == EASY.givens


def test_a_game_goes_on_in_the_terminal_and_back_with_the_same_score(launch):
    window = launch(EASY.givens.to_line(), "--scoring", "accuracy")
    window.press(1)
    window.app.close()
    assert "200" in run_sudoku("play", "--plain", "--resume", stdin="r1c3=2\nscore\n").stdout
    assert "Score 200" in launch("--resume").text


def test_quitting_with_unsaved_moves_offers_to_stay_and_else_fails(launch, sudoku_home):
    sudoku_home.touch()
    window = launch(EASY.givens.to_line())
    window.press(1, 2)
    assert window.text.count("cannot be saved") == 1
    window.press("ctrl+q")
    window.click("Stay")
    assert window.drawn((0, 0)) == ["2"]
    window.press("ctrl+q")
    window.dialog.buttons["Quit and lose them"].invoke()
    assert (window.app.closed, window.app.status) == (True, 1)


def test_unsaved_moves_are_saved_elsewhere(launch, sudoku_home, tmp_path, monkeypatch):
    sudoku_home.touch()
    monkeypatch.setattr(Shell, "ask_save", lambda *_: str(tmp_path / "copy"))
    window = launch(EASY.givens.to_line())
    window.press(1, "ctrl+q")
    window.dialog.buttons["Save elsewhere…"].invoke()
    assert window.app.closed
    with Store(tmp_path / "other") as other:
        other.restore(tmp_path / "copy")
        assert other.unfinished()[0].grid[0, 0] == 1


def test_the_puzzle_is_exported_but_not_over_its_own_file(launch, tmp_path, monkeypatch):
    (source := tmp_path / "mine.txt").write_text(line := EASY.givens.to_line())
    targets = [source, tmp_path / "puzzle.txt"]
    monkeypatch.setattr(Shell, "ask_save", lambda *_: str(targets.pop(0)))
    window = launch(source)
    window.press("ctrl+s")
    window.press("Down", "Return")
    assert "choose another name" in window.text
    window.press("Return")
    assert (source.read_text(), list(read(tmp_path / "puzzle.txt"))) == (line, [EASY.givens])


def test_a_class_set_is_printed_and_a_refusal_loses_no_typing(window, tmp_path, monkeypatch):
    path = tmp_path / "class.pdf"
    monkeypatch.setattr(Shell, "ask_save", lambda *_: str(path))
    window.press("ctrl+p")
    window.fill_in("count", "five")
    window.press("Return")
    assert "Give a number" in window.text
    window.fill_in("count", "5")
    window.fill_in("title", "ซูโดกุ")
    window.press("Return")
    assert "title cannot be printed" in window.text
    window.press("Escape")
    window.fill_in("title", "Классы")
    window.press("Return")
    pages = [page.extract_text() for page in PdfReader(path).pages]
    assert "Классы" in pages[0]
    assert "Answers" in pages[2]
    assert "class.pdf" in window.text


def test_sheets_from_a_file_leave_out_its_bad_puzzles_and_say_so(window, tmp_path, monkeypatch):
    source, path = tmp_path / "week.txt", tmp_path / "week.pdf"
    lines = [EASY.givens.to_line(), "1" * 80, "11" + "." * 79, MEDIUM.givens.to_line()]
    unread = json.dumps({"puzzle": "1" + "." * 80, "thermo": [[0, 1]]})
    source.write_text("\n".join([*lines, unread]))
    monkeypatch.setattr(Shell, "ask_open", lambda *_: str(source))
    monkeypatch.setattr(Shell, "ask_save", lambda *_: str(path))
    window.press("ctrl+p")
    window.click("From a file")
    window.press("Return")
    printed = "".join(PdfReader(path).pages[0].extract_text().split())
    assert all(line.replace(".", "") in printed for line in (lines[0], lines[3]))
    assert "line 2: puzzle has 80 cells, expected 81" in window.text
    assert "line 3: the puzzle has no solution" in window.text
    assert "line 5: the verdict is not known" in window.text
