import io
import itertools
import sys
import unicodedata

import pymupdf_fonts
import pytest
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import ImageFont
from pypdf import PdfReader

from sudoku_core import (
    FormatError,
    Grid,
    MultipleSolutionsError,
    NoSolutionError,
    OptionError,
    PrintError,
    PuzzleError,
    Record,
    Shape,
    explain,
    generate,
    rate,
)
from sudoku_core.board.figures import Patch, Text
from sudoku_core.generating import generate_many
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing import MAX_PUZZLES, PAPERS, PER_PAGE, write_handout, write_pdf
from sudoku_core.rules import Drawing, Fog, Prose, Unread
from tests.core.printing.reading import (
    captions,
    grids,
    operations,
    printed,
    rectangles,
    runs,
    squares,
    words,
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
    places = squares(pages[0])
    for left, top, side in places:
        assert 30 < left < left + side < POINTS[paper][0] - 30
        assert 30 < top - side < top < POINTS[paper][1] - 60
    for (left, top, side), (next_left, next_top, _) in itertools.combinations(places, 2):
        assert (top == next_top and left + side + 20 < next_left) or next_top + 15 < top - side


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
    assert outline == {"Sudoku": 0, "Answers": 3}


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
    "title",
    [
        "Café Łódź, Tiếng Việt",
        "Γρίφοι ἀρχή",
        "Судоку для її",
        "ぱずる 数独 ♞",
        r"(a) \n <b>&amp; %s",
    ],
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


@pytest.mark.parametrize("title", ["سودوكو", "סודוקו", "सुडोकू", "ซูโดกุ", "🎉", "\uffff"])
def test_a_title_that_the_font_lacks_is_refused_by_character(title, tmp_path):
    with pytest.raises(PrintError, match=rf"title .*U\+{ord(title[0]):04X}"):
        write_pdf(SMALL, tmp_path / "out.pdf", title=f"Class {title}")
    assert not list(tmp_path.iterdir())


def test_a_puzzles_own_title_that_the_font_lacks_is_left_out_with_a_message():
    file = io.BytesIO()
    [message] = write_pdf([Record(SMALL[0].givens, source="a.txt", line=7, title="No 🎉")], file)
    assert message.startswith("a.txt, line 7: ")
    assert "U+1F389" in message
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
        (SMALL, {"author": "🎉"}, PrintError, "the author cannot be printed"),
        (SMALL, {"language": "tlh"}, OptionError, "choose en, de, es, fr, ja or pt"),
        (SMALL, {"font": __file__}, PrintError, "not a TrueType or OpenType font"),
        ([Grid(SMALL[0].givens.cells, Shape(2, 2, rules=[Unread("x")]))], {}, PuzzleError, "1: "),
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
    with pytest.raises(PrintError, match=r"sudoku-core\[pdf\]"):
        printed(SMALL)


@pytest.mark.parametrize("outlines", ["TrueType", "CFF"])
def test_a_font_of_ones_own_sets_the_words_and_the_usual_one_what_it_lacks(outlines, tmp_path):
    path = tmp_path / "mono.ttf"
    path.write_bytes(pymupdf_fonts.myfont("spacemo"))
    path = path if outlines == "TrueType" else FONT_PATH
    [usual], [own] = (printed(SMALL[:1], title="ill Ѫ", font=font).pages for font in (None, path))
    assert words(own) == words(usual)
    assert heading(own)[0].right != pytest.approx(heading(usual)[0].right, abs=0.5)


def published(*rules, solution=SMALL[0].solution.cells):
    """Return a puzzle that only its setter's words or drawings could settle."""
    shape = Shape(2, 2, rules=rules, author="Ann Other", solution=solution)
    return Record(Grid([*SMALL[0].solution.cells[:2], *[0] * 14], shape), title="Moles")


def test_a_published_puzzle_is_printed_as_its_setter_made_it():
    drawing = Drawing([Patch((1, 3), 1, 1, "#ff000080"), Text((3, 3), "dig", "#000000", angle=90)])
    record = published(Prose("Moles dig.\nThey never meet."), drawing, Unread("a script"))
    question, answer = printed([record], solutions=True).pages
    assert words(question).startswith("Sudoku Moles dig. They never meet. 1 Moles by Ann Other")
    assert "dig" in [run.text for run in runs(question)]
    assert ([1, 0, 0], b"rg") in operations(question)
    assert grids(answer, 4, only_bold=True)[0].cells == record.grid.cells
    assert "".join(map(str, SMALL[0].solution.cells)) in words(answer).replace(" ", "")


def test_long_rules_are_printed_whole_and_a_missing_answer_is_reported():
    file, rules = io.BytesIO(), "Moles dig. " * 1500 + "The end."
    [message] = write_pdf([published(Prose(rules), solution=())], file, solutions=True)
    assert message == "puzzle 1 has no answer, since its setter gives none"
    pages = PdfReader(file).pages
    assert sum(words(page).count("dig.") for page in pages) == 1500
    assert [len(squares(page)) for page in pages][-2:] == [0, 1]


def test_nothing_under_fog_is_in_the_file():
    hidden = Drawing([Text((3.5, 3.5), "secret", "#000000")])
    question, answer = printed([published(Fog("r1c1"), hidden)], solutions=True).pages
    assert grids(question, 4)[0].filled == 1
    assert "secret" not in words(question) + words(answer)


def test_a_handout_has_each_steps_picture_beside_its_words():
    file, steps = io.BytesIO(), explain(SMALL[0])
    write_handout(SMALL[0], file, title="Year 3")
    pages = PdfReader(file).pages
    beside = [run for page in pages for run in runs(page) if run.x > page.mediabox.width * 0.47]
    text = " ".join(run.text for run in beside)
    assert all(f"Step {n} {step.text}" in text for n, step in enumerate(steps, 1))
    assert len(pages) == -(-(len(steps) + 1) // 3)
    assert words(pages[0]).startswith("Year 3")
