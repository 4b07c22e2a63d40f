"""Files to records of grids, and back. `sudoku_core.notation` knows how each format is spelled."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
