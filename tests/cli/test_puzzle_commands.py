"""check, solve, convert and generate."""

import datetime
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from sudoku_cli import inputs, output
from sudoku_cli.app import sudoku
from sudoku_core import Grid, count_solutions, daily, generate, rate, read, read_records
from tests.support import run_sudoku

PUZZLES = [generate(seed) for seed in (1, 2, 3)]
GOOD, OTHER, THIRD = (puzzle.givens.to_line() for puzzle in PUZZLES)
SOLVED = [puzzle.solution.to_line() for puzzle in PUZZLES]
NONE, SEVERAL = "11" + "." * 79, "." * 81
SMALL = generate(1, shape=4)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*args, lines=()):
    text = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(sudoku, args, input=text, catch_exceptions=False)


@pytest.mark.parametrize("command", ["check", "solve"])
@pytest.mark.parametrize(
    ("lines", "status"),
    [([GOOD], 0), ([GOOD, NONE], 1), ([f"a {SEVERAL}"], 1), ([NONE, GOOD[:50]], 2), ([], 2)],
)
def test_the_exit_status_tells_the_worst(command, lines, status):
    assert run(command, lines=lines).exit_code == status


def test_check_gives_a_verdict_a_puzzle_and_goes_on_past_a_bad_one():
    result = run("check", lines=[GOOD, GOOD[:50], f"{NONE} # Mon\x1bday"])
    assert result.stdout.splitlines() == [
        "stdin, line 1: one solution",
        "stdin, line 3: no solution (Mon\\x1bday)",
        "  1 is repeated in row 1, at r1c1 and r1c2.",
        "  1 is repeated in box 1, at r1c1 and r1c2.",
    ]
    assert result.stderr == "sudoku: stdin, line 2: puzzle has 50 cells, expected 81\n"


def test_check_prints_json_lines():
    result = run("check", "--json", lines=[GOOD.replace(".", "0"), f"id7 {SEVERAL}"])
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"puzzle": GOOD, "solutions": 1, "source": "stdin", "line": 1},
        {"puzzle": SEVERAL, "solutions": 2, "source": "stdin", "line": 2, "title": "id7"},
    ]
    diagnosis = json.loads(run("check", "--json", "--diagnose", NONE).stdout)["diagnosis"]
    assert diagnosis["cells"] == [[1, 1], [1, 2]]


@pytest.mark.parametrize(
    ("count", "flags", "is_diagnosed"),
    [(9, [], True), (10, [], False), (10, ["--diagnose"], True), (0, ["--no-diagnose"], False)],
)
def test_a_long_list_is_diagnosed_only_when_asked(count, flags, is_diagnosed):
    result = run("check", *flags, lines=[f"a {NONE}", *[GOOD] * count])
    assert ("is repeated" in result.stdout) == is_diagnosed
    assert ("11 puzzles: 10 with one solution, 1 with none" in result.stderr) == (count == 10)


@pytest.mark.parametrize("text", [GOOD, str(PUZZLES[0].givens), "--" + GOOD.replace(".", "-")[2:]])
def test_the_puzzle_itself_can_be_the_argument(text):
    assert json.loads(run("check", "--json", text).stdout)["puzzle"] == Grid.parse(text).to_line()


def test_files_and_standard_input_are_read_in_turn(folder):
    (folder / "a.txt").write_text(OTHER)
    result = run("solve", "a.txt", "2024-01-05-001.txt", "-", lines=[GOOD])
    assert result.stdout.splitlines() == [
        SOLVED[1],
        "# 2024-01-05-001.txt: no such file or directory",
        SOLVED[0],
    ]


@pytest.mark.parametrize("flags", [[], ["--jobs", "2"]])
def test_solve_keeps_in_step_with_its_input(flags):
    lines = [SMALL.givens.to_line(), GOOD, NONE, OTHER[:50], SEVERAL, f"id {OTHER}", THIRD]
    assert run("solve", *flags, lines=lines).stdout.splitlines() == [
        SMALL.solution.to_line(),
        SOLVED[0],
        "# stdin, line 3: no solution",
        "# stdin, line 4: puzzle has 50 cells, expected 81",
        "# stdin, line 5: more than one solution",
        *SOLVED[1:],
    ]


def test_the_stack_method_agrees():
    lines = [SMALL.givens.to_line(), "." * 16, NONE, "." * 20 + SOLVED[0][20:]]
    for command in ("check", "solve"):
        assert (
            run(command, "--method=stack", lines=lines).stdout == run(command, lines=lines).stdout
        )


@pytest.mark.parametrize(
    "command", ["check", "check --json", "check -j 2", "solve", "solve -j 3", "solve --to json"]
)
def test_blocks_give_the_same_output_as_records(command, monkeypatch, folder):
    easy = "." * 9 + SOLVED[0][9:]
    lines = [easy, easy.replace(".", "0") + "\r"] * 1100
    odd = {0: "Title", 7: NONE, 998: SEVERAL, 999: GOOD[:9], 1200: f"id {GOOD}", 1201: "# note"}
    for at, line in odd.items():
        lines[at] = line
    name = "100% é.txt" if sys.platform == "win32" else '100% "é".txt'
    (folder / name).write_text("\n".join(lines))
    with_blocks = run(*command.split(), name)
    monkeypatch.setattr(inputs, "read_blocks", read_records)
    with_records = run(*command.split(), name)
    assert with_blocks.stdout.split("\n") == with_records.stdout.split("\n")
    assert (with_blocks.stderr, with_blocks.exit_code) == (with_records.stderr, 2)


def test_jobs_work_on_the_python_engine():
    result = run_sudoku(
        "solve", "-j2", stdin=f"{GOOD}\n{OTHER}\n" * 20, env=os.environ | {"SUDOKU_PURE": "1"}
    )
    assert (result.stdout.split(), result.stderr) == (SOLVED[:2] * 20, "")


def test_convert_takes_the_format_from_the_suffix_and_leaves_out_bad_records(folder):
    result = run("convert", "-o", "out.csv", lines=[f"first {GOOD}", GOOD[:50], OTHER])
    assert (folder / "out.csv").read_text() == f"puzzle,title\n{GOOD},first\n{OTHER},\n"
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 2" in result.stderr


@pytest.mark.parametrize("command", ["convert", "solve"])
def test_output_never_destroys_a_file(command, folder):
    (folder / "a.txt").write_text(GOOD)
    link = folder / "link.txt"  # a symbolic one needs a privilege on Windows
    link.hardlink_to(folder / "a.txt") if sys.platform == "win32" else link.symlink_to("a.txt")
    assert "is also the input" in run(command, "a.txt", "-o", "link.txt").stderr
    assert run(command, "missing.txt", "-o", "a.txt").exit_code == 2
    refused = run(command, "--to=sdk", "-o", "a.txt", lines=[GOOD, SMALL.givens.to_line()])
    assert "stdin, line 2: the sdk format holds only 9x9" in refused.stderr
    with (folder / "a.txt").open() as stdin:
        arguments = [sys.executable, "-m", "sudoku_cli", command, "-o", "a.txt"]
        assert subprocess.run(arguments, stdin=stdin, capture_output=True).returncode == 2
    with (folder / "a.txt").open("a") as stdout:
        arguments = [sys.executable, "-m", "sudoku_cli", command, "a.txt"]
        assert subprocess.run(arguments, stdout=stdout, stderr=subprocess.PIPE).returncode == 2
    assert (folder / "a.txt").read_text() == GOOD
    assert sorted(path.name for path in folder.iterdir()) == ["a.txt", "link.txt"]


def test_generate_repeats_with_a_seed_and_differs_without():
    lines = run("generate", "-n", "3", "--seed", "1").stdout.split()
    assert lines[0] == GOOD
    assert [count_solutions(line) for line in set(lines)] == [1, 1, 1]
    assert run("generate").stdout != run("generate").stdout


def test_generate_passes_its_options_on(folder):
    run("generate", *"--seed 2 --size 6 --method add --symmetry mirror -o a.json".split())  # noqa: SIM905
    assert (folder / "a.json").read_text().startswith("[")
    assert list(read("a.json")) == [generate(2, shape=6, method="add", symmetry="mirror").givens]
    assert rate(run("generate", "--seed=1", "--difficulty=Medium").stdout).difficulty == "medium"
    wanted = generate(1, technique="pointing").givens
    assert Grid.parse(run("generate", "--seed=1", "--technique=Pointing").stdout) == wanted


def test_the_daily_puzzle_is_decided_by_its_date_alone():
    wanted = daily(datetime.date(2030, 1, 2)).givens
    assert Grid.parse(run("generate", "--daily", "2030-01-02").stdout) == wanted
    assert "leave out --seed" in run("generate", "--daily", "--seed=1").stderr
    assert "YYYY-MM-DD" in run("generate", "--daily", "soon").stderr


def started(*args, **options):
    command = [sys.executable, "-m", "sudoku_cli", *args]
    environment = {name: value for name, value in os.environ.items() if "UNBUFFERED" not in name}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=environment, **pipes, **options)


def test_a_closed_pipe_ends_quietly(folder):
    (folder / "long.txt").write_text(f"{GOOD}\n" * 20_000)
    with started("solve", "--jobs=2", "long.txt") as process:
        assert process.stdout.readline() == f"{SOLVED[0]}\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_line_is_answered_before_the_next_comes_and_ctrl_c_ends_quietly():
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with started("solve", stdin=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
        print(GOOD, file=process.stdin, flush=True)
        assert process.stdout.readline() == f"{SOLVED[0]}\n"
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_a_bar_which_is_erased_at_the_end(folder, monkeypatch):
    (folder / "long.txt").write_text(f"{GOOD}\n" * 64)
    screen, terminal = os.openpty()
    with open(terminal, "w") as stderr:  # noqa: PTH123
        monkeypatch.setattr(sys, "stderr", stderr)
        monkeypatch.setattr(output, "_DELAY", 0)
        monkeypatch.setattr(output, "_INTERVAL", 0)
        assert len(list(inputs.records(["long.txt"]))) == 64
        monkeypatch.undo()
    shown = ""
    with suppress(OSError):  # a terminal hands its text over in pieces, and then reports its end
        while piece := os.read(screen, 4096):
            shown += piece.decode()
    os.close(screen)
    assert f"long.txt  [{'#' * 15}{'-' * 15}]  52%" in shown
    assert shown.endswith("\r\x1b[K")
