import io
import warnings
from collections import Counter
from datetime import date

import pytest
from pypdf import PdfReader

from sudoku_core import Grid, PrintError, Puzzle, Record, Shape, generate
from sudoku_core.generating import generate_many
from sudoku_core.printing import write_pdf
from sudoku_core.rules import Cage
from sudoku_core.solving import shuffle
from tests.core.printing.reading import captions, grids, operations, printed, runs, squares, words

EASY = list(generate_many(5, 1, difficulty="easy", style="newspaper"))
MEDIUM = list(generate_many(2, 1, difficulty="medium", style="newspaper"))
KILLER = generate(2, difficulty="easy", variants=["killer"])

pytestmark = pytest.mark.filterwarnings("ignore:the book has")


@pytest.fixture(scope="module")
def book():
    mixed = [MEDIUM[0], *EASY, MEDIUM[1]]
    return printed(mixed, book=True, paper="6x9in", per_page=None, title="Rain", author="Ann Other")


@pytest.mark.parametrize(
    ("paper", "points"),
    [
        ("6x9in", (432, 648)),
        ("8.5 X 11 in", (612, 792)),
        ("148x210mm", (419.5, 595.3)),
        ("21x15cm", (595.3, 425.2)),
    ],
)
def test_paper_can_have_any_size(paper, points):
    [page] = printed(EASY[:4], paper=paper).pages
    assert page.mediabox[2:] == pytest.approx(points, abs=0.05)
    assert grids(page, 9) == [own.givens for own in EASY[:4]]


def test_a_book_opens_with_its_title_its_copyright_and_the_rules(book):
    assert words(book.pages[0]) == "Rain 7 puzzles Easy \N{EN DASH} Medium Ann Other"
    assert words(book.pages[1]) == f"Rain © {date.today().year} Ann Other All rights reserved."
    assert f"How to play Classic {Shape().sentences[0]}" in words(book.pages[3])
    assert book.metadata.author == "Ann Other"
    own = printed(EASY[:1], book=True, copyright="CC BY 4.0\nISBN 123")
    assert words(own.pages[1]) == "CC BY 4.0 ISBN 123"


def test_a_book_that_is_too_short_to_bind_says_so():
    with pytest.warns(UserWarning, match="has 8 pages.* under 24"):
        printed(EASY[:1], book=True)
    with warnings.catch_warnings(action="error"):
        printed(generate_many(18, 1, shape=4, difficulty="beginner"), book=True, per_page=1)


def test_each_kind_and_level_is_a_section_with_its_name_and_its_rules():
    reader = printed([EASY[0], KILLER, MEDIUM[0]], book=True)
    starts = {item.title: reader.get_destination_page_number(item) for item in reader.outline}
    assert list(starts)[2:] == ["Classic · Easy", "Classic · Medium", "Killer · Easy", "Answers"]
    for name, puzzle in (("Classic · Medium", MEDIUM[0]), ("Killer · Easy", KILLER)):
        assert f"{name} {' '.join(puzzle.shape.sentences)}" in words(reader.pages[starts[name]])


@pytest.mark.parametrize(("large_print", "least"), [(False, 7), (True, 14)])
@pytest.mark.parametrize("paper", ["6x9in", "5x8in", "a4"])
def test_a_book_keeps_to_the_type_and_lines_that_a_printer_takes(paper, large_print, least):
    reader = printed([KILLER, *EASY[:2]], book=True, paper=paper, large_print=large_print)
    assert min(run.size for page in reader.pages for run in runs(page)) >= least - 1e-4
    widths = [args[0] for page in reader.pages for args, name in operations(page) if name == b"w"]
    assert min(widths) >= 0.75
    sums = Counter(str(cage.total) for cage in KILLER.shape.rules)
    assert sums <= Counter(run.text for run in runs(reader.pages[4]))


def test_sections_rise_by_level_on_right_hand_pages_with_the_answers_last(book):
    starts = {item.title: book.get_destination_page_number(item) + 1 for item in book.outline}
    assert starts == {"Contents": 3, "How to play": 4, "Easy": 5, "Medium": 9, "Answers": 11}
    assert words(book.pages[2]).replace("\N{EN DASH}", "-") == (
        "Rain Contents Easy No. 1-5 5 Medium No. 6-7 9 Answers No. 1-7 11 3"
    )
    assert [grid for page in book.pages[2:] for grid in grids(page, 9)] == [
        *(own.givens for own in EASY + MEDIUM),
        *(own.solution for own in EASY + MEDIUM),
    ]
    numbers = [int(caption[0].text) for page in book.pages[2:] for caption in captions(page)]
    assert numbers == [*range(1, 8)] * 2
    assert len(book.pages) == 12


def test_margins_mirror_round_a_gutter_and_pages_are_numbered_at_the_outer_edge(book):
    left_hand, right_hand = book.pages[5:7]
    inner, outer = runs(right_hand)[0].x, runs(left_hand)[0].x
    assert inner > outer + 17 > 18 + 17
    (left, _, side), (mirrored, _, _) = squares(right_hand)[0], squares(left_hand)[0]
    assert left == pytest.approx(432 - mirrored - side, abs=0.05)
    seven, six = runs(right_hand)[-1], runs(left_hand)[-1]
    assert (seven.text, six.text) == ("7", "6")
    assert (432 - seven.right, six.x) == pytest.approx((outer, outer), abs=0.05)


@pytest.mark.parametrize("paper", ["a4", "letter", "6x9in"])
def test_large_print_has_large_answers_too(paper):
    for page in printed(EASY[:3], paper=paper, large_print=True, solutions=True).pages:
        assert min(run.size for run in runs(page)) >= 14
        for left, top, side in squares(page):
            inside = [r for r in runs(page) if left < r.x < left + side and top - side < r.y < top]
            assert min(run.size for run in inside) >= 17.8


def test_a_worksheet_has_a_line_for_name_and_date_on_every_page_of_puzzles():
    *sheets, answers = printed(EASY, worksheet=True, solutions=True).pages
    for page in sheets:
        assert f"Name Date {Shape().sentences[0]}" in words(page)
        rules = next(run for run in runs(page) if run.text.startswith("Fill"))
        assert all(top + 20 < rules.y for _, top, _ in squares(page))
    assert "Name" not in words(answers)


def variant(*rules):
    solution = generate(1, shape=4).solution
    return Puzzle(Grid([0, *solution.cells[1:]], Shape(2, 2, rules=rules)))


def test_a_page_gives_each_set_of_rules_once():
    killer, plain = variant(Cage("r1c1 r1c2")), variant()
    rules = " ".join(killer.shape.sentences)
    [alike] = printed([killer, killer]).pages
    assert words(alike).startswith(f"Sudoku {rules} 1 ")
    [mixed] = printed([killer, plain, killer]).pages
    assert words(mixed).startswith(f"Sudoku No. 1, 3: {rules} 1 ")


def test_a_large_grid_gets_a_page_to_itself_and_is_refused_where_it_cannot_be_read():
    cells = [(row * 4 + row // 4 + col) % 16 + 1 for row in range(16) for col in range(16)]
    large = Puzzle(Grid([0, *cells[1:]], Shape(4, 4)))
    pages = printed([large, large], per_page=None).pages
    assert [grids(page, 16) for page in pages] == [[large.givens]] * 2
    with pytest.raises(PrintError, match="puzzle 1 would be too small"):
        printed([large], per_page=6, paper="100x100mm")


def test_a_position_is_printed_with_its_entries_and_candidates():
    own = generate(1, shape=4)
    first, second, *_ = (cell for cell in own.shape.cells if not own.givens[cell])
    entries = own.givens.place(*first, own.solution[first])
    marks = tuple(frozenset([1, 4] if cell == second else []) for cell in own.shape.cells)
    [page] = printed([Record(own.givens, entries=entries, candidates=marks)]).pages
    assert grids(page, 4, only_bold=True) == [own.givens]
    assert grids(page, 4) == [entries.place(*second, 4)]


def test_no_draft_lies_in_the_folder_while_the_work_goes_on(tmp_path):
    seen = []
    write_pdf(EASY[:1], tmp_path / "a.pdf", progress=lambda _: seen.extend(tmp_path.iterdir()))
    assert seen == []
    assert [path.name for path in tmp_path.iterdir()] == ["a.pdf"]


def test_a_path_that_cannot_be_written_fails_before_the_work(tmp_path):
    with pytest.raises(FileNotFoundError):
        write_pdf(EASY, tmp_path / "nowhere/a.pdf", progress=pytest.fail)


def with_one_more_given(own):
    cell = next(cell for cell in own.shape.cells if not own.givens[cell])
    return Puzzle(own.givens.place(*cell, own.solution[cell]))


def shuffled(own):
    return Puzzle(shuffle(own.givens, 1))


@pytest.mark.parametrize("disguise", [with_one_more_given, shuffled])
def test_sections_leave_out_a_puzzle_that_is_another_in_disguise(disguise):
    file = io.BytesIO()
    [message] = write_pdf([EASY[0], disguise(EASY[0]), EASY[1]], file, sections=True)
    assert message.startswith("puzzle 2: left out")
    assert grids(PdfReader(file).pages[0], 9) == [EASY[0].givens, EASY[1].givens]
