"""Pictures of grids and steps as SVG and PNG, and sheets, books and handouts as PDF."""

from sudoku_core.printing.language import LANGUAGES
from sudoku_core.printing.layout import PAPERS, PER_PAGE
from sudoku_core.printing.pdf import MAX_PUZZLES, write_handout, write_pdf
from sudoku_core.printing.pictures import to_png, to_svg
from sudoku_core.printing.sections import generate_sections

__all__ = [
    "LANGUAGES",
    "MAX_PUZZLES",
    "PAPERS",
    "PER_PAGE",
    "generate_sections",
    "to_png",
    "to_svg",
    "write_handout",
    "write_pdf",
]
