"""Solving as a person does: steps that explain themselves, and ratings made from them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
