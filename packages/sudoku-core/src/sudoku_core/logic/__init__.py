"""Solving as a person does: steps that explain themselves, and ratings made from them."""

from sudoku_core.logic.bands import DIFFICULTIES
from sudoku_core.logic.board import Board, Candidate
from sudoku_core.logic.explaining import explain, find_steps, next_step
from sudoku_core.logic.ladder import TECHNIQUES, Technique
from sudoku_core.logic.rating import Rating, rate
from sudoku_core.logic.step import Link, Step

__all__ = [
    "DIFFICULTIES",
    "TECHNIQUES",
    "Board",
    "Candidate",
    "Link",
    "Rating",
    "Step",
    "Technique",
    "explain",
    "find_steps",
    "next_step",
    "rate",
]
