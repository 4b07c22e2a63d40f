"""`sudoku convert` for variants, pictures and data sets, and what Windows does differently."""

import csv
import errno
import io
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from sudoku_cli import destination
from sudoku_cli.app import sudoku
from sudoku_core import Grid, Shape, rate, rules
from sudoku_core.formats import to_text
from sudoku_core.solving import canonical, shuffle
from tests.core.formats.spellings import givens, grids, puzzle, records

A, B = givens(1), givens(2)
TWIN = shuffle(A, 5)
LIST = f"{A.to_line()}\n{TWIN.to_line()}\n{B.to_line()}\n"
KNIGHT = Grid(A.cells, Shape(rules=[rules.AntiKnight()]))


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def convert(*arguments, text=LIST):
    return CliRunner().invoke(sudoku, ["convert", *arguments], input=text, catch_exceptions=False)


@pytest.mark.parametrize("text", [LIST, LIST.replace("\n", " named\n")], ids=["bare", "titled"])
def test_equivalent_puzzles_share_a_form_and_only_the_first_is_distinct(text):
    assert grids(convert("--distinct", text=text).stdout) == [A, B]
    assert grids(convert("--canonical", text=text).stdout) == [*map(canonical, (A, A, B))]


def test_a_shuffle_goes_by_its_seed_and_keeps_each_puzzles_kind():
    once, again, other = (grids(convert("--shuffle", seed).stdout) for seed in "aab")
    assert once == again != other
    assert [*map(canonical, once)] == [*map(canonical, (A, A, B))]


def test_a_table_has_each_puzzle_with_its_solution_and_rating():
    result = convert("--with", "solution,rating", text=f"{A.to_line()} One\n11{'.' * 79}\n")
    assert [*csv.reader(io.StringIO(result.stdout))] == [
        ["puzzle", "solution", "rating", "title"],
        [A.to_line(), puzzle(1).solution.to_line(), str(rate(A).rating), "One"],
        [f"11{'.' * 79}", "", "", ""],
    ]
    assert (result.exit_code, "line 2" in result.stderr) == (1, True)
    [row, *_] = json.loads(convert("--with", "rating", "--to", "json").stdout)
    assert row == {"puzzle": A.to_line(), "rating": rate(A).rating}
    assert convert("--with", "rating", "--to", "sdk").exit_code == 2


def test_a_variant_is_a_link_unless_a_format_is_named():
    text = to_text(KNIGHT, "fpuzzles") + LIST
    assert grids(convert(text=text).stdout) == [KNIGHT, A, TWIN, B]
    refused = convert("--to", "line", text=text)
    assert (refused.exit_code, refused.stdout, "anti-knight" in refused.stderr) == (2, "", True)


def test_pictures_go_to_one_file_or_to_numbered_ones(tmp_path):
    assert convert("--to", "svg", A.to_line()).stdout.startswith("<svg")
    convert(A.to_line(), "-o", "one.png")
    assert (tmp_path / "one.png").read_bytes().startswith(b"\x89PNG")
    convert("-o", "p.svg")
    assert sorted(own.name for own in tmp_path.glob("*.svg")) == [f"p-00{n}.svg" for n in (1, 2, 3)]
    assert convert("--to", "svg").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "warns"),
    [("g.parquet", True), ("g.csv --to sdk", True), ("g.txt --to csv", False), ("g.dat", False)],
)
def test_a_suffix_of_another_kind_gets_a_warning(arguments, warns):
    result = convert("-o", *arguments.split())
    assert (result.exit_code, "though its name ends in" in result.stderr) == (0, warns)


def test_no_part_of_a_title_is_a_formula_where_semicolons_split():
    text = convert(
        "--to", "csv", text=json.dumps({"puzzle": A.to_line(), "title": "a;=1+1"})
    ).stdout
    assert not any(field.startswith("=") for field in text.split(";"))
    assert records(text)[0].title == "a;=1+1"


def test_size_settles_a_grid_that_does_not_show_it():
    line = "12" + "." * 62
    assert "--size 8" in convert(text=line).stderr
    assert Grid.parse(convert("--size", "8", text=line).stdout).to_line() == line


def test_a_closed_pipe_on_windows_ends_the_command_quietly(monkeypatch):
    def write(*_, **__):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(destination, "write", write)
    result = convert()
    assert (result.exit_code, result.stderr) == (141, "")


def test_piped_titles_are_in_utf8_whatever_the_locale():
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    command = [sys.executable, "-m", "sudoku_cli", "check"]
    text = f"{A.to_line()} Задача\n".encode()
    assert "Задача".encode() in subprocess.check_output(
        command, input=text, env=os.environ | locale
    )
