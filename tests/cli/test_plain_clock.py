"""The clock of a line-by-line game is stored while it waits for a line."""

import subprocess
import sys
import time

from sudoku_core.storage import Store
from tests.playing import Player, blanks


def test_time_spent_thinking_before_a_kill_stays_on_the_clock(sudoku_home):
    command = [sys.executable, "-m", "sudoku_cli", "play", "--plain", "--resume"]
    with Store(sudoku_home) as store:
        Player(store=store).right(blanks()[0], after=5)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as game:
            deadline = time.monotonic() + 60
            while store.unfinished()[0].seconds < 6 and time.monotonic() < deadline:
                time.sleep(0.1)
            game.kill()
        assert store.unfinished()[0].seconds >= 6
