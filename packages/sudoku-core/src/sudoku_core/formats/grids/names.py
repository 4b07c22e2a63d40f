"""What people call the parts of a puzzle, in headers, keys and titles."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sudoku_core.formats.patterns import pattern
from sudoku_core.text import listed

# The earlier a name stands, the surer it is to mean the givens.
PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "mission", "unsolved"),
    *("initial", "start", "original", "givens", "clues", "board", "grid", "sudoku"),
)
TITLE_NAMES = ("title", "name", "label", "id", "no", "number", "index")
SOLUTION = pattern(r"(?i)solution|(?<!un)solved|answer")
PROGRESS = pattern(r"(?i)current|progress|state|player|user|entries|working|saved")
NOTES = pattern(r"(?i)candidate|notes|pencil|marks|moves|history|undo|redo|colou?r|error")
# A mask with such a name marks the cells that are not given.
OPEN_CELLS = pattern(r"(?i)edit|mutable|changeable|hidden|blank|empty|user|player")
MASK = pattern(r"(?i)(is_?)?(mask|fixed|locked|givens?|clues?|read_?only|editable)_?(cells|mask)?")
RULES = pattern(
    r"(?i)(killer_?)?cages|regions|jigsaw|thermo(s|meters)|arrows|diagonals?|kropki|anti_?k\w+"
)

# A spreadsheet runs a field that starts so, unless an apostrophe comes first. One that splits on
# semicolons starts a field after each, even inside quotes.
_FORMULA = r"""(?=[\s"]*[-=+@'])"""


def guarded(title: str) -> str:
    """Return a title of which no part can be run as a formula."""
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", title)


def unguarded(title: str) -> str:
    """Undo `guarded`."""
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", title) if "'" in title else title


def rules_unread(names: Sequence[str]) -> str:
    """Return the notice for fields that seem to hold rules, in a form that is not known."""
    fields = listed(f"`{name[:20]}`" for name in names)
    return fields and f"{fields} could not be read, so any verdict ignores the rules there"
