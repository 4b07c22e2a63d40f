"""Pictures of grids and steps as SVG and PNG, and sheets, books and handouts as PDF."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
