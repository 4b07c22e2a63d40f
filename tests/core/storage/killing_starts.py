"""Kill a start that migrates or rescues a store; print the kills, and how many cut it short.

Afterwards the store must hold just what an undisturbed start leaves. It is a program of its own,
because forking is unsafe in the test runner, which has threads.
"""

import os
import random
import shutil
import signal
import sys
import time
from pathlib import Path

from sudoku_core.storage import Store
from tests.core.storage.troubles import contents


def start(original, home, kill_after=None):
    """Open a copy of a store in a child. Return its time, or None if the kill came first."""
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    shutil.copy(original, home / "games.sqlite3")
    eyes, screen = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(screen, b"<")
            Store(home).close()
            os.write(screen, b">")
        finally:
            os._exit(0)
    os.close(screen)
    os.read(eyes, 1)
    began = time.monotonic()
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    finished, seconds = os.read(eyes, 1), time.monotonic() - began
    os.waitpid(child, 0)
    os.close(eyes)
    return seconds if finished else None


def everything(home):
    with Store(home) as store:
        history = store.history()
    return history, contents(home)


def main(original, home, kills):
    rng, cut_short = random.Random(0), 0
    seconds = start(original, home)
    expected = everything(home)
    assert expected[0].wins
    for _ in range(kills):
        finished = start(original, home, rng.uniform(0, seconds))
        seconds = finished or seconds * 1.05  # follows the machine's load
        cut_short += finished is None
        assert everything(home) == expected
    print(kills, cut_short)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
