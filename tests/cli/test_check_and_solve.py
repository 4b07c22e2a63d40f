"""`check`, `solve` and `minimize` beyond a classic verdict: variants, counts, limits and jobs."""

import csv
import json
import os
import signal
import subprocess
import sys

import pytest

from sudoku_core import Grid, Shape, rules
from sudoku_core.formats import to_text
from tests.cli.game.games import sudoku_says as run

ONE, SOLVED, EMPTY = ".4.....1....42..", "1432234131244213", "." * 16
PUZZLE = "28..5...11...2.7.5..5.............79.62.8....8..9...6...........1..48...3.6.1.58."
# Only its thermometers make it unique.
THERMOS = [rules.Thermometer("r1c1 r1c2 r1c3 r1c4"), rules.Thermometer("r2c3 r2c4 r2c1 r2c2")]
VARIANT = Grid(Grid.parse("........2..3....").cells, Shape.of_size(4, rules=THERMOS))
LINK = to_text(VARIANT, "link").strip()
ENDLESS = to_text(Grid.empty(Shape(rules=[rules.Diagonal()])), "link").strip()


@pytest.mark.parametrize("how", [[], ["-j2"], ["--method=stack"]])
def test_a_variant_is_judged_by_its_rules(how):
    lines = [LINK, VARIANT.to_line(), LINK]
    assert run("check", "--no-diagnose", *how, lines=lines).stdout.splitlines() == [
        "stdin, line 1: one solution (4x4, thermo)",
        "stdin, line 2: more than one solution (4x4)",
        "stdin, line 3: one solution (4x4, thermo)",
    ]
    assert run("solve", LINK, *how).stdout == "1234341221434321\n"


def test_json_keeps_a_variant_s_rules():
    fields = json.loads(run("check", "--json", LINK).stdout)
    assert (fields["variant"], Grid.parse(fields["link"])) == ("thermo", VARIANT)


@pytest.mark.parametrize(
    ("grid", "limit", "words"),
    [
        (EMPTY, 1000, "288 solutions"),
        (EMPTY, 288, "at least 288 solutions"),
        ("." * 81, 7, "at least 7 solutions"),
        ("." * 81, 2000, "at least 2,000 solutions"),
        (PUZZLE, 7, "one solution"),
    ],
)
def test_a_count_goes_on_to_the_limit(grid, limit, words):
    done = run("check", "--limit", limit, "--no-diagnose", lines=[grid] * 20)
    assert {line.split(": ")[1].split(" (")[0] for line in done.stdout.splitlines()} == {words}
    assert done.exit_code == (grid != PUZZLE)


def test_all_solutions_are_listed_once():
    done = run("solve", "--all", EMPTY)
    assert (done.exit_code, len(set(lines := done.stdout.split())), len(lines)) == (0, 288, 288)
    assert len(run("solve", "--all", "--limit=5", "." * 81).stdout.split()) == 5
    assert run("solve", "--all", "11" + "." * 14).exit_code == 1


@pytest.mark.parametrize("grid", [ENDLESS, "." * 81])
def test_a_puzzle_that_runs_out_of_time_gets_no_verdict_and_the_next_one_does(grid):
    done = run("check", "--limit", 10**15, "--time-limit=0.05", "--json", lines=[grid])
    assert (done.exit_code, json.loads(done.stdout)["solutions"]) == (2, None)
    done = run("solve", "--all", "--time-limit=0.05", lines=[grid, ONE])
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (2, SOLVED)
    assert "line 1: the list was cut short after 0.05 s" in done.stderr


def test_the_stack_method_tells_its_pushes_and_pops():
    done = run("solve", "--method=stack", "143223413124421.")
    assert (done.stdout, done.stderr) == (
        f"{SOLVED}\n",
        "sudoku: argument, line 1: 2 pushes and 2 pops\n",
    )


def test_a_table_has_each_puzzle_beside_its_solution(tmp_path):
    run("solve", "-o", tmp_path / "s.csv", lines=[PUZZLE] * 20 + [ONE])
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text().splitlines()))
    assert (len(rows), rows[0]["solution"][:9]) == (21, "287354691")
    assert (Grid.parse(rows[-1]["puzzle"]), rows[-1]["solution"]) == (Grid.parse(ONE), SOLVED)


def test_kept_marks_take_part_in_the_count():
    grid = Grid.parse(PUZZLE)
    marks = [[grid[cell]] if grid[cell] else grid.candidates(*cell) for cell in grid.shape.cells]
    marks[2] -= {7}  # the digit that belongs there
    texts = ["".join(map(str, sorted(own))) for own in marks]
    rows = [" ".join(texts[start : start + 9]) for start in range(0, 81, 9)]
    assert "one solution" in run("check", lines=rows).stdout
    assert "no solution" in run("check", "--keep-marks", lines=rows).stdout


def test_a_puzzle_is_made_minimal_and_passes_the_test():
    before = run("check", "--minimal", "1" + ONE[1:])
    assert before.exit_code == 1
    assert "not minimal (4x4)\n  Any one of these givens can go: r1c1" in before.stdout
    made = run("minimize", "-j2", lines=[SOLVED, EMPTY, LINK])
    first, comment, link = made.stdout.splitlines()
    assert (made.exit_code, comment[0], Grid.parse(link).shape) == (1, "#", VARIANT.shape)
    after = run("check", "--minimal", lines=[first, link])
    assert (after.exit_code, after.stdout.count("one solution, minimal")) == (0, 2)


@pytest.mark.skipif(os.name == "nt", reason="it needs a Unix terminal")
@pytest.mark.parametrize("how", [[], ["-j2"], ["--method=stack"]])
def test_a_long_search_shows_progress_and_ctrl_c_stops_it(how):
    if how == ["-j2"] and "python" in run("--version").stdout:
        pytest.skip("worker processes are ended, not asked to stop")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "sudoku_cli", "check", ENDLESS, f"--limit={10**15}", *how]
    with subprocess.Popen(
        [*command, "--time-limit=100"],
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        shown = b""
        while b"pops" not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    os.close(ours)
