"""Options in odd company do what they say, or say that they do not."""

import json
import subprocess
import sys

from click.testing import CliRunner

from sudoku_cli.app import sudoku
from sudoku_core import Grid, generate
from sudoku_core.formats import to_text

SMALL = ".4.....1....42.."


def run(*args):
    return CliRunner().invoke(sudoku, args)


def test_coordinates_need_a_picture():
    result = run("convert", SMALL, "--coordinates")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "for a picture" in result.stderr


def test_an_author_without_a_book_gets_a_warning(tmp_path):
    result = run("print", SMALL, "--author", "Anon", "-o", str(tmp_path / "a.pdf"))
    assert result.exit_code == 0
    assert "needs --book" in result.stderr


def test_a_killers_rating_comes_with_its_cages():
    killer = generate(1, shape=4, variants="killer").givens
    rated = json.loads(run("rate", "--json", to_text(killer, "link")).stdout)
    assert Grid.parse(rated["link"]) == killer


def test_a_jigsaw_is_not_called_impossible_because_boxes_are():
    rules = ("--size", "4", "--variant", "x", "--variant", "anti-knight")
    assert "puzzle: no full grid keeps" in run("generate", *rules).stderr
    assert "there may be none" in run("generate", *rules, "--variant", "jigsaw").stderr


def test_checking_a_classic_puzzle_loads_nothing_of_the_variants():
    code = (
        "import sys; from sudoku_cli.app import sudoku; "
        f"sudoku(['check', {SMALL!r}], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sudoku_core.grid" in loaded
    assert not {"sudoku_core.board.constraints", "sudoku_core.rules"} & set(loaded)
