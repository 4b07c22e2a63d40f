"""Kill a playing process at random moments; print the kills, the moves shown and the moves lost.

It is a program of its own, because forking is unsafe in the test runner, which has threads.
"""

import os
import random
import signal
import sys
import time
from pathlib import Path

from sudoku_core import Session
from sudoku_core.play import Note
from sudoku_core.storage import Store
from tests.playing import EASY, blanks, installed

KILLS_A_STORE = 10  # so that some kills fall while a store is being made


def move(number):
    return Note([blanks()[number % 40]], number % 9 + 1)


def play_for_ever(home, screen):
    store = Store(home)
    if store.unfinished():
        session = Session.resume(store, plugins=installed())
    else:
        session = Session(EASY, store=store, plugins=installed(), rate_later=True)
    while True:
        session.play(move(len(session.game.log)))
        os.write(screen, b"%d " % len(session.game.log))


def stored_moves(home):
    with Store(home) as store:
        log = Session.resume(store, plugins=installed()).game.log if store.unfinished() else ()
        assert store.take_warnings() == []
    assert [turn.move for turn in log[1:]] == [move(number) for number in range(1, len(log))]
    return len(log)


def main(folder, kills):
    rng, shown, lost = random.Random(0), 0, 0
    installed()
    for kill in range(kills):
        home = Path(folder) / str(kill // KILLS_A_STORE)
        eyes, screen = os.pipe()
        if (child := os.fork()) == 0:
            try:
                play_for_ever(home, screen)
            finally:
                os._exit(1)
        os.close(screen)
        # Most kills wait for play to begin, however slow the machine.
        first = os.read(eyes, 1) if kill % 5 else b""
        time.sleep(rng.uniform(0, 0.03))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        with os.fdopen(eyes, "rb") as pipe:
            seen = [int(number) for number in (first + pipe.read()).split()]
        shown += len(seen)
        lost += max(0, max(seen, default=0) - stored_moves(home))
    print(kills, shown, lost)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
