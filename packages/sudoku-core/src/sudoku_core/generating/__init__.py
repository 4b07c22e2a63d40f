"""New puzzles: of any kind, of a difficulty, needing a technique, or the one for a date."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
