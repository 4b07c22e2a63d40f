"""The libraries that only PDF and PNG need."""

from __future__ import annotations

from importlib import import_module

from sudoku_core.errors import PrintError


def require_extra(what: str, library: str) -> None:
    """Raise `PrintError` unless a library and the typeface are installed."""
    for module in (library, "pymupdf_fonts"):
        try:
            import_module(module)
        # The fonts' package raises ValueError on a Python that was built without lzma.
        except (ImportError, ValueError) as error:
            raise PrintError(
                f"{what} needs the core's pdf extra ({error}); "
                "install it with: pip install reportlab pymupdf-fonts"
            ) from None
