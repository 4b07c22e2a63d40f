"""Solving as a person does: steps that explain themselves, and ratings made from them."""

from sudoku_core.board.evidence import Branch, Candidate, Inference, Link, Sightline
from sudoku_core.logic.bands import DIFFICULTIES
from sudoku_core.logic.batches import explain_many, rate_many
from sudoku_core.logic.board import Board
from sudoku_core.logic.explaining import explain, find_steps, next_step, open_steps
from sudoku_core.logic.ladder import Technique
from sudoku_core.logic.rating import Rating, rate
from sudoku_core.logic.step import Step
from sudoku_core.logic.variant_ladder import ALL_TECHNIQUES

TECHNIQUES = ALL_TECHNIQUES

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
