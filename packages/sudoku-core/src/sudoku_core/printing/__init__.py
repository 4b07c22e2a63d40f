"""Pictures of grids and steps as SVG, and sheets to print as PDF."""

from sudoku_core.printing.svg import to_svg

__all__ = ["to_svg"]
