"""Read, check, solve, explain, generate and play Sudoku.

The public names are those in `__all__`, here and in the subpackages. Each loads on first use, so
that a program which only checks a puzzle does not wait for the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

__all__ = [
    "SIZES",
    "Cell",
    "Conflict",
    "Diagnosis",
    "FormatError",
    "Game",
    "GenerationError",
    "Grid",
    "GridError",
    "House",
    "MoveError",
    "MultipleSolutionsError",
    "NoSolutionError",
    "OptionError",
    "PrintError",
    "Puzzle",
    "PuzzleError",
    "Record",
    "Session",
    "Shape",
    "StorageError",
    "SudokuError",
    "TimeLimitError",
    "Violation",
    "count_many",
    "count_solutions",
    "daily",
    "diagnose",
    "engine_name",
    "explain",
    "format_time",
    "generate",
    "printable",
    "rate",
    "read",
    "read_records",
    "sentence",
    "solve",
    "solve_many",
    "write",
]

if TYPE_CHECKING:
    from sudoku_core.diagnosis import Diagnosis, diagnose
    from sudoku_core.errors import (
        FormatError,
        GenerationError,
        GridError,
        MoveError,
        MultipleSolutionsError,
        NoSolutionError,
        OptionError,
        PrintError,
        PuzzleError,
        StorageError,
        SudokuError,
    )
    from sudoku_core.formats import Record, read, read_records, write
    from sudoku_core.generating import daily, generate
    from sudoku_core.grid import Conflict, Grid, Violation
    from sudoku_core.logic import explain, rate
    from sudoku_core.play import Game
    from sudoku_core.puzzle import Puzzle
    from sudoku_core.session import Session
    from sudoku_core.shape import SIZES, Cell, House, Shape
    from sudoku_core.solving import (
        TimeLimitError,
        count_many,
        count_solutions,
        engine_name,
        solve,
        solve_many,
    )
    from sudoku_core.text import format_time, printable, sentence
else:
    _HOMES = {
        "diagnosis": "Diagnosis diagnose",
        "errors": (
            "FormatError GenerationError GridError MoveError MultipleSolutionsError "
            "NoSolutionError OptionError PrintError PuzzleError StorageError SudokuError"
        ),
        "formats": "Record read read_records write",
        "generating": "daily generate",
        "grid": "Conflict Grid Violation",
        "logic": "explain rate",
        "play": "Game",
        "puzzle": "Puzzle",
        "session": "Session",
        "shape": "SIZES Cell House Shape",
        "solving": "TimeLimitError count_many count_solutions engine_name solve solve_many",
        "text": "format_time printable sentence",
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
