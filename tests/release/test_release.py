"""Today's version keeps the first release's promises. `record.py` says where the facts are from."""

import inspect
import json
import pickle
from functools import cache

import click
import pytest

from sudoku_cli.app import sudoku
from sudoku_core import Session, rate, solve
from sudoku_core.play import Enter, Undo, review
from tests.release import interface, values
from tests.release.record import CASES, RECORDED, recorded

NAMES = recorded("names")
PICKLES = pickle.loads((RECORDED / "values.pickle").read_bytes())
names, fresh, facts = cache(interface.names), cache(values.fresh), cache(recorded)
# Programs loop over these, and use each item on a classic grid.
CLOSED = ("SIZES", "FORMATS", "DIFFICULTIES")
# These hold prose, or the game's inner state, so a fresh one may differ from a released one.
FREE_TO_DIFFER = ("View", "Hint", "Review", *values.TIMED)


def only_keys_of(old, new):
    """Return `new` without the keys that were added since `old`, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(only_keys_of, old, new))
    return new


def broken_calls(old, new):
    """Name the arguments that would make a call to the released function fail or differ."""
    places = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in places:
            yield f"{name} is gone"
            continue
        new_place, new_kind, new_default = places.pop(name)
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is passed in another way"
        if kind.startswith("POSITIONAL") and new_place != place:
            yield f"{name} has moved"
        # None may take a default's place, to stand for "not given". The results pin its effect.
        if default and new_default not in (default, "None"):
            yield f"{name} has another default"
    for name, (_, kind, default) in places.items():
        if not default and not kind.startswith("VAR"):
            yield f"{name} is required"


def test_public_names_keep_their_members_and_arguments():
    faults = []
    for path, old in NAMES.items():
        if (new := names().get(path)) is None:
            faults.append(f"{path} is gone")
            continue
        lost = [
            f"{item} is gone"
            for key in ("members", "bases", "items")
            for item in old.get(key, ())
            if item not in new.get(key, ())
        ]
        if "arguments" in old:
            lost += broken_calls(old["arguments"], new.get("arguments", ()))
        if old.get("value") != new.get("value") or (path.endswith(CLOSED) and old != new):
            lost.append("its value differs")
        faults += [f"{path}: {fault}" for fault in lost]
    assert faults == []


@pytest.mark.parametrize(
    ("later", "is_allowed"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, True),
        (lambda a, c=2, b=1: 0, False),
        (lambda a, b=2: 0, False),
        (lambda a, *, b=1: 0, False),
        (lambda a, b=1, *, c: 0, False),
        (lambda a: 0, False),
    ],
)
def test_only_optional_arguments_may_be_added(later, is_allowed):
    faults = list(broken_calls(interface.arguments(lambda a, b=1: 0), interface.arguments(later)))
    assert (not faults) == is_allowed


def test_commands_keep_their_flags_and_choices():
    old, new = recorded("flags"), interface.flags()
    assert old.keys() - new.keys() == set()
    for path, flag in old.items():
        assert new[path].get("switch") == flag.get("switch"), path
        for choice in flag.get("choices", ()):
            _, name, word = path.split()
            context = click.Context(sudoku.get_command(click.Context(sudoku), name))
            (option,) = (option for option in context.command.params if word in option.opts)
            option.type.convert(choice, option, context)  # It raises if the choice is refused.


@pytest.mark.parametrize(("kind", "case"), [(kind, key) for kind in CASES for key in CASES[kind]])
def test_results_are_the_released_ones(kind, case):
    old, new = facts(kind)[case], json.loads(json.dumps(CASES[kind][case]()))
    assert only_keys_of(old, new) == old


@pytest.mark.parametrize("name", PICKLES)
def test_released_pickles_load_whole(name):
    old, new = pickle.loads(PICKLES[name]), fresh()[name]
    assert type(old) is type(new)
    for member in interface.members(type(new)):
        if hasattr(new, member) and not inspect.isroutine(getattr(new, member)):
            getattr(old, member)  # It raises if a later field was not filled in.
    if isinstance(old, Exception):
        assert str(old) == str(new)
    elif name not in FREE_TO_DIFFER:
        assert old == new
        assert pickle.loads(pickle.dumps(old)) == new


def test_released_pickles_still_work():
    old = {name: pickle.loads(data) for name, data in PICKLES.items()}
    for name in ("Puzzle", "Puzzle, 6x6", "Puzzle, 9x9"):
        assert old[name] in {fresh()[name]}
        assert solve(old[name].givens) == old[name].solution
        assert rate(old[name]) == rate(fresh()[name])
    assert old["Grid"].conflicts()[0] == old["Conflict"]
    assert Session(old["Puzzle"]).play(old["Enter"])[3, 0].digit == 4
    assert old["Game"].play(Undo(), at=150.0).grid == old["Puzzle"].givens
    won = old["Game"].play(Enter((3, 2), 1), at=200.0).play(Enter((3, 3), 3), at=210.0)
    assert won.solved
    assert len(review(won).mistakes) == len(old["Review"].mistakes)
    assert old["Exercise"].judge(old["Step"].eliminations).right
    assert old["Board"].after(old["Step"]) != old["Board"]
    assert old["View"].grid == old["Game"].grid
    assert [standing.won for standing in old["History"].standings] == [1]
