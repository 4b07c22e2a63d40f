"""A setter's English: its sentences and colours, and what it can say that each mark means."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from colorsys import rgb_to_hsv
from itertools import chain, pairwise
from typing import Any, NamedTuple

from sudoku_core import rules
from sudoku_core.board.cell import as_group, webs
from sudoku_core.board.figures import Path
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.guessing.marks import Mark, course
from sudoku_core.rules.remarks import is_kept

Make = Callable[[list[Mark], str, Shape], Iterable[Rule]]
"""Makes rules from a family's marks, the sentence that states them, and the puzzle's shape."""

_LONGEST_SENTENCE = 500
_HUES = {
    "red": (340, 380),
    "orange|peach|brown|beige|tan": (8, 52),
    "yellow|gold|golden": (35, 72),
    "green|lime|olive": (60, 172),
    "teal|turquoise|cyan|aqua": (150, 205),
    "blue|navy": (175, 260),
    "purple|lavender|violet|lilac": (235, 330),
    "pink|magenta": (280, 365),
}
_COLOURS = "|".join([*_HUES, "grey|black|white"])
_COLOUR = re.compile(rf"\b({_COLOURS})\b")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}

# What setters add to the usual rules, and changes none of them.
ASIDE = re.compile(
    r"rules?\b|^(e\.?g|i\.?e|for example)|\brows?\b.*\bcolumns?\b|\b(can|may|might)\b.*\brepeat"
    r"|repeats? (are|is) (allowed|permitted)|not (all|every)\b|not necessarily|\bfog|\bguess"
    r"|not repeat (with)?in (a |the )?cage|no negative|different lines|any order|^\W*(\w+\W*){,3}$"
)
# A denial that no usual rule has, as in "digits at a dot are not consecutive".
_DENIAL = re.compile(
    r"^(?!.*(repe[at]|same|identical|given|shown|provided|marked|necessar|guess|negative|knight"
    r"|\bking)|(?!.*(dot|line|cage|arrow)).*(adjacent|neighb).*(consecutive|sum))"
    r".*(\b(no|not|non|cannot)\b|n't)"
)
# The words in which the usual rules are stated. Any other may bend one: doubler, except, liar.
_VOCABULARY = """
    a above absolute according across add added adding additionally adjacent all allow allowed along
    also alternate always an and anti any anywhere apart appear appearing applies apply are area
    around arrow as at attached away backward be below between big block blue bold border both
    bottom box boxes bulb by cage can cannot cell center central centre chess circle circled
    classic clear clone clue colour coloured column connected connecting consecutive constraint
    contain containing corner correct correctly corresponding count covered dashed diagonal
    diagonally diamond differ difference different digit direction disjoint distance distinct divide
    divided do does dot dotted double down downward dutch e each edge eg either end entered entering
    entropic entropy equal even every exact exactly example extra fill first fog following for form
    forward four from g german give given greater grid group guessing has have high higher hold i
    identical ie if in include including increase increasing indicate indicated inequality inside
    into irregular is it its itself join joined joining killer king knight kropki large larger least
    left less line link little looking low lower main major many marked may medium middle
    modular more move must necessarily negative neighbour neighbouring next nine no non normal not
    number odd of on once one only or order orthogonal orthogonally other outlined outside pair
    palindrome parity pass passes per pill place placed placing point position possible provided
    puzzle quad quadruple ratio read reading region regular renban repeat repeated repeating
    repetition required respectively reveal right row rule s same sandwich sandwiched segment
    separate separated sequence sequential set shaded shape share sharing show shown side sign
    single small smaller square standard starting strictly such sudoku sum summing surrounding than
    that the their them there thermo thermometer these they this thick those through tip to top
    total touch touching towards twice two up upper v value visit way when where which while whisper
    with within without x xv zipper
"""
_USUAL_WORDS = frozenset(_VOCABULARY.split())


def sentences(prose: str) -> list[str]:
    """Return a setter's sentences in one spelling. A heading stays with the sentence after it."""
    text = unicodedata.normalize("NFKC", prose).lower().replace("\u2019", "'")
    text = text.replace("gray", "grey").replace("neighbor", "neighbour")
    text = re.sub(r"<br ?/?>|•", "\n", text)
    text = re.sub(r"\b(e\.g|i\.e)\.", lambda short: short[0].replace(".", ""), text)
    text = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS[word[0]]), text)
    text = re.sub(r"(?m)^(.{,60}:|(?:[^\s.]+ ?){1,3}+) *\n", r"\1 ", text)
    parts = (" ".join(own.split()) for own in re.split(r"[.!?]\s|\n", text))
    return list(dict.fromkeys(filter(None, parts)))


def colours_in(sentence: str) -> set[str]:
    """Return the colours that a sentence names."""
    return set(_COLOUR.findall(sentence))


def names_of(colour: str) -> set[str]:
    """Return what people may call a colour such as `#d23be7`."""
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        return set()
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour[1:])))
    if saturation < 0.08 or value < 0.2:
        return {"white"} if value > 0.96 else {"black", "grey"} if value < 0.4 else {"grey"}
    fitting = (own for own, (low, high) in _HUES.items() if (hue * 360 - low) % 360 <= high - low)
    return {name for own in fitting for name in own.split("|")}


def is_ordinary(sentence: str) -> bool:
    """Say whether a sentence has only the words of the usual rules, and denies none of them."""
    rest = _COLOUR.sub("", re.sub("lies? (strictly )?between", "", sentence))
    forms = ({word, word.removesuffix("s")} for word in re.findall(r"[^\W\d]+", rest))
    return all(own & _USUAL_WORDS for own in forms) and not _DENIAL.search(sentence)


class Reading(NamedTuple):
    """A meaning for a `kind` of mark, or for the `board`.

    The `meaning` is a rule, a class that each mark makes one of, or a function like a `Make`.
    `words` are patterns, joined by ` & `, that a sentence must all have to state it. One that
    starts with `!` it must not have. A usual meaning also holds where the setter says nothing.
    """

    kind: str
    meaning: Any
    words: str
    is_usual: bool = False

    def is_in(self, sentence: str) -> bool:
        """Say whether a sentence states it."""
        return len(sentence) <= _LONGEST_SENTENCE and all(
            bool(re.search(pattern.removeprefix("!"), sentence)) != pattern.startswith("!")
            for pattern in self.words.split(" & ")
        )

    def rules(self, marks: list[Mark], sentence: str, shape: Shape) -> Iterable[Rule]:
        """Return the rules that it makes of some marks."""
        kind: Any = self.meaning
        if not isinstance(self.meaning, type):
            return kind(marks, sentence, shape) if callable(kind) else [kind]
        if kind.gesture in ("cell", "outside"):
            return (kind(cell, *mark.values) for mark in marks for cell in mark.cells)
        return (kind(own.cells, *own.values) if own.cells else kind(*own.values) for own in marks)


def _numbered(kind: Callable[..., Rule], usual: int, stated: str) -> Make:
    """Give each mark its own number, or else the one that is `stated`, or else the `usual` one."""
    return lambda marks, sentence, shape: (
        kind(mark.cells, *mark.values or [_number(stated, sentence, usual)]) for mark in marks
    )


def _number(pattern: str, sentence: str, usual: int) -> int:
    match = re.search(pattern, sentence)
    return int("".join(match.groups(""))) if match else usual


def _whispers(marks: list[Mark], sentence: str, shape: Shape) -> Iterator[Rule]:
    stated = r"(?:least|minimum\D*|>=|≥) ?(\d+)|(\d+) or (?:more|greater)"
    usual = (shape.size + 1) // 2
    gap = _number(stated, sentence, usual - ("dutch" in sentence))
    return (rules.Whispers(mark.cells, None if gap == usual else gap) for mark in marks)


def _steps_of_one(marks: list[Mark], sentence: str, shape: Shape) -> Iterator[Rule]:
    return (rules.Difference(step) for mark in marks for step in pairwise(mark.cells))


def _cages(marks: list[Mark], sentence: str, shape: Shape) -> Iterable[Rule]:
    """Return killer cages, unless the setter's words or solution let digits repeat in them."""
    killers = [rules.Cage(mark.cells, *mark.values) for mark in marks]
    may_repeat = any(map(_REPEATS_IN_CAGES.is_in, sentences(shape.prose)))
    if not may_repeat and all(is_kept(cage, shape) for cage in killers):
        return killers
    return (rules.SumCage(mark.cells, *mark.values) for mark in marks)


def _branching_sums(marks: list[Mark], sentence: str, shape: Shape) -> Iterator[Rule]:
    """Read region sum lines that branch: each stretch in a box equals those that it leads to."""
    paths = (own for mark in marks for own in mark.figures if isinstance(own, Path))
    steps = sorted({as_group(step) for path in paths for step in pairwise(course(path.points))})
    ways = Counter(chain(*steps))
    crossings = [(a, b) for a, b in steps if shape.houses_of(*a)[2:] != shape.houses_of(*b)[2:]]
    stretches = webs([*zip(ways), *(step for step in steps if step not in crossings)])
    stretch_at = {cell: stretch for stretch in stretches for cell in stretch}
    for a, b in crossings if max(ways.values()) > 2 else ():
        yield rules.RegionSum(stretch_at[a] + stretch_at[b])


def _counting_circles(marks: list[Mark], sentence: str, shape: Shape) -> Iterator[Rule]:
    yield rules.CountingCircles(mark.cells[0] for mark in marks)


def _clones(marks: list[Mark], sentence: str, shape: Shape) -> Iterator[Rule]:
    """Pair the areas that have one outline."""
    first: dict[tuple[tuple[int, int], ...], Mark] = {}
    for mark in marks:
        top, left = mark.cells[0]
        model = first.setdefault(tuple((r - top, c - left) for r, c in mark.cells), mark)
        if model.cells != mark.cells:
            yield rules.Clone(model.cells, mark.cells)


def _magic_squares(marks: list[Mark], sentence: str, shape: Shape) -> Iterator[Rule]:
    """Yield the lines of the magic squares that are marked, or else of the box that is named."""
    areas = [mark.cells for mark in marks]
    if not marks:
        box = _number(r"box (\d)", sentence, 5)
        areas = [house.cells for house in shape.houses[18:][box - 1 : box] if house.kind == "box"]
    for cells in (area for area in areas if len(area) == shape.size == 9):
        lines = [cells[:3], cells[3:6], cells[6:], cells[::3], cells[1::3], cells[2::3]]
        yield from (rules.SumCage(line, 15) for line in (*lines, cells[::4], cells[2:7:2]))


def _indexers(marks: list[Mark], sentence: str, shape: Shape) -> Iterator[Rule]:
    """Yield the rule of a 159 puzzle, in the columns that the sentence names."""
    lists = re.findall(r"columns? ((?:\d\b(?:,? and |, ?| ?& ?|/)?)+)", sentence)
    if columns := {int(number) - 1 for own in lists for number in re.findall(r"\d", own)}:
        yield rules.ColumnIndexer((row, col) for row in range(shape.size) for col in columns)


_SUM = r"\bsum|\btotal|\badd"
_NO_REPEAT = (
    r"(\bnot?|n't|never|without|cannot)\b[^,;]{,40}(repe[at]|same|identical|equal)|non.?repeat"
    r"|(identical|same|equal|repeat)[^,;]{,60}(not\b|n't|never)|once"
    r"|(?<![2-8] )(different\b|distinct|unique)"
)
_REPEATS_IN_CAGES = Reading(
    "sum",
    _cages,
    r"\b(may|can) (?!not|never)(\w+ )?repeat|repeats? (are|is) (allowed|permitted)"
    r" & repeat\w* (\w+ ){,3}cage|cage[^;]*repeat(?! (on|along))|^\W*digits \w+ repeat(\W*$| if)"
    r" & !(not|n't) repeat",
)
_TOTAL = r"(?:sum|add|total)\D{,20}? (?:to|of) (?:exactly )?(\d+)\b"
_IN_RUNS = "(group|segment|string|run)"
_RATIO = r"\b1 ?(?::|to) ?([2-9])\b(?!.*\brow)|\b([2-9]) ?(?::|to) ?1\b"
_GREATER = "(greater|larger|higher|bigger) than"
_STAYS = r"slow|same|equal|not decrease"
_DIAGONAL = "diagonal|sudoku.x|x.sudoku"
_DOT = r"\bdots?\b|kropki|circle"
_COUNTING = r"circle & how many|number of|counting|exactly [nx] circles"
_BESIDE = r"adjacent|neighb|edge|domino|orthogonal"
_NEVER_SUM = rf"\bno\b|not\b|never|n't & {_SUM} & {_BESIDE} & !knight|king|diagonal|line|cage|arrow"
_ALL_GIVEN = (
    r"\b(all|every)\b.{,60}\b(given|shown|marked|provided)|negative constraint"
    r" & !\bnot (all|every|nec|apply)|\bno negative"
)
_NOT_CONSECUTIVE = r"(non.?|not (\w+ ){,3}|never (\w+ ){,2})consecutive"
_SHADED = f"wind|shade|colou?r|extra|highlight|{_COLOURS} & region|area|wind|cells|shape|box"
_THIRDS = r"entrop|low.*(middle|medium).*high|1\W*2\W*3\D+4\W*5\W*6"
_BY_REMAINDER = r"modul|\bmod\b|1\W*4\W*7"
_OF_NEIGHBOURS = r"adjacent|neighb|pair|difference|differ by|entrop|parity|modul|3 consec"
_IN_EACH_BOX = f"region.?sum|equal.?sum|same|equal & box|region|segment|equal.?sum & {_SUM} & line"

# fmt: off
READINGS = tuple(Reading(*row) for row in (
    ("line", _whispers, r"whisper|(differ|apart).*(least|or more|minimum)|least \d+ apart"),
    ("web", rules.Renban, f"renban|consecutive & renban|line|order & !{_NOT_CONSECUTIVE}"
                          f" & renban|^(?!.*({_OF_NEIGHBOURS}))"),
    ("line", _steps_of_one, r"(adjacent|neighb).* line (are|must be|must have) consecutive"),
    ("web", rules.Nabner, r"nabner|no 2 digits.*consecutive"),
    ("web", rules.ExtraRegion, r"(not|never) repeat (on|along) \w+ (\w+ )?line & !diagonal"),
    ("line", rules.RegionSum, _IN_EACH_BOX),
    ("web", _branching_sums, _IN_EACH_BOX),
    ("line", rules.Palindrome, r"palindrom|reads? the same"),
    ("line", rules.Entropic, f"{_THIRDS} & line"),
    ("line", rules.Modular, _BY_REMAINDER),
    ("line", rules.ParityLine, r"parity|odd.*even|even.*odd & line & !same parity|identical"),
    ("line", rules.Zipper, r"zipper|(equal|same) distance|equidistant"),
    ("line", rules.SequenceLine, r"arithmetic|constant (step|difference)"),
    ("line", rules.SameDifference, r"same.difference|differ by the same & line"),
    ("line", _numbered(rules.SumLine, 10, _TOTAL), f"10.?(sum )?line|{_IN_RUNS}.*{_TOTAL}"),
    ("line", rules.Odd, r"lines? (are|must be) odd"),
    ("line", rules.Even, r"lines? (are|must be) even"),
    ("link", rules.Between, f"between & circle|between.?line & !{_SUM}|lockout"),
    ("link", rules.DoubleArrow, f"double.?arrow|line & double.?arrow|circles|ends & {_SUM}"),
    ("link", rules.Lockout, r"lockout|diamond"),
    ("thermometer", rules.Thermometer, f"thermo|bulb & !{_STAYS}|to(wards?)? the bulb", True),
    ("thermometer", rules.SlowThermometer, f"thermo|bulb & {_STAYS} & slow|creas|small|low"),
    ("arrow", rules.Arrow, f"arrow & {_SUM}|rules", True),
    ("diagonal", rules.Diagonal, f"{_DIAGONAL} & {_NO_REPEAT}|sudoku|1 ?(-|to)", True),
    ("sum", _cages, f"cage|killer & {_SUM}|killer", True),
    ("sum", rules.Product, r"cage & product|multipl"),
    ("cage", rules.Cage, f"cage|killer & {_NO_REPEAT}|killer"),
    ("cage", _clones, r"clone"),
    ("labelled cage", rules.Cage, f"cage|killer & {_NO_REPEAT}"),
    ("area", rules.ExtraRegion, f"{_SHADED} & {_NO_REPEAT}|1-9|windoku"),
    ("area", _clones, r"clone|same digits in the same"),
    ("area", _magic_squares, r"(?<!semi.)magic square"),
    ("board", _magic_squares, r"(?<!semi.)magic square & (central|middle|centre) .{,4}box|box \d"),
    ("shade", rules.Maximum, f"fortress|maximum|{_GREATER} & !either"),
    ("shade", rules.Minimum, r"minimum|(less|smaller|lower) than & !either"),
    ("shade", rules.Odd, r"\bodd\b & cell"),
    ("shade", rules.Even, r"\beven\b & cell"),
    ("circle", rules.Odd, r"\bodd\b & circle|grey"),
    ("square", rules.Even, r"\beven\b & square|grey|box"),
    ("any circle", _counting_circles, _COUNTING),
    ("circle", _counting_circles, _COUNTING),
    ("corner", rules.Quadruple, f"quad|circle|corner & quad|surround|touch|around|4 & !{_SUM}"),
    ("dot", _numbered(rules.Difference, 1, r"differ\w* (?:by|of) (\d)\b"),
     f"{_DOT} & consecutive|differ|kropki & !least"),
    ("dot", _numbered(rules.Ratio, 2, _RATIO), f"{_DOT} & ratio|double|twice|half|kropki"),
    ("letter", rules.XV, rf"\b(x|v|xv)'?s?\b & {_SUM}|xv & \b(5|10)\b|xv"),
    ("sign", rules.Inequality, r"inequalit|greater.than|point.*(small|low|less)"),
    ("pointer", rules.LittleKiller, f"little killer|diagonal & little killer|{_SUM}"),
    ("outside", rules.Sandwich, r"sandwich|between (the )?(digits )?1 and & !the [2-8]"),
    ("outside", rules.XSum, r"x.?sum|sum of the first [xn]\b"),
    ("outside", rules.Skyscraper, r"skyscraper"),
    ("outside", rules.NumberedRoom, r"numbered room|\b[nx].?th (cell|position|digit)"),
    ("board", rules.AntiKnight(), f"knight & {_NO_REPEAT}|anti|itself"),
    ("board", rules.AntiKing(), rf"\bking|antiking & {_NO_REPEAT}|anti|itself"),
    ("board", rules.DisjointGroups(), r"disjoint|(same|corresponding) (\w+ )?position"
                                      " & !same digits in"),
    ("board", rules.GlobalEntropy(), f"2 ?[x\xd7] ?2 & {_THIRDS}"),
    ("board", rules.GlobalEntropy("147 258 369"), f"2 ?[x\xd7] ?2 & {_BY_REMAINDER}"),
    ("board", rules.AllSums(5), rf"{_NEVER_SUM} & \b5\b"),
    ("board", rules.AllSums(10), rf"{_NEVER_SUM} & \b10\b"),
    ("board", _indexers, r"columns? \d & indicat|index|same applies"),
    ("board", rules.NonConsecutive(), f"{_NOT_CONSECUTIVE} & {_BESIDE}|non"
                                      " & !line|dot |cage|diagonal"),
    # These depend on the marks, and so come after them.
    ("board", rules.NonConsecutive(), rf"{_ALL_GIVEN} & white|(?<!black )dots|kropki"),
    ("board", rules.AllRatios(), rf"{_ALL_GIVEN} & black|(?<!white )dots|kropki"),
    ("board", rules.AllSums(10), rf"{_ALL_GIVEN} & \bxv|\bx'?s?\b"),
    ("board", rules.AllSums(5), rf"{_ALL_GIVEN} & \bxv|\bv'?s?\b"),
))
# fmt: on
