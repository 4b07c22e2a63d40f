import json

import pytest

from sudoku_core import Grid
from sudoku_core.solving import all_solutions
from tests.cli.commands.running import (
    GOOD,
    NONE,
    OTHER,
    SEVERAL,
    SMALL,
    SMALL_EMPTY,
    SMALL_SOLVED,
    THERMO,
    THERMO_SOLVED,
    THIRD,
    link,
    objects,
    rows,
    run,
    solved,
)

LOOSE = ".4.....1....4..."


@pytest.mark.parametrize("flags", [[], ["--jobs", "2"]])
def test_the_output_keeps_in_step_with_the_input(flags):
    lines = [SMALL, GOOD, NONE, OTHER[:50], SEVERAL, f"id {OTHER}", THIRD]
    assert run("solve", *flags, lines=lines).stdout.splitlines() == [
        SMALL_SOLVED,
        solved(GOOD),
        "# stdin, line 3: no solution",
        "# stdin, line 4: puzzle has 50 cells, expected 81",
        "# stdin, line 5: more than one solution",
        solved(OTHER),
        solved(THIRD),
    ]


def test_a_variants_solution_is_its_digits_unless_the_format_is_for_rules():
    assert run("solve", link(THERMO)).stdout == f"{THERMO_SOLVED}\n"
    jigsaw = run("generate", "--variant=jigsaw", "--size=6", "--seed=1").stdout
    assert run("solve", lines=jigsaw).stdout == f"{solved(jigsaw)}\n"
    full = Grid.parse(run("solve", link(THERMO), "--to", "link").stdout)
    assert (full.to_line(), full.shape) == (THERMO_SOLVED, THERMO.shape)


def test_the_stack_method_agrees_and_tells_its_pushes_and_pops():
    lines = [SMALL, SMALL_EMPTY, NONE, "." * 20 + solved(GOOD)[20:]]
    for command in ("check", "solve"):
        assert (
            run(command, "--method=stack", lines=lines).stdout == run(command, lines=lines).stdout
        )
    result = run("solve", "--method=stack", SMALL_SOLVED[:-1] + ".")
    assert result.stderr == "sudoku: argument, line 1: 2 pushes and 2 pops\n"


def test_all_solutions_are_listed_once():
    result = run("solve", "--all", SMALL_EMPTY)
    lines = result.stdout.split()
    assert (result.exit_code, len(set(lines)), len(lines)) == (0, 288, 288)
    assert len(run("solve", "--limit=5", SEVERAL).stdout.split()) == 5
    assert run("solve", "--all", NONE).exit_code == 1


@pytest.mark.parametrize("count", [1, 30])
def test_a_table_has_every_puzzle_beside_its_solution_or_an_empty_cell(count, folder):
    lines = [GOOD] * count + [NONE, SEVERAL]
    wanted = [["puzzle", "solution"], *[[GOOD, solved(GOOD)]] * count, [NONE, ""], [SEVERAL, ""]]
    assert rows(run("solve", "--to", "csv", lines=lines).stdout) == wanted
    assert run("solve", "-o", "s.csv", lines=lines).exit_code == 1
    assert rows((folder / "s.csv").read_text()) == wanted
    last = json.loads(run("solve", "--to", "json", lines=lines).stdout)[-1]
    assert last == {"puzzle": SEVERAL, "solution": None}


def test_candidates_are_the_digits_that_some_solution_has():
    digits = [set(own) for own in zip(*(s.to_line() for s in all_solutions(LOOSE)), strict=True)]
    line = "".join(digit if digit in own else "." for own in digits for digit in "1234")
    result = run("solve", "--candidates", LOOSE)
    assert (result.exit_code, result.stdout) == (0, f"{line}\n")
    assert rows(run("solve", "--candidates", "--to=csv", LOOSE).stdout)[1] == [LOOSE, line]
    boxed = run("solve", "--candidates", "--to=boxed", LOOSE).stdout
    assert [set(word) for word in boxed.split() if word.isdigit()] == digits
    result = run("solve", "--candidates", NONE)
    assert (result.exit_code, result.stdout) == (1, "# argument, line 1: no solution\n")


def test_a_variants_candidates_follow_its_rules():
    line = run("solve", "--candidates", link(THERMO)).stdout.strip()
    assert (len(line), line.replace(".", "")) == (64, THERMO_SOLVED)


@pytest.mark.parametrize("format", ["line", "grid", "boxed", "link"])
def test_candidates_read_back_with_the_same_solutions(format):
    loose = GOOD.replace(GOOD.strip(".")[0], ".", 1)
    text = run("solve", "--candidates", "--to", format, loose).stdout
    assert Grid(text).filled > Grid(loose).filled or Grid(text).shape.rules
    counts = [objects(run("check", "--json", "--limit=9999", lines=own)) for own in (text, loose)]
    assert 1 < counts[0][0]["solutions"] == counts[1][0]["solutions"] < 9999
