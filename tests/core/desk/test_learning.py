"""Hints, chains, the solving path, practice and the lessons."""

import pytest

from sudoku_core import Puzzle
from sudoku_core.desk import LEVELS, Drill, lessons, scene_of, suggestions, words_of
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.play import Enter, Exercise
from sudoku_core.storage import Settings
from tests.playing import EASY, blanks, wrong_but_valid

# The next step here only removes candidates.
STUCK = Puzzle("..984.1.7...12..45..437..86592634871461758..9387912564..6581493945263718...497652")


def hint(desk, stages):
    for _ in range(stages):
        desk.hint()
        desk.finish()


def test_candidates_are_struck_from_a_hints_second_stage(sit):
    desk = sit(STUCK)
    hint(desk, 1)
    assert not scene_of(desk).struck
    hint(desk, 1)
    assert scene_of(desk).struck == set(desk.view.hint.step.eliminations) != set()


def test_a_finished_hint_gives_way_to_the_highlights_and_keeps_its_words(desk):
    hint(desk, 3)
    assert scene_of(desk).step
    desk.step(0, 1)
    scene = scene_of(desk)
    assert (scene.step, scene.houses, scene.digit, len(scene.peers)) == (None, (), 9, 20)
    assert desk.view.hint.step.reason in words_of(desk)[-1].text


def test_a_chain_is_followed_a_sentence_at_a_time_and_round_to_the_whole(sit):
    desk = sit(Puzzle(Exercise.of("xy-chain", 1).step.board.grid))
    while not (desk.walk and desk.walk.links):
        hint(desk, 1)
    assert suggestions(desk) == ("link-back", "link-on")
    for number, branch in enumerate(desk.view.hint.step.branches):
        for inference in branch.inferences:
            desk.follow(1)
            (stressed,) = (paragraph for paragraph in words_of(desk) if paragraph.stress)
            assert stressed.text[slice(*stressed.stress)] == inference.text
            assert (
                scene_of(desk).followed()[-1] == (stressed.branch, inference) == (number, inference)
            )
    desk.follow(1)
    assert scene_of(desk).inferences is None


def test_the_path_shows_each_step_on_its_own_board_and_takes_no_writing(desk):
    desk.look_ahead(whole=True)
    desk.finish()
    desk.step(999, 0)
    desk.press(1)
    assert sum(not square.digit for square in scene_of(desk).squares) == 1
    assert (desk.view.grid, desk.view.helped) == (EASY.givens, True)
    desk.escape()
    assert scene_of(desk).squares == desk.view.squares


def test_the_open_steps_all_start_from_the_players_board(desk):
    desk.look_ahead(whole=False)
    desk.finish()
    assert len(desk.study.steps) > 1
    assert {step.board.grid for step in desk.study.steps} == {EASY.givens}


@pytest.mark.parametrize("technique", ["hidden-single-box", "xy-wing"])
def test_a_drill_takes_an_answer_or_shows_a_worked_example(technique):
    drill = Drill(Exercise.of(technique, 1))
    step = drill.exercise.step
    answer = (step.placements or step.eliminations)[0]
    drill.choose_digit(answer.digit)
    assert answer.cell in drill.scene(Settings()).spots
    drill.selection.select(answer.cell)
    drill.press(answer.digit)
    drill.judged(drill.exercise.judge(drill.answer))
    assert drill.words()[0].text == "Right."
    drill.reveal()
    _, idea, _, *rest = (paragraph.text for paragraph in drill.words())
    assert idea.startswith("The idea: ")
    assert rest == [step.where, *step.paragraphs, step.move]
    assert drill.scene(Settings()).step == step


def test_the_lessons_teach_the_rules_notes_and_names_and_every_level_is_described():
    rules, first, notes, names = lessons()
    assert [house.kind for house in rules.scene.houses] == ["row", "column", "box"]
    assert first.scene.step.sightlines
    assert any(square.notes for square in notes.scene.squares)
    assert str(names.scene.cursor) in names.paragraphs[0]
    assert tuple(LEVELS) == DIFFICULTIES


@pytest.mark.parametrize("whole", [False, True])
def test_a_study_says_which_wrong_digits_it_leaves_out(desk, whole):
    cell = blanks()[0]
    desk.play(Enter(cell, wrong_but_valid(EASY, cell)))
    desk.look_ahead(whole)
    desk.finish()
    assert words_of(desk)[1].text == f"This board leaves out your 1 wrong digit, in {cell}."
