"""The line-by-line game's tools, modes, variants and other games."""

import datetime
import subprocess
import sys

import pytest

from sudoku_core import daily, generate
from sudoku_core.formats import to_text
from tests.cli.game.games import CHAINED, KILLER, PUZZLE, SMALL, SMALL_WIN, plain, sudoku_says
from tests.published import WORDS, drawn, foggy, in_prose

LIMITED = ("--feedback", "three-mistakes")


def test_a_newcomer_is_told_the_rule_once_and_help_teaches():
    first = sudoku_says("play", PUZZLE.givens.to_line(), lines=["help", "r1c1=5"]).stdout
    assert "Welcome! Fill every row, column and box with 1 to 9" in first
    assert "A note is" in first
    assert "per-move" not in first
    assert "Welcome" not in sudoku_says("play", "--size", 4).stdout


@pytest.mark.parametrize(
    ("options", "least", "most"),
    [
        ("", 34, 37),
        ("--seed 1", 34, 37),
        ("--seed 1 --style minimal", 17, 28),
        ("--givens 50", 50, 50),
    ],
)
def test_a_new_game_is_like_a_newspapers_unless_another_is_asked_for(store, options, least, most):
    sudoku_says("play", *options.split(), lines=["fill"])
    assert least <= 81 - store.unfinished()[0].blanks_left <= most


def test_a_puzzle_typed_as_an_argument_is_kept_once_before_any_move(store):
    plain()
    plain()
    assert [game.givens for game in store.unfinished()] == [PUZZLE.givens]


def test_the_score_is_one_number_over_its_parts():
    said = plain("r1c1=5", "hint", "score", "score why", options=["--scoring", "accuracy"])
    assert said[2:4] == ["Score: 85 (provisional)", "    +100  1 entry"]
    assert "One slip in each cell is free" in said[-1]


def test_checkpoints_singles_and_note_colours():
    lines = ["checkpoint", "r4c1=1", "return", "colour r4c3 1 B", "singles"]
    said = plain(*lines, puzzle=SMALL)
    assert said[3:6] == [
        "r4c1: blank",
        "Back at checkpoint 1.",
        "r4c3: blank, notes 1, note 1 colour B",
    ]
    assert "Solved!" in said


def test_a_digits_places_the_pairs_and_the_steps_are_told():
    said = plain("where 4", "steps", "path", puzzle=SMALL)
    assert said[:2] == ["Digit 4 stands in: r1c2 r2c3 r3c4", "Digit 4 can go in: r4c1"]
    assert [line[:7] for line in said[-3:]] == ["Step 1:", "Step 2:", "Step 3:"]
    assert plain("pairs")[0] == "r1c2 can take 1 or 8"


def test_a_chain_has_a_line_for_each_branch():
    said = plain("hint", "hint", puzzle=CHAINED)
    assert said[1].startswith("Hint 2 of 3: ")
    assert len(said) >= 4


def test_a_marked_note_is_read_out():
    said = plain("note r1c1 25", "board", options=["--feedback", "check-notes"])
    assert said[0] == "r1c1: blank, notes 2 5, note 2 clash"
    assert "Clash notes: 2 in r1c1" in said


def test_a_loss_is_told_once_and_play_goes_on(store):
    said = plain("r4c1=1", *SMALL_WIN, puzzle=SMALL, options=[*LIMITED, "--set", "mistakes=1"])
    assert [line.startswith("Game over.") for line in said].count(True) == 1
    assert sum("mistake 1 of 1" in line for line in said[:5]) == 1
    assert any(line.startswith("Status: ") for line in said)
    assert "was lost earlier" in said[-1]
    assert (len(store.history().wins), len(store.history().losses)) == (0, 1)


def test_settings_are_listed_and_changed_until_the_first_move():
    said = plain(
        "set", "set mistakes=5", "set mistakes=x", "r1c1=5", "set mistakes=9", options=LIMITED
    )
    assert [line.split(":")[0] for line in said[:3]] == ["mistakes=3", "mistakes=5", "Error"]
    assert said[-1] == "Error: this game keeps the settings that it began with."
    refused = sudoku_says("play", *LIMITED, "--set", "mistakes=many")
    assert (refused.exit_code, "takes a whole number" in refused.stderr) == (2, True)


def test_time_that_runs_out_is_told_with_no_command(store):
    args = ["-m", "sudoku_cli", "play", "1432234131244.13", "--feedback", "countdown"]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, *args, "--set", "multiple=0.5"], **pipes) as game:
        assert any(line.startswith(b"Game over.") for line in game.stdout)
    assert len(store.history().losses) == 1


def test_games_are_shown_and_deleted(store):
    plain("r4c1=4", puzzle=SMALL)
    said = plain("r1c1=5", "games 2", "delete 2")
    assert said[-2] == "r4  4 2 | . ."
    assert said[-1].startswith("Deleted: Beginner 4x4")
    assert [game.givens for game in store.unfinished()] == [PUZZLE.givens]


def test_a_daily_has_a_level_a_streak_and_a_result_to_open_again(store):
    today = datetime.date.today()
    options = ("play", "--daily", "--difficulty", "beginner")
    assert "Daily streak: 1 day." in sudoku_says(*options, lines=["singles"]).stdout
    assert store.history().wins[0].givens == daily(today, "beginner").givens
    assert "Daily streak: 1 day." in sudoku_says(*options).stdout
    said = plain("calendar beginner", "daily beginner 2026-01-02")
    assert said[0] == "Daily beginner. Streak: 1 day. Longest: 1 day."
    assert said[1].startswith("Today: solved in")
    assert said[3].startswith("Daily beginner 2026-01-02")
    assert plain("daily beginner", "r1c1")[-2:] == ["Daily streak: 1 day.", "r1c1: blank"]


def test_a_killer_is_told_in_words_and_played_to_a_win():
    entries = [f"{cell}={KILLER.solution[cell]}" for cell in KILLER.shape.cells]
    link = to_text(KILLER.givens, None).strip()
    said = sudoku_says("play", link, lines=["rules", "r1c1", "r1c1=4", *entries]).stdout
    assert "must add up to 3. Its cells are r1c1 r1c2.\n" in said
    assert "3 in 2 cells: 1+2.\n" in said
    assert "r1c1: 4, clash\n" in said
    assert "Solved!" in said


def test_new_makes_a_jigsaw_whose_regions_can_be_read():
    said = plain("new jigsaw 6x6", "rules", "region 1")
    assert said[0].endswith("6x6 jigsaw")
    (region,) = (line for line in said if line.startswith("Region 1: "))
    assert region == f"Region 1: {' '.join(line[:4] for line in said[-6:])}."


def test_a_large_board_takes_numbers_and_letters():
    givens = generate(1, shape=12, style="newspaper").givens
    cell = next(cell for cell in givens.shape.cells if not givens[cell])
    lines = [f"note {cell} 12 3 a 45", f"{cell}=b", f"{cell}=13"]
    said = sudoku_says(
        "play", "--size", 12, "--seed", 1, "--style", "newspaper", lines=lines
    ).stdout
    assert f"{cell}: blank, notes 3 4 5 10 12\n{cell}: 11" in said
    assert "use 1 to 12" in said
    assert "      1  2  3  4    5  6  7  8    9 10 11 12\nr1   " in said


def test_a_saved_games_entries_are_kept_on_request():
    line = "+5" + PUZZLE.givens.to_line()[1:]
    assert sudoku_says("play", line, lines=["r1c1"]).stdout.endswith("r1c1: blank\n")
    assert sudoku_says("play", line, "--keep-marks", lines=["r1c1"]).stdout.endswith("r1c1: 5\n")


def test_entries_are_checked_and_a_cell_is_revealed_with_no_question():
    said = plain("r1c1=5", "r1c2=8", "check r1c1", "check", "reveal r1c2", "board")
    assert "r1c2: 1" in said
    assert plain("r1c2=8", "check", "board")[-1] == "Wrong: r1c2"


def test_corner_marks_and_letters_are_written_and_read():
    assert (
        plain("corner r1c1 15", "letter r1c1 ba")[-1]
        == "r1c1: blank, corner marks 1 5, letters A B"
    )


def test_a_setters_words_come_before_the_board():
    said = sudoku_says("play", to_text(in_prose().givens, "link").strip()).stdout
    assert said.index("by A. Setter") < said.index(WORDS) < said.index("r1  1 4")


@pytest.mark.parametrize("puzzle", [drawn, foggy])
def test_what_a_terminal_cannot_show_is_left_to_the_window(store, puzzle):
    result = sudoku_says("play", to_text(puzzle().givens, "sudokupad").strip())
    assert (result.exit_code, result.stdout, store.unfinished()) == (2, "", [])
    assert "sudoku-gui" in result.stderr
