import json
import re
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps
from reportlab.pdfgen.canvas import Canvas

from sudoku_core import (
    FormatError,
    Grid,
    Shape,
    UnknownVerdictError,
    count_solutions,
    generate,
    read_records,
)
from sudoku_core.pictures import scan, settling
from sudoku_core.pictures.digits import Cells
from sudoku_core.printing import to_png, write_pdf
from sudoku_core.solving import minimize
from tests.core.pictures.styles import font, photo, printed, saved, screenshot
from tests.playing import EASY, SIX, SMALL
from tests.support import run_sudoku, shared_data

pytestmark = pytest.mark.slow
GRID = EASY.givens
GIVENS = [cell for cell in GRID.shape.cells if GRID[cell]]
BLANKS = [cell for cell in GRID.shape.cells if not GRID[cell]]
TINY = printed(SMALL.givens, side=36)


def only(picture, *how, **options):
    (found,) = scan(saved(picture, *how, **options))
    return found


def box_of(cell, side=56):
    left, top = (side * 3 // 2 + side * at for at in reversed(cell))
    return left + 5, top + 5, left + side - 5, top + side - 5


def test_a_photo_of_curved_paper_in_shadow_is_read():
    found = only(photo(printed(SIX.givens), 1), "JPEG")
    assert (found.grid, found.notice, found.entries) == (SIX.givens, "", ())
    assert scan(found.picture)[0].grid == SIX.givens


@pytest.mark.parametrize(("turn", "height"), [(90, 0.4), (180, 0.7), (270, 0.7)])
def test_large_and_small_digits_are_read_at_any_quarter_turn(turn, height):
    assert only(board(SIX.givens, cell=ruled, height=height).rotate(turn)).grid == SIX.givens


def test_the_cameras_own_note_of_a_mirrored_turn_is_followed():
    exif = Image.Exif()
    exif[0x0112] = 5
    mirrored = TINY.transpose(Image.Transpose.TRANSPOSE)
    assert only(mirrored, "JPEG", exif=exif).grid == SMALL.givens


@pytest.mark.parametrize("seed", range(100, 102))
def test_a_screenshot_gives_every_large_digit_and_no_pencil_mark(seed):
    picture, grid, _ = screenshot(seed)
    assert only(picture).grid == grid


def test_entries_are_told_by_their_colour():
    picture, blanks = printed(GRID), [cell for cell in GRID.shape.cells if not GRID[cell]][::7]
    for cell in blanks:
        left, top, right, bottom = box_of(cell)
        at, digit = ((left + right) / 2, (top + bottom) / 2), str(EASY.solution[cell])
        ImageDraw.Draw(picture).text(at, digit, "#1060d0", font("figit", 40), anchor="mm")
    (record,) = read_records(BytesIO(saved(picture)))
    assert (record.grid, record.scan.entries) == (GRID, tuple(blanks))


@pytest.mark.parametrize("height", [0.22, 0.4])
def test_small_digits_are_told_from_smaller_notes(height):
    picture = printed(Grid.empty(), side=80)
    draw = ImageDraw.Draw(picture)
    for row, col in GRID.shape.cells:
        digit, at = GRID[row, col], (160 + 80 * col, 160 + 80 * row)
        face = font("ubuntu", 80 * height * (1 if digit else 0.65))
        draw.text(at, str(digit or 5), "black", face, anchor="mm")
        draw.text((at[0] - 26, at[1] - 26), "2" * (not digit and row < 2), 0, face, anchor="mm")
    assert only(picture).grid == GRID


def test_on_a_board_without_notes_a_smaller_digit_is_in_doubt_and_one_by_the_pointer_is_not():
    picture = board(cell=ruled, height=0.45)
    draw, (row, col) = ImageDraw.Draw(picture), BLANKS[0]
    digit = EASY.solution[row, col]
    draw.text((68 + 56 * col, 68 + 56 * row), str(digit), 0, font("notos", 16), anchor="mm")
    y, x = (82 + 56 * line for line in GIVENS[0])
    draw.polygon([(x - 2, y - 12), (x - 2, y + 6), (x + 9, y + 2)], "black")
    found = only(picture)
    assert (found.grid, found.doubtful) == (GRID.place(row, col, digit), (BLANKS[0],))


@pytest.mark.parametrize(("gap", "between_boxes"), [(1, 12), (14, 0)])
def test_a_board_of_separate_tiles_is_read(gap, between_boxes):
    picture = Image.new("RGB", (600, 600), "#f0f0f0")
    draw = ImageDraw.Draw(picture)
    for cell in GRID.shape.cells:
        y, x = (30 + (40 + gap) * line + between_boxes * (line // 3) for line in cell)
        draw.rounded_rectangle((x, y, x + 39, y + 39), 4, "white", "#999999")
        draw.text((x + 20, y + 20), str(GRID[cell] or ""), "black", font("notos", 22), anchor="mm")
    assert only(picture).grid == GRID


def test_a_digit_as_bright_as_its_highlight_is_read():
    picture, cell = printed(GRID), next(cell for cell in GRID.shape.cells if not GRID[cell])
    draw, (left, top, right, bottom) = ImageDraw.Draw(picture), box_of(cell)
    draw.rectangle((left + 2, top + 2, right - 2, bottom - 2), "#4a3ad0")
    at, digit = ((left + right) / 2, (top + bottom) / 2), EASY.solution[cell]
    draw.text(at, str(digit), "#ff0000", font("notos", 40), anchor="mm")
    assert only(picture).grid == GRID.place(*cell, digit)


def test_a_phones_heic_is_read():
    pytest.importorskip("pi_heif")
    assert scan(Path(__file__).with_name("small.heic"))[0].grid.to_line() == "234..........23."


def test_a_grid_180_pixels_wide_is_read():
    assert only(printed(GRID).resize((240, 240), Image.Resampling.LANCZOS)).grid == GRID


def test_a_covers_ornament_is_no_puzzle():
    cover = printed(Grid([at % 2 + 1 if at % 3 else 0 for at in range(16)]))
    assert only(cover, "TIFF", save_all=True, append_images=[TINY]).page == 2


def test_the_kinds_of_picture_that_are_hard_to_find_are_read():
    for case in json.loads(shared_data("faults.json").read_text(encoding="utf-8")):
        if case["file"].endswith((".png", ".jpg")):
            (found,) = scan(shared_data("faults") / case["file"])
            assert [found.givens.to_line()] == case["puzzles"], case["kind"]


def test_a_pdf_that_would_exhaust_the_memory_is_refused():
    file = BytesIO()
    canvas = Canvas(file)
    for depth in range(30):
        canvas.beginForm(f"f{depth}")
        canvas.line(0, 0, 9, 9)
        for _ in range(4 * bool(depth)):
            canvas.doForm(f"f{depth - 1}")
        canvas.endForm()
    canvas.doForm("f29")
    canvas.save()
    with pytest.raises(FormatError, match="too much time or memory"):
        scan(file.getvalue())


@pytest.mark.parametrize("mode", ["P", "1", "I;16", "LA", "CMYK"])
def test_every_way_to_store_pixels_is_read(mode):
    grey = TINY.convert("L")
    picture = {
        "I;16": lambda: Image.fromarray(np.asarray(grey).astype(np.uint16) * 257),
        "LA": lambda: Image.merge("LA", (grey.point(lambda _: 0), ImageOps.invert(grey))),
        "1": lambda: grey.convert("1", dither=None),
    }.get(mode, lambda: grey.convert(mode))()
    assert only(picture, "TIFF").grid == SMALL.givens


def test_our_own_sheets_read_back_in_order_without_their_answers(tmp_path):
    puzzles = [generate(seed, shape=6) for seed in range(3)]
    write_pdf(puzzles, tmp_path / "sheet.pdf", per_page=4, solutions=True)
    found = [(one.grid, one.notice, one.page) for one in scan(tmp_path / "sheet.pdf")]
    assert found == [(puzzle.givens, "", 1) for puzzle in puzzles]


def test_a_windows_frame_is_not_taken_for_the_border_beside_it():
    start, stop = 84 - 16, 84 + 9 * 56 + 16
    window = printed(GRID).crop((start, start, stop, stop)).convert("L")
    faint = ImageOps.colorize(window, "#667088", "#f4f4f2")
    found = only(ImageOps.expand(faint, 60, "black"))
    assert (found.grid, found.notice) == (GRID, "")


def test_tall_boxes_are_told_by_the_heavy_lines():
    tall = Grid([digit for col in zip(*SIX.givens.rows, strict=True) for digit in col], Shape(3, 2))
    assert only(printed(tall)).grid == tall


def test_a_jigsaw_does_not_pass_as_classic():
    regions = ["aaabbb", "aabbbc", "adddcc", "ddeccc", "deeeff", "eeffff"]

    def parts(a, b):
        return regions[a[0]][a[1]] != regions[b[0]][b[1]]

    with pytest.raises(UnknownVerdictError, match="irregular regions"):
        count_solutions(only(printed(SIX.givens, heavy=parts)).grid)


def shade_diagonals(draw):
    for at in range(9):
        for cell in ((at, at), (at, 8 - at)):
            left, top, right, bottom = box_of(cell)
            draw.rectangle((left - 4, top - 4, right + 4, bottom + 4), "#d8d8d8")


def draw_thermometers(draw):
    for path in ([(0, 0), (0, 1), (1, 2), (2, 2)], [(7, 7), (6, 7), (5, 7), (5, 6), (4, 5)]):
        points = [(112 + 56 * col, 112 + 56 * row) for row, col in path]
        draw.line(points, "#b0b0b0", 14, "curve")
        (x, y), *_ = points
        draw.ellipse((x - 21, y - 21, x + 21, y + 21), "#b0b0b0")


def draw_dots(draw):
    for row, col in ((0, 1), (2, 4), (4, 0), (5, 6), (8, 3)):
        x, y = 140 + 56 * col, 112 + 56 * row
        draw.ellipse((x - 7, y - 7, x + 7, y + 7), "black" if row % 2 else "white", "black", 2)


@pytest.mark.parametrize("mark", [shade_diagonals, draw_thermometers, draw_dots])
def test_a_variants_marks_give_no_classic_verdict_and_no_digits(mark):
    marks = Image.new("RGB", printed(GRID).size, "white")
    mark(ImageDraw.Draw(marks))
    found = only(ImageChops.darker(printed(GRID), marks))
    assert found.grid.cells == GRID.cells
    with pytest.raises(UnknownVerdictError, match="the picture's"):
        count_solutions(found.grid)


@pytest.mark.parametrize("grid", [GRID, Grid.empty()], ids=["givens", "none"])
def test_a_killer_does_not_pass_as_classic(grid):
    picture = printed(grid)
    draw = ImageDraw.Draw(picture)
    for row in range(9):
        for col in range(0, 9, 3):
            (left, top, _, _), (_, _, right, bottom) = box_of((row, col)), box_of((row, col + 2))
            for x in range(left, right, 6):
                draw.line((x, top, x + 3, top), "black")
                draw.line((x, bottom, x + 3, bottom), "black")
            for y in range(top, bottom, 6):
                draw.line((left, y, left, y + 3), "black")
                draw.line((right, y, right, y + 3), "black")
            draw.text((left + 2, top), "15", "black", font("figo", 12))
    assert "cages" in only(picture).grid.shape.unread[0]


@pytest.mark.parametrize(("size", "givens"), [(4, 0), (9, 3)])
def test_the_sums_of_cages_are_no_digits(size, givens):
    killer = generate(1, shape=size, variants="killer")
    grid = killer.givens.with_cells(
        digit * (at < 10 * givens and at % 10 == 0)
        for at, digit in enumerate(killer.solution.cells)
    )
    (found,) = scan(to_png(grid, rules=False))
    assert found.grid.cells == grid.cells
    assert "cages" in found.grid.shape.unread[0]


def test_a_digit_that_is_scribbled_over_is_named_as_doubtful():
    picture, cell, rng = printed(GRID), next(c for c in GRID.shape.cells if GRID[c]), Random(1)
    left, top, right, bottom = box_of(cell)
    points = [(rng.randint(left + 4, right - 4), rng.randint(top, bottom)) for _ in range(14)]
    ImageDraw.Draw(picture).line(points, "black", 3)
    found = only(picture.filter(ImageFilter.GaussianBlur(0.7)))
    assert found.doubtful == (cell,)
    assert f"check against the picture: {cell}" in found.notice


def test_a_clear_digit_that_clashes_is_kept_and_named():
    blank = next(cell for cell in GRID.shape.cells if not GRID[cell])
    clashing = GRID.place(*blank, max(GRID.rows[blank.row]))
    found = only(printed(clashing))
    assert found.grid == clashing
    assert blank in found.doubtful


def test_the_rules_change_only_a_doubtful_cell_and_only_to_what_it_looks_like():
    chances = np.eye(11, dtype=np.float32)[list(GRID.cells)]
    cell = next(at for at, digit in enumerate(GRID.cells) if digit)
    wrong = max(set(GRID.rows[cell // 9]) - {GRID.cells[cell]})
    chances[cell, [GRID.cells[cell], wrong]] = 0.3, 0.7
    cells = Cells(chances, chances.max(axis=1), np.zeros(81), np.zeros(81))
    first = settling.likeliest(cells, GRID.shape)
    assert (first.cells[cell], cells.doubts) == (wrong, [cell])
    assert settling.repaired(first, cells, [cell]) == GRID
    assert settling.repaired(first, cells, []) == first


@pytest.mark.parametrize(("other", "is_confirmed"), [(10, True), (0, False)])
def test_the_rules_confirm_an_unsure_digit_unless_it_may_be_a_blank(other, is_confirmed):
    grid = EASY.solution
    chances = np.eye(11, dtype=np.float32)[list(grid.cells)]
    chances[0, [grid.cells[0], other]] = 0.7, 0.3
    cells = Cells(chances, chances.max(axis=1), np.zeros(81), np.zeros(81))
    assert bool(settling.confirmed(grid, cells, [0])) == is_confirmed


def huge_png():
    data = bytearray(saved(Image.new("1", (8, 8))))
    data[16:24] = (12_000).to_bytes(4) * 2
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    return bytes(data)


def many_pages():
    page = Image.new("1", (8, 8))
    return saved(page, "PDF", save_all=True, append_images=[page] * 500)


def noise():
    return saved(Image.fromarray(np.random.default_rng(1).integers(0, 256, (500, 500), np.uint8)))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: saved(Image.new("RGB", (1, 1))), "no grid was found"),
        (lambda: saved(Image.new("RGB", (4000, 1))), "no grid was found"),
        (noise, "no grid was found"),
        (lambda: saved(printed(Grid.empty())), "no grid was found"),
        (lambda: saved(printed(Grid([*range(1, 9)] * 8, Shape.of_size(8)))), "is 8x8"),
        (lambda: saved(printed(Grid([0, 5, 0, 0, 11, 2] * 24, Shape.of_size(12)), 30)), "is 12x12"),
        (lambda: saved(printed(GRID))[:2000], "damaged"),
        (lambda: b"%PDF-1.4\nnothing", "the PDF is damaged"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(50), "damaged|needs the package pi-heif"),
        (huge_png, "more than 120 million pixels"),
        (many_pages, "501 pages; the limit is 500"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, words):
    with pytest.raises(FormatError, match=words):
        scan(make())


@pytest.mark.parametrize(("missing", "data"), [("cv2", b""), ("pypdfium2", b"%PDF-")])
def test_without_the_extra_one_line_says_how_to_install_it(missing, data):
    program = (
        f"import sys; sys.modules[{missing!r}] = None\n"
        "from sudoku_core import FormatError, pictures\n"
        f"try: pictures.scan({data!r})\n"
        "except FormatError as error: print(error)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert said.count("\n") == 1
    assert "pip install '.[pictures]'" in said


def test_newspaper_photos_are_read():
    folder = shared_data("photos")
    labels = [line.split() for line in (folder / "labels.txt").read_text().splitlines()]
    for name, digits in labels[::40]:  # the benchmark reads them all
        assert scan(folder / name)[0].grid.to_line() == digits, name


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "PDF"])
def test_the_readers_know_a_picture_by_its_content(kind):
    (record,) = read_records(BytesIO(saved(TINY, kind)), name="mine")
    assert (record.grid, record.place) == (SMALL.givens, "mine, grid 1")
    assert (record.scan.grid, record.scan.page) == (SMALL.givens, 1)


@pytest.mark.parametrize("command", ["check", "convert --with solution --to csv"])
def test_a_command_passes_on_a_notice_and_gives_no_line_of_a_picture(command, tmp_path):
    printed(SIX.givens.with_cells((0,) * 12 + SIX.givens.cells[12:])).save(tmp_path / "cut.png")
    done = run_sudoku(*command.split(), tmp_path / "cut.png")
    assert set(re.findall(r"cut\.png, (\w+ \d)", done.stdout + done.stderr)) == {"grid 1"}
    assert "a digit may be misread or missed" in done.stdout + done.stderr


def test_a_file_past_the_limit_is_refused_by_every_way_in(tmp_path, monkeypatch):
    path = tmp_path / "large.png"
    TINY.save(path)
    monkeypatch.setattr("sudoku_core.pictures.MAX_PICTURE", path.stat().st_size - 1)
    assert "larger than the limit" in next(read_records(path)).error.cause
    for source in (path, path.read_bytes()):
        with pytest.raises(FormatError, match="larger than the limit"):
            scan(source)


def test_a_command_explains_a_picture(tmp_path):
    TINY.save(tmp_path / "good.jpg")
    assert run_sudoku("explain", tmp_path / "good.jpg").returncode == 0


def test_a_grid_that_cannot_be_read_beside_one_that_can_is_reported():
    page = Image.new("RGB", (2 * TINY.width, TINY.height))
    page.paste(TINY)
    page.paste(printed(Grid.empty(SMALL.shape), side=36), (TINY.width, 0))
    first, second = read_records(BytesIO(saved(page)))
    assert first.grid == SMALL.givens
    assert "too few digits" in str(second.error)
    assert "too few digits" in only(page).notice


def board(grid=GRID, gap=0, height=0.55, face="notos", shift=0, drop=0, **cell_style):
    """Draw an app's digits over its row of keys. `cell` and `ink` may style each cell."""
    picture, shape = Image.new("RGB", (630, 680), "white"), grid.shape
    draw, type_ = ImageDraw.Draw(picture), font(face, 56 * height)
    for at in shape.cells:
        x = 40 + 56 * at.col + gap * (at.col // shape.box_cols)
        y = 40 + 56 * at.row + gap * (at.row // shape.box_rows)
        cell_style.get("cell", lambda *_: None)(draw, at, x, y)
        digit, ink = grid[at] or cell_style.get("blank", ""), cell_style.get("ink", {}).get(at, 0)
        draw.text((x + 28 + shift, y + 28 + drop), str(digit), ink, type_, anchor="mm")
    for key in shape.digits:
        draw.text((12 + 56 * key, 650), str(key), 0, type_, anchor="mm")
    return picture


def ruled(draw, at, x, y):
    draw.rectangle((x, y, x + 56, y + 56), None, "grey")


def heavy(draw, at, x, y):
    draw.rectangle((x - 1, y - 1, x + 57, y + 57), None, "black", 3)


def frameless(draw, at, x, y):
    if at.col:
        draw.line((x, y, x, y + 56), "grey", 1 if at.col % 3 else 3)
    if at.row:
        draw.line((x, y, x + 56, y), "grey", 1 if at.row % 3 else 3)


def boxes_only(draw, at, x, y):
    if at.row % 3 == at.col % 3 == 0:
        draw.rectangle((x, y, x + 168, y + 168), None, "red", 2)


def tiles(draw, at, x, y):
    draw.rounded_rectangle((x + 7, y + 7, x + 49, y + 49), 5, "#e0e0f0", "grey")


def tiles_for_blanks(draw, at, x, y):
    if not GRID[at]:
        tiles(draw, at, x, y)


def discs(draw, at, x, y):
    if GRID[at]:
        draw.ellipse((x + 4, y + 4, x + 52, y + 52), "#b090e0" if GRID[at] < 3 else "#e8e8e8")


def inset_frames(draw, at, x, y):
    ruled(draw, at, x, y)
    draw.rectangle((x + 5, y + 5, x + 51, y + 51), None, "grey")


def dashed(draw, at, x, y):
    boxes_only(draw, at, x, y)
    for along in range(0, 56, 8):
        draw.line((x + along, y, x + along + 4, y), "grey")
        draw.line((x, y + along, x, y + along + 4), "grey")


def chequered(draw, at, x, y):
    draw.rectangle((x, y, x + 56, y + 56), "white" if sum(at) % 2 else "#dddddd", "grey")


def text_cursors(draw, at, x, y):
    ruled(draw, at, x, y)
    if at in (BLANKS[0], GIVENS[0]):
        right = x + (36 if GRID[at] else 28)
        draw.line((right, y + 11, right, y + 45), "black")


def spin_boxes(draw, at, x, y):
    ruled(draw, at, x, y)
    draw.text((x + 9, y + 28), "*" * bool(GRID[at]), "black", font("notos", 25), anchor="mm")
    for top, turn in ((y + 10, 0), (y + 30, 180)):
        draw.regular_polygon((x + 47, top + 9, 4), 3, turn, "black")


def row_labels(draw, at, x, y):
    if not at.col:
        draw.text((x - 24, y + 28), str(at.row + 1), "black", font("notos", 31), anchor="mm")


def notes_without_lines(draw, at, x, y):
    for note in () if GRID[at] else GRID.candidates(*at):
        down, across = divmod(note - 1, 3)
        place = x + 13 + 15 * across, y + 13 + 15 * down
        draw.text(place, str(note), "grey", font("notos", 13), anchor="mm")


def lit_bars(draw, at, x, y):
    if 4 in at:
        draw.rectangle((x, y + 3, x + 56, y + 53), "#90b8e8")


def drop_shadows(draw, at, x, y):
    ruled(draw, at, x, y)
    draw.text((x + 31, y + 31), str(GRID[at] or ""), "#a0a0a0", font("notos", 31), anchor="mm")


def sketched_guesses(draw, at, x, y):
    ruled(draw, at, x, y)
    if at in BLANKS[:3]:
        draw.text((x + 11, y + 13), "7", "grey", font("notos", 25), anchor="mm")


STYLES = {
    "no lines": {},
    "no lines, and notes": {"cell": notes_without_lines},
    "no lines, and lit bars": {"cell": lit_bars},
    "drop shadows": {"cell": drop_shadows},
    "full-size guesses in corners": {"cell": sketched_guesses, "height": 0.45},
    "no frame": {"cell": frameless},
    "only boxes": {"cell": boxes_only},
    "boxes far apart": {"cell": ruled, "gap": 36},
    "tiles for blanks": {"cell": tiles_for_blanks},
    "discs": {"cell": discs},
    "inset frames": {"cell": inset_frames},
    "dashed lines": {"cell": dashed},
    "chequered": {"cell": chequered},
    "digits at the left": {"cell": ruled, "height": 0.4, "shift": -17},
    "digits at the foot": {"cell": ruled, "height": 0.6, "drop": 12},
    "zeros for blanks": {"cell": ruled, "blank": "0"},
    "crosses for blanks": {"cell": ruled, "blank": "X"},
    "labelled rows": {"cell": row_labels},
    "digits at the top": {"cell": ruled, "height": 0.4, "drop": -17},
    "digits that fill their cells": {"cell": ruled, "height": 1.2},
    "spin boxes": {"cell": spin_boxes, "height": 0.45, "blank": "0", "shift": -4},
    "text cursors": {"cell": text_cursors, "height": 0.45},
    "text cursors and large digits": {"cell": text_cursors, "height": 0.65, "shift": -4},
    "digits on the lines": {"cell": heavy, "height": 0.4, "shift": -21, "drop": -13},
}


@pytest.mark.parametrize("style", STYLES)
def test_each_style_of_app_is_read_as_classic(style):
    found = only(board(**STYLES[style]))
    assert (found.givens, found.notice) == (GRID, "")


def test_a_small_board_of_tiles_is_read():
    assert only(board(SIX.givens, gap=6, height=0.45, cell=tiles)).grid == SIX.givens


def test_a_given_that_is_painted_for_a_clash_stays_a_given():
    grid = minimize(GRID)
    slip, given = next(
        (blank, peer)
        for blank in grid.shape.cells
        for peer in grid.shape.peers(*blank)
        if not grid[blank] and grid[peer] and len(grid.place(*blank, grid[peer]).conflicts()) == 1
    )
    other = next(cell for cell in BLANKS if cell != slip and EASY.solution[cell] != grid[given])
    played = grid.place(*slip, grid[given]).place(*other, EASY.solution[other])
    found = only(board(played, cell=ruled, ink={slip: "red", given: "red", other: "blue"}))
    assert (found.grid, found.givens) == (played, grid)


def test_a_players_slip_is_told_from_the_givens_of_a_puzzle_with_many_solutions():
    loose, slip = GRID.with_cells((0,) * 18 + GRID.cells[18:]), BLANKS[-1]
    played = loose.place(*slip, max(GRID.rows[slip.row]))
    found = only(board(played, cell=ruled, ink={slip: "blue"}))
    assert (found.grid, found.givens) == (played, loose)
    assert slip in found.doubtful


def test_a_small_window_on_a_large_screen_is_read():
    screen = Image.new("RGB", (3840, 1000), "#335577")
    screen.paste(printed(GRID, side=24), (2000, 300))
    assert only(screen).grid == GRID


def typed(grid, between=" ", cell="{}", blank=".", bars=True):
    """Return a grid as a program prints it."""
    lines = []
    for row in grid.rows:
        cells = [cell.format(digit or blank) for digit in row]
        boxes = [between.join(cells[at : at + 3]) for at in (0, 3, 6)]
        lines.append(f"| {' | '.join(boxes)} |" if bars else between.join(boxes))
    rule = ["+-------" * 3 + "+"] * bars
    return "\n".join([*rule, *lines[:3], *rule, *lines[3:6], *rule, *lines[6:], *rule])


def terminal(text):
    picture = Image.new("RGB", (560, 60 + 20 * text.count("\n")))
    ImageDraw.Draw(picture).text((20, 20), text, "white", font("fimo", 16))
    return picture


@pytest.mark.parametrize(
    "style",
    [{"between": ""}, {"between": ",", "cell": "[{}]", "blank": 0, "bars": False}],
    ids=["no spaces", "brackets"],
)
def test_a_terminals_board_is_read(style):
    assert only(terminal(typed(GRID, **style))).grid == GRID


def test_a_terminals_cursor_is_no_digit():
    picture = terminal(typed(GRID, blank=" "))
    ImageDraw.Draw(picture).rectangle((39, 39, 48, 57), "white")
    assert only(picture).grid == GRID


def test_a_puzzle_is_parted_from_an_answer_that_touches_it():
    text = "\n".join(typed(grid, blank=0, bars=False) for grid in (GRID, EASY.solution))
    assert only(terminal(text)).grid == GRID


def test_every_board_of_a_terminal_is_read_in_order_without_the_answers():
    other = generate(1).givens
    boards = (typed(grid, blank=" ") for grid in (GRID, EASY.solution, other))
    found = scan(saved(terminal("\nNow the next one, please:\n".join(boards))))
    assert [(one.grid, one.notice) for one in found] == [(GRID, ""), (other, "")]


def test_a_row_of_labels_under_a_terminals_board_is_no_row_of_it():
    text = typed(GRID, "|", blank=" ", bars=False) + "\n" + "|".join("012345678")
    assert only(terminal(text)).grid == GRID


def test_a_board_whose_last_row_is_cut_off_is_not_read_in_silence():
    text = typed(EASY.solution, bars=False).rpartition("\n")[0]
    assert "may be cut off" in only(terminal("\n" + text + "\n")).notice


def test_very_wide_cells_are_read():
    picture = Image.new("RGB", (800, 260), "white")
    draw = ImageDraw.Draw(picture)
    for row, col in GRID.shape.cells:
        x, y = 20 + 84 * col, 12 + 26 * row
        draw.rectangle((x, y, x + 84, y + 26), None, "grey")
        draw.text((x + 12, y + 13), str(GRID[row, col] or ""), 0, font("notos", 16), anchor="mm")
    assert only(picture).grid == GRID


def test_a_small_board_with_broken_lines_and_no_frame_is_read():
    def dashes(draw, at, x, y):
        down, across = (0 if line == 2 else 7 for line in (at.col, at.row))
        if at.col:
            draw.line((x, y + down, x, y + 56 - down), "grey")
        if at.row:
            draw.line((x + across, y, x + 56 - across, y), "grey")

    assert only(board(SMALL.givens, cell=dashes)).grid == SMALL.givens


def test_a_logo_with_digits_too_high_for_its_size_is_no_board():
    picture = printed(Grid.parse("3.....4..1.....2"))
    for at, digit in (((168, 112), "7"), ((224, 224), "9")):
        ImageDraw.Draw(picture).text(at, digit, "black", font("figo", 39), anchor="mm")
    with pytest.raises(FormatError, match="no grid was found"):
        scan(saved(picture))


def test_entries_that_give_a_loose_puzzle_its_one_solution_bring_a_notice():
    grid = minimize(GRID)
    entries = [cell for cell in GIVENS if grid[cell]][::6]
    found = only(board(grid, cell=ruled, ink=dict.fromkeys(entries, "blue")))
    assert found.givens == grid
    assert "may be a player's" in found.notice


def test_a_board_with_only_one_digit_is_read_with_a_notice():
    sparse = GRID.with_cells(GRID[cell] * (cell == GIVENS[0]) for cell in GRID.shape.cells)
    found = only(printed(sparse))
    assert found.grid == sparse
    assert "misread or missed" in found.notice


def test_a_sign_in_the_places_of_one_digit_is_read_as_that_digit():
    grid = GRID.with_cells((0,) * 18 + EASY.solution.cells[18:])  # the rules cannot settle it
    odd = [cell for cell in grid.shape.cells if grid[cell] == 1]
    picture = printed(grid.with_cells(0 if digit == 1 else digit for digit in grid.cells))
    for row, col in odd:
        at = (112 + 56 * col, 112 + 56 * row)
        ImageDraw.Draw(picture).text(at, "K", "black", font("figo", 39), anchor="mm")
    found = only(picture)
    assert (found.grid, found.doubtful) == (grid, tuple(odd))


def test_a_finished_games_entries_are_not_taken_for_its_givens():
    cells = GRID.shape.cells
    entries = {cell: "blue" for cell in cells if cell not in cells[::4]}
    assert only(board(EASY.solution, cell=ruled, ink=entries)).givens == EASY.solution
