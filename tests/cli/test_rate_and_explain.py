import json
import sys

import pytest
from click.testing import CliRunner

from sudoku_cli.app import sudoku
from sudoku_core import format_time, generate
from sudoku_core.logic import explain, rate
from tests.support import run_sudoku

PUZZLE = generate(1, technique="x-wing")
LINE = PUZZLE.givens.to_line()
AMBIGUOUS = "." * 81
CUT_SHORT = LINE[:70]


def invoke(*args, stdin=""):
    return CliRunner().invoke(sudoku, args, input=stdin, catch_exceptions=False)


def test_rate_prints_the_band_the_rating_the_technique_and_the_time():
    result = run_sudoku("rate", LINE)
    time = format_time(rate(PUZZLE).expected_seconds)
    assert result.stdout == f"argument, line 1: medium, 3.2 (X-wing), about {time}\n"
    assert (result.returncode, result.stderr) == (0, "")


def test_rate_gives_a_line_of_json_for_each_puzzle():
    result = invoke("rate", "--json", stdin=f"{LINE}\n{LINE}\n")
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {
            "puzzle": LINE,
            "rating": 3.2,
            "difficulty": "medium",
            "hardest": "x-wing",
            "expected_seconds": rate(PUZZLE).expected_seconds,
            "source": "stdin",
            "line": number,
        }
        for number in (1, 2)
    ]


def test_explain_numbers_every_step_and_ends_with_the_solution():
    text = invoke("explain", LINE).stdout
    for number, step in enumerate(explain(PUZZLE), 1):
        assert f"{number:3}. {step.text}\n" in text
    assert str(PUZZLE.solution) in text
    assert text.endswith("X-wing, rated 3.2.\n")
    assert "r1 |" not in text


def test_explain_shows_the_candidates_before_each_step_on_request():
    text = invoke("explain", LINE, "--candidates").stdout
    for number, step in enumerate(explain(PUZZLE), 1):
        assert f"{step.board}\n\n{number:3}. " in text


def test_the_steps_in_json_count_from_one_and_solve_the_puzzle():
    document = json.loads(invoke("explain", LINE, "--json", "--candidates").stdout)
    grid = PUZZLE.givens
    for step in document["steps"]:
        assert step["technique"]
        assert step["text"]
        for row, col, digit in step["eliminations"]:
            assert digit in step["candidates"][row - 1][col - 1]
            assert PUZZLE.solution[row - 1, col - 1] != digit
        for row, col, digit in step["placements"]:
            grid = grid.place(row - 1, col - 1, digit)
    assert (document["puzzle"], grid) == (LINE, PUZZLE.solution)


def test_explain_uses_the_unrated_techniques_on_request():
    line = generate(2, technique="w-wing").givens.to_line()
    assert ". W-wing: " in invoke("explain", line, "--friendly").stdout
    assert ". W-wing: " not in invoke("explain", line).stdout


@pytest.mark.parametrize("command", ["rate", "explain"])
@pytest.mark.parametrize(
    ("bad", "status"), [([AMBIGUOUS], 1), ([CUT_SHORT], 2), ([CUT_SHORT, AMBIGUOUS], 2)]
)
def test_a_bad_puzzle_is_reported_and_the_rest_go_on(command, bad, status):
    result = invoke(command, "--json", stdin="\n".join([LINE, *bad, LINE, ""]))
    lines = [json.loads(line)["line"] for line in result.stdout.splitlines()]
    assert lines == [1, len(bad) + 2]
    assert result.stderr.startswith("sudoku: stdin, line 2")
    assert len(result.stderr.splitlines()) == len(bad)
    assert result.exit_code == status


@pytest.mark.parametrize("command", ["rate", "explain"])
def test_a_full_grid_is_already_solved(command):
    assert "already solved" in invoke(command, PUZZLE.solution.to_line()).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="no name there has a control character")
@pytest.mark.parametrize("command", ["rate", "explain"])
def test_a_name_cannot_steer_the_terminal(command, tmp_path):
    path = tmp_path / "red\x1b[31m.txt"
    path.write_text(LINE)
    assert "red\\x1b[31m.txt" in invoke(command, str(path)).stdout


@pytest.mark.parametrize("command", [["rate"], ["explain"], ["explain", "--json"]])
def test_workers_change_nothing_in_the_output(command):
    lines = [generate(seed).givens.to_line() for seed in range(6)]
    stdin = "\n".join([*lines[:3], AMBIGUOUS, CUT_SHORT, *lines[3:]])
    alone, together = (invoke(*command, "-j", jobs, stdin=stdin) for jobs in "12")
    assert (together.output, together.exit_code) == (alone.output, 2)


def pencil_marks(board):
    cells = [
        str(board.grid[cell] or "".join(map(str, sorted(board.candidates(*cell)))))
        for cell in board.grid.shape.cells
    ]
    return "\n".join(" ".join(cells[row * 9 : row * 9 + 9]) for row in range(9))


def test_explain_can_go_on_from_pencil_marks():
    steps = explain(PUZZLE)
    after = next(at for at, step in enumerate(steps) if step.technique == "x-wing") + 1
    text = pencil_marks(steps[after].board)
    kept, fresh = (
        [step["technique"] for step in json.loads(result.stdout)["steps"]]
        for result in (
            invoke("explain", "--json", *flags, stdin=text) for flags in (["--keep-marks"], [])
        )
    )
    assert "x-wing" in fresh
    assert "x-wing" not in kept


def test_a_killer_is_explained_under_its_rules():
    cages = {"R1C1 R1C2": 3, "R1C1 R2C1": 4, "R1C3 R2C3": 4, "R3C3 R3C4": 7, "R3C1 R3C3": 6}
    killer = {
        "size": 4,
        "grid": [[{}] * 4] * 4,
        "killercage": [{"cells": cells.split(), "value": total} for cells, total in cages.items()],
    }
    lines = invoke("explain", stdin=json.dumps(killer)).stdout
    assert "cage" in lines.splitlines()[1]
    assert "Cage combinations: the cage at r1c1 must add up to 3" in lines
    rated = json.loads(invoke("rate", "--json", stdin=json.dumps(killer)).stdout)
    assert rated["variant"] == "killer"
