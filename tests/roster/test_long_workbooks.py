import io

import openpyxl
import pytest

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
