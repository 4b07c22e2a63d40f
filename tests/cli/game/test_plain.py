"""The game as lines of text."""

import signal
import subprocess
import sys
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sudoku_cli.game.plain import PLAIN, Dialogue
from sudoku_core import Session
from sudoku_core.desk import Desk
from sudoku_core.session import Lobby
from sudoku_core.storage import Store
from tests.cli.game.games import CHAINED, PUZZLE, SMALL, SMALL_WIN, plain, sudoku_says


@pytest.mark.parametrize("line", ["r1c1=5", " R1C1 = 5\r", "r1c1 5", "\ufeffr1c1=5"])
def test_an_entry_is_read_back(line):
    assert plain(line) == ["r1c1: 5"]


@pytest.mark.parametrize(
    ("mode", "said"),
    [
        ("verify-on-complete", ["r1c2: 2"]),
        ("per-move-validity", ["r1c2: 2, clash", "The 2 in r1c2 clashes with r1c3 in row 1."]),
        ("per-move-correctness", ["r1c2: 2, wrong", "The 2 in r1c2 is wrong."]),
    ],
)
def test_each_mode_gives_its_own_feedback(mode, said):
    assert plain("r1c2=2", options=["--feedback", mode]) == said


@pytest.mark.parametrize("mode", ["verify-on-complete", "per-move-validity"])
def test_a_hiding_mode_treats_right_and_wrong_alike(mode):
    def transcript(digit):
        lines = [f"r1c2={digit}", "score", "r1c2", "quit"]
        options = ("--feedback", mode, "--scoring", "accuracy")
        return "\n".join(plain(*lines, options=options)).replace(f": {digit}\n", ": _\n")

    assert transcript(1) == transcript(8)
    assert "Score: 100 (provisional)" in transcript(1)
    args = ("play", PUZZLE.givens.to_line(), "--feedback", mode)
    assert "correct" not in sudoku_says(*args, lines=["r1c2=1", "score", "help"]).output.lower()


def test_a_change_of_feedback_marks_earlier_entries():
    said = plain("r1c2=8", "feedback per-move-correctness", "board", "feedback")
    assert "Wrong: r1c2" in said
    assert [line.split()[0] for line in said if "(in use)" in line] == ["per-move-correctness"]


def test_notes_colours_and_erasing():
    lines = ["note r1c1 r1c2 1,5", "centre r1c1 8", "color r1c1 b", "r1c1=0", "erase r1c1"]
    assert plain(*lines) == [
        "r1c1: blank, notes 1 5",
        "r1c2: blank, notes 1 5",
        "r1c1: blank, notes 1 5, centre notes 8",
        "r1c1: blank, colour B, notes 1 5, centre notes 8",
        "r1c1: blank, colour B",
        "r1c1: blank",
    ]


def test_filling_and_tidying_notes():
    assert plain("note r1c1 125", "tidy", "fill", "fill")[1:] == [
        "r1c1: blank, notes 1 5",
        "57 cells changed.",
        "Nothing changed.",
    ]


@pytest.mark.parametrize(("tidy", "notes"), [(True, "8"), (False, "5 8")])
def test_an_entry_tidies_notes_as_the_settings_say(store, tidy, notes):
    store.remember(tidy_notes=tidy)
    assert plain("note r1c2 58", "r1c1=5", "r1c2")[-1] == f"r1c2: blank, notes {notes}"


def test_undo_redo_and_rewind():
    said = plain("r1c1=5", "r1c2=8", "undo", "redo", "rewind", "rewind", "r1c1")
    assert said[2:] == [
        "r1c2: blank",
        "r1c2: 8",
        "r1c2: blank",
        "Back to before the first mistake.",
        "No mistakes so far.",
        "r1c1: 5",
    ]


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("row 4", "r4c1 r4c2 r4c3 r4c4"),
        ("col 2", "r1c2 r2c2 r3c2 r4c2"),
        ("box 3", "r3c1 r3c2 r4c1 r4c2"),
    ],
)
def test_a_house_is_read_a_cell_a_line(line, cells):
    said = plain(line, puzzle=SMALL)
    assert [answer[:4] for answer in said] == cells.split()
    assert "r4c2: 2 given" in said


def test_the_board_is_numbered():
    assert plain("board", "left", puzzle=SMALL) == [
        "    1 2   3 4",
        "r1  1 4 | 3 2",
        "r2  2 3 | 4 1",
        "    ----+----",
        "r3  3 1 | 2 4",
        "r4  . 2 | . .",
        "Digit 1: 1 left",
        "Digit 2: 0 left",
        "Digit 3: 1 left",
        "Digit 4: 1 left",
    ]


def test_a_hint_comes_in_three_stages_and_points_at_a_mistake_first():
    assert plain("r1c2=8", "hint", "hint", "hint")[1:] == [
        "Hint 1 of 3: One of your entries in box 1 is wrong.",
        "Hint 2 of 3: The 8 in r1c2 is wrong: the puzzle cannot be finished with it.",
        "Hint 3 of 3: The 8 in r1c2 is wrong: the puzzle cannot be finished with it. "
        "The 8 in r1c2 is erased.",
        "r1c2: blank",
    ]


def test_hints_alone_finish_a_hard_puzzle():
    assert "Solved!" in plain(*["hint"] * 300, puzzle=CHAINED)


def test_a_win_shows_the_score_and_the_review_and_ends_the_run(store):
    said = plain(*SMALL_WIN, "board", puzzle=SMALL, options=["--scoring", "accuracy"])
    assert said[-7:-4] == ["Solved!", "Score: 300", "    +300  3 right entries"]
    assert said[-4].endswith("with 0 mistakes and 0 hints.")
    assert "Your time is" in said[-3]
    assert said[-1] == "Streak: 1 day."
    assert [win.score for win in store.history().wins] == [300]


def test_a_full_but_wrong_grid_plays_on():
    lines = ["r4c1=1", "r4c3=4", "r4c4=3", *SMALL_WIN]
    said = plain(*lines, puzzle=SMALL, options=["--feedback", "verify-on-complete"])
    assert said.index("The grid is full, but not solved. Keep looking.") < said.index("Solved!")


def test_a_pause_hides_the_board():
    said = plain("pause", "board", "row 1", "notes", "hint", "r1c1=5", "time", "resume", "r1c1")
    assert set(said[1:6]) == {"Error: the game is paused; type resume to go on."}
    assert said[6].endswith("(paused)")
    assert said[-1] == "r1c1: blank"


def test_restart_clears_the_board_as_a_further_attempt():
    said = plain("r1c1=5", "restart", "r1c1")
    assert "Easy 9x9, attempt 2 (unranked)" in said
    assert said[-1] == "r1c1: blank"


def test_a_listed_game_is_resumed_by_its_number():
    plain("r4c1=4", puzzle=SMALL)
    said = plain("r1c1=5", "games", "resume 2", "r4c1", "undo")
    assert said[2].startswith("2. Beginner 4x4, 2 cells left")
    assert said[-2:] == ["r4c1: 4", "r4c1: blank"]


def test_new_and_daily_change_the_puzzle():
    said = plain("new beginner", "daily", puzzle=SMALL)
    assert said[0] == "Beginner 9x9"
    assert any(line.startswith("Daily easy 20") for line in said)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("undoo", "try undo"),
        ("undo 3", "takes nothing"),
        ("undo", "nothing to undo"),
        ("r1c1=3", "r1c1 is a given"),
        ("r5c1=1", "outside the 4x4"),
        ("r0c1=1", "not a cell"),
        ("r4c1=5", "use 1 to 4"),
        ("r4c1=²", "use 1 to 4"),
        ("r4c1=", "name a digit"),
        ("r4c1 r4c3=1", "one digit a line"),
        ("note r4c1 19", "use 1 to 4"),
        ("note 1", "not a cell"),
        ("erase", "name a cell"),
        ("colour r4c1 AB", "use A to F"),
        ("row 0", "use 1 to 4"),
        ("resume", "not paused"),
        ("resume 2", "use 1 to 1"),
        ("delete 1", "the game in play"),
        ("daily 2026-13-01", "not a date"),
        ("daily 2999-01-01", "not out yet"),
        ("calendar tough", "killer"),
        ("set lives=2", "lives"),
        ("new 17", "use 1 to 16"),
        ("return", "checkpoint"),
        ("feedback loud", "verify-on-complete"),
        ("new tough", "expert"),
        ("\x1b[2J", "\\x1b"),
        pytest.param("r4c1=4" + " " * 5000 + "r4c1=4", "at most 1,000", id="long"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(line, cause):
    error, after = plain(line, "", "# a comment", "r4c1", puzzle=SMALL)
    assert error.startswith("Error: ")
    assert cause in error
    assert after == "r4c1: blank"


def test_bytes_that_are_not_text_are_a_bad_line():
    said = sudoku_says("play", SMALL.givens.to_line(), lines=b"\xff\xfe\x00\nr4c1=4").stdout
    assert said.endswith("for the list.\nr4c1: 4\n")


WORDS = sorted(
    {*PLAIN.keys() - {"save"}, "r4c1", "r4c3=1", "r9c9", "=", "0", "4", "A", "-1", "٣", "\0"}
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=12)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), max_size=15))
def test_every_line_gets_an_answer(store, lines):
    lobby = Lobby(store, remembering=False)
    lobby.use(size=4)
    dialogue = Dialogue(Desk(lobby, lobby.begin(SMALL)))
    for words in lines:
        assert words[0] in ("daily", "new") or dialogue.answer(" ".join(words))


def test_a_plugin_plays_and_its_faults_are_reported(extra_plugins):
    args = ("play", PUZZLE.givens.to_line(), "--feedback", "cheer", "--scoring", "sevens")
    result = sudoku_says(*args, lines=["r1c1=5", "score", "r1c2=9", "r1c2"])
    assert "Go [red]on[/blue]!\nScore: 7 (provisional)" in result.stdout
    assert result.stdout.endswith("r1c2: 9\n")
    assert "\x1b" not in result.stdout
    assert result.stderr.count("'shattered' failed to load") == 1
    assert result.stderr.count("'cheer' failed (RuntimeError: no nines)") == 1


@pytest.mark.parametrize("last", [[], ["quit", "quit"]])
def test_quitting_with_unsaved_moves_says_so_stays_and_ends_with_a_failure(sudoku_home, last):
    sudoku_home.write_text("a file where the folder should be")
    result = sudoku_says("play", PUZZLE.givens.to_line(), lines=["r1c1=5", "quit", "r1c2=1", *last])
    assert "type save and the name of a file" in result.stdout.partition("r1c2: 1")[0]
    assert (result.exit_code, "Saved." in result.stdout or "Goodbye" in result.stdout) == (1, False)
    assert "saved" in result.stderr.splitlines()[-1]
    sudoku_home.unlink()
    assert plain("r1c1=5", "quit")[-1].startswith("Saved.")


def test_unsaved_moves_are_saved_elsewhere(sudoku_home, tmp_path):
    sudoku_home.write_text("a file where the folder should be")
    lines = ["r1c1=5", "quit", f"save {tmp_path}/no/where", f"save {tmp_path}/my games", "quit"]
    assert "Error: " in sudoku_says("play", PUZZLE.givens.to_line(), lines=lines).stdout
    with Store(tmp_path / "other") as other:
        other.restore(tmp_path / "my games")
        assert other.unfinished()[0].grid[0, 0] == 5


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["end of input", "SIGTERM", "SIGINT"])
def test_answers_come_at_once_and_any_exit_keeps_the_clock(store, ending):
    number = getattr(signal, ending, None)
    args = [sys.executable, "-m", "sudoku_cli", "play", SMALL.givens.to_line()]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    heed = (lambda: signal.signal(number, signal.SIG_DFL)) if number else None
    with subprocess.Popen(args, text=True, preexec_fn=heed, **pipes) as game:
        print("r4c1=4", file=game.stdin, flush=True)
        assert "r4c1: 4\n" in iter(game.stdout.readline, "")
        time.sleep(0.1)
        game.send_signal(number) if number else game.stdin.close()
        assert game.wait(30) == (128 + number if number else 0)
        assert game.stdout.read() + game.stderr.read() == ""
    assert store.unfinished()[0].seconds >= Session.resume(store).game.seconds + 0.1


def test_leaving_for_another_puzzle_keeps_the_clock(store):
    now = [0.0]
    lobby = Lobby(store, remembering=False)
    dialogue = Dialogue(Desk(lobby, Session(SMALL, store=store, clock=lambda: now[0])))
    dialogue.answer("r4c1=4")
    now[0] = 7
    assert dialogue.answer("time") == ["Time: 0:07"]
    dialogue.answer("new beginner")
    assert [game.seconds for game in store.unfinished()] == [7]
