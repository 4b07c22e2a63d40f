"""What is written reads back the same, and a file is whole or as it was."""

import csv
import io
import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_core import FormatError, Grid, OptionError, Record, read, write
from sudoku_core.formats import FORMATS, Block, to_text, writing
from tests.core.formats.spellings import givens, grids, puzzle, records

A = givens(1)


def written(items, name):
    stream = io.StringIO()
    write(items, stream, name)
    return stream.getvalue()


def any_grids(sizes):
    def of_size(size):
        cells = st.binary(min_size=size * size, max_size=size * size)
        return st.one_of(
            st.sampled_from([givens(1, size), puzzle(1, size).solution, Grid([0] * size * size)]),
            cells.map(lambda data: Grid(byte % (size + 1) for byte in data)),
            cells.map(lambda data: Grid(byte % size + 1 if byte > 230 else 0 for byte in data)),
        )

    return st.lists(st.sampled_from(sizes).flatmap(of_size), min_size=1, max_size=5)


TITLES = st.one_of(
    st.text(max_size=20).filter(str.isprintable).map(str.strip),
    st.sampled_from(["=1+1", "'", "#1", "9", 'a,"b";c', "<&>", "[[1", "Solution", A.to_line()]),
)


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=40)
@given(data=st.data())
def test_whatever_is_written_reads_back_the_same(name, data):
    wanted = [(grid, data.draw(TITLES)) for grid in data.draw(any_grids(FORMATS[name].sizes))]
    found = records(written([Record(grid, title=title) for grid, title in wanted], name))
    keeps_titles = FORMATS[name].titles
    assert [(record.grid, record.title) for record in found] == [
        (grid, title * keeps_titles) for grid, title in wanted
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_a_puzzle_and_its_solution_stay_two(name):
    assert grids(written([A, puzzle(1).solution], name)) == [A, puzzle(1).solution]


@pytest.mark.parametrize("name", FORMATS)
def test_complete_grids_of_several_sizes_read_back(name):
    wanted = [puzzle(1, size).solution for size in FORMATS[name].sizes]
    assert grids(written(wanted, name)) == wanted


@pytest.mark.parametrize("name", FORMATS)
def test_a_block_is_written_as_its_records_are(name):
    block = Block(f"{A.to_line()}\n{givens(2).to_line()}\n".encode())
    assert written([block], name) == written([A, givens(2)], name)


@pytest.mark.parametrize("name", FORMATS)
def test_a_bad_record_leaves_a_comment_and_a_title_stays_on_its_line(name):
    bad = Record(None, FormatError("oh -- no\n1,2", "a.txt", 3))
    text = written([Record(A, title="one\ntwo\x1b[2J"), bad, A], name)
    assert "a.txt" in text
    assert "\x1b" not in text
    assert grids(text) == [A, A]


@pytest.mark.parametrize("name", ["sdk", "ss", "sdm", "opensudoku"])
def test_a_format_refuses_a_size_that_it_lacks(name):
    with pytest.raises(FormatError, match=f"the {name} format holds only 9x9 grids, not 6x6"):
        to_text(givens(1, 6), name)


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(OptionError, match="choose line, grid"):
        to_text(A, "pdf")


def test_a_document_too_large_to_read_back_is_not_written(monkeypatch):
    monkeypatch.setattr(writing, "MAX_DOCUMENT", 1000)
    with pytest.raises(FormatError, match="line, csv or jsonl"):
        written([A] * 20, "json")


def test_other_programs_see_titles_as_text():
    record = Record(A, title='=cmd("<a>", 1)')
    assert list(csv.reader(io.StringIO(to_text(record, "csv"))))[1][1] == f"'{record.title}"
    assert json.loads(to_text(record, "json")) == [{"puzzle": A.to_line(), "title": record.title}]
    game = ElementTree.fromstring(to_text(record, "opensudoku")).find("folder/game")
    assert game.attrib == {"data": A.to_line().replace(".", "0"), "note": record.title}


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
@pytest.mark.parametrize("name", ["line", "grid"])
def test_qqwing_reads_our_line_and_grid(name):
    text = written([Record(givens(seed), title="No. 1") for seed in (1, 2)], name)
    output = subprocess.check_output(["qqwing", "--solve", "--one-line"], input=text, text=True)
    assert output.split() == [puzzle(seed).solution.to_line() for seed in (1, 2)]


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, FormatError("no")])
def test_a_file_is_untouched_until_all_is_written(tmp_path, interruption):
    def interrupted():
        yield A
        raise interruption

    path = tmp_path / "out.txt"
    path.write_text("before")
    with pytest.raises((KeyboardInterrupt, FormatError)):
        write(interrupted(), path)
    assert [(own.name, own.read_text()) for own in tmp_path.iterdir()] == [("out.txt", "before")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")
def test_a_replaced_file_keeps_its_mode_and_its_link(tmp_path):
    path, link = tmp_path / "out.txt", tmp_path / "link.txt"
    path.touch(0o600)
    link.symlink_to(path)
    write([A], link)
    assert link.is_symlink()
    assert (list(read(path)), path.stat().st_mode & 0o777) == ([A], 0o600)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev and named pipes")
def test_an_open_stream_is_written_to_and_not_replaced(tmp_path):
    with (tmp_path / "log.txt").open("a") as log:
        print("before", file=log, flush=True)
        write([A], f"/dev/fd/{log.fileno()}")
    assert (tmp_path / "log.txt").read_text() == f"before\n{A.to_line()}\n"


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write([A], tmp_path / "missing" / "out.txt")
    assert caught.value.filename == str(tmp_path / "missing" / "out.txt")
