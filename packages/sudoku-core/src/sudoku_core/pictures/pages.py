"""A file's bytes as pages of pixels, within limits."""

from __future__ import annotations

import pickle
import sys
import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from PIL.ExifTags import Base

from sudoku_core.errors import FormatError

MOST_PIXELS = 120_000_000
MOST_PAGES = 500

_KEPT_SIDE = 2000  # pixels; more only costs time
_STRIP = 256  # rows of the result that are made at a time
# An older Pillow lacks the last.
_KINDS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_TOO_LARGE = f"the picture has more than {MOST_PIXELS // 10**6} million pixels"


def pages_of(data: bytes) -> Iterator[Any]:
    """Yield each page as rows of red, green and blue, or raise `FormatError`."""
    return _pdf_pages(data) if b"%PDF-" in data[:1024] else _picture_pages(data)


def _check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise FormatError(f"the file has {count:,} pages; the limit is {MOST_PAGES}")


def _pdf_pages(data: bytes) -> Iterator[Any]:
    """Draw pages in a process of their own, since PDFium can be neither limited nor interrupted."""
    if not find_spec("pypdfium2"):
        raise ImportError("pypdfium2")
    script = str(Path(__file__).with_name("pdf_process.py"))
    command = [sys.executable, "-P", script, str(_KEPT_SIDE)]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        assert process.stdin
        assert process.stdout
        try:
            with process.stdin:
                process.stdin.write(data)
            count = pickle.load(process.stdout)
            if isinstance(count, str):
                raise FormatError(count)
            _check_pages(count)
            for _ in range(count):
                if isinstance(page := pickle.load(process.stdout), str):
                    raise FormatError(page)
                yield np.asarray(page)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            raise FormatError("the PDF takes too much time or memory to draw") from None
        finally:
            process.kill()


def _picture_pages(data: bytes) -> Iterator[Any]:
    if data[4:8] == b"ftyp" and data[8:11] != b"avi":
        try:
            import pi_heif
        except ImportError:
            raise FormatError("HEIC needs the package pi-heif; save the photo as JPEG") from None
        pi_heif.register_heif_opener()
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
    except MemoryError:
        raise FormatError("there is not enough memory for the picture") from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise FormatError("the picture is damaged, or of a kind that cannot be read") from None


def _pixels(picture: Image.Image) -> Any:
    if picture.width * picture.height > MOST_PIXELS:
        raise FormatError(_TOO_LARGE)
    enough = 0.8 * min(1.0, _KEPT_SIDE / max(picture.size))
    # A JPEG decodes much faster at a half or a quarter, which is taken if it is nearly enough.
    picture.draft("RGB", (int(picture.width * enough) + 1, int(picture.height * enough) + 1))
    # A screenshot keeps more, since its grid may be a small part of it.
    kept = _KEPT_SIDE * (2 if picture.format == "PNG" else 1)
    picture.load()  # a TIFF turns itself as it loads
    by = max(1, round(max(picture.size) / kept))
    width, height = picture.size
    small = Image.new("RGB", (-(-width // by), -(-height // by)))
    for top in range(0, height, _STRIP * by):  # a copy of the whole could take gigabytes
        strip = picture.crop((0, top, width, min(height, top + _STRIP * by)))
        small.paste(_on_white(strip).reduce(by), (0, top // by))
    small.getexif()[Base.Orientation] = picture.getexif().get(Base.Orientation, 1)
    return np.asarray(ImageOps.exif_transpose(small))


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    return picture.convert("RGB")
