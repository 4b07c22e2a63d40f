"""What the name of a key or a column says about its value, and the rules that such values state.

A value that states a rule is never dropped. If it cannot be read, the puzzle gets an `Unread` rule
in its place. Words that may be a rule or only a label become `Prose`, which leaves a puzzle its
verdict if it has one solution without them. So do numbers under a key of no known meaning.
"""

from __future__ import annotations

import re
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError, OptionError
from sudoku_core.notation import pattern
from sudoku_core.notation.found import Found, Said


class Holds(IntEnum):
    """What a key holds. An object's keys are read in this order."""

    TITLE = auto()
    PUZZLE = auto()
    OTHER = auto()
    LINK = auto()  # where it was found, or the whole puzzle with its rules
    LABEL = auto()  # an id, a date or a rating, which is no rule whatever it says
    PROGRESS = auto()
    RULE = auto()  # one rule, which the key names: `thermo`
    SOLUTION = auto()
    RULES = auto()  # any rules, by name or in words: `variant`
    KIND = auto()  # perhaps a variant's name: `type`
    AUTHOR = auto()
    NOTES = auto()  # a player's or a solver's workings, which may hold grids and cells


SILENT = (Holds.TITLE, Holds.LINK, Holds.LABEL, Holds.NOTES, Holds.SOLUTION)
"""What never states a rule."""
HEADING, CELLS, NUMBERS = "heading", "a list of cells", "the numbers beside it"
"""The names of lines with no key: `Killer`, which may be only a title, `r1c1 r1c2`, and `1 2`."""

# The earlier a name stands, the surer it is to mean the givens.
PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "mission", "unsolved"),
    *("initial", "start", "original", "givens", "clues", "board", "grid", "sudoku"),
)
TITLE_NAMES = ("title", "name", "label", "id", "no", "number", "index")
SOLUTION = pattern(r"(?i)solution|(?<!un)solved|answer")
PROGRESS = pattern(r"(?i)current|progress|state|player|user|entries|working|saved")
# A mask with such a name marks the cells that are not given.
OPEN_CELLS = pattern(r"(?i)edit|mutable|changeable|hidden|blank|empty|user|player")
MASK = pattern(r"(?i)(is_?)?(mask|fixed|locked|givens?|clues?|read_?only|editable)_?(cells|mask)?")

# The first words name a variant wherever they stand, while the others may be any title's.
_SURE_WORDS = (
    r"jigsaw|nonomino|thermo(s?\b|meter|.?sudoku)|kropki|anti.?k(night|ing)|windoku|renban|squiggly"
    r"|non.?consecutive|futoshiki|girandola|extra.?region|sudoku.?x\b|(x|hyper).?sudoku"
)
_RULE_WORDS = (
    rf"{_SURE_WORDS}|killer|cage|irregular|arrow|diagonal|knight|hyper\b|sandwich|skyscraper|nabner"
    r"|whisper|palindrom|consecutive|disjoint|quadruple|x.?sum|xv\b|fog(\b|light)|greater|inequalit"
    r"|asterisk|argyle|zipper|entrop|even.?odd|odd.?even|cent(er|re).?dot|between.?line|lockout"
    r"|king.{0,3}move"
)
# All these match lower case, as a pattern that ignores case is slow to compile.
_RULE = pattern(rf"\b({_RULE_WORDS})")
_SENTENCE = pattern(
    r"\b(digits|cells|numbers) .{0,60}\b(adjacent|apart|circle|differ\b|dot\b|increas|shaded|sum\b)"
)
_ENDING = r"\w{0,3}|meters?|night|u?doku|_\w+"  # but `Arrowhead` is a title
_VARIANT = pattern(rf"\W*(x|(sudoku\W*)?({_RULE_WORDS})({_ENDING})(\W*sudoku)?)[\W\d]*$")
_SURE = pattern(rf"\b({_SURE_WORDS}|({_RULE_WORDS})\w*\W(sudoku|puzzle|rule|constraint))")
# These name a rule only where a puzzle's kind is asked for.
_KIND = pattern(
    r"(sudoku\W?)?(anti\W?)?((?!s[ou]+doku)\w+doku|miracle|frame|outside|clone|fortress|wheel"
    r"|sum|product|ratio|difference|dot|king|queen|chess|even|odd|parity|modular|chaos|toroidal"
    r"|magic.?square|nrc|offset|quad|battenburg|rossini|lunchbox|samurai)s?(\W?sudoku)?"
)
# A `type` in these words alone says nothing about the rules.
_PLAIN_KIND = pattern(
    r"(?:(?:classic|standard|normal|regular|plain|vanilla|basic|default|custom|original|traditional"
    r"|s[ou]+doku|puzzle|grid|board|game|level|mini|small|large|big|very|super|extra|simple|easy"
    r"|medium|moderate|intermediate|hard|difficult|advanced|expert|master|evil|extreme|fiendish"
    r"|beginner|daily|weekly|random|generated|minimal|symmetric|clue|train|test|val|example|sample"
    r"|(?:in)?valid|(?:un)?solv|unique|multi|empty|ambiguous|string|array|text"
    r"|x(?=\d))[a-z]*|[^a-z])*+"
)
_SAYS_RULES = pattern(r"(?i)\b(variant|rules?|constraints?) ?[:=] ?(.+)")
# These name a rule only as the key of a structure, or of a flag that is set.
MAY_BE_A_RULE = pattern(
    r"(is )?(x|king|diag)|(.*dot|circle|relation|clue|clone|sign|bulb|even|odd|window)s|shaded.*",
    r"(.* )?sums?|top|left|(row|col(umn)?|top|left|outside) (clue|total)s",
)
# The first of these that is found in a name's words decides.
_SIGNS = (
    (Holds.AUTHOR, r"^(author|setter|creator|constructor)s?$"),
    (Holds.LINK, r"\b(link|url)$"),
    (Holds.LABEL, r"\b(num|count|spare|symmetry|solutions as read)\b"),
    (Holds.NOTES, r"\b(unread|diagnosis|steps|hints?|conflicts?|selected|cursor)\b"),
    (Holds.RULE, rf"\b({_RULE_WORDS})"),
    (Holds.RULE, r"\b((region|zone)s?\b|(even|odd|parity)( cells)?$)"),
    (Holds.NOTES, r"candidate|pencil|marks|moves|history|undo|redo|colou?r|error"),
    (Holds.RULES, r"\b(varia(nt|tion)|rule(set)?|constraint|restriction)s?\b"),
    (Holds.SOLUTION, r"solution|(?<!un)solved|answer"),
    (Holds.PROGRESS, r"current|progress|state|player|user|entries|working|saved"),
    (Holds.KIND, r"\b(type|kind|mode|category|tags?|style)\b"),
    (Holds.LABEL, r"\b(id|date|time|rating|difficulty|level|grade|source|file)\b"),
    (Holds.LABEL, r"\b(hardest|techniques?|notice|verdict|details|title|name)\b"),
)
_NOTHING = ("", "0", "0.0", "false", "no", "n", "none", "null", "nan", "-", "[]", "{}")
_YES = ("true", "1", "1.0", "yes", "y", "on")
_PAIR = r"[(\[] ?\d\d?(\.5)?, ?\d\d?(\.5)? ?[)\]]"
# Two cells in a row, as r1c1, as (1, 1) or with named places.
_LISTS_CELLS = pattern(
    r"r\d\d?c\d\d?\W{0,6}r\d\d?c\d|\b[a-i][1-9][ ,'<>+=-]{1,4}[a-i][1-9]\b",
    rf"{_PAIR}\W{{0,4}}(\w+\W{{1,4}})?{_PAIR}",
    r"\b\d\d?((, ?| ?\+ ?)\d\d?){1,15}[)\]]? ?[=<>]=? ?\d",  # sum(1,2,3)=12
    r"""['"](cells?|row)['"]: [\[\d'"]""",
)
_PAYLOAD = pattern(r"N4[IS][\w+/%-]{30}|^\{id:")  # a puzzle as SudokuPad and its like pack it
# Four small whole numbers or more: in brackets with anything, or else alone.
NUMBERS_LISTED = pattern(
    r"[\[({](?:.*?(?<![\d.])\d{1,4}+(?![\d.])){4}", r"(?:\d{1,4}[ ,;<>]+){3,}+\d{1,4}$"
)
_MOST_WORK = 100_000  # positions, far more than a published puzzle takes
_FEWEST_WORDS = 5  # in a sentence that states a rule
_MOST_TOLD = 20  # unread parts of a puzzle, and lines of prose
_SHORT = 12  # characters, too few to list cells


@lru_cache(maxsize=256)  # the records of a list have the same names
def words_of(name: str) -> str:
    """Return a name in plain words: `killerCages` and `killer_cages` are `killer cages`."""
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[:100])).lower()


@lru_cache(maxsize=256)
def holds_of(name: str) -> Holds:
    """Return what a key or a column holds, by its name."""
    if name.lower() in (*TITLE_NAMES, *PUZZLE_NAMES):
        return Holds.TITLE if name.lower() in TITLE_NAMES else Holds.PUZZLE
    words = words_of(name)
    return next((holds for holds, sign in _SIGNS if words and re.search(sign, words)), Holds.OTHER)


def is_nothing(value: object) -> bool:
    """Say whether a value is empty or false, in any spelling."""
    return not value or (isinstance(value, str) and value.strip().lower() in _NOTHING)


def names_a_rule(text: str) -> bool:
    """Say whether a text has the name of a variant's rule, or the words of one."""
    text = text.lower().replace("_", " ")
    is_about_cells = "digits" in text or "cells" in text or "numbers" in text
    return bool(_RULE.search(text) or (is_about_cells and _SENTENCE.search(text)))


def names_a_variant(text: str) -> bool:
    """Say whether a title or a comment is a variant's name, or has one that means nothing else."""
    text = text[:200].lower()
    if not names_a_rule(text) or re.match(r"\W*cages?\b", text):  # which only announces them
        return text.strip(" \t\"'()[]*=-:") == "x"
    is_only_names = _VARIANT.match(text) or all(map(_VARIANT.match, re.findall(r"[\w-]+", text)))
    return bool(is_only_names or _SURE.search(text.replace("_", " ")))


def is_a_sentence(text: str) -> bool:
    """Say whether a text is long enough to state a rule, and names one."""
    return len(text.split()) >= _FEWEST_WORDS and names_a_rule(text)


def lists_cells(value: object) -> bool:
    """Say whether a value, or its text, has a list of cells."""
    return bool(_LISTS_CELLS.search(str(value).lower()))


def said_beside(before: str, after: str) -> Said:
    """Return what the words round a puzzle on its line state, if they are more than labels."""
    label, after = before[:200].strip(" \t,;:|\"'#"), after[:1000]
    if not (label + after).strip(" \t,;|./0123456789"):  # as most are
        return ()
    words, is_comment, _ = after.partition("#")
    if (key := _SAYS_RULES.search(after)) and (not is_comment or names_a_variant(key[2])):
        return [(key[1], key[2].strip(" \"'"))]
    if lists_cells(words) and (names_a_rule(words) or not re.search(r"(?!sum)\b[^\W\d]{2}", words)):
        return [(CELLS, words)]
    fields = re.split(r"[,;\t|+#]|(?<!\S)[\d.]+(?!\S)", after)
    if any(map(names_a_variant, fields)) or is_a_sentence(words):
        return [(HEADING, after.strip(" \t,;|#"))]
    is_id = label[-1:].isdigit() and not _SURE.search(label.lower())  # such as `killer-7`
    return [(HEADING, label)] if names_a_variant(label) and not is_id else ()


def stated(found: Found, said: Said) -> Found:
    """Return a puzzle with whatever some keys say about it."""
    shape = found.shape
    for name, value in said if found.cells else ():
        shape = with_statement(shape, name, value)
    doubts = [name for name, value in said if may_be_clues(name, value)]
    if doubts and 0 in found.cells and not (shape.unread or is_settled(found.cells, shape)):
        shape = with_unread(shape, _quoted(doubts[0]))
    return found if shape is found.shape else found._replace(shape=shape)


def may_be_clues(name: str, value: object) -> bool:
    """Say whether a key of no known meaning has a list of numbers, as clues of any kind would."""
    is_mask = MASK.fullmatch(name) or OPEN_CELLS.search(name)
    if is_mask or holds_of(name) not in (Holds.OTHER, Holds.PUZZLE):
        return False
    if isinstance(value, dict):
        return any(may_be_clues(*own) for own in value.items())
    return bool(NUMBERS_LISTED.match(str(value)[:1000]))


def only_numbers(text: str) -> str:
    """Return a text's small numbers alone, which may be clues but are not sure to be."""
    return " ".join(re.findall(r"\b\d{1,4}\b", text[:1000]))


def is_settled(cells: bytes, shape: Shape) -> bool:
    """Say whether a puzzle soon proves to have one solution, which more clues cannot change."""
    from sudoku_core.engines.general import solver_of

    outcome = solver_of(shape.as_read).count(cells, work=_MOST_WORK)
    return outcome.is_settled and outcome.solutions == 1


def _quoted(name: str) -> str:
    name = name.partition("\n")[0]  # what follows only tells like names apart
    return f"`{name[:40]}`" if name not in ("", CELLS, NUMBERS) else name or CELLS


def under_name(found: Found, name: str) -> Found:
    """Return a puzzle with the name of its key or variable as a heading, if that is a variant's."""
    words = words_of(name)  # `x` is any variable
    is_variant = found.shape.is_classic and len(words) > 1 and names_a_variant(words)
    return stated(found, [(HEADING, words)]) if is_variant else found


def with_statement(shape: Shape, name: str, value: Any, holds: Holds | None = None) -> Shape:
    """Return a shape with whatever a key says about its puzzle. The value holds no grid."""
    holds, words = holds or holds_of(name), words_of(name)
    credits = shape.author, shape.solution  # a shape from a cache may have others
    key = _quoted(name)
    is_text = holds in (Holds.OTHER, Holds.LINK) and isinstance(value, str)
    is_more = holds is Holds.NOTES and _is_more_than_notes(words, value, shape.size)
    if is_more or (is_text and (name == CELLS or _PAYLOAD.search(value))):
        return with_unread(shape, key)
    is_details = holds is Holds.LABEL and isinstance(value, dict)  # a `level` may have its rules
    if is_nothing(value) or (holds in SILENT and not is_details):
        return shape
    if holds is Holds.AUTHOR:
        return shape.credited(shape.author or value) if isinstance(value, str) else shape
    is_set = isinstance(value, list | dict) or str(value).lower() == "true"
    if holds is Holds.RULE or (is_set and MAY_BE_A_RULE.fullmatch(words)):
        flag = re.sub(r"^(is|has|use|with) ", "", words)
        known = _with_variant(shape, {"cages": "killer", "regions": "jigsaw"}.get(flag, flag))
        # A count or a word adds nothing to the cages or the regions that were read.
        is_known = str(value).lower() in _YES or (known == shape and len(str(value)) < _SHORT)
        return known.credited(*credits) if known and is_known else with_unread(shape, key)
    if isinstance(value, dict) and not (holds is Holds.OTHER and {"cells", "row"} & {*value}):
        for inner, own in value.items():
            shape = with_statement(shape, inner, own, Holds.RULE if holds is Holds.RULES else None)
        return shape
    is_mask = holds is not Holds.RULES and (MASK.fullmatch(name) or OPEN_CELLS.search(name))
    if holds is Holds.PROGRESS or is_mask:
        return shape
    texts = value if isinstance(value, list) else [value]
    if all(isinstance(own, str) for own in texts):
        for text in texts:
            shape = _with_words(shape, name, holds, text).credited(*credits)
    elif re.match(r"(box|block|sub ?grid) (h|rows)", words) and value in range(2, shape.size):
        wide, rest = divmod(shape.size, int(value))
        return shape if rest else attrs.evolve(shape, box_rows=int(value), box_cols=wide)
    elif holds is Holds.RULES or names_a_rule(str(value)) or _lists_indexes(texts[0]):
        return with_unread(shape, key)
    is_notes = isinstance(value, str) and ("note" in words or name == HEADING)
    return with_unread(shape, key) if not is_notes and lists_cells(value) else shape


def _is_more_than_notes(name: str, value: object, side: int) -> bool:
    """Say whether `hints` state rules, or `colors` are groups of cells and no colour for each."""
    if name == "hints":
        return names_a_rule(str(value)) or bool(re.search(r"""(sum|top|left)['"]: """, str(value)))
    groups = [*value.values()] if isinstance(value, dict) else value
    if name in ("colors", "colours") and isinstance(groups, list) and groups:
        is_indexes = all(map(_lists_indexes, groups))  # with high ones, red, green and blue
        return max(map(max, groups)) <= side**2 if is_indexes else lists_cells(value)
    return False


def _lists_indexes(item: object) -> bool:
    """Say whether an item may be a group of cells, each by its index."""
    return isinstance(item, list) and len({n for n in item if type(n) is int}) == len(item) > 1


def with_unread(shape: Shape, what: str) -> Shape:
    """Return a shape that says what was not read."""
    from sudoku_core.rules import Unread  # a classic grid is read sooner without the rules

    rule = Unread(what)
    is_told = rule in shape.rules or len(shape.unread) > _MOST_TOLD
    return shape if is_told else shape.with_rules(rule)


@lru_cache(maxsize=16)  # the records of a table say the same
def _with_words(shape: Shape, name: str, holds: Holds, text: str) -> Shape:
    """Read a variant's name or a sentence. Unless its key promises rules, it must name one."""
    low = text[:200].lower()
    is_kind = holds is Holds.KIND and (names_a_variant(low) or _KIND.fullmatch(low))
    is_rule = is_kind or names_a_rule(text) or holds is Holds.RULES or name == HEADING
    is_type = re.fullmatch(r"((puzzle|sudoku|game|grid|board) )?(type|kind)", words_of(name))
    if not is_rule and (not is_type or _PLAIN_KIND.fullmatch(low)):
        return shape
    from sudoku_core.rules import with_prose

    if (known := _with_variant(shape, text)) and (holds is not Holds.OTHER or known == shape):
        return known
    named = " ".join(own[0] for own in _RULE.finditer(low)) if name == HEADING else ""
    if named and _with_variant(shape, named) == shape:  # such as `Killer 12` above its cages
        return shape
    if len(text.split()) > 2 or name == HEADING or not is_rule:
        is_told = text.strip() in shape.prose or shape.prose.count("\n") > _MOST_TOLD
        return shape if is_told else with_prose(shape, text)
    return with_unread(shape, f"the {name[:40]} {text.strip()[:40]!r}")


@lru_cache(maxsize=16)  # an unknown name is slow to refuse
def _with_variant(shape: Shape, name: str) -> Shape | None:
    from sudoku_core.rules import with_variant

    try:
        return with_variant(shape, normalize("NFKC", name[:200]))
    except (OptionError, GridError):
        return None
