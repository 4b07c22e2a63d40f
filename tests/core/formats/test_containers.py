"""Archives, folders and workbooks."""

import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile

import pytest

from sudoku_core import read_records
from tests.core.formats.spellings import givens, grids, records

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


def nested(layers):
    return gzip.compress(nested(layers - 1)) if layers else A.to_line().encode()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: nested(5), "limit of 4 layers"),
        (lambda: zipped({str(n): b"" for n in range(10_001)}), "limit of 10,000 members"),
        (lambda: zipped({"a": b"\n" * 20_000_000}), "200 times its own size"),
        (lambda: gzip.compress(b"\n" * 20_000_000), "200 times its own size"),
    ],
    ids=["layers", "members", "zip", "gzip"],
)
def test_an_archive_past_a_limit_is_refused(make, cause):
    [record] = records(make())
    assert cause in record.error.cause


def xlsx(*sheets):
    """Each sheet maps rows and columns, from 0, to numbers or to text."""
    strings, parts = [], {}
    for number, sheet in enumerate(sheets):
        rows = ""
        for row in sorted({row for row, _ in sheet}):
            rows += f'<row r="{row + 1}">'
            for (_, col), value in sorted(own for own in sheet.items() if own[0][0] == row):
                is_text = isinstance(value, str)
                strings += [value] * is_text
                kind, value = ('t="s"', len(strings) - 1) if is_text else ("", value)
                rows += f'<c r="{chr(65 + col)}{row + 1}" {kind}><v>{value}</v></c>'
            rows += "</row>"
        parts[f"xl/s{number}.xml"] = (
            f'<worksheet xmlns="x"><sheetData>{rows}</sheetData></worksheet>'
        )
    each = range(len(sheets))
    names = "".join(f'<sheet name="S{n}" r:id="{n}"/>' for n in each)
    links = "".join(f'<Relationship Id="{n}" Target="s{n}.xml"/>' for n in each)
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="r">{names}</workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<all>{links}</all>"
    parts["xl/sharedStrings.xml"] = f"<sst>{''.join(f'<si><t>{s}</t></si>' for s in strings)}</sst>"
    return zipped(parts)


def ods(*sheets):
    tables = ""
    for number, sheet in enumerate(sheets):
        tables += f'<t:table t:name="S{number}">'
        for row in range(max(row for row, _ in sheet) + 1):
            cells = (
                f"<t:table-cell><t:p>{sheet.get((row, col), '')}</t:p></t:table-cell>"
                for col in range(26)
            )
            spare = '<t:table-cell t:number-columns-repeated="1000"/>'
            tables += f"<t:table-row>{''.join(cells)}{spare}</t:table-row>"
        tables += '<t:table-row t:number-rows-repeated="1048000"/></t:table>'
    return zipped({"mimetype": "spreadsheet", "content.xml": f'<d xmlns:t="t">{tables}</d>'})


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


def test_blanks_with_borders_show_where_a_grid_with_an_empty_edge_is():
    grid = B.with_cells([0] * 9 + [*B.cells[9:]])
    blanks = {(3 + row, 4 + col): "" for row, col in grid.shape.cells}
    [record] = records(xlsx(blanks | placed(grid, 3, 4)))
    assert (record.grid, record.notice) == (grid, "")


def test_a_fault_on_a_sheet_is_reported_with_its_row():
    [record] = records(xlsx({**placed(B, 4, 2), (8, 2): "#N/A"}))
    assert str(record.error).startswith("test/S0, line 9: r5c1 holds '#N/A'")


def test_no_exception_comes_out_of_a_mangled_container():
    chance = random.Random(2)
    samples = [zipped(MEMBERS), xlsx(placed(A, 0, 0)), ods(placed(A, 0, 0)), nested(2)]
    samples += [tarred(MEMBERS, mode)[:3000] for mode in ("w", "w:gz", "w:xz")]
    for _ in range(600):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.choice([1, 1, 5])):
            at = chance.randrange(len(data))
            data[at : at + chance.choice([1, 1, 1, 40])] = chance.randbytes(1)
        assert all((own.grid is None) != (own.error is None) for own in records(bytes(data)))
