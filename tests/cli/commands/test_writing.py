"""What the commands write reads back the same, and never costs a file."""

import io
import signal
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_core import generate, read
from sudoku_core.formats import FORMATS, to_text
from tests.cli.commands.running import (
    ENDLESS,
    GOOD,
    NONE,
    OTHER,
    SMALL,
    UNKNOWN,
    objects,
    run,
    started,
    unix,
)

KINDS = [
    (9, ()),
    (4, ()),
    (5, ()),
    (8, ()),
    *((6, (name,)) for name in ("killer", "jigsaw", "thermo", "kropki", "arrow", "x")),
    (4, ("killer", "thermo")),
]
REPORTS = [
    "check --json",
    "check --json --minimal --diagnose",
    "rate --json",
    "explain --json --candidates",
    *(f"solve --to {format}" for format in ("csv", "json", "jsonl")),
    *(
        f"convert --with solution,rating,givens --to {format}"
        for format in ("csv", "json", "jsonl")
    ),
]
CONVERSIONS = ["convert", *(f"convert --to {format}" for format in FORMATS)]


@cache
def made(kind, seed):
    return generate(seed, shape=kind[0], variants=kind[1]).givens


@settings(max_examples=30)
@given(
    st.lists(st.builds(made, st.sampled_from(KINDS), st.integers(1, 2)), min_size=1, max_size=2),
    st.lists(st.sampled_from(REPORTS + CONVERSIONS), min_size=1, max_size=3),
)
def test_a_pipeline_of_any_commands_and_formats_passes_on_the_same_puzzles(grids, commands):
    text = "".join(to_text(grid, "link") for grid in grids)
    for command in commands:
        result = run(*command.split(), lines=text)
        if result.exit_code == 2:  # a format may refuse, but only what it cannot hold
            assert not FORMATS[command.split()[-1]].rules
            assert any(not grid.shape.is_classic or grid.shape.size != 9 for grid in grids)
            continue
        text = result.stdout
        assert list(read(io.BytesIO(text.encode()))) == grids, command
    assert [own["solutions"] for own in objects(run("check", "--json", lines=text))] == [1] * len(
        grids
    )


@pytest.mark.parametrize("command", REPORTS[:2] + REPORTS[4:] + CONVERSIONS)
def test_a_verdict_that_is_not_known_stays_so_or_the_format_refuses(command):
    result = run(*command.split(), lines=UNKNOWN)
    if result.stdout:
        [fields] = objects(run("check", "--json", lines=result.stdout))
        assert (fields["solutions"], "rules in prose" in fields["unread"]) == (None, True)
    else:
        assert (result.exit_code, "format" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.csv", b"puzzle\n"),
        ("a.json", b"["),
        ("a.jsonl", b"{"),
        ("a.svg", b"<"),
        ("A.PNG", b"\x89"),
    ],
)
def test_a_file_holds_what_its_name_says(name, start, folder):
    assert run("convert", SMALL, "-o", name).exit_code == 0
    assert (folder / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    "options", ["a.parquet", "a.pdf", "a.csv --to sdk", "a.png --to svg", "a.svg --to csv"]
)
def test_a_suffix_of_another_kind_is_an_error(options, folder):
    assert run("convert", GOOD, "-o", *options.split()).exit_code == 2
    assert not [*folder.iterdir()]


def test_several_pictures_go_to_numbered_files_but_never_over_an_input(folder):
    assert run("convert", "--to", "svg", lines=[GOOD, OTHER]).exit_code == 2
    run("convert", "-o", "p.svg", lines=[GOOD, OTHER])
    assert sorted(own.name for own in folder.iterdir()) == ["p-001.svg", "p-002.svg"]
    (folder / "q-002.svg").write_text(GOOD)
    result = run("convert", "q-002.svg", OTHER, "-o", "q.svg")
    assert (result.exit_code, "q-002.svg is also the input" in result.stderr) == (2, True)
    assert [own.read_text() for own in folder.glob("q*")] == [GOOD]


@pytest.mark.parametrize("command", ["convert", "solve", "minimize", "explain"])
def test_no_output_is_an_input_under_any_name(command, folder):
    (folder / "d").mkdir()
    (folder / "d/a.txt").write_text(GOOD)
    (folder / "hard.txt").hardlink_to("d/a.txt")
    names = ["d/a.txt", "d/../d/a.txt", "hard.txt"]
    if sys.platform != "win32":  # where it needs a privilege
        (folder / "soft.txt").symlink_to("d/a.txt")
        names.append("soft.txt")
    for source in ("d", "d/a.txt"):
        for name in names:
            assert "is also the input" in run(command, source, "-o", name).stderr
    assert (folder / "d/a.txt").read_text() == GOOD


def test_a_redirected_stream_is_no_way_round(folder):
    (folder / "a.txt").write_text(GOOD)
    with (folder / "a.txt").open() as stdin, (folder / "z.txt").open("w") as stdout:
        for process in (
            started("solve", "-o", "a.txt", stdin=stdin),
            started("convert", ".", stdout=stdout),
        ):
            assert "is also the input" in process.communicate()[1]
    assert [own.read_text() for own in sorted(folder.iterdir())] == [GOOD, ""]


def test_a_new_file_in_a_folder_that_is_read_is_not_read(folder):
    (folder / "a.txt").write_text(f"{GOOD}\n" * 500)
    assert run("convert", ".", "-o", "z.txt").exit_code == 0
    assert (folder / "z.txt").read_text() == f"{GOOD}\n" * 500


@pytest.mark.parametrize("name", ["old.txt", "old.csv", "old.svg"])
@pytest.mark.parametrize(
    "command",
    [f"solve {NONE}", "solve missing.txt", f"minimize {SMALL[:9]}0000", "convert missing"],
)
def test_a_failure_never_replaces_a_file(command, name, folder):
    (folder / name).write_text("precious")
    result = run(*command.split(), "-o", name)
    assert (result.exit_code > 0, f"nothing was written to {name}" in result.stderr) == (True, True)
    assert [own.read_text() for own in folder.iterdir()] == ["precious"]


def test_a_refusal_halfway_leaves_the_old_file(folder):
    (folder / "old.sdk").write_text("precious")
    result = run("convert", "-o", "old.sdk", GOOD, SMALL)
    assert "the sdk format holds only 9x9" in result.stderr
    assert [own.read_text() for own in folder.iterdir()] == ["precious"]


@unix
def test_a_command_that_is_ended_leaves_the_old_file_and_no_other(folder):
    (folder / "old.txt").write_text("precious")
    arguments = ["solve", "--all", "-o", "old.txt", "missing", ENDLESS]
    with started(*arguments, stdin=subprocess.DEVNULL) as process:
        assert "missing" in process.stderr.readline()
        process.send_signal(signal.SIGTERM)
    assert [own.read_text() for own in folder.iterdir()] == ["precious"]
