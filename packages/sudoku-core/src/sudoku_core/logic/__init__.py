"""Solving as a person does: steps that explain themselves, and ratings made from them."""

from typing import TYPE_CHECKING

from sudoku_core.logic.bands import DIFFICULTIES
from sudoku_core.logic.batches import explain_many, rate_many
from sudoku_core.logic.board import Board, Candidate
from sudoku_core.logic.evidence import Branch, Inference, Link, Sightline
from sudoku_core.logic.explaining import explain, find_steps, next_step, open_steps
from sudoku_core.logic.ladder import TECHNIQUES, Technique
from sudoku_core.logic.rating import Rating, rate
from sudoku_core.logic.step import Step

__all__ = [
    "ALL_TECHNIQUES",
    "DIFFICULTIES",
    "TECHNIQUES",
    "Board",
    "Branch",
    "Candidate",
    "Inference",
    "Link",
    "Rating",
    "Sightline",
    "Step",
    "Technique",
    "explain",
    "explain_many",
    "find_steps",
    "next_step",
    "open_steps",
    "rate",
    "rate_many",
]

if TYPE_CHECKING:
    from sudoku_core.logic.variant_ladder import ALL_TECHNIQUES
else:

    def __getattr__(name: str) -> object:
        """Load the variants' techniques on first use, so that a classic game starts sooner."""
        if name != "ALL_TECHNIQUES":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from sudoku_core.logic.variant_ladder import ALL_TECHNIQUES

        return ALL_TECHNIQUES
