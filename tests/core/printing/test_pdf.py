import io
import itertools
import subprocess
import sys
import unicodedata

import pymupdf_fonts
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont
from pypdf import PdfReader

from sudoku_core import (
    FormatError,
    Grid,
    MultipleSolutionsError,
    NoSolutionError,
    OptionError,
    PrintError,
    Record,
    generate,
    rate,
)
from sudoku_core.generating import generate_many
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing import MAX_PUZZLES, PAPERS, PER_PAGE, write_pdf
from sudoku_core.printing.sheets.layout import Page
from sudoku_core.printing.sheets.lettering import regular
from sudoku_core.printing.sheets.paper import paper_size
from tests.core.printing.reading import (
    captions,
    grids,
    operations,
    printed,
    rectangles,
    runs,
    squares,
)

SMALL = list(generate_many(13, seed=1, shape=4))
POINTS = {"a4": (595.28, 841.89), "letter": (612, 792), "a5": (419.53, 595.28)}


def ink_middle(run):
    """Return where the middle of a bold character's ink is, as FreeType measures it."""
    face = io.BytesIO(pymupdf_fonts.myfont("notosbo"))
    font = ImageFont.truetype(face, 1000, layout_engine=ImageFont.Layout.BASIC)
    mask, (offset, _) = font.getmask2(run.text)
    left, _, right, _ = mask.getbbox()
    return run.x + (offset + (left + right) / 2) * run.size / 1000


def heading(page):
    return [run for run in runs(page) if run.y > page.mediabox.height - 76]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("per_page", PER_PAGE)
def test_every_layout_holds_its_puzzles_in_order_on_numbered_pages(paper, per_page):
    puzzles = SMALL[: per_page + 1]
    pages = printed(puzzles, paper=paper, per_page=per_page).pages
    assert [grids(page, 4) for page in pages] == [
        [puzzle.givens for puzzle in own] for own in (puzzles[:-1], puzzles[-1:])
    ]
    numbers = [caption[0].text for page in pages for caption in captions(page)]
    assert numbers == [str(number) for number in range(1, per_page + 2)]
    assert [runs(page)[-1].text for page in pages] == ["1 / 2", "2 / 2"]
    assert pages[0].mediabox[2:] == pytest.approx(POINTS[paper], abs=0.01)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("count", [*PER_PAGE, 12])
def test_grids_keep_to_the_margins_and_apart_in_reading_order(paper, count):
    page = Page(*paper_size(paper))
    slots = page.slots(count)
    assert len(slots) == count
    for slot in slots:
        assert 30 < slot.left < slot.right < page.width - 30
        assert page.foot + 15 < slot.bottom < slot.top < page.rule - 2 * slot.type_size
    for first, second in itertools.combinations(slots, 2):
        beside = first.top == second.top and first.right + 20 < second.left
        assert beside or second.top + 2 * second.type_size < first.bottom


@pytest.mark.parametrize("size", [4, 6, 9])
def test_answers_have_their_own_page_with_bold_shaded_givens(size):
    puzzle = generate(3, shape=size)
    question, answer = printed([puzzle], solutions=True).pages
    assert grids(question, size) == [puzzle.givens]
    assert grids(answer, size) == [puzzle.solution]
    assert grids(answer, size, only_bold=True) == [puzzle.givens]
    [(left, top, side)] = squares(answer)
    shaded = {
        (round((top - y) * size / side) + row, round((x - left) * size / side) + col)
        for grey, x, y, wide, high in rectangles(answer, b"f")
        for row in range(round(high * size / side))
        for col in range(round(wide * size / side))
        if grey < 1
    }
    assert shaded == {cell for cell in puzzle.shape.cells if puzzle.givens[cell]}
    assert "Answers" in answer.extract_text()
    assert "Answers" not in question.extract_text()


def test_heavy_lines_mark_boxes_of_two_rows_and_three_columns():
    [page] = printed([generate(1, shape=6)]).pages
    [(_, _, side)] = squares(page)
    *boxes, _ = (box[3:] for box in rectangles(page, b"S"))
    assert boxes == [pytest.approx((side / 2, side / 3), abs=0.02)] * 6


def test_many_answers_share_pages_and_keep_their_numbers():
    reader = printed(SMALL, per_page=6, solutions=True)
    answers = reader.pages[3:]
    assert [grid for page in answers for grid in grids(page, 4)] == [p.solution for p in SMALL]
    assert [caption[0].text for caption in captions(answers[1])] == ["13"]
    outline = {item.title: reader.get_destination_page_number(item) for item in reader.outline}
    assert outline == {"Puzzles": 0, "Answers": 3}


def test_each_level_is_the_one_that_rate_gives():
    puzzles = [generate(1, difficulty=band) for band in DIFFICULTIES]
    puzzles += generate_many(12, seed=5)
    pages = printed(puzzles, per_page=6).pages
    levels = [caption[-1].text.lower() for page in pages for caption in captions(page)]
    assert levels == [rate(puzzle).difficulty for puzzle in puzzles]
    assert set(levels) == set(DIFFICULTIES)


def test_a_level_fills_one_dot_for_each_band_up_to_its_own():
    [page] = printed([generate(1, difficulty="medium")]).pages
    filled = []
    for operands, operator in operations(page):
        if operator == b"g":
            dark = operands[0] < 0.5
        elif operator == b"B*":
            filled.append(dark)
    assert filled == [True, True, True, False, False, False]


def test_pages_are_vector_and_every_font_is_embedded():
    for page in printed(SMALL[:1], solutions=True).pages:
        assert not page.images
        fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
        assert ["/FontFile2" in font["/FontDescriptor"] for font in fonts] == [True, True]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    "title", ["Café Łódź, Tiếng Việt", "Γρίφοι ἀρχή", "Судоку для її", r"(a) \n <b>&amp; %s"]
)
def test_titles_print_as_written(title, form):
    written = unicodedata.normalize(form, title)
    reader = printed([Record(SMALL[0].givens, title=written)], title=written)
    assert reader.pages[0].extract_text().count(title) == 2
    assert reader.metadata.title == title


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("", "Sudoku"),
        (" two\n\tlines ", "two lines"),
        ("\ufeffsoft\u00adly\u202e", "softly"),
        ("\N{FULLWIDTH DIGIT FOUR}B", "4B"),
        ("bell\x07 \udcff", r"bell\x07 \udcff"),
    ],
)
def test_odd_characters_in_a_title_become_plain_text(title, shown):
    assert [run.text for run in heading(printed(SMALL[:1], title=title).pages[0])] == [shown]


def test_an_accent_with_no_composed_form_sits_on_its_letter_and_higher_on_a_capital():
    [page] = printed(SMALL[:1], title="я\u0301Я\u0301!").pages
    small, low, capital, high, rest = heading(page)
    assert (low.text, high.text) == ("\u0301", "\u0301")
    assert ink_middle(high) == pytest.approx(ink_middle(capital), abs=0.3)
    assert high.y - low.y > 0.1 * high.size
    assert (capital.x, capital.y) == pytest.approx((small.right, small.y), abs=0.01)
    assert (rest.x, rest.y) == pytest.approx((capital.right, small.y), abs=0.01)


@pytest.mark.parametrize("title", ["数独", "سودوكو", "סודוקו", "सुडोकू", "ซูโดกุ", "🎉", "\uffff"])
def test_a_title_that_the_font_lacks_is_refused_by_character(title, tmp_path):
    with pytest.raises(PrintError, match=rf"title .*U\+{ord(title[0]):04X}"):
        write_pdf(SMALL, tmp_path / "out.pdf", title=f"Class {title}")
    assert not list(tmp_path.iterdir())


def test_the_font_accepts_no_letter_that_needs_shaping_or_runs_leftwards():
    for code in (*range(0x590, 0x1AB0), *range(0xFB1D, 0xFDFF), *range(0xFE70, 0xFEFD)):
        if unicodedata.category(chr(code)) in ("Lo", "Mc"):
            with pytest.raises(PrintError):
                regular().typeset(chr(code))


def test_a_puzzles_own_title_that_the_font_lacks_is_left_out_with_a_message():
    file = io.BytesIO()
    [message] = write_pdf([Record(SMALL[0].givens, source="a.txt", line=7, title="No 数")], file)
    assert message.startswith("a.txt, line 7: ")
    assert "U+6570" in message
    [caption] = captions(PdfReader(file).pages[0])
    assert [run.text for run in caption] == ["1", "Beginner"]


@pytest.mark.parametrize("title", ["Wide words " * 5, "Wide words " * 8, "W" * 100_000, "a " * 999])
def test_long_titles_stay_in_their_room(title):
    record = Record(SMALL[0].givens, title=title)
    question, answer = printed([record], title=title, per_page=6, solutions=True).pages
    assert all(run.right < question.mediabox.width - 45 for run in heading(question))
    *lines, label = heading(answer)
    assert all(run.right < label.x for run in lines)
    [[number, *lines, level]] = captions(question)
    assert lines
    assert all(number.right < run.x and run.right < level.x for run in lines)


@given(st.text("Wil é\u0301", min_size=1, max_size=80), st.integers(40, 400))
def test_fitted_text_is_whole_or_ends_in_an_ellipsis(text, room):
    font = regular()
    line = font.typeset(text)
    lines, size = font.fit(line, room, 20, 10)
    assert 10 <= round(size, 6) <= 20
    assert all(font.width(part, size) <= room + 1e-6 for part in lines)
    kept, whole = "".join(lines).replace(" ", ""), line.replace(" ", "")
    assert kept == whole or (kept.endswith("…") and whole.startswith(kept[:-1]))


def test_puzzles_grids_records_and_text_give_the_same_file(tmp_path):
    puzzle = SMALL[0]
    files = set()
    for given_as in ([puzzle], [puzzle.givens], [Record(puzzle.givens)], puzzle.givens.to_line()):
        write_pdf(given_as, tmp_path / "out.pdf")
        files.add((tmp_path / "out.pdf").read_bytes())
    assert len(files) == 1


def test_progress_rises_to_one_with_each_puzzle_and_each_page():
    seen = []
    printed(iter(SMALL[:3]), solutions=True, progress=seen.append)
    assert seen == sorted(set(seen))
    assert (len(seen), seen[-1]) == (3 + 2, 1)


def interrupt(_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("puzzles", "options", "error", "words"),
    [
        ([], {}, PrintError, "no puzzles"),
        (itertools.repeat(SMALL[0]), {}, PrintError, f"at most {MAX_PUZZLES:,}"),
        (SMALL, {"paper": "a3"}, OptionError, "a4, letter, a5, or a width"),
        (SMALL, {"paper": "2x3in"}, OptionError, "from 100 to 1,000 mm"),
        (SMALL, {"paper": "9" * 400 + "x9in"}, OptionError, "unknown paper"),
        (SMALL, {"author": "数"}, PrintError, "the author cannot be printed"),
        (SMALL, {"per_page": 3}, OptionError, "1, 2, 4 or 6"),
        (SMALL, {"per_page": 4.0}, OptionError, "1, 2, 4 or 6"),
        ([SMALL[0], Grid.empty()], {}, MultipleSolutionsError, "puzzle 2: "),
        ([Record(Grid([1] * 16), source="a", line=3)], {}, NoSolutionError, "a, line 3: "),
        ([Record(None, FormatError("cut short", "a", 4))], {}, FormatError, "a, line 4: cut"),
        ([SMALL[0], "123"], {}, FormatError, "puzzle 2: "),
        (SMALL, {"progress": interrupt}, KeyboardInterrupt, None),
    ],
)
def test_an_error_leaves_the_old_file_and_nothing_else(puzzles, options, error, words, tmp_path):
    path = tmp_path / "out.pdf"
    path.write_text("last week's")
    with pytest.raises(error, match=words):
        write_pdf(puzzles, path, **options)
    assert path.read_text() == "last week's"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("missing", ["reportlab", "pymupdf_fonts"])
def test_a_missing_extra_says_what_to_install(missing, monkeypatch):
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(PrintError, match="pip install reportlab pymupdf-fonts"):
        printed(SMALL)


def test_drawing_an_svg_loads_no_pdf_library():
    code = "import sys, sudoku_core; sudoku_core.Grid.empty()._repr_svg_(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sudoku_core.printing.pdf" in loaded
    assert not {"reportlab", "pymupdf_fonts"} & set(loaded)
