"""Another program's link, ID or saved game that holds no puzzle is refused with its cause."""

import pytest

from tests.core.formats.spellings import records

WIKI = "https://www.sudokuwiki.org/sudoku.htm?bd="
SOLO = "GAME    :4:Solo"


def solo_save(*lines):
    return "\n".join(["SAVEFILE:41:Simon Tatham's Portable Puzzle Collection", *lines])


def ksudoku(graph="", groups="", values="_" * 16):
    puzzle = f'<graph order="4" {graph}>{groups}</graph><values>{values}</values>'
    return f"<ksudoku><game><puzzle>{puzzle}</puzzle></game></ksudoku>"


REFUSALS = {
    "in the link, 'z' is not part of sudokuexchange's code": "https://sudokuexchange.com/?s=12z",
    "in the link, X9B starts one of SudokuWiki's variants, which cannot be read": f"{WIKI}X9B0102",
    "in the link, S9B is followed by 4 characters, not 162 letters and digits": f"{WIKI}S9B0102",
    "the killer string's rule 'q' is not known": "2x2:q:k:" + "769:" * 16,
    "the killer string has 15 cells, expected 16": "2x2::k:" + "769:" * 15,
    "the Solo ID has 1 part, expected 3: givens, cages, sums": "2x2k:a1_2m",
    "the Solo ID has 15 cells, expected 16": "2x2:a1_2l",
    "the Solo ID gives 5; expected 1 to 4": "2x2:a1_5m",
    "'M' is not part of a Solo ID": "2x2:a1_2M",
    "the walls in the Solo ID do not fit a 4x4 grid": "4j:a1_2m,b_c",
    "this is a saved game of 'Mines', not of Solo": solo_save("GAME    :5:Mines"),
    "the saved game is cut short: it has no PARAMS line": solo_save(SOLO),
    "the saved game is cut short: it has no GAME line": solo_save(),
    "'big' is not one of Solo's sizes": solo_save(SOLO, "PARAMS  :3:big", "DESC    :5:a1_2m"),
    "the saved game is not in the form value|notes|editable|": (
        '<opensudoku><game data="version: 1&#10;1|-|2|"/></opensudoku>'
    ),
    "puzzle has 15 cells, expected 16": ksudoku(values="_" * 15),
    "r2c1 holds no digit of a 4x4 grid": ksudoku(values="_f" + "_" * 14),
    "KSudoku's variant 'roxdoku' is not supported": ksudoku('type="roxdoku"'),
    "KSudoku's variant 'Mathdoku' is not supported": ksudoku('specific-type="Mathdoku"'),
    "KSudoku's variant 'Samurai' is not supported": ksudoku('name="Samurai" sizeX="10"'),
    "a cage has no number as its value": ksudoku(groups='<cage value="x">0 1</cage>'),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_says_what_is_wrong(cause):
    [record] = records(REFUSALS[cause])
    assert (record.grid, record.error.cause) == (None, cause)
