"""What belongs to a puzzle without being one.

The lines between puzzles are their titles, or statements such as `variant: diagonal`. A grid beside
a puzzle may be its solution, mask, regions, cages or progress.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, islice

import attrs

from sudoku_core.board.shape import SIZES
from sudoku_core.notation import grids, names, pattern, places
from sudoku_core.notation.found import Found, Item, Run, Said, Tie, each_found
from sudoku_core.notation.lines import MAX_LINE, REPORT, Kind, Line, Piece
from sudoku_core.notation.names import HEADING, Holds, holds_of

_MOST_IDLE = 5000  # lines of other text between two puzzles; they are slow to rule out
_MOST_LINES = 50  # a title stands no further above its puzzle
_MOST_TITLE_LINES = 5  # a longer paragraph is prose, or a grid that is commented out
_SDK_FIELD = pattern(r"#([ADCBSLUNH])(?![a-z])\s*(.*)|#(U)(?=http)")  # `#D` has the title
_SIZE = pattern(r"(?i)(board ?size|size)?\W*\d(\s*[x ,]\s*\d)?|sep=.")  # or Excel's hint
_KEY = pattern(
    r"""[\s"'\[-]*([^\W\d][\w -]{0,30}?)["'\]]*\s*(?::(?!//)|=|\((?=.*\d)|(?<=\])$)\s*(.*)"""
)
_NAME_AND_CELLS = pattern(r"(?i)([a-z][a-z _-]{2,20}?) (?:r\dc\d|\d\d?\D{1,3}\d\d?\D{1,3}\d)")
_EDGE_CLUES = pattern(r"(row|col|top|left|bottom|right)[a-z _]*[:=]\W*(\d\d?\b\W*){4,16}")
_NO_TITLES = ("[Puzzle]", "sheet")  # the second parts the sheets of a workbook
_ITEM = pattern(r"- \w+: ")
_STATING = (Holds.RULE, Holds.RULES, Holds.KIND, Holds.AUTHOR)
_NUMBERS = pattern(r"[ (\[]*+(?:\d\d?(?!\d)\W*+)++")

APART = "# (a separate puzzle, not the solution of the one above)"
TAKEN_FOR_PROGRESS = "two grids agree; the fuller was taken for a player's progress, not a puzzle"

_MAY_BE_PROGRESS = "this grid extends the one before; it may be a player's progress, not a puzzle"
_HIDDEN_GIVENS = 1 / 4  # the share of givens that pencil marks may hide, if they are out of date
_ROWS_KEPT = 0.7  # the share of a damaged puzzle's rows that its solution must have
_WRONG_GIVENS = 1 / 10  # the share of givens that may differ from the solution beside them
_MOST_SAVED = 3  # grids in a saved game: the givens, the board and the solution


def with_captions(pieces: Iterable[Piece]) -> Iterator[Item]:
    """Yield the puzzles with the titles and statements above them, and the statements below them.

    A statement above the first puzzle or a list holds until its key comes again, and a heading
    until the next title. Any other is about the puzzle before it, unless an empty line parts them
    and none parts it from the next.
    """
    above: deque[Line] = deque(maxlen=_MOST_LINES)
    lasting: dict[str, list[Found]] = {}  # statements, by their keys
    said: dict[str, list[Found]] = {}  # since the last puzzle
    is_first = True
    for piece in _with_statements(pieces):
        if isinstance(piece, Found) and piece.tie is Tie.STATEMENT:
            said.setdefault(piece.said[0][0], []).append(piece)
            continue
        kind = piece.kind if isinstance(piece, Line) else None
        is_parted = said and kind is not Kind.EMPTY and any(own.kind is Kind.EMPTY for own in above)
        if not (is_first or is_parted):
            for key in [own for own in said if own not in (HEADING, *lasting)]:
                yield from said.pop(key)
        if isinstance(piece, Line):
            above.append(piece)
            if kind in (Kind.PROSE, Kind.COMMENT):
                lasting.pop(HEADING, None)
                if is_first and HEADING in said:  # with a title below it, it heads the whole file
                    said.setdefault("file", []).extend(said.pop(HEADING))
            continue
        is_for_all = is_first or isinstance(piece, Run)
        lasting |= {key: said[key] for key in said if is_for_all or key in (HEADING, *lasting)}
        statements = [own.said[0] for own in chain(*(lasting | said).values())]
        yield from _captioned(piece, above, statements) if above or statements else [piece]
        above.clear()
        said, is_first = {}, False
    yield from () if is_first else chain(*said.values())


def _with_statements(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Yield the pieces, with a statement in place of a line that makes one. A heading is both."""
    key = ""  # it stood alone, so its value is what follows, unless that is a grid
    idle = numbers = 0  # lines since the last puzzle, and those in a row that have only numbers
    for piece in pieces:
        if not isinstance(piece, Line) or piece.kind is Kind.EMPTY:
            key = key if isinstance(piece, Line) else ""
            is_puzzle = isinstance(piece, Run) or (isinstance(piece, Found) and piece.cells)
            idle = 0 if is_puzzle else idle
            yield piece
            continue
        text, number = piece.text[:MAX_LINE].strip() or " ", piece.number
        if (idle := idle + (piece.kind is not Kind.COMMENT)) > _MOST_IDLE:
            yield Found(cause=f"the limit is {_MOST_IDLE:,} lines with no puzzle", line=number)
            return
        numbers = numbers + 1 if text[0] in "([0123456789" and _NUMBERS.fullmatch(text) else 0
        if key and (piece.kind in (Kind.PROSE, Kind.ROW) or "[" in text):
            name, value = key, text
        elif numbers > _MOST_TITLE_LINES and not text.isdigit():  # they made no grid, and no title
            name, value = names.CELLS, text
        else:
            name, value = statement_in(text, piece.kind)
        if _ITEM.match(text):  # it starts an object of YAML, which is about the puzzle to come
            yield Line(number, Kind.EMPTY, "")
        key = "" if value and not (key and text.startswith("- ")) else name
        # `[Killer]` is a heading too, while `[Cages]` only announces what follows.
        is_heading = key[-1:] != "s" and (key[:1].isupper() or "]" in text)
        if key and is_heading and names.names_a_variant(key):
            name, value = HEADING, key
        if name == HEADING or not value:
            yield piece
        if value:
            idle += piece.kind is Kind.COMMENT
            yield Found(tie=Tie.STATEMENT, line=number, said=[(name, value)])


def statement_in(text: str, kind: Kind) -> tuple[str, str]:
    """Return the name and the value of what a line says about a puzzle, if anything."""
    is_comment = kind is Kind.COMMENT
    if is_comment and (field := _SDK_FIELD.match(text)):
        text = field[2] if field[1] == "C" else ""
    text = text.lstrip("#%/ ") if is_comment else text
    if not {*":=(]"}.isdisjoint(text) and (key := _KEY.fullmatch(text)):
        holds, value = holds_of(key[1]), key[2].strip(" \"',;")
        is_name = holds in (Holds.RULES, Holds.KIND) and names.names_a_variant(value)
        if not is_comment and _EDGE_CLUES.fullmatch(text.lower()):
            return names.CELLS, text
        is_stated = holds in _STATING or names.may_be_clues(key[1], value)
        if is_name or (is_stated and not is_comment):
            return key[1], value.strip("[{") and value
    if kind is Kind.RULE and len(text) > 1 and "[" not in text:
        return "", ""
    if not is_comment and len(re.findall(r"\d+", text)) > 1:
        if (key := _NAME_AND_CELLS.match(text)) and holds_of(key[1]) is Holds.RULE:
            return key[1], text
        is_header = len(re.findall(r"[A-Ia-i]\d", text)) >= 81  # it names a column for each cell
        is_terse = len(re.findall(r"[^\W\d]{2,}", text)) <= 2 or names.names_a_rule(text)
        if is_terse and not is_header and names.lists_cells(text):
            return names.CELLS, text
    if not is_comment and text.endswith(".") and names.is_a_sentence(text):
        return "rules", text
    return (HEADING, text) if names.names_a_variant(text) else ("", "")


def _captioned(item: Item, above: Sequence[Line], said: Said) -> Iterator[Item]:
    """Yield a puzzle, or those of a run, with what the lines above say."""
    found = first = next(each_found([item]))
    is_listed = found.tie is Tie.LISTED or bool(found.columns and len(found.span) == 1)
    title = _title(above, comments=not is_listed)
    # Column names, and the number of puzzles, name no puzzle of a list.
    is_heading = re.fullmatch(r"\d+|\S+[,;]\S+", title) or title.lower() in names.PUZZLE_NAMES
    title = "" if is_listed and (is_heading or found.columns) else title
    for line in above:
        if not is_listed and line.text[:2] == "#A" and (field := _SDK_FIELD.match(line.text)):
            found = found._replace(shape=found.shape.credited(field[2].strip()))
    tie = Tie.APART if any(line.text == APART for line in above) else found.tie
    found = found._replace(title=found.title or title, tie=tie)
    items = [item] if found == first else [found]
    items += [item.part(1, len(item))] if isinstance(item, Run) and found != first else []
    may_matter = any(names.may_be_clues(*own) for own in said)
    if not may_matter and names.stated(Found(b"\1"), said).shape.is_plain:
        return filter(None, items)
    return (own._replace(said=said) for own in each_found(items))


def _title(above: Sequence[Line], *, comments: bool) -> str:
    """Return the title that stands in `above`, the lines since the last puzzle, or ""."""
    paragraphs: list[list[str]] = [[]]
    for line in above:
        text = line.text.strip()
        is_name = line.kind is Kind.ROW and (text.isalnum() or any(map(str.isalpha, text)))
        if line.kind is Kind.EMPTY:
            paragraphs.append([])
        elif line.kind is Kind.COMMENT and comments and text != APART and text[:2] != "#!":
            if (field := _SDK_FIELD.match(text)) and field[1] == "D":
                return field[2]
            text = text.lstrip(text[0]).strip()
            if not field and not ("size" in text.lower() and _SIZE.fullmatch(text)):
                paragraphs[-1].append(text)
        elif is_name or line.kind is Kind.PROSE:
            is_aside = REPORT.match(text) or _SIZE.fullmatch(text) or text in _NO_TITLES
            title = re.sub(r"^\[|[](]$", "", text.strip(' \t,;:="*-'))
            paragraphs[-1] += [] if is_aside else [title]
    if len(paragraphs) > 1 and above[0].number > 1:
        del paragraphs[0]  # it hangs under the puzzle before
    short = (lines for lines in reversed(paragraphs) if len(lines) <= _MOST_TITLE_LINES)
    return next(filter(None, chain(*short)), "")


def join(puzzle: Found, other: Found) -> Found | None:
    """Return the puzzle with what the other adds to it, if that is surely its companion."""
    if _is_solution(other, puzzle):
        return puzzle.solved_by(other)
    for one, two in ((puzzle, other), (other, puzzle)):
        joined = one.cells and (_masked(one, two) or _caged(one, two) or _mapped(one, two))
        if joined := joined or _summed(one, two):
            line = joined.line if joined.cause else puzzle.line
            return joined._replace(line=line, title=puzzle.title or one.title, said=puzzle.said)
    if _is_marks(other, puzzle):
        return puzzle._replace(placed=other.placed, candidates=other.candidates)
    return None


def join_neighbours(founds: list[Found]) -> list[Found]:
    """Of the grids on one line, leave out those that belong to their neighbour."""
    kept = founds[:1]
    for found in founds[1:]:
        last = kept[-1]
        # A slip or two in a puzzle does not make the solution beside it a second puzzle.
        has_slip = 0 < len(_lost(last, found)) <= _WRONG_GIVENS * last.filled
        if joined := join(last, found) or join(found, last):
            kept[-1] = joined
        elif has_slip and found.cells.count(0) <= grids.SLIPS:
            kept[-1] = last.solved_by(found)
        elif saved := with_progress(last, found):
            kept[-1] = saved.noting(TAKEN_FOR_PROGRESS)
        elif not (found.cells and (found.cells == last.cells or (last.cause and found.is_full))):
            kept.append(found)
    return kept


def with_progress(one: Found, other: Found) -> Found | None:
    """Return one record if a grid may be the other with entries, or the entries alone."""
    a, b = one.cells, other.cells
    if not a or a == b or len(a) != len(b) or one.is_full or other.is_full:
        return None
    givens, placed = (one, other) if one.filled < other.filled else (other, one)
    if _keeps(placed.cells, givens.cells):
        return one._replace(cells=givens.cells, placed=placed.cells) if givens.filled else None
    is_apart = any(compress(a, b)) or len(a) < 81  # small puzzles miss each other often
    return None if is_apart else one._replace(placed=bytes(map(max, a, b)))


def solves(later: Found, puzzle: Found) -> bool:
    """Say whether `later` is complete, and keeps the givens of a puzzle that is not."""
    is_open = later.is_full and 0 < puzzle.filled < len(puzzle.cells) == len(later.cells)
    return is_open and _keeps(later.cells, puzzle.cells)


def is_mask(found: Found) -> bool:
    """Say whether a grid has only ones, and more of them than a puzzle could."""
    return found.shape.size < found.cells.count(1) == found.filled


def _keeps(later: bytes, puzzle: bytes) -> bool:
    return bytes(compress(later, puzzle)) == puzzle.replace(b"\0", b"")


def _lost(puzzle: Found, later: Found) -> list[int]:
    """Return what a later grid has in the place of each given that it does not keep."""
    cells = later.cells if len(later.cells) == len(puzzle.cells) else b"\xff" * len(puzzle.cells)
    return [own for given, own in zip(puzzle.cells, cells, strict=True) if given not in (0, own)]


def _masked(board: Found, mask: Found) -> Found | None:
    """Return the board's givens alone, if the other grid is a mask of them."""
    if len(mask.cells) != len(board.cells) or not is_mask(mask) or is_mask(board):
        return None
    pairs = list(zip(board.cells, mask.cells, strict=True))
    # The givens are marked by ones or by zeros, and only one of those can miss every blank.
    for mark in (0, 1) if names.OPEN_CELLS.search(mask.title) else (1, 0):
        if all(digit for digit, own in pairs if own == mark):
            givens = board._replace(cells=bytes(digit * (own == mark) for digit, own in pairs))
            return givens.solved_by(board) if board.is_full else givens._replace(placed=board.cells)
    return board.spoilt("the mask of givens marks a cell that is empty")


def _caged(puzzle: Found, cages: Found) -> Found | None:
    """Return a grid with the cages beside it. Beside cages, a full grid is their solution."""
    if cages.tie is not Tie.CAGES or cages.rows or cages.shape.size != puzzle.shape.size:
        return None
    is_caged = puzzle.tie is Tie.CAGES or "killer" in puzzle.shape.variant
    if is_caged or places.is_regions(puzzle.cells):
        return None
    if puzzle.is_full or cages.cause:
        return cages.solved_by(puzzle)._replace(tie=Tie.TABLE)
    shape = puzzle.shape.with_rules(*cages.shape.rules)
    shape = attrs.evolve(shape, regions=cages.shape.regions) if cages.shape.regions else shape
    shape = shape.credited(solution=cages.shape.solution or None)
    cells = bytes(map(max, puzzle.cells, cages.cells))
    return puzzle._replace(cells=cells, shape=shape).noting(cages.notice)


def _mapped(puzzle: Found, other: Found) -> Found | None:
    """Return the puzzle with its regions, if the other is a map of those."""
    has_blanks = other.cells.count(0) > puzzle.shape.size + grids.SLIPS
    if has_blanks or puzzle.shape.regions or other.tie is Tie.CAGES or places.is_sums(other):
        return None
    if len(labels := other.labels) != len(puzzle.cells) or not places.is_map(labels):
        return None
    return places.with_regions(puzzle, labels).noting(other.notice if other.cause else "")


def _summed(cages: Found, sums: Found) -> Found | None:
    """Return the cages of a map, if the other is a grid of their sums."""
    if not (cages.tie is Tie.CAGES and cages.rows and places.is_sums(sums)):
        return None
    found = places.from_map(cages.labels, sums.labels)
    return found if found.cells else None


def _is_marks(marks: Found, puzzle: Found) -> bool:
    """Say whether pencil marks belong to a puzzle: they contradict none of its givens."""
    if not marks.candidates or puzzle.candidates:
        return False
    return len(lost := _lost(puzzle, marks)) < _HIDDEN_GIVENS * puzzle.filled and not any(lost)


def _is_solution(later: Found, puzzle: Found) -> bool:
    if not later.is_full or puzzle.cells:
        return solves(later, puzzle) or b"" != later.cells == bytes(puzzle.shape.solution)
    # Rows may be missing from a damaged puzzle, so each is sought anywhere in the solution.
    side = later.shape.size
    solved = [later.cells[at : at + side] for at in range(0, side**2, side)]
    digits = (bytes(map(grids.value_of, row)) for row in puzzle.rows)
    rows = [row for row in digits if sum(map(bool, row)) > 1]
    kept = sum(any(_keeps(full, row[:side]) for full in solved) for row in rows)
    return any(0 in row for row in rows) and kept > _ROWS_KEPT * len(rows)


def join_companions(items: Iterable[Item], has_more: Callable[[], bool]) -> Iterator[Item]:
    """Yield the items that are puzzles in their own right, each with all that is said of it.

    A map of regions above the first puzzle holds for all that have none of their own.
    """
    if not (start := [*islice(items := iter(items), 1)]):
        return
    head, joined = next(each_found(start)), _joined(chain(start, items), has_more)
    if _is_regions(head):
        joined = (_mapped(own, head) or own for own in each_found(joined))
    yield from joined


def _joined(items: Iterable[Item], has_more: Callable[[], bool]) -> Iterator[Item]:
    """Yield the items with their companions joined to them.

    Each grid is held until the next shows whether it is a companion. A listed puzzle is held only
    while the text `has_more`, so that a list in a pipe is answered line by line.
    """
    held: list[Found] = []  # a puzzle, what may be its progress, and maps that wait for their sums
    last: Found | None = None  # the puzzle before those, whose solution may still follow
    footer: list[Found] = []  # statements which, if no puzzle follows, may be about them all
    for item in items:
        if isinstance(item, Run) and _is_list(item, held, last):
            yield from _finished(held)
            yield item
            held, last, footer = [], item.found(len(item) - 1), []
            continue
        for found in each_found([item]):
            if found.tie is not Tie.STATEMENT:
                footer = []
            elif held and last and _may_be_for_all(found, held[-1], last):
                footer.append(found)
            if found.tie is Tie.STATEMENT and not held:
                yield from _misplaced([found])
            elif more := _with_companion(held, last, found):
                held = [own._replace(said=[*own.said, *found.said]) for own in more]
            elif not (last and not held and _repeats(last, found)):
                yield from _finished([_beside_numbers(own, found) for own in held])
                last = held[-1] if held else last
                held = [_beside_numbers(found, last) if last else found]
        is_last = not has_more() and found.tie is not Tie.STATEMENT  # they come several at once
        if held and held[0].tie in (Tie.LISTED, Tie.APART) and is_last:
            yield from _finished(held)
            held, last = [], held[-1]
    yield from _finished(held, is_alone=last is None)
    yield from _misplaced(footer)


def _may_be_for_all(statement: Found, puzzle: Found, before: Found) -> bool:
    """Say whether a statement stands apart from its puzzle, and the one before had none like it."""
    is_apart = puzzle.tie is not Tie.TABLE or statement.line > puzzle.span.stop
    return is_apart and statement.said[0][0] not in dict(before.said)


def _misplaced(statements: Iterable[Found]) -> Iterator[Found]:
    """Yield a fault for each rule that comes too late for the puzzles that were handed on."""
    for found in statements:
        name = found.said[0][0]
        if name != HEADING and not names.stated(Found(b"\1"), found.said).shape.is_classic:
            cause = "stands below a list; put it above the puzzles it is about"
            yield found.spoilt(f"{name[:40] or names.CELLS!r} {cause}")


def _is_list(run: Run, held: list[Found], last: Found | None) -> bool:
    """Say whether a run is only a list, and no table's solution or saved game."""
    if not run.columns and any(map(_is_regions, each_found([run.part(0, 2)]))):
        return False
    if len(run) == 1 or len(run) > _MOST_SAVED or run.columns:
        return len(run) > 1
    if held or last:
        return not (held and _with_companion(held, last, run.found(0)))
    return not _taken_in([run.found(0)], run.found(1))


def _with_companion(held: list[Found], last: Found | None, found: Found) -> list[Found]:
    """Return what is held once something has joined it, or nothing if that does not belong."""
    if not held or found.tie is Tie.STATEMENT:
        return held
    # Of a list, only the first puzzle may have companions, unless it had a map.
    if held[0].tie is Tie.APART or (held[0].tie is Tie.LISTED and last and not last.shape.regions):
        return held if _repeats(held[0], found) else []
    return _taken_in(held, found) if found.tie is not Tie.APART else []


def _taken_in(held: list[Found], found: Found) -> list[Found]:
    grids, loose = [own for own in held if not is_loose(own)], [*filter(is_loose, held)]
    if loose and (joined := join(loose[-1], found)):
        rest = [*grids, *loose[:-1]]
        return _taken_in(rest, joined) or [*rest, joined]
    if grids and (more := _with_grid(grids, found)):
        return [*more, *loose]
    # Givens wait with a map or sums that may yet be completed.
    plain = [own for own in (*grids, found) if not is_loose(own)]
    is_near = len(plain) <= 1 and all(own.cells and own.shape.is_classic for own in plain)
    return [*held, found] if is_near and 0 < len(held) < _MOST_SAVED else []


def _with_grid(held: list[Found], found: Found) -> list[Found]:
    first, *progress = held
    if first.tie is found.tie is Tie.LISTED and solves(found, first) and not _is_labelled(found):
        return []
    if names.SOLUTION.search(first.title) and solves(first, found):
        return [found.solved_by(first)._replace(said=first.said)]
    if joined := join(first, found):  # pencil marks show that a grid before them was progress
        is_marked = found.candidates and progress
        return [joined._replace(placed=progress[0].cells)] if is_marked else [joined, *progress]
    if progress or not (saved := with_progress(first, found)):
        return held if found.tie is Tie.COMPANION else []
    if found.tie is Tie.COMPANION or names.PROGRESS.search(f"{first.title} {found.title}"):
        return [saved]
    is_named = found.title and first.title not in ("", found.title)
    return [] if is_named else [first, found._replace(said=first.said).noting(_MAY_BE_PROGRESS)]


def _is_regions(found: Found) -> bool:
    is_dense = found.cells.count(0) <= found.shape.size
    return is_dense and places.is_regions(found.cells or found.labels)


def is_loose(found: Found) -> bool:
    """Say whether a fault is cages, a map or sums that no puzzle has taken, and no damaged grid."""
    is_rule = found.tie is Tie.CAGES or found.cause == places.MAP_ALONE
    return bool(found.cause) and (is_rule or places.is_sums(found))


def _beside_numbers(puzzle: Found, other: Found) -> Found:
    """Tell a puzzle of a fault's rows if they are no damaged grid: they may be its clues."""
    rows = other.rows if other.cause and other.tie is Tie.TABLE else ()
    width = grids.usual(map(len, rows))
    is_as_wide = 0 <= width - puzzle.shape.size <= 2  # with any labels
    if not rows or is_as_wide or (width in SIZES and abs(width - len(rows)) <= 1):
        return puzzle
    numbers = names.only_numbers(" ".join(chain(*rows)))
    return puzzle._replace(said=[*puzzle.said, (names.NUMBERS, numbers)])


def _finished(held: list[Found], *, is_alone: bool = False) -> Iterator[Found]:
    """Yield what was held, with the rules that were said of it."""
    is_pair = is_alone and len(held) == 2 and held[1].tie is Tie.TABLE
    if is_pair and (saved := with_progress(*held)):
        held = [saved.noting(TAKEN_FOR_PROGRESS)]
    for found in held:
        if found.cells and any(map(is_loose, held)):
            shape = names.with_unread(found.shape, "the cages or the map beside it")
            found = found._replace(shape=shape)
        if found.cells and _is_regions(found):
            found = found._replace(rows=[found.text]).spoilt(places.MAP_ALONE)
        yield names.stated(found, found.said)


def _is_labelled(found: Found) -> bool:
    """Say whether a title is such as `Solution 12`. A longer one only mentions a solution."""
    return 0 < len(found.title.split()) <= 2 and bool(names.SOLUTION.search(found.title))


def _repeats(last: Found, found: Found) -> bool:
    """Say whether a grid only adds the solution or the marks to a puzzle that takes no more."""
    is_free = found.tie is Tie.TABLE or (found.tie is Tie.LISTED and _is_labelled(found))
    is_known = is_free and (_is_solution(found, last) or _is_marks(found, last))
    return bool(is_known) or found.tie is Tie.COMPANION


def needs_parting(last: Found, found: Found) -> bool:
    """Say whether a reader would join two grids that are written one below the other."""
    last, found = (own._replace(shape=grids.usual_shape(own.shape.size)) for own in (last, found))
    return bool(_with_grid([last], found))
