"""The middle layer: all that lies between a frontend's events and a game's moves.

The names are listed in `__init__.pyi`. Each loads on first use, since most games begin without the
lessons, the editor or a puzzle from outside.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
