"""Losing, settings, titles, and the built-in plugins."""

import re

import attrs
import pytest

import sudoku_core.rules
from sudoku_core import Game, MoveError, OptionError, Session, plugins
from sudoku_core.play import Enter, Erase, Mark, Note, Pause, Resume, Undo
from sudoku_core.play.moves import Mode
from sudoku_core.plugins import Feedback, Plugins, Setting
from sudoku_core.storage import Store
from sudoku_core.storage.games import Saved
from tests.core.plugins.test_discovery import player_of, plugin
from tests.playing import CORRECTNESS, SILENT, SMALL, VALIDITY, Player, blanks, installed

A, B, C = blanks()[:3]


def test_every_wrong_entry_counts_and_erasing_gives_no_life_back():
    player = Player("three-mistakes")
    for move in (Enter(A, 3), Erase([A]), Enter(A, 3), Undo()):
        view = player.play(move, after=1)
    assert (view.status, view.lost) == ("Mistakes 2/3", False)
    view = player.wrong(B)
    assert (view.status, view.loss) == ("Lost", "Game lost: that was mistake 3 of 3.")
    assert view.message.startswith(view.loss)
    assert player.right(A).message == ""


def test_a_loss_survives_undo_a_change_of_mode_a_restart_and_the_plugins_removal(tmp_path):
    store = Store(tmp_path)
    fatal = plugin(assess=lambda position: Feedback(lost=bool(position.entries)))
    player = player_of(Plugins.load(extra=fatal), store=store)
    assert player.right(blanks(SMALL)[0]).lost
    assert player.play(Undo()).lost
    assert player.reopen(store, player.session.game_id).lost
    assert player.session.choose_feedback(SILENT).lost
    view = player.finish()
    assert (view.solved, view.lost) == (True, True)
    assert "does not count as a win" in view.message
    view = player.session.restart()
    assert (view.lost, view.attempt) == (False, 2)


@pytest.mark.parametrize("notice", ["view", "tick", "close"])
def test_time_runs_out_with_no_move(notice, tmp_path):
    store = Store(tmp_path)
    player = Player("countdown", store=store, settings={"multiple": "0.5"})
    player.wait(player.view.par_seconds / 2 - 10)
    assert player.view.status in ("0:10 left", "0:11 left")
    player.play(Pause(), after=0)
    assert not player.play(Resume(), after=1000).lost
    player.wait(11)
    getattr(player.session, notice)()
    assert player.session.game.lost
    assert player.reopen(store, player.session.game_id).lost


@pytest.mark.parametrize("late", ["win", "change of mode"])
def test_no_move_saves_a_game_whose_time_has_run_out(late):
    player, (last, *others) = Player("countdown", SMALL), blanks(SMALL)
    for cell in others:
        view = player.right(cell, after=0)
    player.wait(2 * view.par_seconds + 1)
    view = player.right(last) if late == "win" else player.session.choose_feedback(VALIDITY)
    assert view.lost


def test_a_win_in_time_is_never_lost():
    player = Player("countdown", SMALL)
    player.finish(after=0)
    player.wait(9999)
    assert not player.session.tick().lost


def test_check_notes_marks_a_note_that_a_digit_rules_out():
    player = Player("check-notes")
    player.play(Note([A], 2))
    view = player.play(Note([A], 3, centre=True))
    assert view[A].note_marks == ((3, Mark.CONFLICT),)
    assert (view.message, view.named) == ("The note 3 in r1c1 is ruled out.", {A})
    assert dict(player.play(Enter(B, 2, tidy=False))[A].note_marks).keys() == {2, 3}


def test_a_streak_grows_and_a_mistake_ends_it():
    player = Player(CORRECTNESS, scoring="streak")
    cells = blanks()
    bonuses = [dict(player.right(cell).score.parts)["streaks"] for cell in cells[:3]]
    player.wrong(cells[3])
    bonuses += [dict(player.right(cell).score.parts)["streaks"] for cell in cells[3:5]]
    assert bonuses == [0, 5, 15, 15, 20]


@pytest.mark.parametrize(
    ("reveals", "count"), [("nothing", 0), ("conflicts", 1), ("correctness", 2)]
)
def test_a_strategy_sees_the_mistakes_that_it_may_reveal(reveals, count):
    counter = plugin(reveals=reveals, assess=lambda p: Feedback(status=str(p.mistakes)))
    player = Player("mine", plugins=Plugins.load(extra=counter))
    player.wrong(B)
    assert player.play(Enter(A, 3)).status == str(count)


def test_a_policy_sees_the_clock_and_its_own_settings():
    timer = plugin(
        settings=[Setting("rate", 2)],
        score=lambda sheet: plugins.Score({"time": sheet.seconds * sheet.settings["rate"]}),
    )
    player = player_of(Plugins.load(extra=timer), settings={"rate": "3", "other": 1})
    player.wait(7)
    assert (player.view.score.total, player.view.settings) == (21, (("rate", 3),))


def test_a_mode_chosen_before_the_first_move_is_the_one_that_ranks():
    player = Player(VALIDITY)
    player.session.choose_feedback("check-notes")
    player.right(A)
    player.session.choose_feedback(VALIDITY)
    assert player.session.game.state.ranked_mode.name == "check-notes"


def test_a_status_is_short_and_stays_text():
    chatty = plugin(assess=lambda _: Feedback(status="\x1b" + "x" * 99))
    assert player_of(Plugins.load(extra=chatty)).view.status == "\\x1b" + "x" * 19 + "…"


def test_a_game_keeps_the_settings_that_it_began_with(tmp_path):
    store = Store(tmp_path)
    player = Player("three-mistakes", store=store, settings={"mistakes": 9})
    assert player.session.choose_settings({"mistakes": "5"}).status == "Mistakes 0/5"
    player.right(A)
    with pytest.raises(MoveError, match="keeps the settings"):
        player.session.choose_settings({"mistakes": 6})
    player.reopen(store)
    player.session.choose_settings({"multiple": 3})
    assert player.session.game.state.ranked_settings == (("mistakes", 5),)
    player.session.choose_feedback("countdown")
    assert player.session.choose_feedback("three-mistakes").status == "Mistakes 0/5"
    assert player.view.settings == (("mistakes", 5), ("multiple", 3.0))
    assert player.session.restart().settings == (("mistakes", 5),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("mistakes=0", "mistakes takes a whole number from 1 up, not '0'"),
        ("mistakes=2.5", "whole number"),
        (f"mistakes={'9' * 5000}", "whole number"),
        ("multiple=nan", "a number from 0.001 to 100"),
        ("mistakes", "NAME=VALUE"),
        ("lives=3", r"unknown setting 'lives'; choose mistakes \(for three-mistakes\)"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_setting_says_what_is_wanted(text, words):
    with pytest.raises(OptionError, match=words):
        installed().read_settings([text])


def test_a_setting_of_a_plugin_that_is_not_chosen_names_its_owner():
    assert installed().read_settings(["multiple=3"], "countdown") == {"multiple": 3.0}
    with pytest.raises(OptionError, match="belongs to countdown"):
        installed().read_settings(["multiple=3"], VALIDITY, "accuracy")


def test_a_setting_has_the_type_of_its_default():
    flag, pace = Setting("flag", False), Setting("pace", "slow", choices=["slow", "fast"])
    assert [flag.read(given) for given in ("Yes", "off", True)] == [True, False, True]
    assert (pace.read("fast"), pace.takes, pace.title) == ("fast", "slow or fast", "Pace")
    for setting, bad in ((flag, 1), (flag, "maybe"), (pace, "brisk"), (Setting("n", 1), True)):
        with pytest.raises(OptionError, match=setting.name):
            setting.read(bad)
    with pytest.raises(OptionError, match="from 1 up"):
        Setting("n", 0, minimum=1)


@pytest.mark.parametrize("own", [None, 7, {"depth": 3}, ["a"], "", print])
def test_a_plugins_own_title_and_settings_are_left_alone(own):
    loaded = Plugins.load(extra=plugin(title=own, settings=own))
    view = player_of(loaded).view
    assert (loaded.problems, view.feedback_title, view.settings) == ((), "Mine", ())
    assert view.score.total == 7


@pytest.mark.parametrize("name", ["countdown", "three-mistakes", "check-notes", "streak"])
def test_a_plugin_keeps_a_name_that_a_built_in_one_has(name):
    loaded = Plugins.load(extra=plugin(name=name))
    assert not loaded.problems
    assert loaded.strategy(name).description == loaded.policy(name).description == "Mine."


def test_a_released_game_does_not_fall_to_a_built_in_plugin_of_its_lost_plugins_name():
    for edition, name in ((1, VALIDITY), (2, "countdown")):
        saved = Saved(Game(SMALL).play(Mode("countdown", "conflicts", edition)))
        assert Session(saved, plugins=installed()).view().feedback == name


def test_a_won_game_whose_strategy_is_gone_says_that_it_is_not_installed():
    game = Game(SMALL).play(Mode("gone", "conflicts", 2))
    for cell in blanks(SMALL):
        game = game.play(Enter(cell, SMALL.solution[cell]))
    session = Session(Saved(game), plugins=installed())
    assert session.view().message == "Solved!"
    (warning,) = session.take_warnings()
    assert warning.startswith("feedback strategy 'gone' is not installed")


def test_a_preview_keeps_the_marks_of_all_but_the_changed_digit():
    player = Player("check-notes", SMALL)
    player.play(Note([(1, 0)], 2))
    view = player.play(Enter((0, 3), 2))
    assert view[1, 0].note_marks
    preview = player.session.preview(Erase([(0, 3)]), view)
    assert (preview[0, 3].digit, preview[0, 3].mark) == (0, None)
    assert (preview[0, 0], preview[1, 0]) == (view[0, 0], view[1, 0])


def test_a_plugin_may_offer_rules_alone_and_their_faults_are_reported():
    def offering(*rules):
        return Plugins.load(
            mine=type("Rules", (), {"sudoku_rules": plugins.hookimpl(lambda: rules)})
        )

    own = type("Own", (sudoku_core.rules.Cage,), {"name": "own"})
    assert (offering(own).rules, offering(own).problems) == ((own,), ())
    copy = type("Copy", (own,), {"name": sudoku_core.rules.Cage.name})
    assert "a built-in rule has" in offering(copy).problems[0]
    assert "needs a `name`" in offering(int).problems[0]


def test_no_identifier_reaches_the_player():
    offers = (*installed().strategies, *installed().policies)
    identifiers = "|".join([*(offer.name for offer in offers if "-" in offer.name), "provisional"])
    for strategy in installed().strategies:
        view = Player(strategy.name).wrong(A)
        texts = (view.feedback_title, view.feedback_description, view.message, view.score_text)
        assert not re.search(identifiers, " ".join([*texts, *view.score_help]))


def test_the_score_is_one_number_with_its_parts_on_request():
    player = Player(CORRECTNESS, scoring="accuracy")
    assert player.right(A).score_text == "100"
    view = player.wrong(B)
    assert view.score_text == "-200"
    assert view.score_help[1:4] == (
        "+100 for 1 right entry",
        "-300 for 1 wrong digit",
        "That makes -200 so far.",
    )
    assert attrs.evolve(view, score=None).score_text == ""
