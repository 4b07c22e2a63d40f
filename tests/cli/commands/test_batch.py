"""What all the commands that work through puzzles do alike."""

import errno
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sudoku_cli import batch
from sudoku_cli.commands import check
from sudoku_core import Grid, Shape, generate, read_records, rules
from sudoku_core.links import fetching
from tests.cli.commands.running import (
    ENDLESS,
    GOOD,
    NONE,
    OTHER,
    SEVERAL,
    SMALL,
    SMALL_SOLVED,
    THERMO,
    UNKNOWN,
    link,
    objects,
    run,
    solved,
    started,
    unix,
)

SOLVING = ["check", "solve", "rate", "explain", "minimize", "convert --with solution"]


@pytest.mark.parametrize("command", SOLVING)
@pytest.mark.parametrize(
    ("lines", "status"),
    [([GOOD], 0), ([NONE, GOOD], 1), ([SEVERAL], 1), ([NONE, GOOD[:50]], 2), ([], 2), (UNKNOWN, 2)],
)
def test_the_exit_status_tells_the_worst(command, lines, status):
    assert run(*command.split(), lines=lines).exit_code == status


@pytest.mark.parametrize("command", SOLVING)
def test_as_read_goes_by_the_rules_that_were_read(command):
    assert "not known" in run(*command.split(), lines=UNKNOWN).output
    result = run(*command.split(), "--as-read", lines=UNKNOWN)
    assert (result.exit_code, "not known" in result.output) == (1, False)


@pytest.mark.parametrize("command", SOLVING)
def test_a_variant_can_be_added_by_name(command):
    line = generate(1, shape=6, variants="x").givens.to_line()
    assert run(*command.split(), line).exit_code == 1
    assert run(*command.split(), line, "--variant", "X").exit_code == 0
    refused = run(*command.split(), line, "--variant", "chess")
    assert (refused.exit_code, "anti-knight" in refused.stderr) == (2, True)


@pytest.mark.parametrize("text", [GOOD, str(Grid(GOOD)), "--" + GOOD.replace(".", "-")[2:]])
def test_the_puzzle_itself_can_be_the_argument(text):
    assert objects(run("check", "--json", text))[0]["puzzle"] == Grid.parse(text).to_line()


def test_files_and_standard_input_are_read_in_turn(folder):
    (folder / "a.txt").write_text(OTHER)
    assert run("solve", "a.txt", "2024-01-05-001.txt", "-", lines=[GOOD]).stdout.splitlines() == [
        solved(OTHER),
        "# 2024-01-05-001.txt: no such file or directory",
        solved(GOOD),
    ]


def test_size_settles_a_grid_that_does_not_show_it():
    line = "12" + "." * 62
    assert "--size 8" in run("convert", lines=line).stderr
    assert Grid.parse(run("convert", "--size", "8", lines=line).stdout).to_line() == line


def long_file(kind):
    full = solved(GOOD)
    puzzles = ["." * 9 + full[9:], full[:72] + "0" * 9] * 60
    puzzles[7], puzzles[38], puzzles[39] = NONE, SEVERAL, GOOD[:9]
    if kind == "bare":
        return ["# note"] * 950 + puzzles
    if kind == "commented":
        titles = ["", ' # é "quoted" \\', " # a\x1bb", " # =1+1"]
        return [
            line + (titles[at - 60] if 60 <= at < 64 else f" # n{at}")
            for at, line in enumerate(puzzles)
        ]
    solutions = [full] * 100 + ["2" * 81] + [full] * 19
    return ["id,puzzle,solution", *map("p{},{},{}".format, range(120), puzzles, solutions)]


@pytest.mark.parametrize("kind", ["bare", "commented", "table"])
@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --json -j 2",
        "solve",
        "solve --to json",
        "solve --to csv -j 3",
        "convert --with solution,givens,rating --to jsonl",
        "convert --canonical --to csv",
        "rate",
        "rate --json",
    ],
)
def test_blocks_give_the_same_output_as_single_puzzles(kind, command, monkeypatch, folder):
    name = "100% é.txt" if sys.platform == "win32" else '100% "é".txt'
    (folder / name).write_text("\n".join(long_file(kind)), encoding="utf-8")
    with_blocks = run(*command.split(), name)
    monkeypatch.setattr(batch, "read_blocks", read_records)
    alone = run(*command.split(), name)
    assert with_blocks.stdout.split("\n") == alone.stdout.split("\n")
    assert (with_blocks.stderr, with_blocks.exit_code) == (alone.stderr, 2)
    if "--with" in command:  # each message stands with its row
        assert with_blocks.output == alone.output


@pytest.mark.parametrize("command", ["rate", "explain --json"])
def test_workers_change_nothing_in_the_output(command):
    lines = [SMALL, GOOD, SEVERAL, GOOD[:70], OTHER]
    alone, together = (run(*command.split(), "-j", jobs, lines=lines) for jobs in "12")
    assert (together.output, together.exit_code) == (alone.output, 2)


def test_workers_serve_the_python_engine_too():
    with started("solve", "-j2", stdin=subprocess.PIPE, env={"SUDOKU_PURE": "1"}) as process:
        output, errors = process.communicate(f"{GOOD}\n{OTHER}\n" * 20)
    assert (output.split(), errors) == ([solved(GOOD), solved(OTHER)] * 20, "")


@pytest.mark.parametrize("command", [*SOLVING, "solve --candidates"])
def test_every_search_has_a_time_limit(command):
    slow = link(Grid.empty(Shape.of_size(16, rules=[rules.AntiKnight(), rules.NonConsecutive()])))
    result = run(*command.split(), "--time-limit=0.05", slow)
    assert (result.exit_code, "0.05 s" in result.output) == (2, True)


def test_generating_has_a_time_limit():
    result = run("generate", "--size=16", "--difficulty=hard", "--time-limit=0.01")
    assert (result.exit_code, "time limit" in result.stderr) == (2, True)


@pytest.mark.parametrize("grid", [ENDLESS, SEVERAL])
def test_a_puzzle_that_runs_out_of_time_gets_no_verdict_and_the_next_one_does(grid):
    result = run("check", "--limit", 10**15, "--time-limit=0.05", "--json", grid, SMALL)
    assert (result.exit_code, [own["solutions"] for own in objects(result)]) == (2, [None, 1])
    result = run("solve", "--all", "--time-limit=0.05", grid, SMALL)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (2, SMALL_SOLVED)
    assert "cut the list of solutions short" in result.stderr


def test_a_closed_pipe_ends_quietly(folder):
    (folder / "long.txt").write_text(f"{GOOD}\n" * 20_000)
    with started("solve", "--jobs=2", "long.txt") as process:
        assert process.stdout.readline() == f"{solved(GOOD)}\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch):
    def say(_):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(check, "say", say)
    result = run("check", GOOD)
    assert (result.exit_code, result.stderr) == (141, "")


def test_piped_titles_are_in_utf8_whatever_the_locale():
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    with started("check", stdin=subprocess.PIPE, env=locale) as process:
        assert "Задача" in process.communicate(f"{GOOD} Задача\n")[0]


@unix
def test_a_line_is_answered_before_the_next_comes_and_ctrl_c_ends_quietly():
    with started("solve", stdin=subprocess.PIPE) as process:
        print(GOOD, file=process.stdin, flush=True)
        assert process.stdout.readline() == f"{solved(GOOD)}\n"
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)


@unix
@pytest.mark.parametrize("how", [[], ["-j2"]])
def test_a_long_search_shows_progress_on_a_terminal_and_ctrl_c_stops_it(how, folder):
    if how and "python" in run("--version").stdout:
        pytest.skip("worker processes do not report their searches")
    (folder / "endless.txt").write_text(ENDLESS)
    screen, terminal = os.openpty()
    arguments = ["check", "endless.txt", f"--limit={10**15}", "--time-limit=100", *how]
    with started(*arguments, stderr=terminal, env={"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while b"pops" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    with suppress(OSError):  # a terminal hands its text over in pieces, and then reports its end
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    assert shown.endswith(b"\r\x1b[K")


@pytest.fixture
def asked(monkeypatch):
    """Stand a server on loopback in for SudokuPad's, and give the paths that it is asked for."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(200 if self.path.endswith("/known") else 404)
            self.end_headers()
            self.wfile.write(f"fpuzzles{link(THERMO).partition('load=')[2]}".encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(fetching, "SERVER", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        yield paths
        server.shutdown()


def test_a_short_link_is_fetched_as_an_argument_and_never_from_a_file(asked, folder):
    known, other = "https://sudokupad.app/known", "sudokupad.app/other"
    (folder / "a.txt").write_text(known)
    for result in (run("check", "a.txt"), run("check", lines=[known])):
        assert (result.exit_code, "short" in result.stderr, asked) == (2, True, [])
    result = run("check", other, known)
    assert result.stdout == "argument, line 1: one solution (4x4, thermo)\n"
    assert result.stderr == f"sudoku: {other}: SudokuPad has no puzzle named 'other'\n"
    assert (result.exit_code, asked) == (2, ["/api/puzzle/other", "/api/puzzle/known"])


@unix
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_worker_processes_end_quietly_with_the_command(ending, status):
    with started("generate", "-n", "100000", "--size=6", "--variant=x", "-j2") as process:
        assert process.stdout.readline()
        process.send_signal(ending)
        # The pipes close only once every worker has gone.
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", status)
