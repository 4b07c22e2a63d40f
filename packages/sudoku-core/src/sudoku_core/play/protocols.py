"""What feedback strategies and scoring policies declare, are given, and give back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Any, Protocol

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import Mark
from sudoku_core.errors import OptionError
from sudoku_core.grid import Grid
from sudoku_core.text import listed, printable

DEFAULT_FEEDBACK = "per-move-validity"
DEFAULT_SCORING = "correct-and-quick"
STATUS_LENGTH = 24  # what fits beside the clock

Value = bool | int | float | str
NamedValues = tuple[tuple[str, Value], ...]
_NoteMarks = tuple[tuple[tuple[Cell, int], Mark], ...]

_SWITCH = dict.fromkeys(("yes", "true", "on", "1"), True)
_SWITCH |= dict.fromkeys(("no", "false", "off", "0"), False)
_LARGEST = 10**15  # a float holds every whole number up to here, and so does the store


def title_from(name: str) -> str:
    """Return an identifier as words: `rows-only` becomes `Rows only`."""
    words = printable(name).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def named_values(values: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> NamedValues:
    """Return plugins' settings in the order of their names, or raise `ValueError`."""
    pairs = dict(values).items()
    if not all(isinstance(name, str) and isinstance(value, Value) for name, value in pairs):
        raise ValueError(f"plugin settings must be names with numbers or texts (got {values!r})")
    return tuple(sorted(pairs))


@attrs.frozen
class Setting:
    """A choice that a plugin leaves to the player.

    Its type is that of its `default`: `bool`, `int`, `float` or `str`. A number can have a
    `minimum` and a `maximum`, and any setting can be held to some `choices`.
    """

    name: str
    default: Value
    description: str = attrs.field(default="", converter=printable)
    title: str = attrs.field(kw_only=True, converter=printable)
    minimum: float | None = attrs.field(default=None, kw_only=True)
    maximum: float | None = attrs.field(default=None, kw_only=True)
    choices: tuple[Value, ...] = attrs.field(default=(), kw_only=True, converter=tuple)

    @title.default
    def _title(self) -> str:
        return title_from(self.name)

    def __attrs_post_init__(self) -> None:
        if not self.name.replace("-", "_").isidentifier():
            raise OptionError(f"a setting's name is one word, as in time-limit, not {self.name!r}")
        if type(self.default) not in (bool, int, float, str):
            raise OptionError(f"the default of {self.name} must be a bool, int, float or str")
        for value in (self.default, *self.choices):
            self.read(value)

    @property
    def takes(self) -> str:
        """The values that it takes, in words, such as `a whole number from 1 to 9`."""
        if self.choices:
            return printable(listed(self.choices, "or"))
        if isinstance(self.default, bool | str):
            return "yes or no" if isinstance(self.default, bool) else "a line of text"
        number = "a whole number" if isinstance(self.default, int) else "a number"
        if self.minimum is None:
            return number if self.maximum is None else f"{number} up to {self.maximum:g}"
        end = "up" if self.maximum is None else f"to {self.maximum:g}"
        return f"{number} from {self.minimum:g} {end}"

    def read(self, given: object) -> Value:
        """Return the value for a value or its text, or raise `OptionError`."""
        kind: Callable[[Any], Value] = type(self.default)
        low = -_LARGEST if self.minimum is None else max(self.minimum, -_LARGEST)
        high = _LARGEST if self.maximum is None else min(self.maximum, _LARGEST)
        with suppress(KeyError, ValueError, OverflowError):
            if type(given) in (kind, str) or (kind is float and type(given) is int):
                value = _SWITCH[str(given).strip().lower()] if kind is bool else kind(given)
                fits = value.isprintable() if isinstance(value, str) else low <= value <= high
                if fits and (value in self.choices or not self.choices):
                    return value
        raise OptionError(f"the setting {self.name} takes {self.takes}, not {given!r:.40}")


class Offer(Protocol):
    """A strategy or a policy. It may also have a `title` for players, and a list of `settings`."""

    @property
    def name(self) -> str:
        """What the player chooses it by."""

    @property
    def description(self) -> str:
        """One sentence for the player."""


# Feedback


class Reveals(StrEnum):
    """How much a strategy tells before the grid is full, from least to most."""

    NOTHING = "nothing"
    CONFLICTS = "conflicts"
    CORRECTNESS = "correctness"


@attrs.frozen(kw_only=True)
class Position:
    """The board that a strategy assesses.

    `last` is the cell that the latest move filled, if it filled one. `solution` is None unless
    the strategy reveals correctness. `notes` has the empty cells that show any. `seconds` is the
    clock, and `par_seconds` the time that the puzzle is expected to take.

    `mistakes` counts every wrong digit that the player has entered, even if it was taken back. A
    strategy that reveals conflicts is told only of those that broke a rule, and one that reveals
    nothing, of none.
    """

    givens: Grid
    grid: Grid
    last: Cell | None = None
    solution: Grid | None = None
    notes: Mapping[Cell, frozenset[int]] = attrs.field(factory=dict, hash=False)
    seconds: float = 0.0
    par_seconds: float = 0.0
    mistakes: int = 0
    settings: Mapping[str, Value] = attrs.field(factory=dict, hash=False)

    @property
    def entries(self) -> tuple[Cell, ...]:
        """The filled cells that are not givens."""
        cells = zip(self.grid.shape.cells, self.grid.cells, self.givens.cells, strict=True)
        return tuple(cell for cell, digit, given in cells if digit and not given)


def _marks(marks: Mapping[Cell, str] | Iterable[tuple[Cell, str]]) -> tuple[tuple[Cell, Mark], ...]:
    return tuple(sorted((Cell(*cell), Mark(mark)) for cell, mark in dict[Any, str](marks).items()))


def _note_marks(marks: Mapping[tuple[Cell, int], str] | _NoteMarks) -> _NoteMarks:
    pairs = dict[Any, str](marks).items()
    return tuple(sorted(((Cell(*cell), digit), Mark(mark)) for (cell, digit), mark in pairs))


def _reason(lost: str | bool | None) -> str:
    return lost if isinstance(lost, str) else "The game is lost." if lost else ""


@attrs.frozen
class Feedback:
    """Marks for the whole board, given as `{cell: mark}`, and a message for the player.

    `notes` marks notes, given as `{(cell, digit): mark}`. `status` is a few words to stand beside
    the clock. `lost` ends the game as lost, and is the sentence that says why, or just True.
    """

    marks: tuple[tuple[Cell, Mark], ...] = attrs.field(converter=_marks, default=())
    message: str = attrs.field(validator=attrs.validators.instance_of(str), default="")
    notes: _NoteMarks = attrs.field(converter=_note_marks, default=(), kw_only=True)
    status: str = attrs.field(validator=attrs.validators.instance_of(str), default="", kw_only=True)
    lost: str = attrs.field(converter=_reason, default="", kw_only=True)


class FeedbackStrategy(Offer, Protocol):
    """What the `sudoku_feedback_strategies` hook returns a list of."""

    @property
    def reveals(self) -> Reveals | str:
        """The most that it tells before the grid is full."""

    def assess(self, position: Position) -> Feedback:
        """Mark the whole board. This must depend on `position` alone."""


# Scoring


@attrs.frozen(kw_only=True)
class Entry:
    """The first time that the player put one digit in one cell.

    `correct` is None until the game has revealed it. `standing` says that the digit is on the
    board now, and in no clash that the player is shown.
    """

    cell: Cell
    digit: int
    seconds: float
    correct: bool | None = None
    standing: bool = True


@attrs.frozen(kw_only=True)
class Sheet:
    """The record that a policy scores: only what the player may know.

    `entries` are in order of time. `par` is the expected seconds a cell, and `blanks` the number
    of cells to fill. `hints` counts each stage of a hint that was shown, `rewinds` each trip back
    to the first mistake, and `checks` each check of some entries. `hinted` are the cells that a
    help or the starting position gave away. `seconds` is the clock.
    """

    entries: tuple[Entry, ...]
    par: float
    blanks: int
    hints: int = 0
    rewinds: int = 0
    hinted: frozenset[Cell] = frozenset()
    solved: bool = False
    seconds: float = 0.0
    settings: Mapping[str, Value] = attrs.field(factory=dict, hash=False)
    checks: int = 0

    @property
    def right(self) -> tuple[Entry, ...]:
        """The entries that earn: those known to be right, and standing ones not yet judged."""
        known = {entry.cell for entry in self.entries if entry.correct}
        return tuple(
            own
            for own in self.entries
            if own.cell not in self.hinted
            and (own.correct or (own.correct is None and own.standing and own.cell not in known))
        )

    @property
    def wrong(self) -> tuple[Entry, ...]:
        """The entries that cost: those known to be wrong, and all but one of a cell's others."""
        kept: dict[Cell, Entry] = {}
        for entry in sorted(self.entries, key=lambda entry: (bool(entry.correct), entry.standing)):
            if entry.correct is not False:
                kept[entry.cell] = entry
        return tuple(entry for entry in self.entries if kept.get(entry.cell) is not entry)

    @property
    def provisional(self) -> bool:
        """Whether some entry is not yet known to be right or wrong."""
        return any(entry.correct is None for entry in self.entries)


def _parts(parts: Mapping[str, float] | Iterable[tuple[str, float]]) -> tuple[tuple[str, int], ...]:
    rounded = tuple((printable(name), round(points)) for name, points in dict(parts).items())
    if sum(abs(points) for _, points in rounded) > _LARGEST:
        raise ValueError(f"a score cannot pass {_LARGEST:,} points")
    return rounded


@attrs.frozen
class Score:
    """Named parts, given as `{name: points}` and rounded. With no parts, no score is shown."""

    parts: tuple[tuple[str, int], ...] = attrs.field(converter=_parts, default=())

    @property
    def total(self) -> int:
        """The sum of the parts."""
        return sum(points for _, points in self.parts)


class ScoringPolicy(Offer, Protocol):
    """What the `sudoku_scoring_policies` hook returns a list of."""

    def score(self, sheet: Sheet) -> Score:
        """Score the game so far. This must depend on `sheet` alone."""
