"""A file's bytes as pages of pixels, within limits."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from sudoku_core.errors import FormatError

MOST_PIXELS = 120_000_000
MOST_PAGES = 500

_KEPT_SIDE = 2000  # pixels; more only costs time
_KINDS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")  # an older Pillow lacks the last
_TOO_LARGE = f"the picture has more than {MOST_PIXELS // 10**6} million pixels"


def pages_of(data: bytes) -> Iterator[Any]:
    """Yield each page as rows of red, green and blue, or raise `FormatError`."""
    return _pdf_pages(data) if b"%PDF-" in data[:1024] else _picture_pages(data)


def _check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise FormatError(f"the file has {count:,} pages; the limit is {MOST_PAGES}")


def _pdf_pages(data: bytes) -> Iterator[Any]:
    import pypdfium2  # a photo need not wait for it

    try:
        with pypdfium2.PdfDocument(data) as document:
            _check_pages(len(document))
            for page in document:
                bitmap = page.render(scale=_KEPT_SIDE / max(page.get_size()))
                yield np.asarray(bitmap.to_pil().convert("RGB"))
                page.close()
    except FormatError:
        raise
    except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError) as fault:
        is_locked = getattr(fault, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise FormatError(f"the PDF {'needs a password' if is_locked else 'is damaged'}") from None


def _picture_pages(data: bytes) -> Iterator[Any]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns below our limit on pixels
            picture = Image.open(BytesIO(data), formats=_KINDS)
            # Only a scanner's frames are pages. Others are an animation, or a phone's previews.
            count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        _check_pages(count)
        for number in range(count):
            with warnings.catch_warnings(action="ignore"):
                picture.seek(number)
                pixels = _pixels(picture)
            yield pixels
    except FormatError:
        raise
    except Image.DecompressionBombError:
        raise FormatError(_TOO_LARGE) from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        if data[4:10] in (b"ftyphe", b"ftypmi"):
            raise FormatError("HEIC photos cannot be read; save it as JPEG or PNG") from None
        raise FormatError("the picture is damaged, or of a kind that cannot be read") from None


def _pixels(picture: Image.Image) -> Any:
    if picture.width * picture.height > MOST_PIXELS:
        raise FormatError(_TOO_LARGE)
    scale = min(1.0, _KEPT_SIDE / max(picture.size))
    # A JPEG decodes much faster at a half or a quarter, which is taken if it is nearly enough.
    picture.draft(
        "RGB", (int(picture.width * scale * 0.8) + 1, int(picture.height * scale * 0.8) + 1)
    )
    upright = ImageOps.exif_transpose(picture)
    if upright.mode.startswith("I"):  # 16 bits of grey
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    if upright.has_transparency_data:
        paper = Image.new("RGBA", upright.size, "white")
        upright = Image.alpha_composite(paper, upright.convert("RGBA"))
    upright = upright.convert("RGB")
    # A screenshot keeps more, since its grid may be a small part of it.
    kept = _KEPT_SIDE * (2 if picture.format == "PNG" else 1)
    return np.asarray(upright.reduce(max(1, round(max(upright.size) / kept))))
