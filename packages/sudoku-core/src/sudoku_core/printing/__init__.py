"""Pictures of grids and steps as SVG and PNG, and sheets to print as PDF."""

from sudoku_core.printing.layout import PAPERS, PER_PAGE
from sudoku_core.printing.pdf import MAX_PUZZLES, write_pdf
from sudoku_core.printing.pictures import to_png, to_svg

__all__ = ["MAX_PUZZLES", "PAPERS", "PER_PAGE", "to_png", "to_svg", "write_pdf"]
