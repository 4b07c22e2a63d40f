"""`convert` and `generate`, and the columns that they add."""

import datetime
import json

import pytest

from sudoku_core import Grid, daily, generate, rate, read
from sudoku_core.solving import canonical, shuffle
from tests.cli.commands.running import (
    GOOD,
    NONE,
    OTHER,
    SMALL,
    THERMO,
    link,
    objects,
    rows,
    run,
    solved,
)

LIST = [GOOD, shuffle(GOOD, 5).to_line(), OTHER]


def grids(result):
    return [Grid(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("after", ["", " named"])
@pytest.mark.parametrize("times", [1, 10])
def test_equivalent_puzzles_share_a_form_and_only_the_first_is_distinct(after, times):
    lines = [line + after for line in LIST] * times
    assert run("convert", "--distinct", lines=lines).stdout.split() == [GOOD, OTHER]
    forms = [canonical(line) for line in (GOOD, GOOD, OTHER)] * times
    assert grids(run("convert", "--canonical", lines=lines)) == forms


def test_a_shuffle_goes_by_its_seed_and_keeps_each_puzzles_kind():
    once, again, other = (grids(run("convert", "--shuffle", seed, lines=LIST)) for seed in "aab")
    assert once == again != other
    assert [*map(canonical, once)] == [*map(canonical, LIST)]


@pytest.mark.parametrize("change", ["convert --canonical", "convert --shuffle=1", "minimize"])
@pytest.mark.parametrize("times", [1, 30])
def test_a_changed_puzzle_never_stands_beside_its_old_solution_or_count(change, times):
    line = solved(GOOD)[:9] + GOOD[9:]
    table = [
        "id,quiz,solutions,givens",
        *[f"7,{line},{solved(line)},{Grid(line).filled}"] * times,
    ]
    header, *body = rows(run(*change.split(), "--to=csv", lines=table).stdout)
    assert (header, len(body)) == (table[0].split(","), times)
    for name, puzzle, solution, givens in body:
        assert puzzle != line
        assert (name, solution, int(givens)) == ("7", solved(puzzle), Grid(puzzle).filled)


@pytest.mark.parametrize("times", [1, 30])
def test_a_table_keeps_its_columns_and_gains_those_asked_for(times):
    table = ["id,puzzle,paper", *[f'a1,{GOOD},"Mail, The"', f"a2,{NONE},Post"] * times]
    result = run("convert", "--with", "solution,rating,givens", lines=table)
    good = [
        "a1",
        GOOD,
        "Mail, The",
        solved(GOOD),
        str(rate(GOOD).rating),
        str(Grid(GOOD).filled),
    ]
    assert rows(result.stdout) == [
        ["id", "puzzle", "paper", "solution", "rating", "givens"],
        *[good, ["a2", NONE, "Post", "", "", "2"]] * times,
    ]
    assert (result.exit_code, "line 3: the puzzle has no solution" in result.stderr) == (1, True)
    assert rows(run("convert", "--to=csv", lines=table).stdout) == rows("\n".join(table))


def test_columns_go_into_json_and_json_lines_as_numbers(folder):
    wanted = {"puzzle": GOOD, "rating": rate(GOOD).rating}
    assert json.loads(run("convert", "--with=rating", "--to=json", GOOD).stdout) == [wanted]
    run("convert", "--with=rating", "-o", "d.jsonl", GOOD)
    assert json.loads((folder / "d.jsonl").read_text()) == wanted


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--with rating --to sdk", "has no columns"),
        ("--with ratings", "'ratings' is not one of"),
        ("--coordinates", "for a picture"),
        ("--canonical --shuffle 1", "leave one out"),
    ],
)
def test_options_that_cannot_go_together_are_refused(options, words):
    result = run("convert", SMALL, *options.split())
    assert (result.exit_code, result.stdout, words in result.stderr) == (2, "", True)


def test_a_variant_is_a_link_and_a_format_that_would_lose_its_rules_refuses():
    assert grids(run("convert", lines=[link(THERMO), SMALL])) == [THERMO, Grid(SMALL)]
    refused = run("convert", "--to", "line", link(THERMO))
    assert (refused.exit_code, refused.stdout, "thermo" in refused.stderr) == (2, "", True)
    assert run("convert", "--to=sudokupad", link(THERMO)).stdout.startswith("https://sudokupad.")


def test_generate_repeats_with_a_seed_on_any_number_of_cores_and_differs_without():
    alone, together = (run("generate", "-n5", "--seed=1", "-j", jobs).stdout for jobs in "12")
    assert (alone, alone.split()[0], len({*alone.split()})) == (together, GOOD, 5)
    assert run("generate").stdout != run("generate").stdout


@pytest.mark.parametrize(
    ("options", "choices"),
    [
        ("--size 6 --method add --symmetry mirror", {"method": "add", "symmetry": "mirror"}),
        ("--size 6 --variant X --variant killer", {"variants": ("killer", "x")}),
        ("--size 6 --difficulty Easy", {"difficulty": "easy", "style": "newspaper"}),
        ("--size 6 --technique Pointing", {"technique": "pointing"}),
    ],
)
def test_generate_passes_its_options_on(options, choices):
    run("generate", "--seed=2", "-o", "a.json", *options.split())
    assert list(read("a.json")) == [generate(2, shape=6, **choices).givens]


def test_generate_makes_so_many_of_each_level_with_their_columns():
    options = "-n 2 --seed 1 --difficulty easy,medium --with difficulty,solution --to jsonl"
    made = objects(run("generate", *options.split()))
    assert [own["difficulty"] for own in made] == ["easy", "easy", "medium", "medium"]
    assert [own["solution"] for own in made] == [solved(own["puzzle"]) for own in made]


def test_generate_makes_others_in_place_of_equivalent_puzzles():
    made = grids(run("generate", "--size=4", "-n10", "--seed=1", "--distinct"))
    assert len(made) == len({*map(canonical, made)}) == 10


def test_levels_may_be_listed_or_repeated():
    both = run("generate", "--seed=1", "--difficulty=beginner,easy").stdout
    assert len(both.split()) == 2
    assert run("generate", "--seed=1", "--difficulty=beginner", "--difficulty=easy").stdout == both


def test_the_daily_puzzle_is_decided_by_its_date_and_level_alone():
    date = datetime.date(2030, 1, 2)
    assert grids(run("generate", "--daily", date)) == [daily(date).givens]
    assert grids(run("generate", "--daily", date, "--difficulty=medium")) == [
        daily(date, "medium").givens
    ]
    assert "--daily and --seed cannot" in run("generate", "--daily", "--seed=1").stderr
    assert "YYYY-MM-DD" in run("generate", "--daily", "soon").stderr


def test_an_impossible_request_is_one_line():
    result = run("generate", "--variant", "windoku", "--size", 6)
    assert (result.exit_code, result.stderr) == (
        2,
        "sudoku: cannot make a 6x6 windoku puzzle: windoku comes only with a side of 9 or 16\n",
    )


def test_a_puzzle_that_cannot_be_minimized_keeps_its_row():
    result = run("minimize", "--to=csv", lines=["id,puzzle", f"a,{NONE}"])
    assert (result.exit_code, rows(result.stdout)) == (1, [["id", "puzzle"], ["a", NONE]])
