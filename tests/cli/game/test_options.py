"""How `sudoku play` finds its game."""

import datetime
import subprocess
import sys

import pytest
from click.shell_completion import ShellComplete

from sudoku_cli.app import sudoku
from sudoku_core import Session, daily, generate
from sudoku_core.formats import to_text
from sudoku_core.play import Enter
from tests.cli.game.games import PUZZLE, SMALL, plain, sudoku_says
from tests.published import drawn
from tests.support import run_sudoku


def played(store):
    return Session.resume(store).game.puzzle


@pytest.mark.parametrize(
    "args",
    [
        "a.txt --seed 0",
        "a.txt --daily",
        "a.txt --resume",
        "--daily --style minimal",
        "--daily --variant killer --difficulty hard",
        "--resume --set mistakes=2",
        "--keep-marks",
        "--as-read",
        "--daily --resume",
        "--resume --method add",
        "--resume --scoring none",
        "--number 2",
    ],
)
def test_contradictory_options_are_a_usage_error(args):
    result = sudoku_says("play", *args.split())
    assert result.exit_code == 2
    assert "Usage:" in result.stderr


@pytest.mark.parametrize(
    ("option", "known"), [("--feedback", "verify-on-complete"), ("--scoring", "accuracy")]
)
def test_an_unknown_name_lists_the_known_ones_and_the_broken_plugins(option, known, extra_plugins):
    result = sudoku_says("play", option, "nonsense")
    assert result.exit_code == 2
    assert known in result.stderr
    assert "'shattered' failed to load" in result.stderr


@pytest.mark.parametrize(
    ("option", "typed", "names"),
    [
        ("--feedback", "c", ["check-notes", "cheer", "countdown"]),
        ("--scoring", "s", ["sevens", "streak"]),
    ],
)
def test_the_shell_completes_plugin_names(option, typed, names, extra_plugins):
    found = ShellComplete(sudoku, {}, "sudoku", "_").get_completions(["play", option], typed)
    assert sorted(item.value for item in found) == names


def test_options_choose_the_new_puzzle(store):
    args = ("--seed", 3, "--size", 6, "--method", "add", "--difficulty", "beginner")
    sudoku_says("play", *args, lines=["fill"])
    assert played(store) == generate(3, method="add", shape=6, difficulty="beginner")


@pytest.mark.parametrize(("size", "heading"), [(9, "Easy 9x9"), (4, "Beginner 4x4")])
def test_a_new_game_is_easy_or_as_near_as_its_size_allows(size, heading):
    assert sudoku_says("play", "--size", size, "--seed", 1).stdout.splitlines()[0] == heading


def test_a_difficulty_out_of_reach_is_refused():
    result = sudoku_says("play", "--size", 4, "--difficulty", "expert")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "4x4" in result.stderr


def test_plain_ignores_remembered_choices_and_remembers_none(store):
    before = store.remember(feedback="verify-on-complete", scoring="none", size=4)
    lines = ["score", "feedback per-move-correctness"]
    said = sudoku_says("play", "--seed", 1, lines=lines).stdout
    assert said.startswith("Easy 9x9\nFeedback: Show clashes.")
    assert "Score: 0" in said
    assert store.settings() == before


@pytest.mark.parametrize(
    ("grid", "cause", "place"),
    [("11" + "." * 14, "no solution", "r1c2"), ("14322341" + "." * 8, "more than one", "r3c")],
)
def test_a_bad_puzzle_is_refused_with_its_diagnosis(grid, cause, place):
    result = sudoku_says("play", grid)
    first, *details = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in first
    assert place in " ".join(details)


def test_a_missing_file_is_named():
    result = sudoku_says("play", "absent.txt", "--number", 3)
    assert result.exit_code == 2
    assert "absent.txt" in result.stderr
    assert "the last" not in result.stderr


def test_number_picks_one_of_many_puzzles(tmp_path, store):
    other, path = generate(5), tmp_path / "two.txt"
    path.write_text(f"{PUZZLE.givens.to_line()}\n{other.givens.to_line()}\n")

    assert "holds more puzzles" in sudoku_says("play", path).stdout
    assert sudoku_says("play", path, "--number", 2, lines=["fill"]).stdout.startswith("two.txt #2")
    assert played(store) == other
    beyond = sudoku_says("play", path, "--number", 3)
    assert beyond.exit_code == 2
    assert "no puzzle 3; the last is 2" in beyond.stderr


def test_puzzles_on_standard_input_are_not_taken_for_moves():
    result = run_sudoku("play", "-", stdin=f"{PUZZLE.givens.to_line()}\n" * 3000)
    assert (result.returncode, result.stderr) == (0, "")
    assert "r9  8 7 . | 4 . . | 3 6 ." in result.stdout
    assert "Error" not in result.stdout


def test_the_daily_puzzle_goes_on_where_it_was_left(store):
    today = datetime.date.today()
    assert sudoku_says("play", "--daily", lines=["fill"]).stdout.startswith(f"Daily easy {today}, ")
    assert played(store) == daily(today, "easy")
    plain("r1c1=5")  # a later game of another puzzle

    again = sudoku_says("play", "--daily", "--scoring", "none", lines=["notes"]).stdout
    assert ", notes " in again
    assert "another scoring policy, and keeps it" in again
    assert len(store.unfinished()) == 2


def test_resume_needs_an_unfinished_game():
    result = sudoku_says("play", "--resume")
    assert result.exit_code == 2
    assert "no unfinished game" in result.stderr


def test_a_game_from_elsewhere_goes_on_with_its_score_and_gets_its_rating(store):
    session = Session(PUZZLE, scoring="accuracy", store=store, rate_later=True)
    session.play(Enter((0, 0), 5))
    options = ("--resume", "--feedback", "per-move-correctness")
    said = sudoku_says("play", *options, lines=["score", "r1c2=1"]).stdout
    assert said.startswith("Easy 9x9\n")
    assert "Score: 100\n" in said
    assert Session.resume(store).view().score.total == 200


def test_a_new_game_offers_the_unfinished_ones():
    assert "unfinished" not in sudoku_says("play", "--size", 4).stdout
    plain("r4c1=4", puzzle=SMALL)
    assert "You have 1 unfinished game;" in sudoku_says("play", "--size", 4).stdout


def test_only_the_full_screen_game_imports_textual():
    script = (
        "import sys, atexit, sudoku_cli;"
        "atexit.register(lambda: print('textual' in sys.modules));"
        "sudoku_cli.main()"
    )
    args = [sys.executable, "-c", script, "play", "--size", "4"]
    result = subprocess.run(args, input="hint\n", capture_output=True, text=True, check=True)
    assert result.stdout.endswith("\nFalse\n")


def test_a_variant_is_added_to_a_files_puzzle_and_unread_rules_can_be_left_out():
    line = generate(1, shape=6, variants="x").givens.to_line()
    assert sudoku_says("play", line).exit_code == 1
    assert "diagonal" in sudoku_says("play", line, "--variant", "x").stdout
    link = to_text(drawn(givens="143223413124.2..").givens, "sudokupad").strip()
    assert "snake" not in sudoku_says("play", link, "--as-read").stdout


def test_the_time_limit_ends_the_making_of_a_puzzle():
    result = sudoku_says("play", "--size", 16, "--difficulty", "hard", "--time-limit", 0.01)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert "time limit" in result.stderr
