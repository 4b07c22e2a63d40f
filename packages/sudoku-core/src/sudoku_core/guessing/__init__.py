"""A guess at the rules of a published puzzle, from its drawings and its words.

A rule is guessed only if the setter's words state it. Where the setter gives a solution, that must
keep the rule at every mark of its kind. Where they give none, nothing can catch a misreading, so
every figure and every sentence must be accounted for, and the words must all be ordinary ones.
The caller accepts a guess only if it leaves exactly one solution.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import attrs

from sudoku_core.board.constraints import Automaton
from sudoku_core.board.figures import Figure, is_blank
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import GridError
from sudoku_core.guessing import words
from sudoku_core.guessing.marks import Family, families
from sudoku_core.guessing.words import READINGS, Reading
from sudoku_core.rules.remarks import Drawing, is_kept
from sudoku_core.watching import check_in

_LINES = ("line", "web")
_LONGEST_PROSE = 10_000
_MOST_POINTS = 3000
_MOST_FAMILIES = 150
_MOST_SENTENCES = 4  # for one reading
_WORK = 250_000_000


class _Fit(NamedTuple):
    """The rules that a sentence makes of a family of marks."""

    sentence: str
    family: Family
    rules: tuple[Rule, ...]


def guesses(shape: Shape) -> Iterator[Shape]:
    """Yield the shape with the rules that its setter seems to have meant, if there are any."""
    drawings = [rule for rule in shape.rules if isinstance(rule, Drawing) and not rule.is_read]
    figures = [figure for drawing in drawings for figure in drawing.drawn]
    points = sum(len(getattr(figure, "points", [figure])) for figure in figures)
    if points > _MOST_POINTS or len(shape.prose) > _LONGEST_PROSE:
        return
    sentences, seen = words.sentences(shape.prose), families(figures, shape.size)
    fits = _fits(shape, seen, sentences) if len(seen) <= _MOST_FAMILIES else []
    found = dict.fromkeys(rule for fit in fits for rule in fit.rules if rule not in shape.rules)
    if found and (shape.solution or _is_complete(shape, fits, figures, sentences)):
        # The setter's figures stand for the guessed rules, so the board looks as it did.
        own = drawings[0] if drawings else Drawing((), is_read=True)
        names = {rule.name for rule in found} - {rule.name for rule in shape.shown_rules}
        rules = [rule for rule in shape.rules if rule != own]
        rules += [attrs.evolve(own, replaces={*own.replaces, *names}), *found]
        with suppress(GridError):  # there are too many
            yield attrs.evolve(shape, rules=rules)


def work_for(shape: Shape) -> int:
    """Return how many positions to search for a guess: about a second's worth, on any machine.

    A clock would let the verdict differ between runs. Long automata cost the most at a position.
    """
    demands = (own for rule in shape.rules for own in rule.constraints(shape))
    long = sum(len(own.cells) ** 2 for own in demands if isinstance(own, Automaton))
    return _WORK // (4 * len(shape.cells) + long)


def _fits(shape: Shape, seen: list[Family], sentences: list[str]) -> list[_Fit]:
    """Give each stated reading the largest family that it fits, and then those that are left.

    A few short marks can keep a rule by chance, which a larger family does not. So where lines
    have several rules, those that are left get one only by their colour.
    """
    chosen: list[_Fit] = []
    others: list[_Fit] = []
    for reading in READINGS:
        own = [family for family in seen if family.kind == reading.kind]
        # A setter may misname a colour. If there is just one, the solution tells enough.
        is_any_colour = bool(shape.solution) and len({family.colour for family in own}) == 1
        stated = list(filter(reading.is_in, sentences)) if sentences else [""] * reading.is_usual
        for sentence in stated[:_MOST_SENTENCES]:
            tried = (_fit(shape, reading, sentence, family, chosen) for family in own)
            fits = [fit for fit in tried if fit and _has_the_colour(fit, is_any_colour)]
            if shape.solution:  # of two ways to read one rule from some figures, the first stands
                fits = [fit for fit in fits if not _is_read(fit, chosen)]
            chosen += [max(fits, key=lambda fit: len(fit.family.figures))] if fits else []
            others += fits
    about_lines = {fit.sentence for fit in others if fit.family.kind in _LINES}
    for fit in others:
        is_named = fit.family.kind not in _LINES or words.colours_in(fit.sentence)
        if (is_named or len(about_lines) == 1) and not fit.family.figures <= _explained(chosen):
            chosen.append(fit)
    return chosen


def _fit(
    shape: Shape, reading: Reading, sentence: str, family: Family, chosen: list[_Fit]
) -> _Fit | None:
    """Return what a reading makes of a family, unless the board or the solution forbids it."""
    check_in()
    try:
        rules = tuple(reading.rules(family.marks, sentence, shape))
        earlier = [*shape.rules, *(rule for fit in chosen for rule in fit.rules)]
        edges = [rule for rule in earlier if getattr(rule, "gesture", "") == "edge"]
        tried = attrs.evolve(shape, rules=[*rules, *edges] if reading.kind == "board" else rules)
    except ValueError:
        return None
    binds = any(any(rule.constraints(tried)) for rule in rules)
    is_possible = binds and all(is_kept(rule, tried) for rule in rules)
    return _Fit(sentence, family, rules) if is_possible else None


def _has_the_colour(fit: _Fit, is_any_colour: bool) -> bool:
    named, own = words.colours_in(fit.sentence), words.names_of(fit.family.colour)
    if fit.family.kind == "dot" and own & {"white", "black"}:  # one sentence often has both
        return ("white" in own) == (fit.rules[0].name == "difference")
    return is_any_colour or not named or not own or bool(named & own)


def _explained(fits: list[_Fit]) -> set[Figure]:
    return {figure for fit in fits for figure in fit.family.figures}


def _is_read(fit: _Fit, chosen: list[_Fit]) -> bool:
    alike = [own for own in chosen if own.rules[0].name == fit.rules[0].name]
    return bool(fit.family.figures) and fit.family.figures <= _explained(alike)


def _is_complete(
    shape: Shape, fits: list[_Fit], figures: Sequence[Figure], sentences: list[str]
) -> bool:
    """Say whether each figure has exactly one meaning, and each sentence is understood."""
    meanings: dict[Figure, set[frozenset[Rule]]] = {}
    for fit in fits:
        for figure in fit.family.figures:
            meanings.setdefault(figure, set()).add(frozenset(fit.rules))
    used = {fit.sentence for fit in fits}
    return (
        shape.only_prose_or_drawings
        and all(len(meanings.get(own, ())) == 1 for own in figures if not is_blank(own))
        and all(map(words.is_ordinary, sentences))
        and all(own in used or words.ASIDE.search(own) for own in sentences)
    )
