import datetime
import pickle

import attrs
import pytest

from sudoku_core import OptionError, Session, generate, rate
from sudoku_core.desk import Desk
from sudoku_core.generating import daily
from sudoku_core.play import Enter, FillNotes, Pause
from sudoku_core.session import Lobby
from sudoku_core.storage import History, Store
from tests.playing import EASY, MEDIUM, SIX, SMALL, Player, blanks

TODAY = datetime.date.today()
YESTERDAY = TODAY - datetime.timedelta(1)


@pytest.fixture
def lobby(sudoku_home):
    with Store(sudoku_home) as store:
        yield Lobby(store)


def win(session):
    puzzle = session.game.puzzle
    for cell in blanks(puzzle):
        session.play(Enter(cell, puzzle.solution[cell]))
    return session


def open_daily(lobby, *which):
    pickle.dumps(lobby.daily(*which))
    (desk := Desk(lobby)).daily(*which)
    return desk.session


def test_a_game_is_in_the_newspaper_style_with_a_seed_or_without(lobby):
    assert 34 <= lobby.recipe()().givens.filled <= 37
    assert lobby.recipe(seed=3)() == generate(3, difficulty="easy")
    assert 34 <= lobby.recipe(seed=3)().givens.filled <= 37
    lobby.use(difficulty="extreme")
    assert lobby.recipe(givens="36")().givens.filled == 36


def test_a_newcomer_is_one_until_the_first_move_or_the_welcomes_end(lobby):
    session = lobby.begin(EASY)
    assert Desk(lobby).welcoming
    lobby.use(welcome=False)
    assert not Desk(lobby).welcoming
    session.play(FillNotes())
    assert not Desk(Lobby(lobby.store)).welcoming


def test_a_typed_puzzle_is_kept_before_any_move_and_is_no_attempt_yet(lobby):
    lobby.begin(SIX).close()
    lobby.begin(EASY, "Typed", keep=True).close()
    lobby.begin(EASY).close()
    (game,) = lobby.store.unfinished()
    assert (game.title, game.grid, lobby.resume().view().attempt) == ("Typed", EASY.givens, 1)
    lobby.store.delete(game.id)
    assert lobby.store.unfinished() == []
    assert lobby.begin(EASY).view().attempt == 1


def test_each_level_has_its_daily_and_tomorrows_is_not_out(lobby):
    assert lobby.daily()[0]() == daily(TODAY, "easy")
    assert rate(lobby.daily("medium", YESTERDAY)[0]()).difficulty == "medium"
    with pytest.raises(OptionError, match="not out yet"):
        lobby.daily("easy", TODAY + datetime.timedelta(1))
    with pytest.raises(OptionError, match="beginner"):
        lobby.daily("gentle")


def test_the_calendar_shows_each_days_game_and_a_won_day_opens_won(lobby):
    won = win(open_daily(lobby, "easy"))
    open_daily(lobby, "easy", YESTERDAY).play(FillNotes())
    open_daily(lobby, "beginner").play(FillNotes())
    for kind in ("easy", None):
        assert {day: game.won for day, game in lobby.store.dailies(kind).items()} == {
            YESTERDAY: False,
            TODAY: True,
        }
    assert (lobby.daily_game("beginner").won, lobby.daily_game("hard")) == (False, None)
    again = open_daily(lobby, "easy")
    assert (again.game, lobby.result(again).daily_streak) == (won.game, 1)


@pytest.mark.parametrize("leave", [Session.close, Session.restart])
def test_a_daily_that_was_begun_stays_that_days_whatever_the_date_gives_now(lobby, leave):
    session = lobby.begin(EASY, f"Daily easy {YESTERDAY}")
    session.play(FillNotes())
    leave(session)
    assert open_daily(lobby, "easy", YESTERDAY).puzzle == EASY


def test_a_game_with_moves_is_offered_before_a_typed_puzzle_and_a_dealt_one_is_not_kept(lobby):
    lobby.begin(EASY, "played").play(FillNotes())
    lobby.begin(SIX, "typed", keep=True).close()
    lobby.begin(MEDIUM, "pasted", candidates={blanks(MEDIUM)[0]: {1, 5}}).close()
    lobby.begin(SMALL, "dealt").play(Pause())
    assert [game.title for game in lobby.store.unfinished()] == ["played", "pasted", "typed"]
    assert lobby.resume().view().title == "played"


def test_a_daily_of_no_set_level_stands_under_its_own(lobby):
    saturday = datetime.date(2024, 6, 1)
    win(lobby.begin(daily(saturday), f"Daily {saturday}"))
    assert lobby.daily_game("medium", saturday).won
    assert lobby.store.dailies("easy") == {}


def test_a_daily_streak_counts_puzzles_won_on_their_own_day(lobby):
    win(lobby.begin(SMALL))
    (game,) = lobby.store.history().wins

    def won(kind, days_ago, late=0):
        date = TODAY - datetime.timedelta(days_ago)
        return attrs.evolve(game, title=f"Daily {kind} {date}", day=date + datetime.timedelta(late))

    history = History((won("easy", 3), won("easy", 2, late=2), won("hard", 1), won("easy", 0)))
    assert history.daily_streaks(TODAY) == (2, 2)
    assert history.daily_streaks(TODAY, "easy") == (1, 1)
    assert history.headline(TODAY).endswith("Daily streak: 2 days (longest 2).")


def test_a_result_sets_a_win_against_par_and_the_best_before_it(lobby):
    def finished(seed, seconds, hint=False):
        puzzle = generate(seed, shape=4)
        player = Player(puzzle=puzzle, store=lobby.store)
        assert lobby.result(player.session) is None
        if hint:
            player.session.hint()
        player.wait(seconds)
        player.finish(after=0)
        return player.session

    sessions = [finished(1, 90), finished(2, 70), finished(3, 80), finished(4, 5, hint=True)]
    results = [lobby.result(session) for session in (*sessions, finished(1, 5))]
    assert [result.lines[1] for result in results] == [
        "Your first time to beat.",
        "A new best time! It was 1:30.",
        "Your best is 1:10.",
        "Your best is 1:10. A game with help sets no best time.",
        "Your best is 1:10. Only a puzzle's first attempt ranks.",
    ]
    assert ["par" in result.lines[0] for result in results[2:4]] == [True, False]
    assert attrs.evolve(results[0], par_seconds=100.0).lines[::2] == (
        "1:30 is 0:10 under par (1:40).",
        "Streak: 1 day.",
    )


def test_the_daily_killer_has_its_own_calendar(lobby):
    session = open_daily(lobby, "killer")
    session.play(FillNotes())
    assert session.game.puzzle == daily(TODAY, variants="killer")
    assert (lobby.daily_game("killer").variant, lobby.daily_game()) == ("killer", None)


def test_the_chosen_variants_shape_the_next_game_but_not_a_seeds(lobby):
    lobby.remember(variants=["x"], size=6, difficulty="beginner")
    assert lobby.recipe()().shape.variant == "x"
    assert lobby.recipe(variants=())().shape == lobby.recipe(seed=1, size=6)().shape == SIX.shape
    assert lobby.recipe(variants=["windoku"])().shape.size == 9
    lobby.remember(variants=["windoku"])
    assert lobby.recipe()().shape.size == 9
    assert lobby.recipe(size=6)().shape == SIX.shape
    with pytest.raises(OptionError, match="killer"):
        lobby.use(variants=["kiler"])


def test_a_remembered_variant_whose_plugin_is_gone_gives_way(lobby):
    lobby.store.remember(variants=["gone"])
    later = Lobby(lobby.store)
    assert later.choices.variants == ()
    assert later.take_warnings() == ["your variant 'gone' is not installed; using the default"]
