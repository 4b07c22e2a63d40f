"""Puzzles as setters publish them: the links and data of f-puzzles, SudokuPad and Sudoku Maker.

Each reader is a function from a word, or from parsed JSON, to a shape and its cells. It returns
None for what is not its own, and raises `FormatError` for what is its own and cannot be read.
Only `fetch` goes online.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
