"""Archives, folders and workbooks."""

import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile
from itertools import groupby

import pytest

from sudoku_core import Grid, Shape, read_records
from tests.core.formats.spellings import givens, grids, records
from tests.support import run_sudoku

A, B = givens(1), givens(2)
MEMBERS = {"a.txt": A.to_line().encode(), "notes.md": b"Good luck!", "b/b.txt": str(B).encode()}


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
@pytest.mark.parametrize("mode", ["zip", "w", "w:gz", "w:xz", "w:bz2"])
def test_members_are_named_and_one_that_is_no_puzzle_is_reported(mode, stream):
    members = {"__MACOSX/._a.txt": b"\0\5\26\7", **MEMBERS}
    data = zipped(members) if mode == "zip" else tarred(members, mode)
    found = [
        (own.source, own.grid or own.error.cause) for own in read_records(stream(data), name="c")
    ]
    assert found == [("c/a.txt", A), ("c/notes.md", "no puzzle found"), ("c/b/b.txt", B)]


@pytest.mark.parametrize("module", [gzip, lzma, bz2])
def test_a_compressed_list_is_read_and_one_cut_short_is_reported(module):
    data = module.compress(f"{A.to_line()}\n{B.to_line()}\n".encode())
    assert grids(data) == [A, B]
    assert "cut short" in grids(data[:-12])[-1]


def test_a_folder_gives_its_files_in_the_order_of_their_numbers(tmp_path):
    (tmp_path / "more").mkdir()
    for name, grid in {"10.txt": B, "2.txt": A, "more/1.txt": A, ".hidden": B}.items():
        (tmp_path / name).write_text(str(grid))
    assert [(record.source, record.grid) for record in read_records(tmp_path)] == [
        (str(tmp_path / name), grid)
        for name, grid in (("2.txt", A), ("10.txt", B), ("more/1.txt", A))
    ]


REGIONS = "AAAB\nCABB\nCCDB\nCDDD\n"
JIGSAW = Grid("12..3.........2.", Shape.of_size(4, regions=REGIONS))


def test_a_map_in_a_file_of_its_own_goes_to_the_givens_that_need_it(tmp_path):
    texts = {"a": JIGSAW.to_line(), "b": REGIONS, "c": givens(1, 4).to_line(), "d": "1" + "." * 15}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    jigsaw, classic, sparse = read_records(tmp_path)
    assert (jigsaw.grid, jigsaw.notice) == (JIGSAW, f"its regions are those of {tmp_path / 'b'}")
    assert classic.grid == givens(1, 4)
    assert sparse.grid.shape.unread == (f"the map in {tmp_path / 'b'}",)
    assert run_sudoku("check", tmp_path / "b", tmp_path / "a").returncode == 0
    assert "map of regions" in run_sudoku("check", tmp_path / "c", tmp_path / "b").stderr


@pytest.mark.parametrize("pack", [zipped, lambda files: gzip.compress(zipped(files))])
def test_a_map_may_be_a_member_of_an_archive(tmp_path, pack):
    (path := tmp_path / "all").write_bytes(pack({"a": JIGSAW.to_line(), "b": REGIONS}))
    [record] = read_records(path)
    assert (record.grid, record.notice) == (JIGSAW, f"its regions are those of {path}/b")
    assert [own.grid for own in read_records(Pipe(path.read_bytes()))] == [JIGSAW]


def nested(layers):
    return gzip.compress(nested(layers - 1)) if layers else A.to_line().encode()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: nested(5), "limit of 4 layers"),
        (lambda: zipped({str(n): b"" for n in range(10_001)}), "limit of 10,000 members"),
        (lambda: zipped({"a": b"\n" * 20_000_000}), "200 times its own size"),
        (lambda: lzma.compress(b"ab\n" * 1_000_000), "200 times its own size"),
    ],
    ids=["layers", "members", "zip", "short lines"],
)
def test_an_archive_past_a_limit_is_refused(make, cause):
    [record] = records(make())
    assert cause in record.error.cause


def xlsx(*sheets):
    """Each sheet maps rows and columns, from 0, to numbers, text, formulas, or "" for a border."""

    def cell(value):
        if not isinstance(value, str):
            return f"><v>{value}</v></c>"
        if value[:1] in ("", "=", "#") and " " not in value:
            return {"": ' s="0"/>', "=": "><f>2+3</f></c>", "#": f' t="e"><v>{value}</v></c>'}[
                value[:1]
            ]
        return f' t="inlineStr"><is><t>{value}</t><rPh><t>go</t></rPh></is></c>'

    parts, each = {}, range(len(sheets))
    for number, sheet in enumerate(sheets):
        rows = ""
        for row, cells in groupby(sorted(sheet), key=lambda place: place[0]):
            texts = (f'<c r="{chr(65 + c)}{r + 1}"{cell(sheet[r, c])}' for r, c in cells)
            rows += f'<row r="{row + 1}">{"".join(texts)}</row>'
        parts[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        )
    names = "".join(f'<sheet name="S{n}" r:id="{n}"/>' for n in each)
    links = "".join(
        f'<Relationship Id="{n}" Type="/relationships/worksheet" Target="worksheets/{n}.xml"/>'
        for n in each
    )
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="r"><sheets>{names}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(parts)


def ods(*sheets):
    def cell(value):
        kind = ' office:value-type="string"' + ' office:string-value=""' * (value == "#N/A")
        return f"<table:table-cell{kind * bool(value)}><text:p>{value}</text:p></table:table-cell>"

    def empty(count):
        start = f'<table:table-row table:number-rows-repeated="{count}">'
        return f"{start}<table:table-cell/></table:table-row>" * bool(count)

    tables = ""
    for number, sheet in enumerate(sheets):
        tables += f'<table:table table:name="S{number}">'
        last = -1
        for row in sorted({row for row, _ in sheet}):
            cells = "".join(cell(sheet.get((row, col), "")) for col in range(26))
            spare = '<table:table-cell table:number-columns-repeated="1000"/>'
            tables += empty(row - last - 1) + f"<table:table-row>{cells}{spare}</table:table-row>"
            last = row
        tables += f"{empty(1_048_000)}</table:table>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": f"<d>{tables}</d>"}
    )


def placed(grid, top, left):
    return {
        (top + row, left + col): grid[row, col] for row, col in grid.shape.cells if grid[row, col]
    }


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_grid_is_found_anywhere_on_a_sheet(workbook):
    chance = random.Random(1)
    for seed in range(1, 13):
        grid, top, left = givens(seed), chance.randrange(1, 30), chance.randrange(14)
        sheet = {(0, 0): "Monday", **placed(grid, top, left), (top + 2, left + 11): "by Ann"}
        [record] = records(workbook(sheet))
        assert (record.title, record.source) == ("Monday", "test/S0")
        has_empty_edge = not all(map(any, [*grid.rows[::8], grid.cells[::9], grid.cells[8::9]]))
        assert record.grid == grid or (has_empty_edge and "empty edge" in record.notice), seed


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_sheets_hold_grids_side_by_side_and_lists(workbook):
    listing = {(0, 0): "title", (0, 1): "puzzle", (1, 0): "#1, first", (1, 1): B.to_line()}
    found = records(workbook({**placed(B, 1, 1), **placed(givens(3), 1, 12)}, listing))
    assert [(record.grid, record.title) for record in found] == [
        (B, ""),
        (givens(3), ""),
        (B, "#1, first"),
    ]


def test_regions_or_rules_may_have_a_sheet_of_their_own():
    labels = "AAABBCCCCAAABBCCCCAAABBBBBC" + "DDDEEEFFF" * 3 + "GGGHHHIII" * 3
    regions = {(0, 0): "Regions"} | {divmod(9 + at, 9): own for at, own in enumerate(labels)}
    jigsaw = Grid(B.cells, Shape(regions=labels))
    assert grids(xlsx(placed(B, 2, 2), placed(B, 0, 0), regions)) == [jigsaw] * 2
    [record] = records(xlsx(placed(B, 0, 0), {(0, 0): "Digits on each diagonal must differ."}))
    assert record.grid.shape.prose == "Digits on each diagonal must differ."


def test_blanks_with_borders_show_where_a_grid_with_an_empty_edge_is():
    grid = B.with_cells([0] * 9 + [*B.cells[9:]])
    blanks = {(3 + row, 4 + col): "" for row, col in grid.shape.cells}
    [record] = records(xlsx(blanks | placed(grid, 3, 4)))
    assert (record.grid, record.notice) == (grid, "")


@pytest.mark.parametrize(
    ("workbook", "value", "shown"),
    [(xlsx, "#N/A", "#N/A"), (ods, "#N/A", "#N/A"), (xlsx, "=2+3", "#UNCALCULATED!")],
)
def test_a_cell_with_no_value_is_named_and_is_no_blank(workbook, value, shown):
    [record] = records(workbook({**placed(B, 4, 2), (8, 2): value}))
    assert str(record.error).startswith(f"test/S0, line 9: r5c1 holds {shown!r}")


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_sheet_of_notes_is_passed_over(workbook):
    notes = {(0, 0): "Have fun", (2, 0): "Due on Monday"}
    assert grids(workbook(notes, placed(B, 0, 0))) == [B]
    assert grids(workbook(notes)) == ["test: no puzzle found"]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_sheet_too_vast_for_the_memory_is_refused(workbook):
    assert "limit of 4,000,000 cells" in grids(workbook({(0, 0): 1, (1_000_000, 25): 2}))[0]


def test_no_exception_comes_out_of_a_mangled_container():
    chance = random.Random(2)
    samples = [zipped(MEMBERS), xlsx(placed(A, 0, 0)), ods(placed(A, 0, 0)), nested(2)]
    samples += [tarred(MEMBERS, mode)[:3000] for mode in ("w", "w:gz", "w:xz")]
    for _ in range(300):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.choice([1, 1, 5])):
            at = chance.randrange(len(data))
            data[at : at + chance.choice([1, 1, 1, 40])] = chance.randbytes(1)
        assert all((own.grid is None) != (own.error is None) for own in records(bytes(data)))
