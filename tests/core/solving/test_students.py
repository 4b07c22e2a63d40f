import runpy
import sys

import pytest

from tests.support import ROOT


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("unsolvable", "No solution."),
        ("valid", "One solution."),
        ("ambiguous", "More than one solution."),
    ],
)
def test_the_example_for_students_counts_a_file_s_solutions(name, verdict, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["students.py", f"{ROOT}/examples/puzzles/{name}.txt"])
    runpy.run_path(f"{ROOT}/examples/students.py", run_name="__main__")
    assert capsys.readouterr().out.endswith(f"top left cell? True\n{verdict}\n")
