import pytest

from sudoku_core import MoveError, format_time, sentence


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (MoveError("there is nothing to undo"), "There is nothing to undo."),
        ("r1c2 is a given", "r1c2 is a given."),
        ("week.txt, line 2: no puzzle", "week.txt, line 2: no puzzle."),
        ("Play goes on.", "Play goes on."),
        ("plugin \x1b[2J failed", "Plugin \\x1b[2J failed."),
    ],
)
def test_a_sentence_keeps_the_case_of_cells_and_files(message, expected):
    assert sentence(message) == expected


@pytest.mark.parametrize(("seconds", "expected"), [(0, "0:00"), (247.9, "4:07"), (3847, "1:04:07")])
def test_a_time_reads_as_on_a_clock(seconds, expected):
    assert format_time(seconds) == expected
