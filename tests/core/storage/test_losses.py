"""Losses, and the plugin settings that games rank by."""

import datetime
import json

import pytest

from sudoku_core import OptionError, generate
from sudoku_core.session import Lobby
from sudoku_core.storage import Store
from tests.cli.game.games import sudoku_says
from tests.core.storage.troubles import locked
from tests.playing import EASY, SIX, SMALL, VALIDITY, Player, blanks


def loser(store):
    player = Player("three-mistakes", store=store, settings={"mistakes": 1})
    player.wrong(blanks()[0])
    return player


def test_a_loss_is_listed_and_playing_on_is_no_win(store, sudoku_home):
    player = loser(store)
    (loss,) = store.history().losses
    assert store.unfinished() == [loss]
    assert ", lost, " in str(loss)
    player.reopen(Store(sudoku_home))
    player.session.choose_feedback(VALIDITY)
    assert player.finish().solved
    history = store.history()
    assert (history.wins, len(history.losses), store.unfinished()) == ((), 1, [])
    assert history.headline(datetime.date.today()).startswith("0 games won, 1 lost. Streak: 0")
    assert Lobby(store).result(player.session) is None


@pytest.mark.parametrize(
    "escape",
    [
        lambda player, store: player.session.restart(),
        lambda player, store: store.delete(player.session.game_id),
    ],
)
def test_a_loss_outlasts_its_game(store, escape):
    escape(loser(store), store)
    assert (len(store.history().losses), store.unfinished()) == (1, [])
    store.delete_result(store.history().losses[0].id)
    assert store.history().losses == ()


def test_time_that_runs_out_with_no_move_is_a_loss_even_in_an_outage(store, file):
    player = Player("countdown", store=store)
    with locked(file):
        player.wait(86_400)
        player.session.close()
    store.close()
    assert len(Store(file.parent).history().losses) == 1


def test_games_rank_by_the_settings_that_they_began_with(store):
    for seed, mistakes in enumerate((1, 5, 5)):
        puzzle = generate(seed, shape=4)
        Player("three-mistakes", puzzle, store=store, settings={"mistakes": mistakes}).finish()
    history = store.history()
    assert [(dict(row.settings), row.won) for row in history.standings] == [
        ({"mistakes": 1}, 1),
        ({"mistakes": 5}, 2),
    ]
    assert history.table(Lobby(store).titles)[1][1] == "Limited mistakes (Mistakes: 1)"


def test_stats_shows_losses_and_settings(store):
    loser(store)
    Player("three-mistakes", SMALL, store=store).finish()
    said = sudoku_says("stats").stdout
    assert "Feedback: Limited mistakes (Mistakes: 3). Scoring" in said
    assert "Lost games:\n  Easy 9x9, lost" in said
    data = json.loads(sudoku_says("stats", "--json").stdout)
    assert data["standings"][0]["settings"] == {"mistakes": 3}
    assert [game["lost"] for game in (*data["losses"], *data["unfinished"])] == [True, True]


def test_the_lobby_checks_merges_and_remembers_plugin_settings(store):
    lobby = Lobby(store)
    with pytest.raises(OptionError, match="belongs to three-mistakes"):
        lobby.use(plugin_settings=["mistakes=5"])
    lobby.use(feedback="three-mistakes", plugin_settings=["mistakes=5"])
    with pytest.raises(OptionError, match="whole number"):
        lobby.remember(plugin_settings={"mistakes": "many"})
    lobby.remember(plugin_settings={"multiple": "1.5"})
    assert lobby.begin(SIX).game.state.ranked_settings == (("mistakes", 5),)
    assert store.settings().plugin_settings == (("multiple", 1.5),)


def test_a_remembered_value_that_its_plugin_refuses_gives_way_to_the_default(store):
    store.remember(feedback="three-mistakes", plugin_settings={"mistakes": 0, "gone": 1})
    lobby = Lobby(store)
    for _ in range(2):
        assert lobby.begin(SIX).game.state.ranked_settings == (("mistakes", 3),)
    (warning,) = lobby.take_warnings()
    assert "using the default" in warning


def test_a_game_begun_from_a_position_is_not_replaced_by_a_look(store):
    lobby, cell = Lobby(store), blanks()[0]
    entries = EASY.givens.place(*cell, EASY.solution[cell])
    lobby.begin(EASY, entries=entries)
    lobby.begin(EASY)
    assert [game.grid for game in store.unfinished()] == [entries]
