import io

import openpyxl
import pytest

from tests.support.samples import file, formatted_workbook, imported, workbook, workbook_with_xml
from tracker.importers.rosters.xlsx_trimming import without_empty_cells


def text_cell(text, position=""):
    return f'<c {position} t="inlineStr"><is><t>{text}</t></is></c>'


@pytest.mark.parametrize(("columns", "last_row"), [([16_384], 0), (range(3, 16_385), 0), ([], 30_000)], ids=range(3))
def test_formatting_is_dropped_before_the_workbook_is_read(columns, last_row):
    formatted = formatted_workbook(2, columns, last_row)
    sheet = openpyxl.load_workbook(io.BytesIO(without_empty_cells(formatted))).active
    assert sheet.dimensions == "A1:B3"
    assert imported(formatted) == imported(formatted_workbook(2))


def test_rows_keep_their_numbers(gm):
    header = text_cell("Name", 'r="A1"') + text_cell("VIT", 'r="B1"')
    ana = text_cell("Ana", 'r="A3"') + text_cell("four", 'r="B3"')
    content = workbook_with_xml(f'<row r="1">{header}</row><row r="2"><c r="A2" s="0"></c></row><row r="3">{ana}</row>')
    assert "row 3, column VIT" in gm.refused(f"import {file(content)}", "invalid")


def test_an_empty_cell_still_counts_where_cells_give_no_position():
    header = "".join(map(text_cell, ["Name", "Init", "VIT"]))
    content = workbook_with_xml(f'<row>{header}</row><row>{text_cell("Ana")}<c s="0"/><c><v>4</v></c></row>')
    assert [(who["init"], who["vit"]) for who in imported(content)["combatants"]] == [(None, 4)]


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_cells_are_typed_values():
    book = book_of(["Name", "VIT", "BM", "Init"], ["Old_x000D_\nAna", 7.000000000000001, 12.125, 12.125])
    book.active["A30000"] = " "
    ana = imported(saved(book))["combatants"][0]
    assert (ana["name"], ana["vit"], ana["init"]) == ("Old Ana", 7, 12.125)
    assert ana["bm"] == pytest.approx(12.125, abs=0.01)


def test_a_merged_cell_counts_for_all_its_rows():
    book = book_of(
        ["Name", "Side", "VIT", "Gear"], ["Ana", "pc", 4, "bow"], [None, None, None, "axe"], ["Ben", None, 5]
    )
    for cells in ("A2:A3", "B2:B4", "C2:C3"):
        book.active.merge_cells(cells)
    assert [(who["name"], who["side"]) for who in imported(saved(book))["combatants"]] == [("Ana", "pc"), ("Ben", "pc")]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_does_not_compete(state):
    book = book_of(["Name", "VIT"], ["Ana", 4])
    book.copy_worksheet(book.active).sheet_state = state
    assert imported(saved(book))["order"] == ["Ana"]


def test_a_sheet_of_gear_does_not_compete():
    content = workbook([["Name", "Type", "AC"], ["Mail", "heavy", 16]], [["Name", "VIT"], ["Ana", 4]])
    assert imported(content)["order"] == ["Ana"]
