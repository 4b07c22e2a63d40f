import io
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from sudoku_cli.app import sudoku
from sudoku_core import Record, generate, write
from sudoku_core.generating import generate_many
from sudoku_core.printing import MAX_PUZZLES
from tests.core.printing.reading import grids

GOOD = generate(1).givens.to_line()
SEVERAL = "1" + "." * 80
NONE = "11" + "." * 79
CUT_SHORT = GOOD[:-3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(arguments, stdin=None):
    return CliRunner().invoke(sudoku, f"print {arguments}", input=stdin, catch_exceptions=False)


def texts():
    return [page.extract_text() for page in PdfReader("out.pdf").pages]


def test_one_command_makes_a_class_set():
    result = run(
        "-n 3 --difficulty easy --seed 1 --per-page 2 --paper Letter --solutions "
        "--title 'Τάξη 4' -o out.pdf"
    )
    assert (result.exit_code, result.output) == (0, "")
    assert [text.count("Easy") for text in texts()] == [2, 1, 3]
    assert all("Τάξη 4" in text for text in texts())
    assert PdfReader("out.pdf").pages[0].mediabox.width == 612


def test_titles_come_from_the_file_and_one_that_cannot_print_is_reported():
    grid = generate(1).givens
    write([Record(grid, title="Понедельник"), Record(grid, title="🎉")], "in.json", "json")
    result = run("in.json -o out.pdf")
    assert result.exit_code == 0
    assert re.search(r"in\.json, line \d+: .*U\+1F389", result.stderr)
    assert "Понедельник" in texts()[0]


def test_a_pipe_in_gives_a_pdf_out():
    result = run("-o -", stdin=f"{GOOD}\n")
    [page] = PdfReader(io.BytesIO(result.stdout_bytes)).pages
    assert GOOD.replace(".", "") in "".join(page.extract_text().split())
    assert not Path("-").exists()


@pytest.mark.parametrize(
    ("bad", "status"), [([SEVERAL], 1), ([NONE], 1), ([CUT_SHORT], 2), ([CUT_SHORT, NONE], 2)]
)
def test_bad_records_are_reported_by_place_and_the_rest_are_printed(bad, status):
    Path("in.txt").write_text("\n".join([GOOD, *bad, GOOD]))
    result = run("in.txt --per-page 1 -o out.pdf")
    assert result.exit_code == status
    assert re.findall(r"in\.txt, line (\d)", result.stderr) == ["2", "3"][: len(bad)]
    assert "wrote 2 puzzles to out.pdf" in result.stderr
    assert len(texts()) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (SEVERAL, 1, "more than one solution"),
        ("missing.txt", 2, "missing.txt"),
        (f"{GOOD} --title 🎉", 2, "U+1F389"),
        (f"{GOOD} -n 2", 2, "cannot go with FILE"),
        (f"{GOOD} --per-page 3", 2, "--per-page"),
        (f"{GOOD} --paper 6x9", 2, "such as 6x9in"),
        ("--difficulty easy,tough", 2, "unknown difficulty"),
        ("-n 3000 --difficulty easy,hard", 2, "at most 5,000"),
        (f"-n {MAX_PUZZLES + 1}", 2, str(MAX_PUZZLES)),
        ("--size 4 --difficulty expert", 2, "4x4"),
    ],
)
def test_a_refusal_leaves_the_old_file(arguments, status, words):
    Path("out.pdf").write_text("last week's")
    result = run(f"{arguments} -o out.pdf")
    assert result.exit_code == status
    assert words in result.stderr
    assert Path("out.pdf").read_text() == "last week's"


def test_too_long_a_list_is_refused_before_any_puzzle_is_checked():
    result = run("-o out.pdf", stdin=f"{NONE}\n" * (MAX_PUZZLES + 1))
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    assert f"at most {MAX_PUZZLES:,} puzzles" in line


def test_a_missing_folder_is_named():
    result = run(f"{GOOD} -o nowhere/out.pdf")
    assert result.exit_code == 2
    assert "nowhere/out.pdf: " in result.stderr


NEEDS_LINKS = pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")


@pytest.mark.parametrize(
    "name", ["in.txt", "./in.txt", pytest.param("soft.pdf", marks=NEEDS_LINKS), "hard.pdf"]
)
def test_the_output_never_replaces_its_input(name):
    Path("in.txt").write_text(GOOD)
    if name == "soft.pdf":
        Path(name).symlink_to("in.txt")
    Path("hard.pdf").hardlink_to("in.txt")
    assert run(f"{GOOD} in.txt -o {name}").exit_code == 2
    assert Path(name).read_text() == GOOD


def test_the_output_never_replaces_the_file_on_standard_input():
    Path("in.txt").write_text(GOOD)
    with Path("in.txt").open() as file:
        command = [sys.executable, "-m", "sudoku_cli", "print", "-o", "in.txt"]
        assert subprocess.run(command, stdin=file, check=False).returncode == 2
    assert Path("in.txt").read_text() == GOOD


@pytest.mark.parametrize("name", ["-", ""])
def test_a_pdf_goes_neither_to_a_terminal_nor_to_no_name(name, monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert sudoku.main(["print", GOOD, "-o", name], standalone_mode=False) == 2
    out, err = capsys.readouterr()
    assert (out, "-o" in err) == ("", True)


def test_the_puzzle_itself_may_start_with_dashes():
    line = next(p.givens.to_line() for p in generate_many(9, 1) if not p.givens[0, 0])
    assert run(f"{line.replace('.', '-')} -o out.pdf").exit_code == 0
    assert line.replace(".", "") in "".join(texts()[0].split())


def test_several_levels_make_sections_of_so_many_each():
    assert run("-n 2 --difficulty Medium,easy --paper a5 --solutions -o out.pdf").exit_code == 0
    counts = [(text.count("Easy"), text.count("Medium")) for text in texts()]
    assert counts == [(1 + 2, 0), (0, 1 + 2), (2, 2)]


def test_one_command_makes_a_book_of_classics_and_variants():
    result = run("-n 1 --kinds classic,killer+x --size 6 --difficulty easy --book -o out.pdf")
    assert result.exit_code == 0
    assert "has 10 pages, and print on demand binds none under 24" in result.stderr
    assert "Classic 6x6 · Easy" in texts()[4]
    assert "Killer + Diagonal 6x6 · Easy" in texts()[6]
    assert "Answers" in texts()[-2]


@pytest.mark.parametrize("more", ["", "--style minimal"])
def test_new_puzzles_are_those_that_generate_gives_and_fill_a_page_by_default(more):
    run(f"--size 6 --seed 0 --per-page 6 {more} -o out.pdf")
    made = generate_many(6, 0, shape=6, style="minimal" if more else "newspaper")
    assert grids(PdfReader("out.pdf").pages[0], 6) == [puzzle.givens for puzzle in made]


def test_a_puzzle_is_not_printed_without_a_rule_that_was_not_read():
    Path("in.json").write_text(json.dumps({"puzzle": GOOD, "constraints": ["moles dig"]}))
    result = run("in.json -o out.pdf")
    assert (result.exit_code, Path("out.pdf").exists()) == (2, False)
    assert "--as-read" in result.stderr
    assert run("in.json --as-read -o out.pdf").exit_code == 0


def test_a_pencil_mark_puzzle_is_printed_with_its_candidates():
    cells = [{1, digit} for digit in generate(1).solution.cells]  # so only the 1s are givens
    marks = "".join(str(d) if d in left else "." for left in cells for d in range(1, 10))
    assert run("-o out.pdf", stdin=marks).exit_code == 0
    assert Counter(marks.replace(".", "")) <= Counter(texts()[0])


def test_a_variant_is_printed_with_its_rules():
    assert run("-n 1 --size 6 --variant x --seed 1 --worksheet -o out.pdf").exit_code == 0
    assert "diagonal" in texts()[0]
    assert "Name" in texts()[0]
