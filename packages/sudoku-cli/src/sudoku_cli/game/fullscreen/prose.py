"""Sets the desk's paragraphs in lines."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.lines import Line, length, piece, spread, wrapped
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import sentence
from sudoku_core.desk import Desk, Paragraph, rules_at, words_of


def words(desk: Desk) -> list[Paragraph]:
    """Return all that there is to say. The cursor's rules come before the faint standing advice."""
    said = [Paragraph(f"Warning: {sentence(warning)}", "bad") for warning in desk.warnings]
    said += words_of(desk)
    if desk.writable and not desk.view.hint:
        advice = len(list(takewhile(lambda words: words.style == "faint", reversed(said))))
        at = len(said) if desk.busy else len(said) - advice
        if rules := rules_at(desk.view, desk.selection.cursor):
            said.insert(at, Paragraph(" ".join(rules)))
    return said


def column(
    paragraphs: Sequence[Paragraph], width: int, palette: Palette, spaced: bool = True
) -> list[Line]:
    """Set paragraphs one under another. A tab sets the rest of its line against the right edge."""
    lines: list[Line] = []
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        left, tab, right = paragraph.text.partition("\t")
        if spaced and before and not (tab and "\t" in before.text):
            lines.append([])
        if tab:
            style = _style(paragraph, palette)
            *first, last = wrapped([piece(left, style)], width)
            if length(last) + len(right) >= width:
                first, last = [*first, last], []
            lines += [*first, spread(last, [piece(right, style)], width)]
        else:
            lines += wrapped(_run(paragraph, palette), width)
    return lines


def strip(paragraphs: Sequence[Paragraph], width: int, height: int, palette: Palette) -> list[Line]:
    """Set paragraphs for a few wide lines, where they run on if they would not fit apart.

    Faint advice at the end gives way to news.
    """
    runs = [_run(each._replace(text=each.text.replace("\t", " ")), palette) for each in paragraphs]
    apart = [line for run in runs for line in wrapped(run, width)]
    if len(apart) <= height:
        return apart
    lines = wrapped([part for run in runs for part in (*run, Segment("  "))][:-1], width)
    has_news = any(each.style != "faint" for each in paragraphs)
    if len(lines) > height and has_news and paragraphs[-1].style == "faint":
        return strip(paragraphs[:-1], width, height, palette)
    return lines


def page_with_stress(lines: Sequence[Line], height: int) -> int:
    """Return the page on which the stressed words start, or else the first."""
    stressed = (any(part.style and part.style.underline for part in line) for line in lines)
    return next((at for at, found in enumerate(stressed) if found), 0) // height


def _style(paragraph: Paragraph, palette: Palette) -> Style:
    if paragraph.branch is not None:
        return Style(color=palette.branch(paragraph.branch))
    inks = {"faint": palette.muted, "bad": palette.bad, "good": palette.good}
    ink = palette.good if paragraph.style == "triumph" else inks.get(paragraph.style)
    return Style(color=ink, bold=paragraph.style in ("bold", "triumph"))


def _run(paragraph: Paragraph, palette: Palette) -> Line:
    text, style = paragraph.text, _style(paragraph, palette)
    start, end = paragraph.stress or (0, 0)
    stressed = piece(text[start:end], style + Style(bold=True, underline=True))
    return [piece(text[:start], style), stressed, piece(text[end:], style)]
