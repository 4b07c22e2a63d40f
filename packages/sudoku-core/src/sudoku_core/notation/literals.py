"""JSON, XML, TOML, lists of YAML and the array literals of programs, parsed into nested data.

Nothing is evaluated. `json` alone would not do: it gives no line numbers, and knows no `{{5, 3}}`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST
from sudoku_core.notation import from_json, grids, pattern, places
from sudoku_core.notation.found import Found, Tie
from sudoku_core.notation.lines import MAX_LINE, Cursor, LimitError, check_depth
from sudoku_core.notation.names import (
    Holds,
    holds_of,
    lists_cells,
    may_be_clues,
    only_numbers,
    under_name,
    words_of,
)
from sudoku_core.notation.nested import CUT_SHORT, Fields, Items, Text, find, title_from

_MOST_BRACKETS = 1_000_000  # in a document; one of the largest size, all grids in rows, has fewer
_XML_DEPTH = 33  # levels that repeated tags may add
_SURELY_XML = pattern(r"(?i)\s*<(\?xml|!doctype (?!html)|opensudoku)")

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_COMMENT = (
    r"(?://|#)[^\n]*"
    r"|(?<![\w)\]])(?<![\w)\]] )%[^\n]*"  # after a value, the sign is an operator
    r"|/\*(?:[^*]|\*(?!/)){0,2000}+\*/"
)
_OPENING = pattern(
    r"[\[{](?=\s*+(?:(?:\.\.\.\s*)?$"  # a bracket, and then the end of the line,
    r"""|[\[{("'#/|]"""  # more syntax,
    r"|(?:-?[\d._]++|None|null|[Tt]rue|[Ff]alse)[,\s]|\w++:))"  # a cell or a key
)
_FLAT = pattern(r"[\[{]([^\[\]{}()]{0,200})[\]}]")
_STRING_OR_KEY = pattern(r"""["'][\d.*_ -]{4,}["']""", r"""["']:""")
_PUZZLE_OR_COMMENT = pattern(r"[\d.*_-]{16}", "#", "(?<!:)//")
# Everything up to the next bracket that matters; innermost lists are passed over whole.
_PLAIN = r"""[^\[\]{}"'/#%]"""
_TO_BRACKET = pattern(rf"""(?:{_PLAIN}++|\[{_PLAIN}*+\]|{_STRING}|{_COMMENT}|["'/#%])*+(.|\Z)""")
_TOKEN = pattern(
    r"(?P<flat>[\[{(][\d\s,.;|-]*+[\]})])",  # a list or a matrix of numbers
    r"(?P<open>[\[{(])|(?P<close>[\]})])",
    rf"(?P<string>{_STRING})",
    rf"{_COMMENT}|\.\.\.\s*\n",  # MATLAB goes on in the next line
    r"(?P<key>=>|[:=])",
    r"""(?P<word>[^\s,;|:=\[\]{}()"']+)""",
)
_TRIPLES = pattern(r"\s*(?: *\d+ +\d+ +\d+ *(?:\n|$)){4,}+\s*")  # MATLAB ends a row with its line
_VARIABLE = pattern(r"(\w+)[\[\]\d ]*=[^=]*$")
_NEXT_VARIABLE = pattern(rf"(?:\s|{_COMMENT})*+.{{0,40}}?(\w+)[\[\]\d ]*= ?[\w.(]*(?=[\[{{])")
_OPEN_ROW = pattern(r"[\s-]*[\[{]\s*\d[\d\s,]{0,40}")
_LAST_LINE = pattern(r"\n[\]}].*\n", r"\n(?=[\nA-Za-z=])")  # of a literal that is never closed


def read_literals(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzles of the literals that start in a line, taking more lines as they need."""
    text, number = cursor.text, cursor.start
    if _OPEN_ROW.fullmatch(text) and _OPEN_ROW.fullmatch(cursor.above.rstrip("]}, ")):
        return  # a row of a table that lost its closing bracket
    while text and (at := _start(text)) is not None:
        variable = _VARIABLE.search(text[:at][-80:])
        text, is_whole, name = text[at:], True, variable[1] if variable else ""
        if (value := _json_line(text, number)) is not None:
            end = len(text)
        else:
            text, end, is_whole = _extent(text, number, cursor)
            value = next(iter(_parse(text[:end], number)), None)
        found, founds = None, find(value, cursor, number)
        if is_rule := _names_a_rule(name):
            # It is cages or a map, or else it was not understood.
            founds = (own for own in founds if own.tie is Tie.CAGES or places.is_map(own.labels))
            founds = iter(_with_next_variable(name, value, cursor) or founds)
        for found in founds:
            title = found.title or title_from(name)
            yield under_name(found._replace(title=title), name) if name else found
        if not is_whole and (found is None or found.cells):
            yield Found(cause=CUT_SHORT, line=number)
        elif found is None and (name or cursor.line > cursor.start + 1):
            name, is_long = name or cursor.above.strip(" :=("), cursor.line > cursor.start + 1
            is_stated = holds_of(name) in (Holds.RULE, Holds.RULES) or lists_cells(value)
            if is_rule or (is_long and is_stated):
                yield Found(tie=Tie.STATEMENT, said=[(name * name.isidentifier(), value)])
            elif may_be_clues(name, value):  # or any of a program's tables
                yield Found(tie=Tie.STATEMENT, said=[(name, only_numbers(str(value)))])
        number += text.count("\n", 0, end)
        text = text[end : end + MAX_LINE]


def _names_a_rule(variable: str) -> bool:
    """Say whether a variable holds a rule. `x_sudoku` holds givens."""
    words = words_of(variable)
    is_rule = holds_of(variable) is Holds.RULE or re.search(r"\bsums?\b", words)
    return bool(is_rule) and not words.endswith(("sudoku", "puzzle"))


def _with_next_variable(name: str, value: object, cursor: Cursor) -> list[Found]:
    """Return the cages, if a variable and the next are their cells and their sums."""
    start = _NEXT_VARIABLE.match(below := cursor.peek(MAX_LINE // 16))
    if not (start and _names_a_rule(start[1]) and (end := _end(below[start.end() :], cursor.line))):
        return []
    other = _parse(below[start.end() :][:end], cursor.line)
    founds = [*find({name: value, start[1]: next(iter(other), None)}, cursor)]
    if [own.shape.variant for own in founds if own.cells] != ["killer"]:
        return []
    cursor.skip(below.find("\n", start.end() + end) + 1)
    return [founds[0]._replace(tie=Tie.CAGES, title="")]


def read_yaml_list(cursor: Cursor) -> Iterator[Found]:
    """Yield the grid or the cages of a list of YAML that has a mapping for each cell or cage."""
    indent = cursor.text.index("-")

    def is_inside(line: str) -> bool:
        return not line[:indent].strip() and line[indent : indent + 1] in ("-", " ")

    if is_inside(cursor.above):
        return
    lines = [*takewhile(is_inside, cursor.lines(8 * LARGEST**2))]
    items = re.split(rf"(?m)^ {{{indent}}}- ", "\n".join(lines))[1:]
    value = _parse("".join(own if own[:1] == "{" else f"{{{own}}}" for own in items), cursor.start)
    founds = list(islice(find(value, cursor, cursor.start), 2))
    if len(founds) == 1 and not founds[0].rows:
        cursor.skip_lines(len(lines) - 1)
        yield founds[0]


def read_toml(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzles of a text in TOML. If it is not, or has none, it is left as it is."""
    import tomllib

    text = cursor.peek()
    code = text.partition("```toml")[2].partition("```")[0] or text  # it may be in Markdown
    try:
        founds = list(find(tomllib.loads(code.replace("\xa0", " ")), cursor, cursor.line))
    except (tomllib.TOMLDecodeError, RecursionError):
        return
    cursor.skip(len(text) if founds else 0)
    yield from founds


def read_xml(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzles of any XML."""
    tree, faults = parse_xml(cursor)
    founds = find(tree, cursor, 1, depth=-_XML_DEPTH)
    yield from (found for found in founds if found.cells or not faults)
    yield from faults


def parse_xml(cursor: Cursor) -> tuple[Fields, list[Found]]:
    """Return as much of the tree as can be read, and the fault that ended it, if any.

    An element is an object of its attributes and children, or else its text. A web page or Markdown
    gives nothing, and its lines may still be read.
    """
    from xml.parsers import expat

    text = cursor.peek()
    first_line = cursor.line + text.count("\n", 0, len(text) - len(text.lstrip()))
    _check_brackets(text, first_line, "<")
    # The text is decoded already, whatever its declaration says.
    parser = expat.ParserCreate("utf-8")
    opened: list[tuple[str, Fields, list[str]]] = [("", Fields(), [])]

    def line() -> int:
        return first_line + parser.CurrentLineNumber - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        check_depth(len(opened), line())
        opened.append((tag.rpartition(":")[2], Fields(attributes).at(line()), []))

    def end(_: str) -> None:
        tag, fields, parts = opened.pop()
        fields.text = Text("".join(parts).strip()).at(fields.line)
        if fields and fields.text:
            fields.setdefault("value", fields.text)
        element, parent = fields or fields.text, opened[-1][1]
        if tag not in parent:
            parent[tag] = element
        elif isinstance(parent[tag], Items):
            parent[tag].append(element)
        else:
            parent[tag] = Items([parent[tag], element]).at(fields.line)

    def refuse_entity(*_: object) -> None:
        raise LimitError("XML with entity declarations is refused", line=line())

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda part: opened[-1][2].append(part)
    parser.EntityDeclHandler = refuse_entity
    faults = []
    try:
        parser.Parse(text.lstrip().encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        if not _SURELY_XML.match(text):
            return Fields(), []
        cause = f"the XML is damaged or cut short ({expat.ErrorString(error.code)})"
        faults.append(Found(cause=cause, line=first_line + error.lineno - 1))
        while len(opened) > 1:
            end("")
    cursor.skip(len(text))
    return opened[0][1], faults


def _json_line(text: str, line: int) -> object:
    """The quick way for JSON on one line, where every value has the same line number."""
    _check_brackets(text, line)
    return from_json(text)


def _check_brackets(text: str, line: int, openings: str = "[{(") -> None:
    if len(text) > _MOST_BRACKETS and sum(map(text.count, openings)) > _MOST_BRACKETS:
        cause = f"the document has more than the limit of {_MOST_BRACKETS:,} brackets or tags"
        raise LimitError(cause, line=line)


def _extent(text: str, number: int, cursor: Cursor) -> tuple[str, int, bool]:
    """Return the lines that a literal takes, where it ends in them, and whether it is closed."""
    if (end := _end(text, number)) is not None:
        return text, end, True
    below = list(islice(cursor.ahead(), 2))
    if below and below[0][:2] == text[:2] and all(_json_line(own, number) for own in below if own):
        return "", 0, False  # one of many JSON lines, which must not swallow the rest
    size, is_all = 3906, False  # most literals are one grid, and a long one is scanned few times
    while not (end or is_all):
        is_all = len(more := cursor.peek(size)) < size
        whole, size = text + "\n" + more[: more.rfind("\n") + 1], size * 8
        end = _end(whole, number)
    # What follows a damaged literal is left for the next reader.
    last = None if end else _LAST_LINE.search(whole, len(text))
    stop = whole.find("\n", end) + 1 if end else last.end() if last else len(whole)
    cursor.skip(stop - len(text) - 1)
    return whole[: stop - 1], end or stop, end is not None


def _start(text: str) -> int | None:
    """Return where a literal starts in a line. `[9]` is none, nor is one row of a table."""
    if text.startswith('{"'):
        return 0
    for opening in _OPENING.finditer(grids.in_ascii(text[:MAX_LINE])):
        if _PUZZLE_OR_COMMENT.search(text, 0, opening.start()):
            return None
        flat = _FLAT.match(text, opening.start())
        words = re.findall(r"[^\s,;\"']+", flat[1]) if flat else []
        if not flat or len(words) >= SMALLEST**2 or _STRING_OR_KEY.search(flat[1]):
            return opening.start()
    return None


def _end(text: str, line: int) -> int | None:
    """Return the length of the literal that `text` starts with, or None if it is not closed."""
    depth = 1
    _check_brackets(text, line)
    for match in _TO_BRACKET.finditer(text, 1):
        if not match[1]:
            break
        depth += 1 if match[1] in "[{" else -1
        if depth == 0:
            return match.end()
        check_depth(depth, line)
    return None


def _parse(text: str, line: int) -> Items | Fields:
    """Return a text's values as lists, dicts and strings. Open brackets are closed at its end."""
    tokens, counted = _TOKEN.finditer(text), 0

    def group(depth: int) -> Items | Fields:
        nonlocal line, counted
        check_depth(depth, line)
        items, fields, names = Items().at(line), Fields().at(line), {}
        for token in tokens:
            kind, word = token.lastgroup, token[0]
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            if kind == "close":
                break
            if kind == "open":
                items.append(group(depth + 1))
            elif kind == "flat":
                items.append({} if word == "{}" else _numbers(word, line))
            elif kind in ("string", "word"):
                items.append(_word(word) if kind == "word" else _string(word, line))
            elif kind == "key" and items and isinstance(items[-1], str | int):
                name = str(items.pop())  # it stood before `:` or `=`, and names the next item
                names[len(items)] = name
        for place, item in enumerate(items if names else ()):
            name = names.get(place, "")
            # Code may use a name twice, and neither value may be lost.
            fields[f"{name}\n{place}" if name in fields else name] = item
        return fields or items

    return group(0)


def _numbers(text: str, line: int) -> Items:
    """Return a list, or the rows of a matrix: MATLAB ends those with `;`, and MiniZinc with `|`."""
    text = text[1:-1].replace("...", " ")
    rows = [*filter(str.strip, re.split(r"[;|\n]" if _TRIPLES.fullmatch(text) else "[;|]", text))]
    lists = [Items(map(_word, row.replace(",", " ").split())).at(line) for row in rows]
    return lists[0] if len(lists) == 1 else Items(lists).at(line)


@lru_cache(maxsize=512)
def _word(word: str) -> object:
    if not re.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,20})?(e-[0-9]+)?", word):
        return {"true": True, "false": False, "null": None}.get(word, word)
    return int(word) if word.lstrip("-").isdigit() else float(word)


def _string(quoted: str, line: int) -> str:
    content = quoted[1:-1]
    if "\\" in content:
        content = from_json(f'"{content}"', content.replace("\\'", "'"), strict=False)
    return content if len(content) < SMALLEST else Text(content).at(line)  # a cell needs no line
