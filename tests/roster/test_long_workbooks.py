import io
import zipfile

import openpyxl
import pytest
from openpyxl.reader.excel import ExcelReader

from gin import Refusal
from tournaments.roster.reading import files, row_count, sheet, workbook

ROSTER = [["Name", "Rating"], *([f"Zoë {number}", 1500] for number in range(9))]


@pytest.fixture(autouse=True)
def ten_rows_at_most(monkeypatch):
    for module in (row_count, sheet, workbook):
        monkeypatch.setattr(module, "MOST_ROWS", 10)


def saved(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("other_sheet", [[], [["Notes"]]])
def test_a_long_sheet_is_refused_before_its_rows_are_read(monkeypatch, other_sheet):
    monkeypatch.setattr(workbook, "filled_rows", None)
    with pytest.raises(Refusal, match="Import it in parts"):
        files.open_sheet(saved([*ROSTER, ["One more"]], other_sheet))


@pytest.mark.parametrize("blank", [" ", "\xa0", "\n", "", '=""'])
def test_rows_that_only_look_filled_do_not_count(blank):
    assert len(files.open_sheet(saved(ROSTER + [[blank]] * 20)).rows) == 10


def test_a_long_sheet_that_is_not_the_roster_does_not_matter():
    assert len(files.open_sheet(saved([[1, 2]] * 20, ROSTER)).rows) == 10


def with_rows(xml):
    """Two members, and then these rows."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(ROSTER[:3]))) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"</sheetData>", f"{xml}</sheetData>".encode())
            )
    return file.getvalue()


@pytest.mark.parametrize(
    "row",
    [
        '<row r="{0}" ht="20" customHeight="1"/>',
        '<row r="{0}"><c r="A{0}" s="0"/><c r="B{0}" s="0"></c></row>',
        '<row r="{0}"><c r="A{0}" t="str"><f>IF(C1,C1,"")</f><v></v></c></row>',
    ],
)
def test_formatted_empty_rows_never_reach_the_slow_parser(monkeypatch, row):
    parsed = []

    def reader(file, **options):
        parsed.append(zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml").count(b"<row "))
        return ExcelReader(file, **options)

    monkeypatch.setattr(workbook, "ExcelReader", reader)
    empty = "".join(map(row.format, range(4, 1000)))
    rows = files.open_sheet(with_rows(f'{empty}<row r="1000"><c r="A1000"><v>7</v></c></row>')).rows
    assert (parsed, [each.number for each in rows]) == ([4], [1, 2, 3, 1000])


def test_a_value_after_many_empty_formulas_is_kept():
    cells = '<c><f t="shared" si="0"/></c>' * 100
    rows = files.open_sheet(with_rows(f'<row r="4">{cells}<c><v>7</v></c></row>')).rows
    assert rows[-1].cells[100] == "7"
