"""No way round the rules sets a best time."""

import datetime
import time

import pytest

from sudoku_core import Puzzle, StorageError, generate
from sudoku_core.play import Check, Enter, Note, OutsideHelp, Reveal, Undo
from sudoku_core.session import Lobby
from sudoku_core.storage import Store
from tests.core.storage.troubles import sql
from tests.playing import CORRECTNESS, EASY, MEDIUM, SILENT, SIX, SMALL, Player, blanks

A, B = blanks(SIX)[:2]


def noted(store, feedback=SILENT):
    player = Player(feedback, SIX, store=store)
    player.play(Note([A], 1))
    return player


def think_in_notes(player):
    player.play(Note([B], 2), after=300)


@pytest.mark.parametrize(
    "learn",
    [
        Player.finish,
        think_in_notes,
        lambda player: player.session.hint(),
        lambda player: player.session.choose_feedback(CORRECTNESS),
        lambda player: (player.right(B), player.play(Undo())),
        lambda player: (player.right(B), player.session.restart()),
    ],
)
def test_what_another_attempt_told_counts_against_the_first(store, learn):
    first, stays_open = noted(store), learn in (Player.finish, think_in_notes)
    (game,) = store.unfinished()
    learn(noted(store))
    if not stays_open:
        assert first.reopen(store, game.id).attempt > 1
    assert first.finish().attempt > 1
    assert store.history().ranked == ()


def test_an_attempt_that_told_nothing_costs_the_first_nothing(store):
    first = noted(store)
    noted(store)
    seconds = first.finish().seconds
    assert store.history().standings[0].best_seconds == seconds


def test_a_later_attempt_does_not_unseat_a_win(store):
    first = noted(store)
    first.finish()
    noted(store).session.hint()
    noted(store).finish()
    first.session.review()
    assert [win.attempt for win in store.history().wins] == [1, 3]


def test_studying_a_fresh_copy_runs_the_first_attempts_clock(store):
    first, looker = noted(store), Player(puzzle=SIX, store=store)
    looker.wait(200)
    looker.session.close()
    for _ in range(2):
        view = first.reopen(store)
        assert (view.seconds, view.attempt) == (205, 1)


def test_a_deleted_game_is_gone_but_was_an_attempt(store):
    noted(store)
    (game,) = store.unfinished()
    store.delete(game.id)
    assert store.unfinished() == []
    with pytest.raises(StorageError, match="no saved game"):
        Player().reopen(store, game.id)
    assert noted(store).view.attempt == 2


@pytest.mark.parametrize(
    "help_",
    [
        lambda session: session.hint(),
        lambda session: (session.hint(), session.hint()),
        lambda session: session.play(Reveal(B)),
        lambda session: session.play(OutsideHelp()),
        lambda session: (session.play(Enter(B, SIX.solution[B])), session.play(Check())),
    ],
)
def test_no_help_sets_a_best_time_though_the_player_types_every_digit(store, help_):
    player = noted(store)
    help_(player.session)
    player.finish()
    history = store.history()
    assert (history.wins[0].helped, history.standings[0].best_seconds) == (True, None)


@pytest.mark.parametrize("left", [1, 30])
def test_a_nearly_full_grid_is_a_win_but_sets_no_best_time(store, left):
    cells = list(EASY.solution.cells)
    for cell in blanks()[:left]:
        cells[EASY.shape.index(*cell)] = 0
    player = Player(puzzle=Puzzle(EASY.givens.with_cells(cells)), store=store)
    player.finish()
    assert [(row.won, row.best_seconds) for row in store.history().standings] == [(1, None)]
    assert "so few blanks" in Lobby(store).result(player.session).lines[1]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_the_fullest_puzzle_that_is_dealt_can_set_a_best_time(store, size):
    dealt = (generate(seed, shape=size, difficulty="beginner") for seed in range(12))
    Player(puzzle=max(dealt, key=lambda puzzle: puzzle.givens.filled), store=store).finish()
    assert store.history().standings[0].best_seconds


def test_a_puzzle_with_one_more_given_is_another_attempt_at_the_same_one(store):
    Player(puzzle=SIX, store=store).finish()
    again = Puzzle(SIX.givens.place(*A, SIX.solution[A]))
    assert Player(puzzle=again, store=store).view.attempt == 2


def test_a_deleted_result_gives_up_its_best_time_but_was_an_attempt(store):
    noted(store).finish()
    store.delete_result(store.history().wins[0].id)
    assert (store.history().wins, store.history().standings) == ((), ())
    assert noted(store).view.attempt == 2


def test_a_clock_that_once_ran_ahead_spoils_neither_streak_nor_order(file):
    today = datetime.date.today()
    with Store(file.parent) as store:
        Player(puzzle=SMALL, store=store, title="ahead").finish()
        Player(puzzle=MEDIUM, store=store, title="ahead").right(blanks(MEDIUM)[0])
        sql(file, f"UPDATE games SET day = '2999-01-01', updated = {time.time() + 1e9}")
        assert store.history().streaks(today) == (0, 0)
        Player(puzzle=SIX, store=store, title="now").finish()
        Player(store=store, title="now").right(blanks()[0])
        assert store.history().streaks(today) == (1, 1)
        assert store.history().wins[-1].title == store.unfinished()[0].title == "now"
