"""Read, check, solve, explain, generate and play Sudoku.

The names are listed in `__init__.pyi`. Each loads on first use, so that a program which only
checks a puzzle does not wait for the rest.
"""

import lazy_loader

__version__ = "0.3.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
