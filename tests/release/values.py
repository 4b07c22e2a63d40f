"""One of each public value, made through public calls alone."""

import datetime
import tempfile

import sudoku_core as core
from sudoku_core import formats, logic, play, plugins
from sudoku_core.storage import Settings, Standing, Store

LINE = "143223413124.2.."
TIMED = ("Summary", "History")  # They hold the day of the recording.


def fresh():
    puzzle, broken = core.Puzzle(LINE), core.Grid.parse(".4.....1....42.2")
    moves = [
        *(play.Note([(3, 0)], 4), play.Colour([(3, 0)], 1), play.FillNotes(), play.TidyNotes()),
        *(play.Enter((3, 0), 3), play.Rewind(), play.Erase([(3, 2)]), play.Undo(), play.Redo()),
        *(play.Pause(), play.Resume(), play.Enter((3, 0), 4)),
    ]
    game = core.Game(puzzle)
    for second, move in enumerate(moves):
        game = game.play(move, at=10.0 * second)
    won = game.play(play.Enter((3, 2), 1), at=200.0).play(play.Enter((3, 3), 3), at=210.0)
    with tempfile.TemporaryDirectory() as folder:
        store = Store(folder)
        session = core.Session(puzzle, scoring="accuracy", store=store, clock=lambda: 0.0)
        session.play(play.Enter((3, 0), 4))
        view = session.hint()
        session.play(play.Enter((3, 2), 1))
        session.play(play.Enter((3, 3), 3))
        session.close()
        history = store.history()
        store.close()
    exercise = play.Exercise.of("xy-wing", seed=1)
    step, cell = exercise.step, core.Cell(3, 0)
    entry = plugins.Entry(cell=cell, digit=4, seconds=1.0, correct=True, standing=True)
    values = [
        *(*moves, game, play.review(won), view, view.hint, view[3, 0], exercise, step),
        *(puzzle, broken, puzzle.shape, cell, puzzle.shape.houses[9], broken.conflicts()[0]),
        *(core.diagnose(broken), core.rate(puzzle), step.board, step.eliminations[0]),
        *(logic.TECHNIQUES["x-wing"], logic.Link(step.candidates[:1], step.candidates[1:2], True)),
        *(core.Record(broken, title="Title"), formats.Block(LINE.encode() + b"\n", "list", 1)),
        *(play.Judgement(True, "Right.", step), play.Mark.WRONG, play.Pen.NOTE),
        *(plugins.Reveals.CONFLICTS, entry),
        *(plugins.Feedback({cell: "wrong"}, "No."), plugins.Score({"Entries": 3})),
        plugins.Position(givens=puzzle.givens, grid=puzzle.solution, last=cell, solution=None),
        plugins.Sheet(
            entries=(entry,),
            par=5.0,
            blanks=3,
            hints=0,
            rewinds=0,
            hinted=frozenset(),
            solved=False,
        ),
        *(Settings(theme="dark"), history, history.wins[0]),
        Standing(
            shape=puzzle.shape,
            difficulty="easy",
            mode="per-move-validity",
            scoring="accuracy",
            won=1,
            best_seconds=9.0,
            typical_seconds=9.0,
            best_score=5,
            typical_score=5,
        ),
        *(core.FormatError("too short", "list", 3), core.NoSolutionError("none")),
    ]
    named = {type(value).__name__: value for value in values}
    named["Puzzle, 6x6"] = core.generate(1, shape=6)
    named["Puzzle, 9x9"] = core.daily(datetime.date(2026, 1, 1))
    return named
