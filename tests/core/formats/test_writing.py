"""What is written reads back the same, and a file is whole or as it was."""

import csv
import io
import json
import random
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from sudoku_core import FormatError, Grid, OptionError, Record, Shape, read, rules, write
from sudoku_core.formats import FORMATS, Block, read_blocks, to_text, writing
from tests.core.formats.spellings import givens, grids, puzzle, records

A = givens(1)


def written(items, name):
    stream = io.StringIO()
    write(items, stream, name)
    return stream.getvalue()


TITLES = ["", "", "Monday", "=1+1", "'", "#1", "9", 'a,"b";c', "<&>", "[[1", "Solution", "été 月"]
TITLES += [A.to_line(), "Killer 12", "variant: x", "r1c1 r1c2", "-5", "puzzle"]
RULES = [
    rules.AntiKnight(),
    rules.Cage("r1c1 r1c2", 5),
    rules.Thermometer("r2c2 r3c3"),
    rules.PencilMarks("r4c4", [1, 2]),
    rules.Prose("Grey cells are prime."),
    rules.Fog("r1c1"),
    rules.Unread("`wheels`"),
]


def any_record(chance, kind):
    size = chance.choice(
        kind.sizes if len(kind.sizes) == 1 else [4, 6, 9, 9, 9, chance.randint(5, 16)]
    )
    shape, share = Shape.of_size(size), chance.choice([0, 0.05, 0.4, 0.4, 0.9])
    grid = Grid(
        [chance.choice(shape.digits) * (chance.random() < share) for _ in shape.cells], shape
    )
    if size in (4, 6, 9) and chance.random() < 0.4:
        grid = chance.choice([givens(1, size), puzzle(1, size).solution])
    if kind.rules and chance.random() < 0.5:
        solution = puzzle(1, size).solution.cells if grid == givens(1) else ()
        shape = shape.with_rules(*chance.sample(RULES, chance.randint(0, 3)))
        grid = Grid(grid.cells, shape.credited(chance.choice(["", "Ann, Jr."]), solution))
    return Record(grid, title=chance.choice(TITLES))


@pytest.mark.parametrize("name", FORMATS)
def test_whatever_is_written_reads_back_the_same(name):
    def facts(record, title):
        return record.grid, title, record.setter, kind.rules and record.grid.shape.solution

    kind = FORMATS[name]
    for seed in range(30):
        chance = random.Random(seed)
        wanted = [any_record(chance, kind) for _ in range(chance.randint(1, 4))]
        found = records(text := written(wanted, name))
        assert all(own.grid for own in found), text
        assert [facts(own, own.title) for own in found] == [
            facts(own, own.title * kind.titles) for own in wanted
        ], text


def test_a_full_killer_keeps_its_cages_where_a_format_has_rules():
    solved = puzzle(1).solution
    killer = solved.with_rules(rules.Cage("r1c1 r1c2", solved[0, 0] + solved[0, 1]))
    assert grids(to_text(killer, "csv")) == grids(to_text(killer, "json")) == [killer]
    assert grids(to_text(killer, None)) == [killer]
    assert to_text(killer, "line") == f"{solved.to_line()}\n"


@pytest.mark.parametrize("extra", [rules.Prose("Grey cells are prime."), RULES[3]], ids=str)
def test_a_line_leaves_out_prose_or_candidates_only_if_the_answer_follows_without_them(extra):
    if isinstance(extra, rules.PencilMarks):
        extra = rules.PencilMarks("r4c4", [puzzle(1).solution[3, 3]])
    assert to_text(A.with_rules(extra), "line") == f"{A.to_line()}\n"
    loose = Grid.empty().with_rules(extra)
    assert not FORMATS["line"].holds(loose)
    with pytest.raises(FormatError, match="answer may depend on them"):
        to_text(loose, "line")
    assert to_text(loose, "line", as_read=True) == "." * 81 + "\n"
    assert Grid(to_text(loose, None)) == loose


def test_a_table_keeps_its_columns_under_their_names_and_in_their_order():
    rows = [f'{n},"Ann, Jr.",{A.to_line()},-1.5,{puzzle(1).solution.to_line()}\n' for n in range(9)]
    text = "id,who,quiz,score,answer\n" + "".join(rows)
    for items in (records(text), list(read_blocks(io.BytesIO(text.encode())))):
        assert written(items, "csv") == text
        for name in ("json", "jsonl"):
            assert written(records(written(items, name)), "csv") == text
    added = records(text)[0].with_columns({"score": 3, "solution": "x"})
    assert [*added.columns][3:] == ["score", "answer", "score_2", "solution"]


def test_a_table_has_a_column_only_for_what_some_record_says():
    assert to_text(A, "csv") == f"puzzle\n{A.to_line()}\n"
    assert written([A, Record(A, title="Two")], "csv").split()[0] == "puzzle,title"
    stream = io.StringIO()
    write([(Record(A), {"n": 1})], stream, "csv", columns=["n"])
    assert stream.getvalue() == f"puzzle,n\n{A.to_line()},1\n"


def test_a_column_that_states_a_rule_needs_no_link_and_a_bad_row_keeps_its_place():
    text = f"id,puzzle,variant\n1,{A.to_line()},x\n2,123,x\n"
    assert written(records(text), "csv") == text


@pytest.mark.parametrize(
    "line",
    [
        "{puzzle} # Name {n}",
        "{puzzle} #{n} (hard)",
        "p{n} {puzzle} 2.5",
        "{n};{puzzle};{solved};Easy",
        "{puzzle}\t{solved}  # s",
        '{{"name": "p{n}", "puzzle": "{puzzle}", "solution": "{solved}", "n": {n}}}',
        "id,puzzle,solution,author\n{n},{puzzle},{solved},Ann",
        '"","grid"\n"{n}","{puzzle}"',
    ],
)
def test_a_list_goes_through_in_blocks_that_agree_with_its_lines_alone(line):
    def facts(own):
        return own.grid, own.grid.shape.solution, own.title, own.setter, own.columns

    header, _, form = line.rpartition("\n")
    puzzles = enumerate([puzzle(1), puzzle(2)] * 10)
    lines = [
        form.format(n=n, puzzle=p.givens.to_line(), solved=p.solution.to_line()) for n, p in puzzles
    ]
    text = "\n".join([header, *lines, ""]).lstrip()
    assert len(list(read_blocks(io.BytesIO(text.encode())))) <= 2
    alone = [records(f"{header}\n{own}\n".lstrip())[0] for own in lines]
    assert [*map(facts, records(text))] == [*map(facts, alone)]


def test_a_files_suffix_names_its_format(tmp_path):
    for suffix, name in {".CSV": "csv", ".jsonl": "jsonl", ".sdk": "sdk", ".out": "line"}.items():
        write([A], path := tmp_path / f"a{suffix}")
        assert path.read_text() == to_text(A, name)
    for file, name in (("a.csv", "json"), ("a.pdf", None), ("a.xlsx", "csv")):
        with pytest.raises(OptionError):
            write([A], tmp_path / file, name)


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


def test_a_nested_value_beside_a_puzzle_is_written_back():
    data = {"puzzle": A.to_line(), "tags": ["a", "b"], "size": {"side": 9}}
    assert json.loads(written(records(json.dumps(data, indent=1)), "jsonl")) == data
