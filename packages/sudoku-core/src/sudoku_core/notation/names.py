"""What the name of a key or a column says about its value, and the rules that such values state.

A value that states a rule is never dropped. If it cannot be read, the puzzle gets an `Unread` or a
`Prose` rule in its place, which keeps any verdict honest.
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

_RULE_WORDS = (
    r"killer|cage|jigsaw|irregular|nonomino|squiggly|thermo|arrow|diagonal|kropki|anti.?k|knight"
    r"|windoku|hyper(\b|.?s)|sandwich|skyscraper|renban|whisper|palindrom|(non.?)?consecutive"
    r"|disjoint|quadruple|x.?sum|xv\b|sudoku.?x\b|x.?sudoku|fog(\b|light)|greater|inequalit"
    r"|futoshiki|asterisk|girandola|argyle|zipper|nabner|entrop|extra.?region|(even.?odd|odd.?even)"
    r"|cent(er|re).?dot|between.?line|lockout|king.{0,3}move"
)
_NAMES_A_RULE = pattern(
    rf"(?i)\b({_RULE_WORDS}"
    r"|(digits|cells) .{0,60}\b(adjacent|apart|circle|differ\b|dot\b|increase|shaded|sum\b))"
)
_ENDING = r"\w{0,3}|meters?|night|u?doku|_\w+"  # but `Arrowhead` is a title
_IS_A_VARIANT = pattern(rf"(?i)\W*(x|(sudoku\W*)?({_RULE_WORDS})({_ENDING})(\W*sudoku)?)[\W\d]*")
# These name a rule only where a puzzle's kind is asked for.
_IS_A_KIND = pattern(
    r"(?i)(sudoku\W?)?(anti\W?)?((?!s[ou]+doku)\w+doku|miracle|frame|outside|clone|fortress|wheel"
    r"|sum|product|ratio|difference|dot|king|queen|chess|even|odd|parity|modular|chaos|toroidal"
    r"|magic.?square|nrc|offset|quad|battenburg|rossini|lunchbox|samurai)s?(\W?sudoku)?"
)
_SAYS_RULES = pattern(r"(?i)\b(variant|rules?|constraints?) ?[:=] ?(.+)")
# These name a rule only as the key of a structure, or of a flag that is set.
_MAY_BE_A_RULE = pattern(r"(is )?(x|king)|(dot|circle|relation|clue|clone)s|shaded.*|(.* )?sums?")
# The names of lines with no key: `Killer Sudoku`, which may be no more than a title, and `1 2 3`.
HEADING, CELLS = "heading", "a list of cells"
# The first of these that is found in a name's words decides.
_SIGNS = (
    (Holds.AUTHOR, pattern(r"^(author|setter|creator|constructor)s?$")),
    (Holds.LINK, pattern(r"\b(link|url)$")),
    (Holds.LABEL, pattern(r"\b(num|count|spare|symmetry|solutions as read)\b")),
    (Holds.NOTES, pattern(r"\b(unread|diagnosis|steps|hints?|conflicts?|selected|cursor)\b")),
    (Holds.RULE, pattern(rf"\b({_RULE_WORDS}|(region|zone)s?\b|(even|odd|parity)( cells)?$)")),
    (Holds.NOTES, pattern(r"candidate|pencil|marks|moves|history|undo|redo|colou?r|error")),
    (Holds.RULES, pattern(r"\b(varia(nt|tion)|rule(set)?|constraint|restriction)s?\b")),
    (Holds.SOLUTION, SOLUTION),
    (Holds.PROGRESS, PROGRESS),
    (Holds.KIND, pattern(r"\b(type|kind|mode|category|tags?|style)\b")),
    (Holds.LABEL, pattern(r"\b(id|date|time|rating|difficulty|level|grade|source|file)\b")),
    (Holds.LABEL, pattern(r"\b(hardest|techniques?|notice|verdict|details|title|name)\b")),
)
_BOX_HEIGHT = pattern(r"(box|block|sub ?grid) (height|rows|h)")
_NOTHING = ("", "0", "0.0", "false", "no", "n", "none", "null", "nan", "-", "[]", "{}")
_YES = ("true", "1", "1.0", "yes", "y", "on")
_PAIR = r"[(\[] ?\d\d?(\.5)?, ?\d\d?(\.5)? ?[)\]]"
# Two cells in a row, as r1c1, as (1, 1) or with named places.
_LISTS_CELLS = pattern(
    r"(?i)r\d\d?c\d\d?\W{0,6}r\d\d?c\d"
    r"|\b[a-i][1-9][ ,'<>+=-]{1,4}[a-i][1-9]\b"
    rf"|{_PAIR}\W{{0,4}}(\w+\W{{1,4}})?{_PAIR}"
    r"|\b\d\d?((, ?| ?\+ ?)\d\d?){1,15}[)\]]? ?[=<>]=? ?\d"  # sum(1,2,3)=12
    r"""|['"](cells?|row)['"]: [\[\d'"]"""
)
_PAYLOAD = pattern(r"N4[IS][\w+/%-]{30}|^\{id:")  # a puzzle as SudokuPad and its like pack it
_VARIANT_WITH = {"cages": "killer", "regions": "jigsaw"}
FEWEST_WORDS = 5  # in a sentence that states a rule
_SHORT = 12  # characters, too few to list cells


def words_of(name: str) -> str:
    """Return a name in plain words: `killerCages` and `killer_cages` are `killer cages`."""
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[:100])).lower()


@lru_cache(maxsize=256)  # the records of a list have the same names
def rank_of(name: str) -> tuple[Holds, int]:
    """Return what a name holds, and its place among the names that hold the same."""
    words = words_of(name)
    for holds, known in ((Holds.TITLE, TITLE_NAMES), (Holds.PUZZLE, PUZZLE_NAMES)):
        if name.lower() in known:
            return holds, known.index(name.lower())
    return next((holds for holds, sign in _SIGNS if sign.search(words)), Holds.OTHER), 0


def holds_of(name: str) -> Holds:
    """Return what a key or a column holds, by its name."""
    return rank_of(name)[0]


def is_nothing(value: object) -> bool:
    """Say whether a value is empty or false, in any spelling."""
    return not value or (isinstance(value, str) and value.strip().lower() in _NOTHING)


def names_a_rule(text: str) -> bool:
    """Say whether a text has the name of a variant's rule."""
    return bool(_NAMES_A_RULE.search(text.replace("_", " ")))


def is_a_variant(text: str) -> bool:
    """Say whether a text is only the name of a variant, perhaps with a number."""
    return bool(_IS_A_VARIANT.fullmatch(text[:200]))


def lists_cells(value: object) -> bool:
    """Say whether a value, or its text, has a list of cells."""
    return bool(_LISTS_CELLS.search(str(value)))


def said_beside(text: str) -> dict[str, str]:
    """Return what the words after a puzzle on its line state, if they are more than a label."""
    words, is_comment, _ = text[:1000].partition("#")
    if (key := _SAYS_RULES.search(text[:1000])) and (not is_comment or is_a_variant(key[2])):
        return {key[1]: key[2].strip(" \"'")}
    is_named = names_a_rule(words)
    if lists_cells(words) and (is_named or not re.search(r"(?!sum)\b[^\W\d]{2}", words)):
        return {CELLS: words}
    fields = re.split(r"[,;\t|+]|(?<!\S)[\d.]+(?!\S)", words) if is_named else ()
    is_rule = any(is_a_variant(own) or all(map(is_a_variant, own.split() or "-")) for own in fields)
    is_sentence = is_named and len(words.split()) >= FEWEST_WORDS
    return {HEADING: words.strip(" \t,;|")} if is_rule or is_sentence else {}


def with_statement(shape: Shape, name: str, value: object, holds: Holds | None = None) -> Shape:
    """Return a shape with whatever a key says about its puzzle. The value holds no grid."""
    holds = holds or holds_of(name)
    key = f"`{name[:40]}`" if name not in ("", CELLS) else CELLS
    is_text = holds in (Holds.OTHER, Holds.LINK) and isinstance(value, str)
    if is_text and (name == CELLS or _PAYLOAD.search(str(value))):
        return with_unread(shape, key)
    if holds is Holds.NOTES and _is_more_than_notes(name.lower(), value, shape.size):
        return with_unread(shape, key)
    is_details = holds is Holds.LABEL and isinstance(value, dict)  # a `level` may have its rules
    if is_nothing(value) or (holds in SILENT and not is_details):
        return shape
    if holds is Holds.AUTHOR:
        return shape.credited(shape.author or value) if isinstance(value, str) else shape
    is_set = value is True or isinstance(value, list | dict)
    if holds is Holds.RULE or (is_set and _MAY_BE_A_RULE.fullmatch(words_of(name))):
        flag = re.sub(r"^(is|has|use|with) ", "", words_of(name))
        known = _with_variant(shape, _VARIANT_WITH.get(flag, flag))
        # A count or a word adds nothing to the cages or the regions that were read.
        is_known = str(value).lower() in _YES or (known == shape and len(str(value)) < _SHORT)
        return known if known and is_known else with_unread(shape, key)
    if isinstance(value, dict) and not (holds is Holds.OTHER and {"cells", "row"} & {*value}):
        for inner, own in value.items():
            shape = with_statement(shape, inner, own, Holds.RULE if holds is Holds.RULES else None)
        return shape
    is_mask = holds is not Holds.RULES and (MASK.fullmatch(name) or OPEN_CELLS.search(name))
    if holds is Holds.PROGRESS or is_mask:
        return shape
    texts: list[Any] = value if isinstance(value, list) else [value]
    if all(isinstance(own, str) for own in texts):
        for text in texts:
            shape = _with_words(shape, name, holds, text)
    elif _BOX_HEIGHT.match(words_of(name)) and value in range(2, shape.size):
        wide, rest = divmod(shape.size, int(texts[0]))
        return shape if rest else attrs.evolve(shape, box_rows=shape.size // wide, box_cols=wide)
    elif holds is Holds.RULES or names_a_rule(str(value)) or _lists_indexes(texts[0]):
        return with_unread(shape, key)
    is_notes = isinstance(value, str) and "note" in name.lower()
    return with_unread(shape, key) if not is_notes and lists_cells(value) else shape


def _is_more_than_notes(name: str, value: object, side: int) -> bool:
    """Say whether `hints` state rules, or `colors` are groups of cells and no colour for each."""
    if name == "hints":
        return names_a_rule(str(value)) or bool(re.search(r"""(sum|top|left)['"]: """, str(value)))
    if name not in ("colors", "colours"):
        return False
    groups = [*value.values()] if isinstance(value, dict) else value
    if isinstance(groups, list) and groups and all(map(_lists_indexes, groups)):
        return all(max(own) <= side**2 for own in groups)  # or else they are red, green and blue
    return lists_cells(value)


def _lists_indexes(item: object) -> bool:
    """Say whether an item may be a group of cells, each by its index."""
    return (
        isinstance(item, list) and len({own for own in item if type(own) is int}) == len(item) > 1
    )


def with_unread(shape: Shape, what: str) -> Shape:
    """Return a shape that says what was not read."""
    from sudoku_core.rules import Unread

    is_told = Unread(what) in shape.rules or len(shape.unread) > 20
    return shape if is_told else shape.with_rules(Unread(what))


def _with_words(shape: Shape, name: str, holds: Holds, text: str) -> Shape:
    """Read a variant's name or a sentence. Unless its key promises rules, it must name one."""
    is_kind = holds is Holds.KIND and (is_a_variant(text) or _IS_A_KIND.fullmatch(text[:200]))
    if not (is_kind or names_a_rule(text) or holds is Holds.RULES or name == HEADING):
        return shape
    from sudoku_core.rules import with_prose

    if (known := _with_variant(shape, text)) and (holds is not Holds.OTHER or known == shape):
        return known
    if len(text.split()) > 2 or name == HEADING:
        return shape if text.strip() in shape.prose else with_prose(shape, text)
    return with_unread(shape, f"the {name[:40]} {text.strip()[:40]!r}")


def _with_variant(shape: Shape, name: str) -> Shape | None:
    from sudoku_core.rules import with_variant

    try:
        return with_variant(shape, normalize("NFKC", name[:200]))
    except (OptionError, GridError):
        return None
