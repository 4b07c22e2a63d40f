import pytest

from sudoku_core import Grid
from tests.cli.commands.running import (
    GOOD,
    NONE,
    SEVERAL,
    SMALL,
    SMALL_EMPTY,
    SMALL_SOLVED,
    THERMO,
    THERMOS,
    UNKNOWN,
    link,
    objects,
    published,
    run,
    solved,
)


def test_each_puzzle_gets_a_verdict_and_a_bad_record_stops_nothing():
    result = run("check", lines=[GOOD, GOOD[:50], f"{NONE} # Mon\x1bday"])
    assert result.stdout.splitlines() == [
        "stdin, line 1: one solution",
        "stdin, line 3: no solution (Mon\\x1bday)",
        "  1 is repeated in row 1, at r1c1 and r1c2.",
        "  1 is repeated in box 1, at r1c1 and r1c2.",
    ]
    assert result.stderr == "sudoku: stdin, line 2: puzzle has 50 cells, expected 81\n"


def test_json_has_a_line_for_each_puzzle():
    assert objects(run("check", "--json", lines=[GOOD.replace(".", "0"), f"id7 {SEVERAL}"])) == [
        {"puzzle": GOOD, "solutions": 1, "source": "stdin", "line": 1},
        {"puzzle": SEVERAL, "solutions": 2, "source": "stdin", "line": 2, "title": "id7"},
    ]
    [fields] = objects(run("check", "--json", "--diagnose", NONE))
    assert fields["diagnosis"]["cells"] == [[1, 1], [1, 2]]


@pytest.mark.parametrize("first", [NONE, f"a {NONE}"], ids=["bare", "titled"])
@pytest.mark.parametrize(
    ("count", "flags", "is_diagnosed"),
    [(9, [], True), (10, [], False), (10, ["--diagnose"], True), (0, ["--no-diagnose"], False)],
)
def test_a_long_list_is_diagnosed_only_when_asked(first, count, flags, is_diagnosed):
    result = run("check", *flags, lines=[first, *[GOOD] * count])
    assert ("is repeated" in result.stdout) == is_diagnosed
    assert result.stdout.count(": one solution") == count
    assert ("11 puzzles: 10 with one solution, 1 with none" in result.stderr) == (count == 10)


@pytest.mark.parametrize("how", [[], ["-j2"], ["--method=stack"]])
def test_a_variant_is_judged_by_its_rules(how):
    lines = [link(THERMO), THERMO.to_line()]
    assert run("check", "--no-diagnose", *how, lines=lines).stdout.splitlines() == [
        "stdin, line 1: one solution (4x4, thermo)",
        "stdin, line 2: more than one solution (4x4)",
    ]


def test_rules_that_were_not_read_leave_the_verdict_unknown_and_blame_nobody():
    result = run("check", "--diagnose", lines=UNKNOWN)
    assert (result.exit_code, result.stdout.splitlines()) == (
        2,
        [
            "stdin, line 1: not known (4x4, custom)",
            "  Not read: rules in prose.",
            "  The other rules give more than one solution; --as-read judges by those alone.",
        ],
    )
    result = run("check", "--json", "--diagnose", lines=UNKNOWN)
    [fields] = objects(result)
    assert (result.exit_code, fields["solutions"], fields["solutions_as_read"]) == (2, None, 2)
    assert (fields["unread"], "diagnosis" in fields) == (["rules in prose"], False)


def test_prose_needs_no_note_where_it_cannot_change_the_answer():
    result = run("check", lines=published(SMALL, ruleset="The corners are lucky."))
    assert (result.exit_code, result.output) == (0, "stdin, line 1: one solution (4x4, custom)\n")


def test_a_setters_solution_that_breaks_the_rules_is_reported():
    text = published(SMALL, solution=[*map(int, "2" + SMALL_SOLVED[1:])])
    assert "Note: the setter's solution breaks the rules" in run("check", lines=text).stdout
    assert "setter's solution" in objects(run("check", "--json", lines=text))[0]["notice"]


@pytest.mark.parametrize(
    ("grid", "limit", "words"),
    [
        (SMALL_EMPTY, 1000, "288 solutions"),
        (SMALL_EMPTY, 288, "at least 288 solutions"),
        (SEVERAL, 7, "at least 7 solutions"),
        (SEVERAL, 2000, "at least 2,000 solutions"),
        (GOOD, 7, "one solution"),
    ],
)
def test_a_count_goes_on_to_the_limit(grid, limit, words):
    result = run("check", "--limit", limit, lines=[grid] * 20)
    assert {line.split(": ")[1].split(" (")[0] for line in result.stdout.splitlines()} == {words}
    assert result.exit_code == (grid != GOOD)


def test_candidates_take_part_in_the_count():
    grid = Grid(GOOD)
    marks = [{grid[cell]} if grid[cell] else grid.candidates(*cell) for cell in grid.shape.cells]
    at = next(at for at, own in enumerate(marks) if len(own) > 2)
    marks[at] -= {int(solved(GOOD)[at])}
    texts = ["".join(map(str, sorted(own))) for own in marks]
    rows = [" ".join(texts[start : start + 9]) for start in range(0, 81, 9)]
    assert ": no solution" in run("check", lines=rows).stdout


def test_the_givens_and_rules_that_could_go_are_named():
    result = run("check", "--minimal", "1" + SMALL[1:])
    assert result.exit_code == 1
    assert "not minimal (4x4)\n  Any one of these givens can go: r1c1" in result.stdout
    [fields] = objects(run("check", "--minimal", "--json", link(THERMO)))
    assert fields["minimal"] is False
    assert "r1c1" in fields["spare_rules"][0]
    assert fields["spare_rules"][0] in run("check", "--minimal", link(THERMO)).stdout


def test_minimize_takes_away_givens_and_rules():
    made = run("minimize", "-j2", lines=[SMALL_SOLVED, SMALL_EMPTY, link(THERMO)])
    first, comment, thermo = made.stdout.splitlines()
    assert (made.exit_code, comment[0], solved(first)) == (1, "#", SMALL_SOLVED)
    assert Grid.parse(thermo).shape.rules == (THERMOS[1],)
    after = run("check", "--minimal", "--json", lines=[first, thermo])
    assert [(own["minimal"], own["spare_rules"]) for own in objects(after)] == [(True, [])] * 2
    assert after.exit_code == 0


def test_a_puzzle_with_unread_rules_is_not_called_minimal():
    result = run("check", "--minimal", "--json", lines=published(SMALL, ruleset="Evens are odd."))
    assert (result.exit_code, objects(result)[0]["minimal"]) == (2, None)
