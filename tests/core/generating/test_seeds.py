"""A seed keeps its puzzle. A failure here means that users' seeds and dailies would change."""

import datetime
import hashlib
import json
import os
import subprocess
import sys

import pytest

from sudoku_core import daily
from sudoku_core.generating import generate_many
from sudoku_core.rules.data import shape_to_data
from tests.support import ROOT

# The variants, the side, the level and the style, and a digest of the first two puzzles of seed 1.
PINNED = {
    "killer 9 medium newspaper": "43e47edfacd1",
    "jigsaw 9 medium newspaper": "f19135ba00ff",
    "x 9 hard newspaper": "4e741870082a",
    "windoku 9 easy newspaper": "2f95be0fad4a",
    "thermo 9 medium newspaper": "e27d8d684bfc",
    "arrow 9 easy newspaper": "695a4d00b015",
    "kropki 9 hard newspaper": "037e5eec6d25",
    "anti-knight 9 medium newspaper": "0266f258e561",
    "killer 6 easy minimal": "f3a95f8f257a",
    "killer+x 9 easy newspaper": "c55cddae4d70",
    "jigsaw+thermo+arrow 6 medium minimal": "6608deedffe0",
    "- 7 easy minimal": "dcf006f53576",
    "- 8 hard minimal": "1540a7e86624",
    "- 12 medium newspaper": "1743103ad1c9",
    "- 16 beginner newspaper": "13c360218635",
    "- 6 easy newspaper": "ae48c16dee92",
    "- 9 beginner newspaper": "091acc6e1c6f",
    "- 9 easy newspaper": "0ea32121c05c",
    "- 9 hard newspaper": "ec789eab4e61",
}
DAILY_KILLER = "0a2175b1021d"


def digest(*puzzles):
    data = [[puzzle.givens.to_line(), shape_to_data(puzzle.shape)] for puzzle in puzzles]
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def made(case):
    names, size, level, style = case.split()
    request = {"shape": int(size), "difficulty": level, "style": style}
    variants = [] if names == "-" else names.split("+")
    return digest(*generate_many(2, 1, variants=variants, **request))


@pytest.mark.parametrize("case", PINNED)
def test_a_seed_keeps_its_puzzles(case):
    assert made(case) == PINNED[case]


def test_a_day_keeps_its_killer():
    assert digest(daily(datetime.date(2030, 1, 1), variants="killer")) == DAILY_KILLER


@pytest.mark.slow
def test_they_are_the_same_with_no_compiled_code():
    program = "from tests.core.generating.test_seeds import *; print(*map(made, PINNED))"
    result = subprocess.run(
        [sys.executable, "-c", program],
        cwd=ROOT,
        env={**os.environ, "SUDOKU_PURE": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert result.stdout.split() == list(PINNED.values())
