"""How much the readers take. Nothing limits the length of a list, which is streamed."""

from sudoku_core.errors import FormatError

MAX_LINE = 65_536
"""Characters in a line, unless it is a link or part of a JSON or XML document."""

MAX_DEPTH = 32
"""Levels of brackets or XML elements."""

MAX_DOCUMENT = 16_000_000
"""Characters in what must be read whole: an XML file, a JSON value, an array literal or a sheet."""

MAX_BRACKETS = 1_000_000
"""Opening brackets or XML tags in a document. One of that size, all grids in rows, has fewer."""

MAX_INFLATED = 1_000_000
"""Characters in the JSON that a link holds."""

MAX_SHEET_CELLS = 2_000_000
"""Cells that are in use on one sheet of a workbook."""

MAX_MEMBERS = 10_000
"""Members of an archive, with those of the archives in it."""

MAX_LAYERS = 4
"""Archives and compressions inside each other. A .tar.gz is two."""

FREE_EXPANSION, MAX_RATIO = 8_000_000, 200
"""Bytes that an archive may unpack to: the first, plus the second times its own."""

MAX_HELD = 100_000_000
"""Bytes of a file that must be held in memory, such as a zip archive that comes through a pipe."""

MAX_PICTURE = 400_000_000
"""Bytes of a picture or a PDF. A 120-megapixel picture that is not compressed has fewer."""

LINE_TOO_LONG = f"the line is longer than the limit of {MAX_LINE:,} characters"
TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
TOO_MANY_BRACKETS = f"the document has more than the limit of {MAX_BRACKETS:,} brackets or tags"
TOO_LARGE = (
    f"the document is larger than the limit of {MAX_DOCUMENT // 10**6} MB; "
    "keep a long list as one puzzle a line"
)


class LimitError(FormatError):
    """A fault that ends the reading of a text, where any other spoils one record."""
