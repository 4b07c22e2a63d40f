"""The many ways in which people write a grid down, for the readers' tests."""

import io
import json
from functools import cache

from sudoku_core import generate, read_records

FULL_WIDTH = {code: code + 0xFEE0 for code in map(ord, "0123456789")} | {ord(" "): 0xA0}


@cache
def puzzle(seed, size=9):
    return generate(seed, shape=size)


def givens(seed, size=9):
    return puzzle(seed, size).givens


def records(text, encoding="utf-8"):
    data = text if isinstance(text, bytes) else text.encode(encoding)
    return list(read_records(io.BytesIO(data), name="test"))


def grids(text, encoding="utf-8"):
    """Return each record's grid, or its error as text."""
    return [record.grid or str(record.error) for record in records(text, encoding)]


def cells(grid, blank):
    return [[str(digit or blank) for digit in row] for row in grid.rows]


def table(blank, sep="", bar=None, rule=None, *, frame=("", ""), label="", head=None, ruled=False):
    """Return a function from a grid to its lines. `rule` makes a rule from a row's length."""

    def spell(grid):
        shape, lines = grid.shape, []
        for number, row in enumerate(cells(grid, blank)):
            boxes = [row[at : at + shape.box_cols] for at in range(0, shape.size, shape.box_cols)]
            text = frame[0] + (sep if bar is None else bar).join(map(sep.join, boxes)) + frame[1]
            if rule and number and (ruled or number % shape.box_rows == 0):
                lines.append(rule(len(text)))
            lines.append(label.format(n=number + 1, a="ABCDEFGHI"[number]) + text)
        if rule and frame[0]:
            lines = [rule(len(text)), *lines, rule(len(text))]
        return ([head("123456789"[: shape.size])] if head else []) + lines

    return spell


def literal(blank, opening, row, closing):
    return lambda grid: [opening, *(row % ", ".join(own) for own in cells(grid, blank)), closing]


def dashes(width):
    return "-" * width


def framed(width):
    return f"+{'-' * (width - 2)}+"


TABLES = {
    "packed dots": table("."),
    "packed zeros": table("0"),
    "packed X": table("X"),
    "packed e": table("e"),
    "packed dashes": table("-"),
    "packed stars": table("*"),
    "packed underscores": table("_"),
    "spaced zeros": table("0", " "),
    "spaced x": table("x", " "),
    "tabs": table("0", "\t"),
    "tabs with empty fields": table("", "\t"),
    "commas": table("0", ","),
    "commas and spaces": table("0", ", "),
    "final commas": table("0", ",", frame=("", ",")),
    "empty fields": table("", ","),
    "semicolons": table("", ";"),
    "quoted fields": table("", '","', frame=('"', '"')),
    "floats": table("0.0", ","),
    "triples in bands": table("0", "", " ", lambda _: ""),
    "dashes with rules": table("-", " ", " | ", dashes),
    "simple sudoku": table(".", "", "|", dashes),
    "exclamation marks": table(".", "", "!", dashes),
    "star frame": table(".", "", "|", lambda n: f"*{'-' * (n - 2)}*", frame=("|", "|")),
    "star borders": table(".", " ", " * ", lambda n: "*" * n, frame=("* ", " *")),
    "dotted rules": table(".", " ", " : ", lambda n: f".{'-' * (n - 2)}.", frame=(": ", " :")),
    "boxed": table(".", " ", " | ", framed, frame=("| ", " |")),
    "boxed spaces": table(" ", " ", " | ", framed, frame=("| ", " |")),
    "boxed packed spaces": table(" ", "", "|", framed, frame=("|", "|")),
    "ruled cells": table(" ", " │ ", " ┃ ", lambda n: "─" * n, frame=("┃ ", " ┃"), ruled=True),
    "markdown": table(" ", " | ", frame=("| ", " |")),
    "spaces": table(" "),
    "spaced spaces": table(" ", " "),
    "letter labels": table(".", " ", " | ", dashes, label="{a}  ", head=" ".join),
    "number labels": table(".", " ", label="{n} | ", head=" ".join),
    "row labels": table("0", " ", label="Row {n}: "),
    "spreadsheet": table("", ",", label="{n},", head=lambda names: "," + ",".join(names)),
    "column names": table("0", ",", head=lambda names: ",".join(f"c{n}" for n in names)),
    "printed lists": table("0", ", ", frame=("[", "]")),
    "full width": lambda grid: [row.translate(FULL_WIDTH) for row in table("0", " ")(grid)],
    "numpy savetxt": lambda grid: [" ".join(f"{d:.18e}" for d in row) for row in grid.rows],
    "decimals": lambda grid: [",".join(f"{d:f}" for d in row) for row in grid.rows],
    "python": literal("None", "board = [", "    [%s],", "]"),
    "python tuples": literal("0", "board = (", "    (%s),", ")"),
    "c sharp": literal("-1", "var grid = new int[9, 9] {", "    { %s },", "};"),
    "numpy": lambda grid: (
        str([list(row) for row in grid.rows]).replace("],", "]\n").replace(",", "").split("\n")
    ),
}

LINES = {
    "dots": lambda grid, _: grid.to_line(),
    "zeros": lambda grid, _: grid.to_line().replace(".", "0"),
    "dashes": lambda grid, _: grid.to_line().replace(".", "-"),
    "id and rating": lambda grid, _: f"00a7f3 {grid.to_line().replace('.', '0')} 2.5",
    "numbered": lambda grid, _: f"Puzzle #12: {grid.to_line()}",
    "comment": lambda grid, solution: f"{grid.to_line()} # {solution.to_line()}",
    "solution": lambda grid, solution: f"{grid.to_line()} {solution.to_line()}",
    "csv": lambda grid, solution: f"7,{grid.to_line().replace('.', '0')},{solution.to_line()},",
    "quoted": lambda grid, solution: f'"{grid.to_line()}";"{solution.to_line()}";1.2',
    "a cell a field": lambda grid, _: ",".join(map(str, grid.cells)),
    "spaced cells": lambda grid, _: " ".join(grid.to_line()),
    "rows in groups": lambda grid, _: " ".join(map("".join, cells(grid, "."))),
    "dots between rows": lambda grid, _: ".".join(map(",".join, cells(grid, "0"))),
    "json object": lambda grid, s: json.dumps({"solution": s.to_line(), "puzzle": grid.to_line()}),
    "json rows": lambda grid, _: json.dumps(grid.rows),
    "json flat": lambda grid, _: json.dumps({"board": grid.cells}),
}

# What stands between two grids, given the number of the second.
GAPS = {
    "empty line": lambda _: [""],
    "title": lambda number: [f"Grid {number:02}"],
    "comment": lambda number: ["", f"# No. {number}, 2024-05-06"],
    "rule": lambda _: ["========"],
    "nothing": lambda _: [],
}


def spelled(blocks, gap="empty line"):
    lines = []
    for number, block in enumerate(blocks, 1):
        lines += [*(GAPS[gap](number) if number > 1 else []), *block]
    return "\n".join(lines) + "\n"


def marks(grid):
    return [
        str(grid[cell] or "".join(map(str, sorted(grid.candidates(*cell)))))
        for cell in grid.shape.cells
    ]


def in_rows(words):
    return "".join(" ".join(words[at : at + 9]) + "\n" for at in range(0, 81, 9))
