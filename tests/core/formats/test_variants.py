"""Variants and large grids are read whole, or refused by name, and read back as written."""

import io
import json
import random

import pytest

from sudoku_core import FormatError, Grid, Shape, read_records, rules
from sudoku_core.formats import FORMATS, is_puzzle_text, to_text
from sudoku_core.links.lzstring import compress
from tests.core.formats.spellings import givens, grids, records
from tests.support import shared_data

REGIONS = "AAABCABBCCDBCDDD"
JIGSAW = Grid([1, *[0] * 14, 2], Shape.of_size(4, regions=REGIONS))
CAGES = {"a": 3, "b": 7, "c": 7, "d": 3, "e": 3, "f": 7, "g": 7, "h": 3}
MAP = "".join(name * 2 for name in CAGES)
KILLER = Grid.empty(
    Shape.of_size(
        4,
        rules=[
            rules.Cage(Shape(2, 2).cells[2 * n : 2 * n + 2], total)
            for n, total in enumerate(CAGES.values())
        ],
    )
)
MIXED = Grid(givens(1).cells, Shape(rules=[rules.AntiKnight(), rules.Thermometer("r1c1 r2c2")]))
LINK = to_text(MIXED, "link").strip()
DATA = LINK.partition("load=")[2]


def in_rows(text, side=4):
    return "".join(f"{text[at : at + side]}\n" for at in range(0, len(text), side))


def large(side):
    shape = Shape.of_size(side)
    high, wide = shape.box_rows, shape.box_cols
    chance = random.Random(side)
    digits = ((row * wide + row // high + col) % side + 1 for row, col in shape.cells)
    return Grid((digit * (chance.random() < 0.5) for digit in digits), shape)


TEXTS = {
    LINK: MIXED,
    f"Try {LINK.replace('//', '/').replace('+', ' ').rstrip('=')}": MIXED,
    f"https://sudokupad.app/fpuzzles{DATA.replace('/', '%2F')}?setting-nogrid=1": MIXED,
    f"fpuz{DATA}": MIXED,
    json.dumps(json.loads(to_text(MIXED, "fpuzzles")), indent=2): MIXED,
    "2x2:1n_2": Grid(JIGSAW.cells),
    "2x2::k:" + "".join(f"{CAGES[name] * 256 + ord(name)}:" for name in MAP): KILLER,
    in_rows(MAP) + "\n" + ",".join(f"{name}{total}" for name, total in CAGES.items()): KILLER,
    in_rows(MAP) + "".join(f"{name} = {total}\n" for name, total in CAGES.items()): KILLER,
    in_rows(JIGSAW.to_line()) + "\n" + in_rows(REGIONS): JIGSAW,
    in_rows(REGIONS.translate(str.maketrans("ABCD", "0123")))
    + "\n"
    + in_rows(JIGSAW.to_line()): JIGSAW,
    json.dumps({"puzzle": JIGSAW.rows, "regions": [ord(name) - 64 for name in REGIONS]}): JIGSAW,
}


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:30])
def test_a_variant_is_read_with_its_rules(text):
    assert Grid.parse(text) == TEXTS[text]
    assert is_puzzle_text(text)


def test_a_solo_id_has_diagonals_walls_and_sums():
    diagonals = [rules.Diagonal(rising=False), rules.Diagonal(rising=True)]
    killer = Grid.parse(f"2x2xk:p,abbba{'_' * 12},3a7a7a3a3a7a7a3a")
    assert killer.shape == Shape(2, 2, rules=[*KILLER.shape.rules, *diagonals])


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "grid", [KILLER, JIGSAW, MIXED, large(12), large(16)], ids=lambda g: str(g.shape)
)
def test_a_format_keeps_the_rules_or_refuses(grid, name):
    if FORMATS[name].holds(grid):
        assert [(own.grid, own.notice) for own in records(to_text(grid, name))] == [(grid, "")]
    else:
        with pytest.raises(FormatError, match=f"the {name} format"):
            to_text(grid, name)


@pytest.mark.parametrize("side", range(4, 17))
def test_every_size_reads_back_with_its_size_or_as_the_default_writes_it(side):
    grid = large(side)
    assert Grid.parse(to_text(grid, None)) == grid
    for name in ("line", "grid", "boxed"):
        found = read_records(io.BytesIO(to_text(grid, name).encode()), size=side)
        assert [record.grid for record in found] == [grid], name


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize(
    "symbols", ["0123456789ABCDEFG", "-0123456789abcdef", ".ABCDEFGHIJKLMNOP", None]
)
def test_a_large_grid_is_read_in_any_alphabet(symbols, between):
    grid, between = large(16), between if symbols else between or "\t"
    rows = [between.join(symbols[d] if symbols else str(d) for d in row) for row in grid.rows]
    assert grids("\n".join(rows)) == grids(between.join(rows)) == [grid]


def altered(**keys):
    return json.dumps(json.loads(to_text(MIXED, "fpuzzles")) | keys)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (altered(odd=[{"cell": "R10C1"}]), "outside the 9x9 grid"),
        ("https://sudokupad.app/abc123xyz", "short SudokuPad link"),
        ("https://f-puzzles.com/?id=y2abc", "short f-puzzles link"),
        (f"https://www.sudokuwiki.org/SudokuX.aspx?bd={givens(1).to_line()}", "SudokuX"),
        (f"https://www.sudokuwiki.org/jigsaw.aspx?shape=2&bd={givens(1).to_line()}", "jigsaw"),
        (LINK[:-30], "cut short"),
        (f"fpuzzles{compress('{' + ' ' * 1_000_000 + '}')}", "inflates past the limit"),
        ("3x3#12345", "Solo seed"),
        ("5x5:a1_2z", "25x25 grids are not supported"),
        (in_rows(MAP) + "a3 b7", "no sum is given for 6 cages"),
        (
            in_rows(JIGSAW.to_line()) + "\n" + in_rows("A" + REGIONS[1:].replace("B", "A", 1)),
            "5 cells",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_half_a_puzzle_is_refused_by_name(text, cause):
    [record] = records(text)
    assert cause in record.error.cause


def test_no_exception_comes_out_of_a_mangled_variant():
    chance = random.Random(4)
    texts = [*TEXTS, to_text(KILLER, "fpuzzles"), str(large(16)), "2x2xk:p,abbba____________,3a7l"]
    scraps = [*'019azZ_,:"[]{}\n x-²', "null", "true", "1e999", "R0C0", "9" * 30, "[]", "{}"]
    for _ in range(250):
        text = chance.choice(texts)
        for _ in range(chance.choice([1, 2, 6])):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 1, 1, 4]) :]
        assert all((own.grid is None) != (own.error is None) for own in records(text)), text


def test_the_shared_variants_read_with_rules_that_their_solutions_keep():
    folder = shared_data("variants")
    lines = (line for path in folder.glob("*.jsonl") for line in path.read_text().splitlines())
    samples = [(Grid.parse(own["text"]), own) for own in map(json.loads, lines)]
    for own in json.loads((folder / "files.json").read_text()):
        samples.append((next(read_records(folder / "files" / own["file"])).grid, own))
    for grid, sample in samples:
        assert not sample.get("solution") or grid.with_cells(sample["solution"]).is_solved()
