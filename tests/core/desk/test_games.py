"""Games come and go at a desk, and slow work is done behind it."""

import datetime
import random

import pytest

from sudoku_core import Session
from sudoku_core.desk import (
    COMMANDS,
    Task,
    day_words,
    dialogs,
    heading_of,
    scene_of,
    suggestions,
    words_of,
)
from sudoku_core.play import Enter, Pen
from tests.playing import EASY, SMALL, blanks, wrong_but_valid
from tests.published import WORDS, drawn

A, B = blanks()[:2]


def said(desk):
    return "\n".join(paragraph.text for paragraph in words_of(desk))


def submit(form, **values):
    """Fill in a dialog, and press its last button."""
    form.values.update(values)
    list(form.fields())
    return [*form.buttons.values()][-1]()


def solve(desk):
    puzzle = desk.session.puzzle
    for cell in blanks(puzzle):
        desk.select(cell)
        desk.press(puzzle.solution[cell])


def test_a_newcomer_is_told_the_rule_until_the_first_digit(sit):
    desk = sit()
    assert "Fill every row, column and box with 1 to 9, each once." in said(desk)
    assert desk.view.feedback not in said(desk)
    desk.press(1)
    assert "Welcome" not in said(desk) + said(sit(SMALL))


def test_the_offer_to_go_on_ends_with_the_first_move(sit):
    sit().press(1)
    desk = sit(None)
    desk.take(desk.lobby.begin(SMALL), offer=True)
    assert COMMANDS["continue"].possible(desk)
    COMMANDS["continue"].run(desk)
    assert desk.view[A].digit == 1
    desk.begin(SMALL, offer=True)
    desk.right_click(blanks(SMALL)[0], 1)
    assert not COMMANDS["continue"].possible(desk)


def test_a_typed_in_puzzle_is_kept_and_deleting_it_empties_the_desk(sit, store):
    desk = sit(None)
    desk.begin(SMALL, "Typed in", keep=True)
    (game,) = store.unfinished()
    desk.delete(game)
    desk.tick()
    assert (desk.empty, store.unfinished()) == (True, [])
    assert scene_of(desk).cover


def test_a_move_or_escape_gives_up_what_is_awaited(desk):
    desk.hint()
    assert desk.busy == [Task.HINT]
    desk.press(1)
    assert not desk.busy
    desk.new_game(difficulty="extreme")
    assert Task.PUZZLE in said(desk)
    desk.escape()
    desk.finish()
    assert desk.view.givens == EASY.givens


def test_a_request_that_fails_leaves_the_game_in_play(desk):
    desk.new_game(size=4, difficulty="expert")
    desk.finish()
    assert "4x4" in desk.remarks[0]
    assert desk.view.givens == EASY.givens


def test_a_resumed_game_gets_its_rating(desk, store):
    Session(SMALL, store=store, rate_later=True).play(Enter(blanks(SMALL)[0], 1))
    desk.resume()
    assert desk.view.difficulty is None
    desk.finish()
    assert desk.view.difficulty == store.unfinished()[0].difficulty == "beginner"


def test_scoring_changes_an_untouched_game_but_not_a_begun_one(desk, store):
    submit(dialogs.modes(desk), scoring="accuracy")
    desk.press(1)
    submit(dialogs.modes(desk), feedback="verify-on-complete", scoring="none")
    assert (desk.view.feedback, desk.view.scoring) == ("verify-on-complete", "accuracy")
    assert store.settings().scoring == "none"
    assert "keeps the scoring" in desk.remarks[0]


def test_a_new_games_size_and_level_give_way_to_its_rules(desk, store):
    form = dialogs.new_game(desk, lambda: None)
    submit(form, size=4, difficulty="extreme", variants=("x",))
    desk.finish()
    assert (desk.view.shape.variant, store.settings().difficulty) == ("x", desk.view.difficulty)
    assert [own.closed for own in next(iter(form.fields())).options][::5] == [False, True]


def test_being_away_pauses_and_the_players_own_pause_outlasts_it(desk):
    seen = []
    for change in (desk.set_away, desk.set_paused):
        change(True)
        desk.set_away(True)
        seen.append(bool(scene_of(desk).cover))
        desk.set_away(False)
        seen.append(desk.view.paused)
    assert seen == [True, False, True, True]


def test_a_win_tells_par_best_and_streak_and_leads_to_a_like_puzzle(sit, store):
    now = [0.0]
    desk = sit(SMALL, clock=lambda: now[0])
    for _ in range(20):
        now[0] += 5
        desk.tick()
    solve(desk)
    desk.finish()
    assert [
        word for word in ("Solved!", "1:40", "par", "Streak: 1 day") if word not in said(desk)
    ] == []
    assert store.history().most_missed == desk.review.stalls[0].step.technique
    COMMANDS["next-game"].run(desk)
    desk.finish()
    assert (desk.view.kind, desk.view.solved) == ("Beginner 4x4", False)


def test_a_solved_daily_opens_its_result(desk):
    today = datetime.date.today()
    desk.daily("beginner")
    desk.finish()
    solve(desk)
    desk.begin(SMALL)
    desk.daily("beginner")
    assert "Daily streak: 1 day" in said(desk)
    assert "Today: solved in" in day_words(today, today, desk.lobby.daily_game("beginner"))


def test_a_loss_is_told_and_playing_on_is_no_win(sit):
    desk = sit(SMALL)
    submit(dialogs.modes(desk), feedback="three-mistakes", **{"set mistakes": "1"})
    cell = blanks(SMALL)[0]
    desk.select(cell)
    desk.press(SMALL.solution[cell] % 4 + 1)
    assert "Game over" in said(desk)
    assert suggestions(desk) == ("play-on", "restart")
    COMMANDS["play-on"].run(desk)
    assert "Game over" not in said(desk)
    assert "You are playing on" in said(desk)
    solve(desk)
    assert "Solved!" not in said(desk)
    assert desk.result is None


def test_another_windows_move_is_announced_and_the_clock_alone_is_not(desk, store):
    desk.press(1)
    calls = []
    desk.changed = lambda: calls.append(desk.view[B].digit)
    desk.tick()
    Session.resume(store).play(Enter(B, 2))
    desk.tick()
    assert calls == [2]


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_possible_commands_and_clicks_raises(sit, seed):
    rng, desk = random.Random(seed), sit(SMALL)
    names = sorted(name for name, command in COMMANDS.items() if command.run)
    for _ in range(150):
        cell = rng.choice(desk.view.shape.cells)
        command = COMMANDS[rng.choice(names)]
        if command.possible(desk):
            command.run(desk)
        call, *arguments = rng.choice(
            [
                (desk.click, cell),
                (desk.double_click, cell),
                (desk.right_click, cell, rng.randint(1, 4)),
                (desk.press, rng.randint(1, 9), rng.choice([None, *Pen])),
                (desk.step, 1, 1),
                (desk.type_digit, rng.randint(0, 9)),
                (desk.escape,),
                (desk.finish,),
            ]
        )
        call(*arguments)
        assert bool(scene_of(desk).cover) == desk.view.paused
        assert all(paragraph.text for paragraph in words_of(desk))
        assert all(COMMANDS[name].possible(desk) for name in suggestions(desk))


@pytest.mark.parametrize("name", ["check", "check-cell", "reveal", "rewind", "singles", "path"])
def test_a_help_asks_once_before_it_costs_the_best_time(desk, name):
    desk.press(wrong_but_valid(EASY, A))
    if name == "singles":
        desk.erase()
    asked = []
    desk.show = asked.append
    for yes in (False, True):
        COMMANDS[name].run(desk)
        question = asked.pop()
        assert "best time" in question.words[0].text
        if yes:
            submit(question)
        desk.finish()
        assert desk.view.helped == yes
    desk.escape()
    desk.select(B)
    COMMANDS["reveal"].run(desk)
    assert (asked, desk.view[B].digit) == ([], EASY.solution[B])


def test_a_help_that_changes_nothing_is_free_and_does_not_ask(desk):
    desk.show = pytest.fail
    for name in ("rewind", "check"):
        COMMANDS[name].run(desk)
    assert (desk.view.helped, desk.view.score.total) == (False, 0)


def test_rows_and_columns_are_numbered_on_request_or_while_words_name_cells(desk):
    seen = []
    for digit in (1, 3, 1):
        desk.press(digit)
        seen.append(scene_of(desk).coordinates)
    desk.remember(show_coordinates=True)
    assert [*seen, scene_of(desk).coordinates] == [False, True, False, True]


def test_a_published_puzzle_goes_by_its_own_name_and_words_and_is_won_by_its_answer(sit):
    desk = sit(drawn(), title="Snake")
    assert heading_of(desk.view) == ("Snake", "by A. Setter")
    assert WORDS in said(desk)
    assert not COMMANDS["path"].possible(desk)
    assert desk.record().grid == drawn().givens
    solve(desk)
    assert "Solved!" in said(desk)


def test_commands_that_share_a_key_are_never_possible_at_once(sit):
    desk = sit(SMALL)
    for change in (lambda: None, lambda: desk.set_paused(True), lambda: solve(desk)):
        desk.set_paused(False)
        change()
        keys = [key for own in COMMANDS.values() if own.possible(desk) for key in own.keys.split()]
        assert len(keys) == len(set(keys))
