"""Givens that are listed with their places, and the array syntax of course files."""

import pytest

from tests.core.formats.spellings import cells, givens, grids, records

A, B = givens(1), givens(2)


def listed(form, grid=A):
    return [form.format(r=r + 1, c=c + 1, d=grid[r, c]) for r, c in grid.shape.cells if grid[r, c]]


def rows(between, end, blank="0"):
    return end.join(map(between.join, cells(A, blank)))


@pytest.mark.parametrize(
    ("head", "form", "between"),
    [
        ("", "{r}{c}{d}", "\n"),
        ("", "{r}{c}{d}", " "),
        ("value,row,col\n", "{d},{r},{c}", "\n"),
        ("x y digit\n", "{c} {r} {d}", "\n"),
        ("", "{r} {c} {d}  # a given", "\n"),
        ("", "{r} {c} {d}", "\n\n"),
        ("", "grid[{r}][{c}] = {d};", "\n"),
        ("", "  x[{r},{c}] := {d};", "\n"),
        ("cells:\n", "  - {{row: {r}, col: {c}, value: {d}}}", "\n"),
        ("cells:\n", "- col: {c}\n  row: {r}\n  value: {d}", "\n"),
    ],
)
def test_triples_read_in_any_spelling(head, form, between):
    assert grids(head + between.join(listed(form))) == [A]


def test_a_gap_parts_triples_only_where_they_fill_the_same_cells_again():
    one, other = listed("{r} {c} {d}"), listed("{r} {c} {d}", B)
    assert grids("\n".join([*one[:12], "", *one[12:], "", *other])) == [A, B]
    assert grids("\n".join([*one, "2", *other])) == [A, B]


def test_a_damaged_triple_spoils_its_puzzle_and_does_not_halve_it():
    lines = listed("{r} {c} {d}")
    lines[12] = "5 3"
    assert grids("\n".join(lines)) == ["test, line 13: expected a row, a column and a digit"]


def test_an_entry_in_a_yaml_list_of_cells_is_no_given():
    row, col = next(cell for cell in A.shape.cells if not A[cell])
    lines = listed("- {{row: {r}, col: {c}, value: {d}, fixed: true}}")
    lines.append(f"- {{row: {row + 1}, col: {col + 1}, value: 4, fixed: false}}")
    assert grids("\n".join(lines)) == [A]


@pytest.mark.parametrize(
    "text",
    [
        "A = [ ...\n" + rows(" ", "; ...\n") + "];",
        "start = [| " + rows(", ", "\n| ", "<>") + " |];",
        "m <- matrix(c(\n" + rows(",", ",\n", "NA") + "), nrow=9, byrow=TRUE)",
        "\\begin{sudoku}\n|" + rows("|", "|.\n|", " ") + "|.\n\\end{sudoku}",
    ],
    ids=["matlab", "minizinc", "r", "latex"],
)
def test_a_languages_own_syntax_is_no_cell(text):
    assert [(record.grid, record.notice) for record in records(text)] == [(A, "")]
