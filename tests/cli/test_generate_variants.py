import json

import pytest
from click.testing import CliRunner

from sudoku_cli.app import sudoku
from sudoku_core import Grid, generate
from sudoku_core.solving import canonical
from tests.support import run_sudoku


def lines(options):
    result = CliRunner().invoke(sudoku, ["generate", *options.split()])
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


def test_a_variant_is_written_as_a_link_that_reads_back():
    (link,) = lines("--variant X --variant killer --size 6 --seed 1 --difficulty easy")
    puzzle = generate(1, shape=6, variants=("killer", "x"), difficulty="easy")
    assert link.startswith("https://f-puzzles.com/?load=")
    assert Grid.parse(link) == puzzle.givens


def test_fpuzzles_is_an_object_a_line():
    objects = map(json.loads, lines("--variant thermo --size 6 -n 2 --seed 1 --to fpuzzles"))
    assert [bool(own["thermometer"]) for own in objects] == [True, True]


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<"), ("png", b"\x89PNG")])
def test_a_puzzle_is_written_as_a_picture(tmp_path, suffix, start):
    if suffix == "png":
        pytest.importorskip("PIL")
    path = tmp_path / f"arrow.{suffix}"
    lines(f"--variant arrow --size 6 --seed 1 -o {path}")
    assert path.read_bytes().startswith(start)


def test_a_large_classic_puzzle_is_a_line():
    assert lines("--size 12 --seed 1") == [generate(1, shape=12).givens.to_line()]


def test_distinct_makes_others_in_place_of_equivalent_puzzles():
    made = lines("--size 4 -n 10 --seed 1 --distinct")
    assert len(made) == len({canonical(Grid.parse(line)) for line in made}) == 10


def test_workers_give_the_same_lines():
    options = "--variant x --size 6 -n 5 --seed 1"
    assert run_sudoku("generate", *options.split(), "-j", 2).stdout.splitlines() == lines(options)


def test_an_impossible_request_is_one_line():
    result = run_sudoku("generate", "--variant", "windoku", "--size", 6)
    assert result.returncode
    assert result.stderr == (
        "sudoku: cannot make a 6x6 windoku puzzle: windoku comes only with a side of 9 or 16\n"
    )
