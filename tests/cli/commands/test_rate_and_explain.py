import json
import sys

import pytest
from pypdf import PdfReader

from sudoku_core import format_time, generate
from sudoku_core.formats import to_text
from sudoku_core.logic import Rating, explain, rate
from tests.cli.commands.running import SMALL, THERMO, link, objects, run

PUZZLE = generate(1, technique="x-wing")
LINE = PUZZLE.givens.to_line()


def test_rate_prints_the_level_the_rating_the_technique_and_the_time():
    seconds = rate(PUZZLE).expected_seconds
    words = f"medium, 3.2 (X-wing), about {format_time(seconds)}"
    assert run("rate", LINE).output == f"argument, line 1: {words}\n"
    assert objects(run("rate", "--json", LINE)) == [
        {
            "puzzle": LINE,
            "rating": 3.2,
            "difficulty": "medium",
            "hardest": "x-wing",
            "expected_seconds": seconds,
            "source": "argument",
            "line": 1,
        }
    ]


def test_explain_numbers_every_step_and_ends_with_the_solution():
    text = run("explain", LINE).stdout
    for number, step in enumerate(explain(PUZZLE), 1):
        assert f"{number:3}. {step.text}\n" in text
    assert str(PUZZLE.solution) in text
    assert text.endswith("X-wing, rated 3.2.\n")
    assert "r1 |" not in text


def test_a_chain_is_told_in_paragraphs():
    puzzle = generate(1, difficulty="extreme")
    longest = max(explain(puzzle), key=lambda step: len(step.paragraphs))
    text = run("explain", puzzle.givens.to_line()).stdout
    assert len(longest.paragraphs) > 2
    assert "\n     ".join(longest.paragraphs) + f" {longest.move}\n" in text


def test_explain_shows_the_candidates_before_each_step_on_request():
    text = run("explain", LINE, "--candidates").stdout
    for number, step in enumerate(explain(PUZZLE), 1):
        assert f"{step.board}\n\n{number:3}. " in text


def test_the_steps_in_json_count_from_one_and_solve_the_puzzle():
    [document] = objects(run("explain", LINE, "--json", "--candidates"))
    grid = PUZZLE.givens
    for step in document["steps"]:
        for row, col, digit in step["eliminations"]:
            assert digit in step["candidates"][row - 1][col - 1]
            assert PUZZLE.solution[row - 1, col - 1] != digit
        for row, col, digit in step["placements"]:
            grid = grid.place(row - 1, col - 1, digit)
    assert (document["puzzle"], grid) == (LINE, PUZZLE.solution)


def test_explain_uses_the_unrated_techniques_on_request():
    line = generate(2, technique="w-wing").givens.to_line()
    assert ". W-wing: " in run("explain", line, "--friendly").stdout
    assert ". W-wing: " not in run("explain", line).stdout


def test_explain_goes_on_from_pencil_marks():
    steps = explain(PUZZLE)
    board = steps[max(at for at, step in enumerate(steps) if step.technique == "x-wing") + 1].board
    cells = [
        str(board.grid[cell] or "".join(map(str, sorted(board.candidates(*cell)))))
        for cell in board.grid.shape.cells
    ]
    text = run("explain", lines=[" ".join(cells[at : at + 9]) for at in range(0, 81, 9)]).stdout
    assert (str(PUZZLE.solution) in text, "X-wing" in text) == (True, False)


def test_a_variant_is_explained_under_its_rules_and_with_its_regions():
    assert "thermometer" in run("explain", link(THERMO)).stdout.splitlines()[1]
    puzzle = generate(1, shape=5)
    text = run("explain", to_text(puzzle, "link")).stdout
    assert (str(puzzle.givens) in text, text.count("Regions:")) == (True, 1)


def test_the_steps_go_to_a_file_of_the_kind_that_its_name_says(folder):
    for name in ("steps.pdf", "steps.txt", "steps.json"):
        assert run("explain", SMALL, "-o", name).exit_code == 0
    assert "Put " in PdfReader("steps.pdf").pages[0].extract_text()
    assert (folder / "steps.txt").read_text() == run("explain", SMALL).stdout
    assert json.loads((folder / "steps.json").read_text()) == objects(
        run("explain", SMALL, "--json")
    )
    assert run("explain", SMALL, "-o", "steps.png").exit_code == 2


@pytest.mark.parametrize("command", ["rate", "explain"])
def test_a_full_grid_is_already_solved(command):
    assert "already solved" in run(command, PUZZLE.solution.to_line()).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="no name there has a control character")
@pytest.mark.parametrize("command", ["check", "rate", "explain"])
def test_a_name_cannot_steer_the_terminal(command, folder):
    (folder / "red\x1b[31m.txt").write_text(LINE)
    assert "red\\x1b[31m.txt" in run(command, "red\x1b[31m.txt").stdout


def test_a_rating_past_the_techniques_is_no_number(monkeypatch):
    beyond = Rating(9.3, "extreme", "trial-and-error", 3000, over=True)
    monkeypatch.setattr("sudoku_core.logic.rate", lambda _: beyond)
    assert "extreme, over 9.3 (Trial and error)" in run("rate", SMALL).stdout
    [fields] = objects(run("rate", "--json", SMALL))
    assert (fields["rating"], fields["over"]) == (None, 9.3)
