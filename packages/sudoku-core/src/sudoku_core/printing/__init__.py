"""Pictures of grids and steps as SVG and PNG, and sheets, worksheets and books as PDF."""

from sudoku_core.printing.pdf import MAX_PUZZLES, write_pdf
from sudoku_core.printing.pictures import to_png, to_svg
from sudoku_core.printing.sheets.layout import PER_PAGE
from sudoku_core.printing.sheets.paper import PAPERS
from sudoku_core.printing.sheets.sections import generate_sections

__all__ = [
    "MAX_PUZZLES",
    "PAPERS",
    "PER_PAGE",
    "generate_sections",
    "to_png",
    "to_svg",
    "write_pdf",
]
