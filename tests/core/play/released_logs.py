"""Random games, and a digest of each one's board and sheet after every turn.

`released_logs.jsonl` was written by running this file with the first release installed.
"""

import hashlib
import json
import sys
from contextlib import suppress
from random import Random

import attrs

from sudoku_core import Game, Puzzle, Session, play
from sudoku_core.play.game import replay
from sudoku_core.plugins import Plugins
from sudoku_core.storage import codec

PUZZLES = (
    "234..........23.",
    ".4.2......3..6..1.5...6...35....5...",
    "..9..7..2.........4..1.53..35...4.169...1.2.4...9...3..4...........3.8....7.8.6.1",
)
MODES = ("verify-on-complete", "per-move-validity", "per-move-correctness")


def digest(game):
    sha = hashlib.sha256()
    for turns, (_, state) in enumerate(replay(game)):
        log = game.log[:turns]
        sheet = Game(game.puzzle, log, _known=(log, state)).sheet()
        facts = (
            [(w.digit, sorted(w.notes), sorted(w.centre), w.colour) for w in state.work.cells],
            [attrs.astuple(entry) for entry in sheet.entries],
            (sheet.hints, sheet.rewinds, sorted(sheet.hinted), sheet.solved),
            (state.last, state.touched, (state.ranked_mode or state.mode).name),
        )
        sha.update(json.dumps(facts).encode())
    return sha.hexdigest()[:16]


def played(seed, plugins):
    random, now = Random(seed), [0.0]
    puzzle = Puzzle(PUZZLES[seed % 3])
    session = Session(puzzle, feedback=random.choice(MODES), plugins=plugins, clock=lambda: now[0])
    free = [cell for cell in puzzle.shape.cells if not puzzle.givens[cell]]
    cell = free[0]
    while not session.game.solved and len(session.game.log) < 70:
        now[0] += random.choice([0, 1, 1, 2, 4, 9])
        cell = random.choice([cell, random.choice(free)])
        digit = random.choice(puzzle.shape.digits)
        cells = [cell, *random.sample(free, random.choice([0, 0, 2]))]
        moves = [
            *[play.Enter(cell, digit, random.random() < 0.8), play.Undo()] * 3,
            *[play.Enter(cell, puzzle.solution[cell]), play.Erase(cells)] * 3,
            *[play.Note(cells, digit, random.random() < 0.3), play.Redo()] * 2,
            *[play.Colour(cells, 1), play.FillNotes(), play.TidyNotes(), play.Rewind()],
        ]
        with suppress(ValueError):  # a refused move, or that release failing on a typo over a hint
            luck = random.random()
            if luck < 0.06:
                for _ in range(random.choice([1, 2, 3, 3, 6])):
                    session.hint()
            elif luck < 0.1:
                session.choose_feedback(random.choice(MODES))
            else:
                session.play(random.choice(moves))
    return session.game


if __name__ == "__main__":
    installed = Plugins.load()
    for game in (played(seed, installed) for seed in range(int(sys.argv[1]))):
        log = [(turn.at, json.loads(codec.encode(turn.move))) for turn in game.log]
        record = {"puzzle": game.puzzle.givens.to_line(), "digest": digest(game), "log": log}
        print(json.dumps(record, separators=(",", ":")))
