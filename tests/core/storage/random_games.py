"""Play random games into a store, and record how each one looks to the release that played it.

    python tests/core/storage/random_games.py FOLDER COUNT

It runs under any release. `played-N.sqlite3` and `played-N.json` are its output under the release
whose store has version N.
"""

import hashlib
import json
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import sudoku_core
from sudoku_core import Puzzle, Session, play
from sudoku_core.plugins import Plugins
from sudoku_core.storage import Store


def _seen(squares, version):
    names = ["digit", "notes", "centre", "colour"]
    names += ["note_colours", "ruled_out", "filled"] * (version > 1)
    names += ["corner", "colours", "letters", "fogged"] * (version > 2)
    return [[getattr(square, name) for name in names] for square in squares]


def facts(session, version):
    """Return a game's score, and a digest of its entries, its board and any replay."""
    view, sheet = session.view(), session.game.sheet()
    boards = [view.squares]
    if view.solved:
        boards += [frame.squares for frame in play.review(session.game).frames]
    details = (
        [_seen(squares, version) for squares in boards],
        [(e.cell, e.digit, e.seconds, e.correct, e.standing) for e in sheet.entries],
        (sheet.hints, sheet.rewinds, sheet.hinted, view.can_undo, view.can_redo, view.feedback),
    )
    digest = hashlib.sha256(json.dumps(details, default=sorted).encode()).hexdigest()[:16]
    return [view.score.total, view.seconds, view.solved, digest]


def _puzzle(number, version):
    kinds = [{"shape": 4}, {"shape": 6}, {"shape": 6}, {"difficulty": "medium"}]
    if version > 1:
        kinds[1:2] = [{"shape": 6, "variants": name} for name in ("killer", "thermo")]
    kind = kinds[number % len(kinds)]
    if "shape" in kind:
        kind["shape"] = sudoku_core.Shape.of_size(kind["shape"])
    puzzle = sudoku_core.generate(number, **kind)
    if version > 2 and number % 3 == 0:
        from sudoku_core.rules import Fog

        return Puzzle(puzzle.givens.with_rules(Fog(puzzle.shape.cells[:9])))
    return puzzle


def _moves(random, puzzle, cell, cells, version):
    digit = random.choice(puzzle.shape.digits)
    moves = [
        *[play.Enter(cell, digit, random.random() < 0.8), play.Undo()] * 3,
        *[play.Enter(cell, puzzle.solution[cell]), play.Erase(cells)] * 3,
        *[play.Note(cells, digit, random.random() < 0.3), play.Redo()] * 2,
        *[play.Colour(cells, random.choice([1, 2])), play.FillNotes(), play.TidyNotes()],
        play.Rewind(),
    ]
    if version > 1:
        moves += [play.Checkpoint(), play.BackToCheckpoint(), play.ColourNote(cells, digit, 2)]
        moves += [play.FillSingles()] * (random.random() < 0.3)
    if version > 2:
        middle = (2 * cell.row + 1, 2 * cell.col + 1)
        moves += [play.CornerNote(cells, digit), play.Letter(cells, "B"), play.AddColour(cells, 3)]
        moves += [play.DrawCross(middle), play.DrawLine([middle, (middle[0], middle[1] - 2)])]
        moves += [play.Check(cells), play.Reveal(cell), play.OutsideHelp()]
    return moves


def _played(number, store, plugins, version):
    random, now, puzzle = Random(number), [0.0], _puzzle(number, version)
    modes = [strategy.name for strategy in plugins.strategies]
    scoring = random.choice([policy.name for policy in plugins.policies if policy.name != "none"])
    choices = {"feedback": random.choice(modes), "scoring": scoring, "plugins": plugins}
    session = Session(puzzle, store=store, clock=lambda: now[0], **choices)
    free = [cell for cell in puzzle.shape.cells if not puzzle.givens[cell]]
    cell = free[0]
    while not session.game.solved and len(session.game.log) < 50:
        now[0] += random.choice([0, 1, 1, 2, 4, 9])
        cell, luck = random.choice([cell, random.choice(free)]), random.random()
        cells = [cell, *random.sample(free, random.choice([0, 0, 2]))]
        with suppress(ValueError):  # a refused move
            if luck < 0.06:
                for _ in range(random.choice([1, 2, 3, 3, 6])):
                    session.hint()
            elif luck < 0.1:
                session.choose_feedback(random.choice(modes))
            elif luck < 0.11 and version > 1:
                session.steps(False)
            else:
                session.play(random.choice(_moves(random, puzzle, cell, cells, version)))
    for cell in free if random.random() < 0.7 else ():
        with suppress(ValueError):
            session.play(play.Enter(cell, puzzle.solution[cell]))
    session.close()
    return session


def main(folder, count):
    from sudoku_core.storage.tables import VERSION

    plugins, store = Plugins.load(), Store(folder)
    sessions = (_played(number, store, plugins, VERSION) for number in range(count))
    lines = [f'"{n}": {json.dumps(facts(own, VERSION))}' for n, own in enumerate(sessions, 1)]
    store.close()
    Path(folder, "facts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
