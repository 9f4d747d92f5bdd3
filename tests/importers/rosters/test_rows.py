import csv
import re

import pytest

from tests.support.paths import ROOT
from tests.support.samples import ROSTER, file, imported, table_text, workbook


def swapped(old, new):
    return [[cell.replace(old, new) for cell in row] for row in ROSTER]


SAVED_AS = {
    "semicolons and decimal commas": table_text(swapped("13.5", "13,5"), ";"),
    "tabs in UTF-16": table_text(ROSTER, "\t").encode("utf-16"),
    "Windows-1252": table_text(ROSTER).encode("cp1252"),
    "a mark and every cell quoted": table_text(ROSTER, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "a title, comments and empty rows": table_text(
        [["Our party"], [], ROSTER[0], ["# a, b"], ROSTER[1], [""] * 8, ROSTER[2]]
    ),
    "a total": table_text([*ROSTER, ["Total", "", "3", "", "10", "", "", ""]], lineterminator="\r"),
    "units": table_text(swapped("13.5", "13.5 m")),
    "other headings": table_text(
        [["CHARACTER", "team", "Qty", "Initiative", "Max_VIT", "Base Movement (m)", "skills", "x"], *ROSTER[1:]]
    ),
    "columns in another order": table_text([row[::-1] for row in ROSTER]),
    "xlsx": workbook([["Party"], [], ROSTER[0], [*ROSTER[1][:3], 17, 7.0, 13.5, *ROSTER[1][6:]], ROSTER[2]]),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    assert imported(SAVED_AS[way]) == imported(table_text(ROSTER))


def test_the_docs_template_is_a_roster():
    page = (ROOT / "docs" / "rosters.md").read_text(encoding="utf-8")
    assert len(imported(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1])["order"]) == 4


def test_a_roster_s_odd_rows_are_read_or_named(gm):
    roster = "Name,HP,Speed,Room,Side\nPARTY,,,,\nAna,15 (2d8+6),30 ft,Den,pc\nImp x2,3,30,Den,\n#1 Guard,5,,,\n"
    assert gm(f"game plain; link Gate Den; import {file(roster)}")["added"] == ["Ana", "Imp 1", "Imp 2"]
    assert 'no side, so foes: row 4; passed over: row 2 "PARTY" and row 5 "#1 Guard"' in gm.reply.text
    assert [(who["hp"], who["move"], who["at"]) for who in gm("show")["combatants"]][:2] == [
        (15, 6, "Den"),
        (3, 6, "Den"),
    ]
