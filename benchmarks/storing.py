"""Time the store: a move, a move under a lock, a resume, and the lists of a long history.

    python benchmarks/storing.py

The peer for a move is a bare SQLite commit of one row, with the same journal.
"""

import sqlite3
import tempfile
import time
import tracemalloc
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from timing import cpu_seconds, figure, table

from sudoku_core import Game, Session, generate
from sudoku_core.play import Enter, Note
from sudoku_core.play.moves import Mode
from sudoku_core.plugins import Plugins
from sudoku_core.storage import Store
from sudoku_core.storage.games import Saved

PLUGINS = Plugins.load()
PUZZLE = generate(1)
GAMES = 1000


def blanks(puzzle):
    return [cell for cell in puzzle.shape.cells if not puzzle.givens[cell]]


def mover(store):
    """Return a call that makes the next move of a new game."""
    session = Session(PUZZLE, store=store, plugins=PLUGINS, rate_later=True)
    cells, numbers = blanks(PUZZLE), count()
    return lambda: session.play(Note([cells[(n := next(numbers)) % 40]], n % 9 + 1))


def wall_ms(call, times=100):
    """Return the median wall time, since a wait for the disk or a lock takes no processor."""
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        call()
        spans.append(time.perf_counter() - start)
    return figure(1000 * median(spans))


def moves(folder):
    with closing(sqlite3.connect(folder / "bare", isolation_level=None)) as bare:
        bare.executescript("CREATE TABLE t (x)")
        yield "a bare SQLite commit", wall_ms(lambda: bare.execute("INSERT INTO t VALUES (1)"))
    yield "a move with no store", wall_ms(mover(None))
    with Store(folder) as store:
        yield "a move", wall_ms(mover(store))
        with closing(sqlite3.connect(folder / "games.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            yield "a move while the store is locked", wall_ms(mover(store))


def resume(folder, length):
    with Store(folder / str(length)) as store:
        game, cells = Game(PUZZLE).play(Mode("per-move-validity", "conflicts")), blanks(PUZZLE)
        for n in range(length):
            game = game.play(Note([cells[n % 40]], n % 9 + 1))
        store.save(Saved(game=game), 0)
        seconds, _ = cpu_seconds(lambda: Session.resume(store, plugins=PLUGINS))
        tracemalloc.start()
        Session.resume(store, plugins=PLUGINS)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return f"{length:,}", figure(seconds), figure(peak / 1e6)


def changed(store):
    store.remember(theme="dark")
    store.close()


def lists(folder):
    with Store(folder) as store:
        for seed in range(GAMES):
            puzzle = generate(seed, shape=4)
            game = Game(puzzle).play(Mode("per-move-validity", "conflicts"))
            for cell in blanks(puzzle):
                game = game.play(Enter(cell, puzzle.solution[cell]))
            store.save(Saved(game=game), 0)  # at once, since each move would wait for the disk
        yield "the history", figure(1000 * cpu_seconds(store.history)[0])
        yield "renewing the checked copy", figure(1000 * cpu_seconds(partial(changed, store))[0])
    yield "opening the store", figure(1000 * cpu_seconds(lambda: Store(folder).close())[0])


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table("One move", ("", "wall ms"), list(moves(folder)))
        resumes = [resume(folder, length) for length in (1000, 10_000)]
        table("Resuming a game", ("moves", "CPU s", "MB"), resumes)
        table(f"With {GAMES:,} won games", ("", "CPU ms"), list(lists(folder / "long")))


if __name__ == "__main__":
    main()
