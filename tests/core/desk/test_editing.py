"""The editor's state and rules, with no display."""

import random

import attrs
import pytest

from sudoku_core import Cell, Grid, Shape, generate, rate
from sudoku_core import rules as r
from sudoku_core.board.figures import Patch
from sudoku_core.desk import Draft, Editor, Judge, draft_scene, draft_words
from sudoku_core.desk.editor import all_tools
from sudoku_core.drawing import draw
from sudoku_core.pictures import Scan
from sudoku_core.rules.known import known
from sudoku_core.rules.tools import tools
from sudoku_core.solving import all_solutions
from tests import published
from tests.core.desk.errands import Errands
from tests.core.drawing.boards import every_rule
from tests.playing import EASY, SMALL

JIGSAW = "1112133243324442"
RIGHT, DOWN = (0, 1), (1, 0)


def judged(editor, full=False):
    judge = Judge(queue := Errands(), lambda: None)
    judge.full = full
    judge.follow(editor.draft)
    queue.run()
    return judge


def words(editor, full=False):
    return " ".join(paragraph.text for paragraph in draft_words(editor, judged(editor, full)))


def holding(name, size=9, grid=None):
    editor = Editor(Draft.of(grid or Grid.empty(Shape.of_size(size))))
    editor.use(all_tools()[name])
    return editor


def type_in(editor, figures):
    for figure in figures:
        editor.type(int(figure.replace(".", "0")))


def cage(editor, steps, total):
    for step in steps:
        editor.step(*step, extend=True)
    type_in(editor, total)


def stroke(editor, first, *others):
    editor.press(*r.middle(first))
    for cell in others:
        editor.drag(*r.middle(cell))
    editor.release()


def click(editor, *cells):
    editor.press(*r.middle(*cells))
    editor.release()


def drop(editor, *cells):
    editor.drop(*r.middle(*cells))


def by_mouse(editor, cells):
    if editor.tool.gesture in ("cells", "path"):
        stroke(editor, *cells)
    else:
        click(editor, *cells)


def by_keys(editor, cells):
    while editor.cursor != cells[0]:
        editor.step(*(RIGHT if editor.cursor.row == cells[0].row else DOWN))
    if editor.tool.gesture in ("cells", "path", "edge"):
        cage(editor, [RIGHT] * (len(cells) - 1), "")
        if any(value.kind == "cells" for value in editor.tool.values):
            editor.space()
    else:
        editor.space()


@pytest.mark.parametrize("gesture", [by_mouse, by_keys])
def test_every_rule_is_drawn_removed_and_brought_back(gesture):
    for name, rule in every_rule().items():
        editor = holding(name)
        tool = editor.tool
        gesture(editor, tool.cells_of(rule))
        for value in (value for value in tool.values if value.is_needed):
            own = tool.values_of(rule)[value.name]
            if value.kind == "cells":
                gesture(editor, own)
            else:
                editor.write(value.spell(own))
        assert editor.draft.rules == (rule,)
        drop(editor, *tool.cells_of(rule)[: 1 if tool.gesture in ("cells", "path") else 4])
        editor.erase()
        assert editor.draft.rules == (), name
        while editor.draft.rules != (rule,):
            editor.undo()


def test_every_switch_is_turned_on_and_off():
    for tool in (tool for tool in all_tools().values() if tool.gesture == "switch"):
        editor = holding(tool.name)
        editor.space()
        assert [rule.name for rule in editor.draft.rules] == [tool.name]
        click(editor, (4, 4))
        assert editor.draft.rules == ()


def test_each_diagonal_is_a_switch_of_its_own():
    editor = Editor()
    for rising in (True, False, True):
        editor.use(all_tools()["diagonal"], rising=rising)
        editor.space()
    assert editor.draft.rules == (r.Diagonal(),)
    editor.flip_diagonals()
    assert set(editor.draft.rules) == {r.Diagonal(), r.Diagonal(rising=True)}
    editor.flip_diagonals()
    assert editor.draft.rules == ()


def test_a_line_runs_slantwise_grows_and_shrinks_at_its_end_and_forks_elsewhere():
    editor = holding("thermometer")
    editor.press(0.5, 0.5)
    for place in ((1.05, 0.95), (1.5, 1.5), (4.5, 1.5)):
        editor.drag(*place)
    editor.release()
    stroke(editor, (1, 4), (1, 3), (2, 3))
    stroke(editor, (0, 0), (1, 0))
    lines = r.Thermometer("r1c1 r2c2 r2c3 r2c4 r3c4"), r.Thermometer("r1c1 r2c1")
    assert editor.draft.rules == lines
    editor.undo()
    assert editor.draft.rules == lines[:1]


def test_keys_reach_a_cell_that_is_not_beside_the_last():
    editor = holding("renban")
    editor.step(*RIGHT, hover=True)
    editor.step(*DOWN, extend=True)
    assert editor.draft.rules == (r.Renban("r1c1 r2c2"),)


def test_an_arrow_is_given_a_bulb_of_two_cells():
    editor = holding("arrow")
    stroke(editor, (0, 1), (3, 1))
    editor.choose(editor.tool.values[0])
    stroke(editor, (0, 1), (0, 0))
    stroke(editor, (5, 5), (5, 7))
    assert editor.draft.rules == (
        r.Arrow("r1c2 r2c2 r3c2 r4c2", bulb="r1c1 r1c2"),
        r.Arrow("r6c6 r6c7 r6c8"),
    )


def test_a_mark_goes_through_its_choices_and_replaces_another_in_its_place():
    editor, edge, seen = holding("difference"), [(0, 0), (0, 1)], []
    click(editor, *edge)
    editor.type(3)
    editor.use(all_tools()["xv"])
    for _ in range(4):
        seen.append(editor.draft.rules)
        click(editor, *edge)
    assert seen == [(r.Difference(edge, 3),), (r.XV(edge, 10),), (r.XV(edge, 5),), ()]


def test_a_clue_outside_points_into_the_grid_and_a_bad_value_is_told():
    editor = holding("little-killer")
    click(editor, (9, 4))
    type_in(editor, "20")
    editor.choose(editor.tool.values[1])
    assert editor.draft.rules == (r.LittleKiller((9, 4), 20, "UL"),)
    assert draw(draft_scene(editor, judged(editor))).bounds.right > 10
    editor = holding("numbered-room", 4)
    editor.type(7)
    assert (editor.draft.rules, words(editor)) == ((), "The digits of a 4x4 grid are 1 to 4.")


def test_all_counting_circles_are_one_rule():
    editor = holding("counting-circles")
    for cell in ((0, 0), (5, 5)):
        click(editor, cell)
    assert editor.draft.rules == (r.CountingCircles("r1c1 r6c6"),)


def test_a_classic_puzzle_is_typed_row_by_row_and_not_given_away():
    editor = Editor()
    assert words(editor) == ""
    type_in(editor, EASY.givens.to_line())
    assert judged(editor).puzzle == EASY
    assert words(editor).startswith("The puzzle has exactly one solution.")
    assert f"rated {rate(EASY).text}" in words(editor)
    assert not any(square.noted for square in draft_scene(editor, judged(editor)).squares)


def test_a_large_board_takes_the_figures_that_it_shows():
    editor = holding("digits", 12)
    for key in "121 21310":
        editor.space() if key == " " else editor.type_figure(int(key))
    assert editor.draft.givens().cells[:7] == (12, 1, 2, 1, 3, 10, 0)


def test_a_sum_that_can_take_no_more_figures_moves_on_to_a_free_cell():
    editor = holding("cage")
    cage(editor, [RIGHT], "3")
    cage(editor, [DOWN], "17")
    cage(editor, [RIGHT, RIGHT, RIGHT], "30")
    cage(editor, [], "1")
    assert editor.draft.rules == (
        r.Cage("r1c1 r1c2", 3),
        r.Cage("r1c3 r2c3", 17),
        r.Cage("r1c4 r1c5 r1c6 r1c7", 30),
        r.Cage("r1c8", 1),
    )
    assert "72 cells are in no cage" in words(editor)


def test_a_sum_is_one_step_to_undo_and_can_be_typed_over():
    editor = holding("cage")
    cage(editor, [RIGHT], "23")
    assert "has 2 cells, which can make 3 to 17, not 23" in words(editor)
    click(editor, (0, 1))
    type_in(editor, "13")
    assert editor.draft.rules == (r.Cage("r1c1 r1c2", 13),)
    editor.undo()
    assert editor.draft.rules == (r.Cage("r1c1 r1c2", 23),)
    editor.redo()
    click(editor, (5, 5))
    editor.back()
    type_in(editor, "9")
    assert editor.draft.rules == (r.Cage("r1c1 r1c2", 9),)


def test_a_cage_gains_and_loses_cells_and_keeps_its_sum():
    editor = holding("cage")
    cage(editor, [RIGHT, RIGHT], "12")
    stroke(editor, (0, 2), (1, 2))
    drop(editor, (0, 0))
    assert editor.draft.rules == (r.Cage("r1c2 r1c3 r2c3", 12),)


def test_sums_that_miss_the_grids_total_are_told():
    editor = holding("cage", 4)
    for total in "37735565":
        cage(editor, [RIGHT], total)
    assert "The sums add up to 41, but the digits of a full grid add up to 40" in words(editor)


def test_regions_are_dragged_and_the_last_is_what_remains():
    editor = holding("regions", 4)
    stroke(editor, (1, 0), (0, 0), (0, 1))
    assert "Region 1 has 3 cells, and needs 1 more. 13 cells are in no region." in words(editor)
    assert judged(editor).givens is None
    stroke(editor, (0, 1), (0, 2), (0, 3))
    assert "Region 1 has 5 cells, and must lose 1." in words(editor)
    drop(editor, (0, 3))
    stroke(editor, (0, 3), (1, 3), (2, 3), (3, 3))
    stroke(editor, (1, 1), (1, 2), (2, 2), (2, 1))
    assert editor.draft.givens().shape == Shape.of_size(4, regions=JIGSAW)
    editor.undo()
    assert "8 cells are in no region" in words(editor)


def test_regions_are_typed_as_numbers_and_one_in_pieces_is_named():
    editor = holding("regions", 4)
    type_in(editor, "1112133243324424")
    assert "Region 4 is in pieces: r4c4 is not joined" in words(editor)
    assert editor.draft.boxed().givens().shape.is_classic


def test_a_rule_that_loses_its_regions_is_told_and_kept():
    regions = [(row + col) % 5 for row in range(5) for col in range(5)]
    shape = Shape.of_size(5, regions=regions, rules=[r.DisjointGroups()])
    editor = Editor(Draft.of(Grid.empty(shape)).boxed())
    assert "A rule does not fit these regions" in words(editor)
    assert draft_scene(editor, judged(editor)).shape == Shape.of_size(5)
    assert editor.draft.rules == (r.DisjointGroups(),)


def test_a_rule_that_needs_drawn_regions_is_stored():
    editor = holding("regions", 5)
    type_in(editor, "11111" + "22222" + "33334" + "34444")
    editor.use(all_tools()["box-indexer"])
    editor.space()
    assert Editor.states(editor.stored(), "key")[-1].givens() == editor.draft.givens()


def test_nothing_typed_is_lost_to_another_size_or_to_clearing():
    editor = Editor()
    type_in(editor, "123")
    typed = editor.draft
    editor.resize(16)
    editor.type(16)
    editor.resize(9)
    assert editor.draft == typed
    editor.clear()
    assert editor.draft.key != typed.key
    editor.undo()
    assert editor.draft == typed
    editor.resize(16)
    assert editor.draft.givens()[0, 0] == 16


def test_the_true_candidates_and_the_count_are_those_of_all_solutions():
    editor = holding("thermometer", 4)
    stroke(editor, (0, 0), (0, 2))
    solutions = list(all_solutions(editor.draft.givens()))
    assert f"has {len(solutions)} solutions" in words(editor, full=True)
    for square in draft_scene(editor, judged(editor, full=True)).squares:
        assert (square.noted or {1, 2, 3, 4}) == {solution[square.cell] for solution in solutions}


def test_the_clues_that_conflict_are_named_and_marked():
    rules = [r.Thermometer("r1c1 r1c2 r1c3"), r.Cage("r1c3 r2c3", 3), r.Odd("r9c9")]
    editor = Editor(Draft.of(Grid.empty(Shape(rules=rules))))
    assert "These clues conflict: the cage at r1c3 must add up to 3;" in words(editor, full=True)
    assert set(draft_scene(editor, judged(editor)).cells) == {*rules[0].cells, *rules[1].cells}


def test_the_clues_that_could_go_are_named():
    cell = next(cell for cell in SMALL.shape.cells if SMALL.solution[cell] % 2)
    editor = holding("odd", grid=SMALL.givens)
    click(editor, cell)
    assert f"• {cell} must be odd" in words(editor, full=True)


def test_the_setters_words_follow_the_rules_and_travel_with_the_puzzle():
    editor = holding("odd", grid=SMALL.givens)
    own = editor.draft.sentences
    assert editor.draft.told("", "", "\n".join(own)).words == ""
    editor.change(editor.draft.told("Mine", "Me", f"{own[0]} Have fun."))
    editor.space()
    shape = editor.draft.givens().shape
    assert (shape.author, shape.prose) == ("Me", f"{own[0]} Have fun.\n{r.Odd.description}")
    editor.space()
    assert judged(editor).puzzle.shape.prose == f"{own[0]} Have fun."


@pytest.mark.parametrize("is_read", [True, False])
def test_a_new_rule_shows_although_the_setter_drew_the_others_of_its_kind(is_read):
    drawing = r.Drawing([Patch((3.5, 3.5), 0.7, 0.7, "#ccc")], ["odd"], is_read)
    editor = holding("odd", grid=Grid.empty(Shape(rules=[r.Odd("r4c4"), drawing])))
    editor.space()
    assert r.Odd("r1c1") in editor.draft.shape().shown_rules
    assert bool(editor.draft.fixed_rules) != is_read


def test_nothing_under_fog_is_shown_told_or_picked():
    puzzle = generate(1, shape=4, variants="killer")
    fogged = Grid(puzzle.givens.cells, puzzle.shape.with_rules(r.Fog("r1c1")))
    editor = holding("cage", grid=fogged)
    click(editor, (3, 3))
    scene = draft_scene(editor, judged(editor, full=True))
    assert scene.selected == {(3, 3)}
    assert not any(square.noted for square in scene.squares)
    editor.type(9)
    assert words(editor, full=True) == "The puzzle has no solution."


def test_only_a_draft_with_a_games_clues_can_tell_its_answer():
    drawn = published.drawn(givens="." * 16)
    assert Draft.of(SMALL.solution).tells(SMALL)
    assert Draft.of(drawn.givens).tells(drawn)
    assert not Draft.of(SMALL.givens).tells(drawn)
    assert not Draft.of(drawn.givens).tells(SMALL)


def scan_of(grid, doubtful=(), entries=()):
    return Scan(
        grid=grid, confidence=(), doubtful=doubtful, entries=entries, notice="", page=1, picture=b""
    )


def test_a_pictures_doubts_are_walked_through_and_its_entries_flipped():
    blank = next(cell for cell in SMALL.shape.cells if not SMALL.givens[cell])
    read = SMALL.givens.place(*blank, SMALL.solution[blank])
    doubts = (Cell(1, 1), Cell(3, 2))
    editor = Editor()
    editor.load(Draft.of_scan(scan_of(read, doubts, (blank,))))
    assert "Check the 2 marked cells" in words(editor)
    assert draft_scene(editor, judged(editor)).named == set(doubts)
    editor.type(read[1, 1])
    assert editor.cursor == doubts[1]
    editor.accept()
    assert "Check" not in words(editor)
    assert editor.draft.givens() == SMALL.givens
    drop(editor, blank)
    assert editor.draft.givens() == read


def test_a_variants_picture_has_no_verdict_until_its_rules_are_drawn():
    grid = Grid.empty(Shape.of_size(4, rules=[r.Unread("the picture's cages")]))
    editor = Editor(Draft.of_scan(scan_of(grid)))
    assert "not known: the picture's cages could not be read" in words(editor)
    editor.use(all_tools()["cage"])
    cage(editor, [RIGHT], "3")
    assert "The puzzle has more than one solution" in words(editor)


def test_the_verdict_catches_up_with_keys_typed_meanwhile():
    editor, judge = holding("digits", 4), Judge(queue := Errands(), lambda: None)
    for figure in SMALL.givens.to_line():
        type_in(editor, figure)
        judge.follow(editor.draft)
    assert judge.verdict is None
    queue.run()
    assert judge.puzzle == SMALL


def test_a_question_whose_worker_failed_is_not_asked_for_ever():
    editor, judge = Editor(Draft.of(EASY.givens)), Judge(queue := Errands(), lambda: None)
    judge.follow(editor.draft)
    queue.close()
    judge.follow(editor.draft)
    assert not queue.busy
    assert "no verdict yet" in draft_words(editor, judge)[0].text


@pytest.mark.parametrize("text", ["", "[]", '{"shape": 3}', "null"])
def test_a_damaged_stored_draft_is_passed_over(text):
    assert Editor.states(text, "key") == []


@pytest.mark.parametrize("seed", range(8))
def test_any_keys_and_clicks_leave_a_draft_that_is_drawn_stored_and_undone(seed):
    chance = random.Random(seed)
    editor = holding("digits", 4)
    start, every = editor.draft, list(all_tools().values())

    def place():
        return chance.uniform(-1.5, 5.5), chance.uniform(-1.5, 5.5)

    def step():
        way = chance.choice([RIGHT, DOWN, (0, -1), (-1, 0)])
        editor.step(*way, extend=chance.random() < 0.6, hover=chance.random() < 0.1)

    actions = [
        lambda: editor.use(chance.choice(chance.choice([every, every, every[:2]]))),
        lambda: editor.tool.values and editor.choose(chance.choice(editor.tool.values)),
        lambda: editor.resize(chance.choice([4] * 12 + [5, 6])),
        *(lambda act=act: act(*place()) for act in (editor.press, editor.drag, editor.drop) * 2),
        *[lambda: editor.type(chance.randrange(7)), step] * 3,
        *(editor.release, editor.space, editor.back, editor.erase, editor.undo, editor.redo),
    ]
    for _ in range(150):
        chance.choice(actions)()
        judge = Judge(Errands(), lambda: None)
        judge.follow(editor.draft)
        draw(draft_scene(editor, judge))
        assert draft_words(editor, judge) or editor.draft.is_blank
    again = Editor()
    again.load(*Editor.states(editor.stored(), editor.draft.key))
    for _ in range(0 if editor.draft.is_blank else 3):
        assert again.draft.text == editor.draft.text
        if again.past:
            again.undo()
            editor.undo()
    while editor.past:
        editor.undo()
    assert editor.draft == start


def test_a_plugins_rule_gets_its_tool_from_its_fields(monkeypatch, request):
    @attrs.frozen
    class AtLeast:
        name, description = "at-least", "A cell is at least its number."
        cell: Cell
        least: int

        def constraints(self, shape):
            yield r.Allowed([self.cell], shape.digits[self.least - 1 :], "it must be large")

        def figures(self, shape):
            yield r.Label(r.middle(self.cell), str(self.least))

    monkeypatch.setitem(known(), AtLeast.name, AtLeast)
    tools.cache_clear()
    request.addfinalizer(tools.cache_clear)
    editor = holding(AtLeast.name)
    click(editor, (2, 3))
    editor.type(7)
    assert editor.draft.rules == (AtLeast(Cell(2, 3), 7),)
    editor.load(*Editor.states(editor.stored(), "later"))
    editor.use(all_tools()[AtLeast.name])
    click(editor, (2, 3))
    editor.type(8)
    assert editor.draft.rules == (AtLeast(Cell(2, 3), 8),)


def test_a_setters_cursor_stays_on_the_digit_that_is_tried():
    editor = Editor()
    editor.stays = True
    editor.type(3)
    editor.type(4)
    assert editor.draft.digits == {(0, 0): 4}


def test_half_of_a_sum_is_not_taken_for_a_slip():
    editor = Editor()
    editor.use(all_tools()["cage"])
    editor.step(0, 1, extend=True)
    editor.type(1)
    assert words(editor) == "Type the rest of the sum."
    editor.type(8)
    assert "3 to 17, not 18" in words(editor)
