"""The editor's state and rules, with no display."""

import random

import pytest

from sudoku_core import Cell, Grid, Shape
from sudoku_core.desk import Draft, Editor, Judge, Tool, Verdict, draft_scene, draft_words
from sudoku_core.pictures import Scan
from sudoku_core.rules import AntiKnight, Cage, Diagonal, DisjointGroups, Thermometer
from tests.core.desk.errands import Errands
from tests.playing import EASY, SMALL

JIGSAW = "1112133243324442"
RIGHT, DOWN = (0, 1), (1, 0)


def judged(editor):
    judge = Judge(queue := Errands(), lambda: None)
    judge.follow(editor.draft)
    queue.run()
    return judge


def words(editor):
    return " ".join(paragraph.text for paragraph in draft_words(editor, judged(editor)))


def holding(tool, size=9):
    editor = Editor()
    editor.resize(size)
    editor.use(tool)
    return editor


def type_in(editor, figures):
    for figure in figures:
        editor.type(int(figure.replace(".", "0")))


def cage(editor, steps, total):
    for step in steps:
        editor.step(*step, extend=True)
    type_in(editor, total)


def stroke(editor, first, *others):
    editor.click(Cell(*first))
    for cell in others:
        editor.drag(Cell(*cell))


def test_a_classic_puzzle_is_typed_row_by_row():
    editor = Editor()
    assert words(editor) == ""
    type_in(editor, EASY.givens.to_line())
    assert judged(editor).verdict.puzzle == EASY
    assert words(editor) == "The puzzle has exactly one solution."


def test_a_sum_that_can_take_no_more_figures_moves_on_to_a_free_cell():
    editor = holding(Tool.CAGES)
    cage(editor, [RIGHT], "3")
    cage(editor, [DOWN], "17")
    cage(editor, [RIGHT, RIGHT, RIGHT], "30")
    cage(editor, [], "1")
    assert editor.draft.cages == [
        Cage("r1c1 r1c2", 3),
        Cage("r1c3 r2c3", 17),
        Cage("r1c4 r1c5 r1c6 r1c7", 30),
        Cage("r1c8", 1),
    ]
    assert "72 cells are in no cage" in words(editor)


def test_a_sum_is_one_step_to_undo_and_can_be_typed_over():
    editor = holding(Tool.CAGES)
    cage(editor, [RIGHT], "23")
    assert "has 2 cells, which can make 3 to 17, not 23" in words(editor)
    editor.click(Cell(0, 1))
    type_in(editor, "13")
    assert editor.draft.cages == [Cage("r1c1 r1c2", 13)]
    editor.undo()
    assert editor.draft.cages == [Cage("r1c1 r1c2", 23)]
    editor.redo()
    editor.click(Cell(5, 5))
    editor.back()
    type_in(editor, "9")
    assert editor.draft.cages == [Cage("r1c1 r1c2", 9)]


def test_a_cage_takes_cells_from_another_and_needs_no_sum():
    editor = holding(Tool.CAGES)
    cage(editor, [RIGHT, RIGHT], "12")
    stroke(editor, (0, 2), (1, 2), (2, 2))
    editor.drop(Cell(2, 2))
    editor.skip()
    assert editor.draft.cages == [Cage("r1c1 r1c2", 12), Cage("r1c3 r2c3")]


def test_sums_that_miss_the_grids_total_are_told():
    editor = holding(Tool.CAGES, 4)
    for total in "37735564":
        cage(editor, [RIGHT], total)
    assert "add up to" not in words(editor)
    editor.click(Cell(3, 3))
    type_in(editor, "5")
    assert "The sums add up to 41, but the digits of a full grid add up to 40" in words(editor)


def test_regions_are_dragged_and_the_last_is_what_remains():
    editor = holding(Tool.REGIONS, 4)
    stroke(editor, (1, 0), (0, 0), (0, 1))
    assert "Region 1 has 3 cells, and needs 1 more. 13 cells are in no region." in words(editor)
    assert judged(editor).givens is None
    stroke(editor, (0, 1), (0, 2), (0, 3))
    assert "Region 1 has 5 cells, and must lose 1." in words(editor)
    editor.drop(Cell(0, 3))
    stroke(editor, (0, 3), (1, 3), (2, 3), (3, 3))
    stroke(editor, (1, 1), (1, 2), (2, 2), (2, 1))
    assert editor.draft.givens().shape == Shape.of_size(4, regions=JIGSAW)
    editor.undo()
    assert "8 cells are in no region" in words(editor)


def test_regions_are_typed_as_numbers_and_given_up_for_boxes():
    editor = holding(Tool.REGIONS, 4)
    type_in(editor, JIGSAW)
    assert editor.draft.givens().shape == Shape.of_size(4, regions=JIGSAW)
    editor.use_boxes()
    assert editor.draft.givens().shape.is_classic


def test_a_region_in_pieces_is_named():
    editor = holding(Tool.REGIONS, 4)
    type_in(editor, "1112133243324424")
    assert "Region 4 is in pieces: r4c4 is not joined" in words(editor)


def test_diagonals_are_flipped_by_a_cell_on_them():
    editor = holding(Tool.DIAGONALS)
    editor.click(Cell(0, 1))
    editor.click(Cell(8, 0))
    assert editor.draft.rules == (Diagonal(rising=True),)
    editor.click(Cell(4, 4))
    assert set(editor.draft.rules) == {Diagonal(), Diagonal(rising=True)}
    editor.skip()
    assert editor.draft.rules == ()


def test_other_rules_and_upright_boxes_are_kept():
    rules = [AntiKnight(), Thermometer("r1c1 r2c1")]
    editor = Editor(Draft.of(Grid.empty(Shape(3, 2, rules=rules))))
    editor.use(Tool.CAGES)
    cage(editor, [RIGHT], "5")
    assert editor.draft.givens().shape == Shape(3, 2, rules=[*rules, Cage("r1c1 r1c2", 5)])
    assert "Its other rules stay: anti" in words(editor)


def test_a_rule_that_loses_its_regions_is_told_and_kept():
    regions = [(row + col) % 5 for row in range(5) for col in range(5)]
    editor = Editor(
        Draft.of(Grid.empty(Shape.of_size(5, regions=regions, rules=[DisjointGroups()])))
    )
    editor.use_boxes()
    assert "A rule does not fit these regions" in words(editor)
    assert draft_scene(editor, judged(editor)).shape == Shape.of_size(5)
    assert editor.draft.rules == (DisjointGroups(),)


def test_nothing_typed_is_lost_to_another_size_or_to_clearing():
    editor = Editor()
    type_in(editor, "123")
    typed = editor.draft
    editor.resize(16)
    editor.type(16)
    editor.resize(9)
    assert editor.draft == typed
    editor.clear()
    editor.undo()
    assert editor.draft == typed
    editor.resize(16)
    assert editor.draft.givens()[0, 0] == 16


def test_a_pictures_doubts_are_walked_through_and_its_entries_flipped():
    blank = next(cell for cell in SMALL.shape.cells if not SMALL.givens[cell])
    read = SMALL.givens.place(*blank, SMALL.solution[blank])
    doubts = (Cell(1, 1), Cell(3, 2))
    scan = Scan(
        grid=read, confidence=(), doubtful=doubts, entries=(blank,), notice="", page=1, picture=b""
    )
    editor = Editor()
    editor.load(Draft.of_scan(scan))
    assert "Check the 2 marked cells" in words(editor)
    assert draft_scene(editor, judged(editor)).named == set(doubts)
    editor.type(read[1, 1])
    assert editor.selection.cursor == doubts[1]
    editor.accept()
    assert "Check" not in words(editor)
    assert editor.draft.givens() == SMALL.givens
    editor.drop(blank)
    assert editor.draft.givens() == read


def test_the_verdict_catches_up_with_keys_typed_meanwhile():
    editor, judge = holding(Tool.DIGITS, 4), Judge(queue := Errands(), lambda: None)
    for figure in SMALL.givens.to_line():
        type_in(editor, figure)
        judge.follow(editor.draft)
    assert judge.verdict is None
    queue.run()
    assert judge.verdict.puzzle == SMALL


def test_when_time_runs_out_a_full_count_is_offered():
    editor, judge = Editor(Draft.of(EASY.givens)), Judge(Errands(), lambda: None)
    judge.follow(editor.draft)
    judge.take(Verdict(EASY.givens, None))
    assert "No verdict within" in draft_words(editor, judge)[0].text
    judge.take(judge.full_count()())
    assert judge.verdict.puzzle == EASY
    assert judge.full_count() is None


@pytest.mark.parametrize("text", ["", "[]", '{"shape": 3}', "null"])
def test_a_damaged_stored_draft_is_a_blank_one(text):
    assert Draft.from_text(text).is_blank


@pytest.mark.parametrize("seed", range(6))
def test_any_keys_leave_a_draft_that_is_drawn_stored_and_undone(seed):
    chance = random.Random(seed)
    start = Draft.of(Grid.empty(Shape.of_size(4, rules=[DisjointGroups()] * (seed % 2))))
    editor = Editor(start)

    def cell():
        return chance.choice(editor.draft.board.cells)

    actions = [
        lambda: editor.use(chance.choice(list(Tool))),
        lambda: editor.resize(chance.choice([4, 4, 4, 5, 6])),
        *(lambda act=act: act(cell()) for act in (editor.click, editor.drag, editor.drop)),
        *[lambda: editor.type(chance.randrange(7))] * 4,
        *[lambda: editor.step(*chance.choice([RIGHT, DOWN]), extend=True)] * 3,
        *(editor.skip, editor.back, editor.erase, editor.undo, editor.redo, editor.use_boxes),
    ]
    for _ in range(80):
        chance.choice(actions)()
        draft, judge = editor.draft, Judge(Errands(), lambda: None)
        judge.follow(draft)
        assert draft_scene(editor, judge).shape.size == draft.board.size
        assert bool(draft_words(editor, judge)) != draft.is_blank
        back = Draft.from_text(draft.to_text())
        assert (back.digits, back.entries, back.regions) == (
            draft.digits,
            draft.entries,
            draft.regions,
        )
        assert set(back.rules) == set(draft.rules)
    while editor.can_undo:
        editor.undo()
    assert editor.draft == start
