import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_core import MoveError, rate
from sudoku_core.play import Enter, Erase, Pause, Redo, Resume, Rewind, Undo
from sudoku_core.storage import Store
from tests.playing import CORRECTNESS, EASY, MODES, SILENT, SMALL, VALIDITY, Player, blanks

A, B = blanks()[:2]
every_mode = pytest.mark.parametrize("mode", MODES)
by_speed = pytest.mark.parametrize("scoring", ["correct-and-quick", "streak"])


def wrong_digits(player):
    return sum(points for name, points in player.finish().score.parts if "wrong" in name) / -300


@pytest.mark.parametrize(("pars", "points"), [(0, 100), (1, 50), (3, 25)])
def test_an_entry_earns_half_its_points_at_the_puzzles_par(pars, points):
    view = Player(CORRECTNESS).right(A, after=pars * rate(EASY).expected_seconds)
    assert view.score.parts == (("1 right entry, by speed", points),)


@by_speed
@settings(max_examples=15)
@given(st.lists(st.integers(1, 60), min_size=11, max_size=11), st.integers(0, 10))
def test_the_same_entries_made_sooner_earn_more(scoring, gaps, slow):
    def total(delay):
        player = Player(puzzle=SMALL, scoring=scoring)
        for number, (cell, gap) in enumerate(zip(blanks(SMALL), gaps, strict=True)):
            view = player.right(cell, after=gap + delay * (number == slow))
        return view.score.total

    assert total(0) > total(300)


@by_speed
def test_thinking_first_and_typing_last_loses_to_steady_play(scoring):
    hoarder = Player(scoring=scoring)
    hoarder.wait(7 * len(blanks()))
    hoarded, steady = hoarder.finish(after=1), Player(scoring=scoring).finish(after=8)
    assert hoarded.seconds == steady.seconds
    assert hoarded.score.total < steady.score.total


@every_mode
def test_each_distinct_wrong_digit_costs_once_and_undo_refunds_nothing(mode):
    player = Player(mode)
    for move in (Enter(A, 2), Undo(), Enter(A, 2), Enter(A, 8), Undo(), Undo()):
        player.play(move)
    assert wrong_digits(player) == 2


@every_mode
@by_speed
def test_trying_digits_until_one_sticks_loses(mode, scoring):
    guesser, thinker = Player(mode, scoring=scoring), Player(mode, scoring=scoring)
    for digit in (2, 8, 1):
        guesser.play(Enter(A, digit), after=0.3)
    thinker.right(A, after=15)
    assert guesser.finish().score.total < thinker.finish().score.total


@pytest.mark.parametrize(("filled", "thought"), [(0, 15), (25, 45), (45, 120)])
@by_speed
def test_an_even_guess_loses_on_average(filled, thought, scoring):
    lucky, unlucky, thinker = players = [Player(CORRECTNESS, scoring=scoring) for _ in range(3)]
    for player in players:
        for cell in blanks()[1 : filled + 1]:
            player.right(cell)
    lucky.right(A, after=0)
    unlucky.wrong(A, after=0)
    unlucky.right(A, after=0)
    thinker.right(A, after=thought)
    totals = [player.finish().score.total for player in (lucky, unlucky, thinker)]
    assert (totals[0] + totals[1]) / 2 < totals[2]


@pytest.mark.parametrize(
    ("mode", "typo", "delay", "cost"),
    [
        (SILENT, 2, 1, 0),
        (SILENT, 3, 1, 0),
        (VALIDITY, 2, 1, 0),
        (VALIDITY, 2, 4, 1),  # too late
        (VALIDITY, 3, 4, 0),  # a clash was shown, but the board showed it already
        (VALIDITY, 3, 6, 1),
        (CORRECTNESS, 3, 1, 0),
        (CORRECTNESS, 2, 1, 1),
    ],
)
def test_a_typo_is_forgiven_only_at_once_and_with_nothing_revealed(mode, typo, delay, cost):
    player = Player(mode)
    player.play(Enter(A, typo))
    player.right(A, after=delay)
    assert wrong_digits(player) == cost


def test_trying_digits_until_none_clashes_is_forgiven_only_once():
    player = Player(VALIDITY)
    for digit in (3, 5, 7, 1):
        player.play(Enter(A, digit), after=0.3)
    assert wrong_digits(player) == 2


def test_a_typo_is_not_forgiven_after_a_peek():
    for peek in (lambda s: s.choose_feedback(CORRECTNESS), lambda s: s.hint()):
        player = Player(SILENT)
        player.wrong(A)
        peek(player.session)
        player.right(A, after=1)
        assert wrong_digits(player) == 1


def test_a_forgiven_digit_does_not_book_an_early_time():
    early, plain = Player(SILENT), Player(SILENT)
    early.right(A, after=0)
    early.play(Erase([A]), after=0)
    assert early.right(A, after=60).score == plain.right(A, after=60).score


@every_mode
def test_fiddling_gains_nothing(mode, tmp_path):
    store, scoring = Store(tmp_path), "streak"  # which pays for speed as the default does
    fiddler, plain = Player(mode, store=store, scoring=scoring), Player(mode, scoring=scoring)
    for player in (fiddler, plain):
        player.right(A)
        player.right(B)
    for move in (Erase([A]), Enter(A, 1), Undo(), Undo(), Undo(), Redo(), Pause()):
        assert fiddler.play(move, after=1).score.total <= plain.view.score.total
    fiddler.play(Resume(), after=500)
    fiddler.wait(3)
    fiddler.reopen(store)
    plain.wait(10)
    assert fiddler.right(blanks()[2]).score == plain.right(blanks()[2]).score


def test_a_cell_filled_by_a_hint_earns_nothing_even_if_retyped():
    player = Player(scoring="accuracy")
    for _ in range(3):
        player.session.hint()
    player.play(Undo())
    assert dict(player.finish().score.parts) == {
        f"{len(blanks()) - 1} right entries": 100 * (len(blanks()) - 1),
        "3 hint stages": -45,
    }


def test_going_back_to_the_first_mistake_costs():
    player = Player()
    player.wrong(A)
    assert dict(player.play(Rewind()).score.parts)["1 trip back to the first mistake"] == -50


def test_a_shown_clash_earns_nothing():
    player = Player(VALIDITY, scoring="accuracy")
    assert player.play(Enter(A, 2)).score.total == 100
    assert player.play(Enter(B, 2)).score.total == 0
    assert player.play(Enter(B, 9)).score.total == 100 - 300


@every_mode
def test_a_win_freezes_the_time_and_the_score(mode):
    player = Player(mode)
    won = player.finish()
    assert not won.provisional
    for move in (Undo(), Erase([A]), Pause()):
        with pytest.raises(MoveError, match="over"):
            player.play(move)
    assert player.session.tick() == won


def test_accuracy_ignores_time_and_none_keeps_no_score():
    quick, slow = (Player(scoring="accuracy").finish(after) for after in (1, 100))
    assert quick.score.total == slow.score.total == 100 * len(blanks())
    assert Player(scoring="none").finish().score is None


def test_a_typo_that_drew_a_verdict_is_not_forgiven():
    player = Player(SILENT)
    for cell in blanks()[1:]:
        player.right(cell)
    player.wrong(A)
    player.right(A, after=1)
    assert wrong_digits(player) == 1


def test_a_typo_found_by_going_back_is_not_forgiven():
    player = Player(SILENT)
    player.wrong(A)
    player.play(Rewind(), after=1)
    assert wrong_digits(player) == 1


@pytest.mark.parametrize(("mode", "total"), [(VALIDITY, -300), (SILENT, 100)])
def test_a_clash_with_a_given_costs_at_once_only_where_it_is_shown(mode, total):
    assert Player(mode, scoring="accuracy").play(Enter(A, 3)).score.total == total


def test_an_entry_costs_once_a_hint_has_named_it():
    player = Player(SILENT, scoring="accuracy")
    player.wrong(A)
    assert [player.session.hint().score.total for _ in range(2)] == [100 - 15, -300 - 30]


def test_an_erased_entry_that_a_hint_fills_again_earns_nothing():
    probe = Player().session
    probe.hint()
    cell = probe.hint().hint.step.placements[0].cell
    player = Player(CORRECTNESS, scoring="accuracy")
    player.right(cell)
    player.play(Undo())
    assert [player.session.hint().score.total for _ in range(3)] == [85, -30, -45]


def test_a_cell_known_to_be_right_does_not_earn_again_in_a_hiding_mode():
    player = Player(CORRECTNESS, scoring="accuracy")
    player.right(A)
    player.session.choose_feedback(SILENT)
    assert player.wrong(A).score.total == 100 - 300


def test_a_wrong_digit_costs_even_where_a_hint_has_been():
    player = Player(CORRECTNESS)
    row, col, digit = [player.session.hint() for _ in range(3)][-1].hint.step.placements[0]
    player.play(Enter((row, col), digit % 9 + 1))
    assert wrong_digits(player) == 1


def test_the_score_stays_provisional_while_an_erased_entry_is_unjudged():
    player = Player(SILENT)
    player.right(A)
    player.play(Erase([A]))
    assert player.session.choose_feedback(CORRECTNESS).provisional
