import datetime
import pickle
from itertools import combinations, pairwise

import attrs
import pytest

from sudoku_core import (
    GenerationError,
    Grid,
    OptionError,
    Shape,
    count_solutions,
    daily,
    explain,
    generate,
    rate,
)
from sudoku_core.generating import difficulties, generate_many, kinds, sample, sizes, variants
from sudoku_core.rules import Allowed, AntiKing, Arrow, Cage, Thermometer

BUILT_IN = ("killer", "jigsaw", "x", "windoku", "thermo", "arrow", "kropki", "anti-knight")
MIXES = [("killer", "x"), ("jigsaw", "thermo"), ("thermo", "arrow", "kropki")]


def without(grid, name):
    """The same digits, under every rule but those of one variant."""
    shape = grid.shape
    if name == "jigsaw":
        return Grid(grid.cells, attrs.evolve(shape, regions=[None] * len(grid.cells)))
    kept = [rule for rule in shape.rules if getattr(rule, "variant", rule.name) != name]
    return Grid(grid.cells, attrs.evolve(shape, rules=kept))


def pieces(cells):
    """How many pieces an area falls into."""
    parts = []
    for row, col in cells:
        near = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        joined = [part for part in parts if part & near]
        parts = [part for part in parts if not part & near] + [{(row, col)}.union(*joined)]
    return len(parts)


def check(puzzle, names, level):
    givens = puzzle.givens
    assert sorted(givens.shape.variant.split()) == sorted(names)
    assert count_solutions(givens) == 1
    assert rate(puzzle).difficulty == level
    if level != "extreme":
        assert all(step.technique != "trial-and-error" for step in explain(puzzle))
    for name in names:
        assert count_solutions(without(givens, name)) == 2, f"{name} is not needed"


@pytest.mark.parametrize("names", [(name,) for name in BUILT_IN] + MIXES[:2], ids=" ".join)
@pytest.mark.parametrize("level", ["beginner", "easy", "medium"])
def test_a_variant_has_its_level_and_needs_each_rule(names, level):
    check(generate(1, variants=names, difficulty=level), names, level)


@pytest.mark.parametrize("name", BUILT_IN)
def test_an_easy_variant_takes_under_twelve_minutes_and_a_beginner_s_less(name):
    ratings = [rate(own) for own in generate_many(4, 2, variants=name, difficulty="beginner,easy")]
    assert [own.difficulty for own in ratings] == ["beginner"] * 4 + ["easy"] * 4
    seconds = [own.expected_seconds for own in ratings]
    assert sum(seconds[:4]) < sum(seconds[4:])
    assert max(seconds) < 12 * 60


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_hint_of_an_easy_variant_places_a_digit(name):
    puzzle = generate(3, variants=name, difficulty="easy")
    assert all(step.placements for step in explain(puzzle, friendly=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "size"),
    [(["killer"], 4), (["jigsaw"], 6), (["thermo"], 6), (["x"], 9), (MIXES[2], 6)],
)
def test_every_level_on_offer_can_be_had_in_the_minimal_style(names, size):
    for level in difficulties(size, names):
        puzzle = generate(2, shape=size, variants=names, difficulty=level, style="minimal")
        check(puzzle, names, level)


@pytest.mark.parametrize("size", [8, 10, 12, 16])
def test_large_grids_are_classic_and_symmetric_in_the_newspaper_style(size):
    puzzle = generate(1, shape=size, style="newspaper")
    pattern = [bool(digit) for digit in puzzle.givens.cells]
    assert puzzle.shape == Shape.of_size(size)
    assert pattern == pattern[::-1]
    check(puzzle, [], "easy")


@pytest.mark.parametrize("size", [5, 7, 11])
def test_a_side_with_no_boxes_is_a_jigsaw(size):
    check(generate(1, shape=size, difficulty="easy"), ["jigsaw"], "easy")
    assert size in sizes("jigsaw")
    assert size not in sizes()


def test_a_puzzle_of_no_set_level_is_at_most_hard():
    for seed in range(2):
        assert rate(generate(seed, shape=8, variants="x")).difficulty in difficulties()[:4]


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_killer_is_cut_into_small_whole_cages_and_has_givens_only_if_easy(level):
    puzzle = generate(2, variants="killer", difficulty=level)
    cages = [rule.cells for rule in puzzle.shape.rules if isinstance(rule, Cage)]
    assert sorted(cell for cage in cages for cell in cage) == list(puzzle.shape.cells)
    assert all(pieces(cage) == 1 and len(cage) <= 6 for cage in cages)
    assert bool(puzzle.givens.filled) == (level == "easy")


@pytest.mark.parametrize("size", [4, 5, 6, 8, 9])
def test_a_jigsaw_s_regions_are_whole_and_irregular(size):
    for seed in range(3):
        shape = generate(seed, shape=size, variants="jigsaw", difficulty="beginner").shape
        assert shape.regions
        assert [pieces(house.cells) for house in shape.houses[2 * size :]] == [1] * size


@pytest.mark.parametrize("seed", range(3))
def test_lines_neither_meet_nor_cross(seed):
    rules = generate(seed, variants=("arrow", "thermo"), difficulty="easy").shape.rules
    assert {type(rule) for rule in rules} == {Arrow, Thermometer}
    for one, other in combinations(rules, 2):
        assert not set(one.cells) & set(other.cells)
    steps = [step for rule in rules for step in pairwise(rule.cells)]
    assert all(max(abs(a.row - b.row), abs(a.col - b.col)) == 1 for a, b in steps)
    assert len({(a.row + b.row, a.col + b.col) for a, b in steps}) == len(steps)


def test_the_order_and_the_repeats_of_names_change_nothing():
    one = generate(3, shape=6, variants=["x", "thermo", "x"], difficulty="easy")
    assert one == generate(3, shape=6, variants=("thermo", "x"), difficulty="easy")
    assert one == generate(3, shape=6, variants="Thermo, X", difficulty="easy")
    assert one != generate(4, shape=6, variants=("thermo", "x"), difficulty="easy")
    assert pickle.loads(pickle.dumps(one)) == one


@pytest.mark.parametrize(("name", "givens"), [("x", 26), ("killer", 0), ("killer", 6)])
def test_a_variant_has_the_givens_asked_for(name, givens):
    puzzle = generate(1, variants=name, difficulty="easy", givens=givens)
    assert puzzle.givens.filled == givens
    check(puzzle, [name], "easy")


def test_a_shape_keeps_its_own_rules():
    shape = Shape(rules=[AntiKing()])
    puzzle = generate(1, shape=shape, difficulty="easy")
    assert puzzle.shape == shape
    assert count_solutions(puzzle) == 1


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"variants": "windoku", "shape": 8}, "windoku comes only with a side of 9 or 16"),
        ({"variants": "x", "shape": 4, "difficulty": "hard"}, "come only as beginner"),
        ({"variants": ("x", "anti-knight"), "shape": 4}, "no full grid keeps all those rules"),
        ({"variants": "x", "technique": "x-wing"}, "ask for a difficulty instead"),
        ({"variants": "x", "givens": 3, "difficulty": "easy"}, "the last try had"),
        ({"variants": "x", "givens": 78, "difficulty": "easy"}, "the last try had"),
        ({"shape": 16, "givens": 300}, "from 15 to 255"),
    ],
)
def test_an_impossible_request_says_why(request_, cause):
    with pytest.raises(GenerationError, match=cause):
        generate(1, **request_)


def test_an_unknown_variant_lists_the_known_ones():
    with pytest.raises(OptionError, match="unknown variant 'kiler'; choose killer, jigsaw"):
        generate(variants="kiler")


def test_each_variant_has_words_and_a_sample():
    assert tuple(variants())[: len(BUILT_IN)] == BUILT_IN
    for name in BUILT_IN:
        assert variants()[name].description.endswith(".")
        assert sample(name) == sample(name)
        assert sample(name).shape.variant == name
        assert not sample(name).violations()
    assert sample().shape == Shape.of_size(6)


def test_there_is_a_killer_for_each_day():
    friday, saturday = datetime.date(2030, 1, 4), datetime.date(2030, 1, 5)
    check(daily(friday, variants="killer"), ["killer"], "easy")
    check(daily(saturday, variants="killer"), ["killer"], "medium")


@attrs.frozen
class OddCorners:
    name = "odd-corners"
    description = "The top corners are odd."

    def constraints(self, shape):
        yield Allowed([(0, 0), (0, shape.size - 1)], shape.digits[::2], "a top corner is odd")

    def figures(self, shape):
        return ()


@attrs.frozen
class Low:
    name = "low"
    description = "A marked cell holds 1, 2 or 3."

    cell: tuple

    def constraints(self, shape):
        yield Allowed([self.cell], [1, 2, 3], "a marked cell is low")

    def figures(self, shape):
        return ()


class ScatteredLow(Low):
    @classmethod
    def scatter(cls, solution, rng):
        cells = [cell for cell in solution.shape.cells if solution[cell] <= 3]
        return [cls(cell) for cell in cells if rng.random() < 0.5]


class FalseLow(Low):
    @classmethod
    def scatter(cls, solution, rng):
        return [cls(cell) for cell in solution.shape.cells]


class BrokenLow(Low):
    @classmethod
    def scatter(cls, solution, rng):
        return 1 / 0


def install(monkeypatch, rule):
    monkeypatch.setattr(kinds, "known", lambda: {rule.name: rule})


@pytest.mark.parametrize("rule", [OddCorners, ScatteredLow])
def test_a_plugin_s_rule_takes_part(monkeypatch, rule):
    install(monkeypatch, rule)
    assert variants()[rule.name].description == rule.description
    names = (rule.name, "x")
    check(generate(1, shape=6, variants=names, difficulty="easy"), names, "easy")


def test_a_rule_with_fields_and_no_way_to_scatter_is_not_offered(monkeypatch):
    install(monkeypatch, Low)
    assert "low" not in variants()
    with pytest.raises(OptionError, match="Low is not a rule with `scatter`"):
        generate(variants=Low)


def test_a_rule_s_class_serves_as_its_name(monkeypatch):
    by_class = generate(1, shape=6, variants=ScatteredLow)
    install(monkeypatch, ScatteredLow)
    assert by_class == generate(1, shape=6, variants="low")


@pytest.mark.parametrize(
    ("rule", "cause"), [(FalseLow, "the solution breaks"), (BrokenLow, "ZeroDivisionError")]
)
def test_a_faulty_scatter_is_named(monkeypatch, rule, cause):
    install(monkeypatch, rule)
    with pytest.raises(GenerationError, match=f"the rule low .*{cause}"):
        generate(1, shape=6, variants="low")
