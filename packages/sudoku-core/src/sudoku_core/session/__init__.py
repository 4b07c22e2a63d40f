"""The mutable objects that a frontend holds: a lobby, a game in play, and worker processes.

The names are listed in `__init__.pyi`. Each loads on first use, so that a worker starts at once.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
