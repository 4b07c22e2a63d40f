import itertools
import sys
import time
from functools import partial
from importlib import import_module
from timeit import timeit

import pytest

from sudoku_core import Grid, Puzzle, Shape
from sudoku_core.play import Enter
from sudoku_core.plugins import Feedback, Plugins, Score, check_plugin, checking
from tests.core.plugins.test_discovery import plugin
from tests.playing import EASY, Player
from tests.support import ROOT

BUILT_IN = ["feedback", "scoring"]


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """Time calls by the processor's clock, so that a busy machine makes none slow."""
    monkeypatch.setattr(checking, "timeit", partial(timeit, timer=time.process_time))


@pytest.mark.parametrize("module", BUILT_IN)
def test_the_built_in_plugins_pass(module):
    assert check_plugin(import_module(f"sudoku_core.plugins.{module}"), games=1) == []


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/plugin")
    yield import_module("sudoku_example_plugin")
    del sys.modules["sudoku_example_plugin"]


def test_the_example_plugin_passes(example):
    assert check_plugin(example) == []


def test_a_game_keeps_the_example_plugins_rule(example):
    (rule,) = Plugins.load(example=example).rules
    shape = Shape(rules=[rule(((0, 0), (0, 2)))])
    puzzle = Puzzle(Grid(EASY.givens.cells, shape))
    player = Player(puzzle=puzzle, rate_later=True)
    player.right((0, 2))
    assert "odd and even must take turns" in player.play(Enter((0, 0), 8)).message
    assert len(shape.rules[0].figures(shape)) == 1


def dawdle(_):
    end = time.process_time() + 0.01
    while time.process_time() < end:
        pass
    return Score()


def remembering():
    """Gives the same answer when asked twice running, but depends on the calls before."""
    seen = set()
    return lambda position: seen.add(position.grid) or Feedback(message=str(len(seen)))


calls = itertools.count()


@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ({"name": None}, "failed to load"),
        ({"assess": lambda p: Feedback(message=str(p.last.row))}, "raised AttributeError"),
        ({"assess": lambda p: (p.grid.is_full() and 1 / 0) or Feedback()}, "ZeroDivisionError"),
        ({"assess": lambda p: "fine"}, "not Feedback"),
        ({"assess": lambda p: Feedback({(0, 0): "purple"})}, "'purple'"),
        ({"assess": lambda p: Feedback({(9, 0): "conflict"})}, "r10c1, which is off the board"),
        ({"assess": lambda p: Feedback(dict.fromkeys(p.entries, "right"))}, "untrue"),
        ({"assess": lambda p: Feedback(notes={((0, 0), 0): "conflict"})}, "not there"),
        ({"assess": lambda p: Feedback(status="x" * 25)}, "more than 24"),
        ({"assess": lambda p: Feedback({(0, 0): "conflict"}), "reveals": "nothing"}, "nothing"),
        ({"assess": remembering()}, "impure"),
        ({"score": lambda sheet: Score({"x": next(calls)})}, "impure"),
        ({"score": dawdle}, "slow"),
    ],
)
def test_a_fault_is_reported_once(faults, words):
    (problem,) = check_plugin(plugin(**faults), games=1)
    assert words in problem


def test_a_plugin_that_assumes_nine_rows_is_caught_on_a_smaller_board():
    (problem,) = check_plugin(plugin(assess=lambda p: Feedback(status=str(p.grid[8, 8]))), games=2)
    assert "in game 2 (4x4), after 0 moves" in problem
