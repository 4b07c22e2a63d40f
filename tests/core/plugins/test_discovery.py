import sys
from types import SimpleNamespace

import pytest

from sudoku_core import OptionError
from sudoku_core.plugins import Feedback, Plugins, Score, hookimpl
from sudoku_core.storage import Store
from tests.playing import CORRECTNESS, MODES, SMALL, Player, blanks


def plugin(**changes):
    """A plugin with one strategy and one policy, both named `mine`."""
    fields = {
        "name": "mine",
        "description": "Mine.",
        "reveals": "correctness",
        "assess": lambda position: Feedback(message="Hello\x1b[2J"),
        "score": lambda sheet: Score({"Flat": 7}),
    }
    item = SimpleNamespace(**{**fields, **changes})
    return SimpleNamespace(
        sudoku_feedback_strategies=hookimpl(lambda: [item]),
        sudoku_scoring_policies=hookimpl(lambda: [item]),
    )


def player_of(plugins, **options):
    return Player("mine", SMALL, scoring="mine", plugins=plugins, **options)


def test_the_built_ins_arrive_through_entry_points():
    plugins = Plugins.load()
    assert [strategy.name for strategy in plugins.strategies][:3] == list(MODES)
    assert [policy.name for policy in plugins.policies][:3] == [
        "correct-and-quick",
        "accuracy",
        "none",
    ]
    assert not plugins.problems


def test_a_plugin_plays_and_its_words_stay_text():
    view = player_of(Plugins.load(extra=plugin())).view
    assert (view.message, view.score.total) == ("Hello\\x1b[2J", 7)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(OptionError, match=r"'nope'; choose verify-on-complete, per-move-validity"):
        Player("nope")
    with pytest.raises(OptionError, match=r"'nope'; choose correct-and-quick, accuracy"):
        Player(scoring="nope")


@pytest.mark.parametrize(
    "code", ["import no_such_module", "raise SystemExit(3)", "def (:", "x = 1"]
)
def test_an_installed_plugin_that_fails_to_load_is_named(code, tmp_path, monkeypatch):
    info = tmp_path / "broken-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[sudoku.plugins]\nshaky = a_broken_plugin\n")
    (tmp_path / "a_broken_plugin.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    player = Player(puzzle=SMALL, plugins=None)
    sys.modules.pop("a_broken_plugin", None)
    (warning,) = player.session.take_warnings()
    assert warning.startswith("plugin 'shaky' failed to load")
    assert player.finish().solved


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (plugin(name=None), "`name`"),
        (plugin(name="a\nb"), "control characters"),
        (plugin(reveals="all"), "nothing, conflicts or correctness"),
        (plugin(assess=None), "`assess`"),
        (SimpleNamespace(sudoku_scoring_policies=hookimpl(lambda: 1 / 0)), "ZeroDivisionError"),
        (SimpleNamespace(sudoku_scoring_policy=hookimpl(lambda: None)), "sudoku_scoring_policy"),
    ],
)
def test_a_malformed_plugin_is_named_and_the_others_load(broken, words):
    plugins = Plugins.load(bad=broken, good=plugin(name="good"))
    (problem,) = plugins.problems
    assert "'bad'" in problem
    assert words in problem
    assert plugins.policy("good").name == "good"


def test_a_repeated_name_is_reported_and_the_first_is_kept():
    plugins = Plugins.load(copycat=plugin(name="accuracy"))
    assert plugins.problems == (
        "plugin 'copycat' repeats the scoring policy name 'accuracy'; the first one is kept",
    )
    assert plugins.policy("accuracy").description != "Mine."


@pytest.mark.parametrize(
    "fault", [lambda _: 1 / 0, lambda _: sys.exit(), lambda _: 5, lambda _: Score({"x": 1e30}).y]
)
def test_a_plugin_that_fails_in_play_is_named_once_and_the_game_goes_on(fault):
    player = player_of(Plugins.load(extra=plugin(assess=fault, score=fault)))
    view = player.finish()
    assert (view.message, view.scoring) == ("Solved!", "correct-and-quick")
    assert sorted(warning.split(" failed")[0] for warning in player.session.take_warnings()) == [
        "feedback strategy 'mine'",
        "scoring policy 'mine'",
    ]


def test_a_game_whose_plugin_is_gone_still_opens(tmp_path):
    store = Store(tmp_path)
    player = player_of(Plugins.load(extra=plugin()), store=store)
    grid = player.right(blanks(SMALL)[0]).grid
    view = player.reopen(store)
    assert (view.grid, view.feedback, view.scoring) == (grid, CORRECTNESS, "mine")
    assert ["'mine' is not installed" in text for text in player.session.take_warnings()] == [
        True
    ] * 2
    assert player.finish().solved


def test_a_won_game_keeps_its_score_when_its_plugin_is_gone(tmp_path):
    store = Store(tmp_path)
    player = player_of(Plugins.load(extra=plugin()), store=store)
    won = player.finish()
    view = player.reopen(store, store.history().wins[0].id)
    assert (view.score, view.scoring, view.seconds) == (won.score, "mine", won.seconds)
