"""Time the window: launch, key to paint, and the longest freeze during slow work.

It needs a display: `xvfb-run -s "-noreset -screen 0 1280x800x24" python benchmarks/window.py`.
With `--cpu`, keys are timed by this process's CPU time, which suits a busy machine.
"""

from __future__ import annotations

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from sudoku_core import Grid, Puzzle, Session, SudokuError, generate
from sudoku_core.play import Enter, FillNotes, Note
from sudoku_core.storage import Store
from sudoku_gui.app import App
from sudoku_gui.launch import open_window

RUNS = 21
CLOCK = time.process_time if "--cpu" in sys.argv else time.perf_counter
PUZZLE = generate(1, difficulty="expert")
BLANKS = [cell for cell in PUZZLE.shape.cells if not PUZZLE.givens[cell]]
CROWDED = {
    "full notes, four variants": {"variants": ["killer", "thermo", "kropki", "arrow"]},
    "full notes, 16x16": {"shape": 16, "difficulty": "medium"},
}

# Each prints a line once the X server has drawn it. Ours first checks that a game is on the board.
DRAWN = "root.update(); root.winfo_pointerxy(); print(flush=True); os._exit(0)"
BARE_TK = f"import os, tkinter; root = tkinter.Tk(); root.wait_visibility(); {DRAWN}"
OURS = f"""
import os, sys
from sudoku_gui.launch import open_window
app = open_window(sys.argv[1:])
root = app.root
while not (not app.desk.empty and app.play.board.find_withtag("given")):
    root.update()
{DRAWN}
"""


def launch_ms(script: str, *arguments: str, home: Path | str = "") -> float:
    start = time.perf_counter()
    command, env = [sys.executable, "-c", script, *arguments], os.environ | {"SUDOKU_HOME": home}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as process:
        assert process.stdout
        assert process.stdout.readline()
        return 1000 * (time.perf_counter() - start)


def gnome_sudoku_ms(program: str) -> float:
    """Time it until its window is mapped, which is before it has drawn or has a puzzle."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program], **quiet) as process:
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid)]
        while subprocess.run(search, check=False, **quiet).returncode:
            assert process.poll() is None
        process.kill()
        return 1000 * (time.perf_counter() - start)


def fill_history(home: Path, games: int) -> None:
    """Win one game, and copy its rows."""
    with Store(home) as store:
        session = Session(PUZZLE, store=store)
        for cell in BLANKS:
            session.play(Enter(cell, PUZZLE.solution[cell]))
    with closing(sqlite3.connect(home / "games.sqlite3")) as db, db:
        won, *row = db.execute("SELECT * FROM games WHERE state = 'won'").fetchone()
        for _ in range(games - 1):
            copy = db.execute(f"INSERT INTO games VALUES (NULL{', ?' * len(row)})", row).lastrowid
            db.execute(
                "INSERT INTO moves SELECT ?, number, at, move FROM moves WHERE game = ?",
                [copy, won],
            )


def begin_long_game(home: Path, moves: int) -> None:
    rng = random.Random(1)
    with Store(home) as store:
        session = Session(PUZZLE, store=store)
        session.play(FillNotes())
        while len(session.game.log) < moves:
            session.play(Note([rng.choice(BLANKS)], rng.randint(1, 9)))


def published() -> dict[str, Puzzle]:
    """Return the sample's largest drawing, with fog and without, or nothing if it is absent."""
    path = Path(__file__).parents[2] / "shared/data/published/sudokupad.jsonl"
    grids = []
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        with suppress(SudokuError):
            grids.append(Grid.parse(json.loads(line)["text"]))
    grids.sort(key=lambda grid: len(repr(grid.shape)))
    largest = {"published, with fog" if own.shape.has_fog else "published": own for own in grids}
    return {name: Puzzle.as_published(grid) for name, grid in largest.items()}


def settle(app: App) -> float:
    """Run the window until it has no work left, and return its longest stall in ms."""
    longest, last, busy_at = 0.0, time.perf_counter(), time.perf_counter()
    while last - busy_at < 0.2:
        app.root.update()
        time.sleep(0.001)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
        busy_at = now if app.jobs.busy else busy_at
    return 1000 * longest


def key_to_paint_ms(app: App) -> tuple[float, float]:
    """Time keys from the event until the X server has drawn what they write.

    A move is painted before it is stored, so its commit and its feedback are left out.
    """
    rng, times = random.Random(2), []
    app.root.focus_force()
    settle(app)
    blanks = [square.cell for square in app.desk.view.squares if not square.given]
    for cell in rng.choices(blanks, k=40):
        app.desk.select(cell)
        app.root.update()
        for key in (str(rng.randint(2, 4)), "BackSpace", "Right"):
            start = CLOCK()
            app.root.event_generate(f"<Key-{key}>")
            app.root.update_idletasks()
            app.root.winfo_pointerxy()
            times.append(1000 * (CLOCK() - start))
            assert key == "Right" or str(app.play.board.scene[cell].digit or "BackSpace") == key
            app.root.update()
    return median(times), quantiles(times, n=20)[-1]


def in_window(measure: Callable[[App], None], *arguments: str) -> None:
    app = open_window(arguments)
    measure(app)
    app.close()


def main() -> None:
    def row(name: str, milliseconds: float) -> None:
        print(f"{name:58}{milliseconds:7.1f} ms", flush=True)

    def keys(when: str) -> Callable[[App], None]:
        def measure(app: App) -> None:
            for kind, figure in zip(("median", "95th centile"), key_to_paint_ms(app), strict=True):
                row(f"key to paint, {when}, {kind}", figure)

        return measure

    def crowded(app: App) -> None:
        for name, recipe in CROWDED.items():
            app.desk.begin(generate(2, **recipe))
            app.desk.play(FillNotes())
            keys(name)(app)
        for name, puzzle in published().items():
            app.desk.begin(puzzle)
            keys(name)(app)

    def freezes(app: App) -> None:
        settle(app)
        app.desk.new_game(size=9, difficulty="extreme")
        row("longest stall: making and rating an extreme puzzle", settle(app))
        app.desk.hint()
        row("longest stall: looking for a hint", settle(app))

    with tempfile.TemporaryDirectory() as folder:
        fresh, old = Path(folder, "fresh"), Path(folder, "old")
        os.environ["XDG_DATA_HOME"] = folder
        fill_history(old, 10_000)
        begin_long_game(old, 1000)
        launches = {
            "an empty Tk window": partial(launch_ms, BARE_TK),
            "a new puzzle": partial(launch_ms, OURS, home=fresh),
            "a given puzzle": partial(launch_ms, OURS, PUZZLE.givens.to_line(), home=fresh),
            "a new puzzle, 10,000 games in the history": partial(launch_ms, OURS, home=old),
            "--resume, 1,000 moves in": partial(launch_ms, OURS, "--resume", home=old),
        }
        if program := shutil.which("gnome-sudoku", path=f"{os.environ['PATH']}:/usr/games"):
            launches["GNOME Sudoku, until its menu is mapped"] = partial(gnome_sudoku_ms, program)
        # In turns, so that a busy spell of the machine slows all of them alike.
        rounds = [{name: once() for name, once in launches.items()} for _ in range(RUNS)]
        for name in launches:
            row(f"launch: {name}", median(times[name] for times in rounds))
        os.environ["SUDOKU_HOME"] = str(fresh)
        in_window(keys("new game"), PUZZLE.givens.to_line())
        os.environ["SUDOKU_HOME"] = str(old)
        in_window(keys("1,000 moves in"), "--resume")
        in_window(crowded)
        in_window(freezes)


if __name__ == "__main__":
    main()
