import datetime

import attrs
import pytest

from sudoku_core import generate
from sudoku_core.storage import History
from tests.playing import CORRECTNESS, EASY, MEDIUM, SILENT, SMALL, Player, blanks

TODAY = datetime.date(2030, 5, 20)


def test_standings_give_the_best_and_the_median(store):
    views = [
        Player(SILENT, generate(seed, shape=6, difficulty="beginner"), store=store).finish(after)
        for seed, after in enumerate((2, 30, 5))
    ]
    (standing,) = store.history().standings
    assert (standing.won, standing.mode, standing.difficulty) == (3, SILENT, "beginner")
    assert (standing.best_seconds, standing.typical_seconds) == (views[0].seconds, views[2].seconds)
    assert standing.best_score == views[0].score.total
    assert standing.typical_score == views[2].score.total
    assert store.history().table()[1][:4] == ("6x6 beginner", SILENT, "correct-and-quick", "3")


def test_a_game_ranks_under_its_most_revealing_mode(store):
    player = Player(SILENT, SMALL, store=store)
    player.session.choose_feedback(CORRECTNESS)
    player.session.choose_feedback(SILENT)
    player.finish()
    assert store.history().standings[0].mode == CORRECTNESS


def test_only_a_puzzles_first_attempt_ranks(store):
    slow = Player(puzzle=SMALL, store=store).finish(after=20)
    assert Player(puzzle=SMALL, store=store).finish(after=1).attempt == 2
    history = store.history()
    assert (len(history.wins), history.standings[0].best_seconds) == (2, slow.seconds)


def test_hints_cannot_set_a_best_time(store):
    session = Player(puzzle=SMALL, store=store).session
    while not session.game.solved:
        session.hint()
    assert store.history().standings[0].best_seconds is None


def test_reviews_show_the_technique_that_is_missed_most(store):
    player = Player(store=store)
    player.right(blanks()[0], after=200)
    player.finish()
    assert store.history().most_missed is None
    (stall,) = player.session.review().stalls
    assert store.history().most_missed == stall.step.technique


@pytest.fixture
def win(store):
    Player(puzzle=SMALL, store=store).finish()
    return store.history().wins[0]


@pytest.mark.parametrize(
    ("days_ago", "streaks"),
    [([], (0, 0)), ([1, 0, 0], (2, 2)), ([2, 1], (2, 2)), ([3, 2], (0, 2)), ([9, 8, 7, 0], (1, 3))],
)
def test_a_streak_is_a_run_of_days_with_a_win(win, days_ago, streaks):
    wins = tuple(attrs.evolve(win, day=TODAY - datetime.timedelta(days)) for days in days_ago)
    assert History(wins).streaks(TODAY) == streaks


def test_progress_is_the_median_share_of_par(win):
    wins = [attrs.evolve(win, seconds=share * win.par_seconds) for share in (3, 2, 9, 1, 1, 2)]
    assert [share for _, share in History(tuple(wins)).progress(2)] == pytest.approx([3, 1])
    assert History(()).progress(5) == ()


def test_the_table_runs_from_large_to_small_and_from_easy_to_unrated(store):
    Player(puzzle=generate(1), store=store, rate_later=True, scoring="accuracy").finish()
    for puzzle in (SMALL, MEDIUM, EASY):
        Player(
            puzzle=puzzle, store=store, scoring="none" if puzzle is SMALL else "accuracy"
        ).finish()
    rows = store.history().table()[1:]
    assert [row[0] for row in rows] == ["9x9 easy", "9x9 medium", "9x9 unrated", "4x4 beginner"]
    assert rows[0][-2:] == (f"{100 * len(blanks()):,}",) * 2
    assert rows[-1][-2:] == ("-", "-")
