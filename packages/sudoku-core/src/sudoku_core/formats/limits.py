"""How much the readers take. Nothing limits the length of a list, which is streamed."""

MAX_LINE = 65_536
"""Characters in a line, unless it is part of a JSON or XML document."""

MAX_DEPTH = 32
"""Levels of brackets or XML elements."""

MAX_DOCUMENT = 16_000_000
"""Characters in what must be read whole: an XML file, a JSON value or an array literal."""

LINE_TOO_LONG = f"the line is longer than the limit of {MAX_LINE:,} characters"
TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
TOO_LARGE = (
    f"the document is larger than the limit of {MAX_DOCUMENT // 10**6} MB; "
    "keep a long list as one puzzle a line"
)

MAX_INFLATED = 1_000_000
"""Characters in the JSON that a link holds."""
