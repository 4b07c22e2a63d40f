"""One grid or one step as a picture of its own, in SVG or PNG."""

from __future__ import annotations

import io

from sudoku_core.drawing.svg import rasterised, whole_svg
from sudoku_core.errors import PrintError
from sudoku_core.formats import Record
from sudoku_core.grid import GridLike, as_grid
from sudoku_core.logic import Step

_WIDTHS = range(64, 6001)  # pixels


def to_svg(subject: GridLike | Step, *, coordinates: bool = True, rules: bool = True) -> str:
    """Return a picture of a grid, of a puzzle's givens, or of a step on the board before it.

    A grid is in black and white, and a step is drawn as the window draws it. `coordinates` numbers
    the rows and columns, and `rules` writes the setter's name and a variant's rules under it.
    """
    shown = subject if isinstance(subject, Step) else as_grid(subject)
    title = subject.title if isinstance(subject, Record) else ""
    return whole_svg(shown, coordinates, rules, title)


def to_png(
    subject: GridLike | Step, *, width: int = 1500, coordinates: bool = False, rules: bool = True
) -> bytes:
    """Return the picture that `to_svg` gives as a PNG file, `width` pixels wide at 300 DPI.

    One that has no colour is stored in greys.
    """
    if width not in _WIDTHS:
        raise PrintError(f"a PNG is {_WIDTHS[0]} to {_WIDTHS[-1]:,} pixels wide, not {width!r:.20}")
    svg = to_svg(subject, coordinates=coordinates, rules=rules)
    try:
        from PIL import Image, ImageChops

        image = Image.open(io.BytesIO(rasterised(svg, int(width), "white"))).convert("RGB")
    # The fonts' package raises ValueError on a Python that was built without lzma.
    except (ImportError, ValueError) as error:
        raise PrintError(
            f"a PNG needs the core's pdf extra ({error}); "
            "install it with: pip install pillow resvg-py pymupdf-fonts"
        ) from None
    greys, output = image.convert("L"), io.BytesIO()
    has_colour = ImageChops.difference(image, greys.convert("RGB")).getbbox()
    (image if has_colour else greys).save(output, "PNG", dpi=(300, 300))
    return output.getvalue()
