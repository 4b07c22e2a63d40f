"""The rules of variants, and the constraints and figures that a rule of your own is written in.

Cells are given as `(row, col)` from 0, or as text: `Cage("r1c1 r1c2", 15)`.
"""

from sudoku_core.board.constraints import Allowed, Automaton, Constraint, Distinct, Pairs, Rule, Sum
from sudoku_core.board.figures import Dot, Label, Line, Outline, Tint, middle
from sudoku_core.rules.cells import Clone, Even, Maximum, Minimum, Odd, PencilMarks, Quadruple
from sudoku_core.rules.dots import XV, AllRatios, AllXV, Difference, NonConsecutive, Ratio
from sudoku_core.rules.groups import (
    AntiKing,
    AntiKnight,
    Cage,
    Diagonal,
    DisjointGroups,
    ExtraRegion,
)
from sudoku_core.rules.indexers import BoxIndexer, ColumnIndexer, RowIndexer
from sudoku_core.rules.lines import (
    Between,
    Entropic,
    Modular,
    Nabner,
    Palindrome,
    Renban,
    SlowThermometer,
    Thermometer,
    Whispers,
)
from sudoku_core.rules.outside import LittleKiller, Sandwich, Skyscraper, XSum
from sudoku_core.rules.remarks import Drawing, Fog, Prose, Unread, with_prose
from sudoku_core.rules.sums import Arrow, DoubleArrow, RegionSum, Zipper
from sudoku_core.rules.variants import variant_words, with_variant

__all__ = [
    "XV",
    "AllRatios",
    "AllXV",
    "Allowed",
    "AntiKing",
    "AntiKnight",
    "Arrow",
    "Automaton",
    "Between",
    "BoxIndexer",
    "Cage",
    "Clone",
    "ColumnIndexer",
    "Constraint",
    "Diagonal",
    "Difference",
    "DisjointGroups",
    "Distinct",
    "Dot",
    "DoubleArrow",
    "Drawing",
    "Entropic",
    "Even",
    "ExtraRegion",
    "Fog",
    "Label",
    "Line",
    "LittleKiller",
    "Maximum",
    "Minimum",
    "Modular",
    "Nabner",
    "NonConsecutive",
    "Odd",
    "Outline",
    "Pairs",
    "Palindrome",
    "PencilMarks",
    "Prose",
    "Quadruple",
    "Ratio",
    "RegionSum",
    "Renban",
    "RowIndexer",
    "Rule",
    "Sandwich",
    "Skyscraper",
    "SlowThermometer",
    "Sum",
    "Thermometer",
    "Tint",
    "Unread",
    "Whispers",
    "XSum",
    "Zipper",
    "middle",
    "variant_words",
    "with_prose",
    "with_variant",
]
