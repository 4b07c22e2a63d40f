"""The full-screen game on a real terminal."""

import os
import re
import select
import signal
import subprocess
import sys
import time

import pytest

from sudoku_core import Session, generate
from tests.cli.game.games import PUZZLE

termios = pytest.importorskip("termios")

LINE = PUZZLE.givens.to_line()
# Stands in for the shell: owns the terminal, runs the game as a job, and reports on it.
SHELL = """
import fcntl, os, signal, subprocess, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
def foreground():
    os.tcsetpgrp(0, os.getpid())
    for number in (signal.SIGTTOU, signal.SIGTSTP, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
signal.signal(signal.SIGHUP, lambda *_: game.send_signal(signal.SIGHUP))
game = subprocess.Popen([sys.executable, *sys.argv[1:]], process_group=0, preexec_fn=foreground)
print(f"<game {game.pid}>", flush=True)
while os.WIFSTOPPED(status := os.waitpid(game.pid, os.WUNTRACED)[1]):
    os.tcsetpgrp(0, os.getpid())
    input("<stopped>")
    os.tcsetpgrp(0, game.pid)
    os.kill(game.pid, signal.SIGCONT)
os._exit(os.waitstatus_to_exitcode(status) % 256)
"""
PLAIN = {"TERM", "PYTHONIOENCODING"}  # the tests set these to get the plain game
CRASH = """
import sudoku_cli, sudoku_core.desk as desk
desk.Desk.erase = lambda *_: 1 / 0
sudoku_cli.main()
"""


class Terminal:
    def __init__(self, *program, options=(LINE,), **environment):
        self.keyboard, self.device = os.openpty()
        termios.tcsetwinsize(self.device, (24, 80))
        self.modes = termios.tcgetattr(self.device)
        self.output = b""
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        program = program or ("-m", "sudoku_cli")
        self.shell = subprocess.Popen(
            [sys.executable, "-c", SHELL, *program, "play", *options],
            env={**inherited, "TERM": "xterm-256color", "PYTHONUTF8": "1", **environment},
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.device),
        )
        self.answer("", "r4c7" if environment.keys() & PLAIN else "quit")
        self.game = int(re.search(rb"<game (\d+)>", self.output)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.shell.poll() is None:
            os.kill(self.game, signal.SIGKILL)
            self.shell.kill()
            self.shell.wait()
        os.close(self.device)
        os.close(self.keyboard)

    def answer(self, keys, expected):
        """Type keys, and return what is drawn until some text shows."""
        start = len(self.output)
        os.write(self.keyboard, keys.encode())
        self._read(lambda: expected.encode() in self.output[start:])
        return self.output[start:]

    def status(self):
        self._read(lambda: self.shell.poll() is not None)
        return self.shell.returncode

    def hang_up(self):
        nowhere = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nowhere, self.keyboard)
        os.close(nowhere)

    @property
    def restored(self):
        switches = dict(re.findall(rb"\x1b\[\?(1049|25|1000|1003)([hl])", self.output))
        off = {b"1049": b"l", b"25": b"h", b"1000": b"l", b"1003": b"l"}
        return switches == off and termios.tcgetattr(self.device) == self.modes

    @property
    def is_coloured(self):
        codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", self.output)).split(b";")
        return bool(set(codes) - {b"", b"0", b"1", b"2", b"4", b"7", b"39", b"49"})

    def _read(self, until):
        deadline, done = time.monotonic() + 30, False
        while not done:
            assert time.monotonic() < deadline, self.output[-2000:]
            has_ended, done = self.shell.poll() is not None, until()
            while select.select([self.keyboard], [], [], 0.01)[0]:
                self.output += os.read(self.keyboard, 65536)
            assert not has_ended or until(), self.output[-2000:]


@pytest.mark.parametrize(("ending", "status"), [("\x03", 130), (signal.SIGTERM, 143), ("0", 1)])
@pytest.mark.slow
def test_any_exit_restores_the_terminal_and_keeps_the_game(store, ending, status):
    with Terminal("-c", CRASH) as terminal:
        terminal.answer("5", "undo")
        assert not terminal.restored
        if isinstance(ending, str):
            terminal.answer(ending, "")
        else:
            os.kill(terminal.game, ending)
        assert terminal.status() == status
        assert terminal.restored
        assert b"--resume" not in terminal.output
    assert Session.resume(store).view()[0, 0].digit == 5


def test_the_game_ends_when_its_terminal_is_closed(store):
    with Terminal() as terminal:
        terminal.answer("5", "undo")
        terminal.hang_up()
        assert terminal.shell.wait(30) == 129
    assert Session.resume(store).view()[0, 0].digit == 5


def test_ctrl_z_pauses_and_gives_the_terminal_back_and_quick_keys_keep_their_order():
    with Terminal(NO_COLOR="") as terminal:  # which means unset
        assert terminal.is_coloured
        terminal.answer("\x1a", "<stopped>")
        assert terminal.restored
        assert b"quit" in terminal.answer("\n", "Paused")
        terminal.answer("pLLL2", "The 2 in r1c4")
        terminal.answer("q", "--resume")
        assert terminal.status() == 0
        assert terminal.restored


def test_no_color_is_honoured():
    with Terminal(NO_COLOR="1") as terminal:
        terminal.answer("2", "clashes")
        terminal.answer("k", "Daily puzzle")
        assert not terminal.is_coloured


def test_remembered_choices_apply_but_not_to_a_seed_and_flags_are_not_remembered(store):
    before = store.remember(size=4, feedback="verify-on-complete", scoring="accuracy")
    with Terminal(options=["--seed", "1", "--scoring", "none"]) as terminal:
        terminal.answer("fq", "--resume")
    view = Session.resume(store).view()
    assert view.givens == generate(1, difficulty="easy").givens
    assert (view.feedback, view.scoring) == ("verify-on-complete", "none")
    assert store.settings() == before


def test_a_setting_makes_launch_go_on_with_the_last_game(store):
    Session(PUZZLE, title="Earlier", store=store, keep=True)
    store.remember(resume_at_launch=True)
    with Terminal(options=[]) as terminal:
        terminal.answer("5q", "--resume")
    assert [(game.title, game.grid[0, 0]) for game in store.unfinished()] == [("Earlier", 5)]


@pytest.mark.parametrize("environment", [{"TERM": "dumb"}, {"PYTHONIOENCODING": "latin-1"}])
def test_a_terminal_that_cannot_draw_the_board_gets_the_plain_game(environment):
    with Terminal(**environment) as terminal:
        terminal.answer("r1c1=5\n", "r1c1: 5")
        terminal.answer("\x04", "")
        assert terminal.status() == 0
        assert b"\x1b" not in terminal.output
