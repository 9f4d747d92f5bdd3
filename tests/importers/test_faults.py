from random import Random

import pytest

from tests.support.gm import GM
from tests.support.samples import ROSTER, SCRIPT, dungeon, file, table_text, vtt, workbook
from tracker.importers.faults import FileLine, Row, RowAndColumn


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Name,VIT\nAna,4\nBen,four\n", "in, row 3, column VIT"),
        ("Name,VIT\nAna,4\nBen,\n", "in, row 3, column VIT"),
        ("Name,VIT,BM\nAna,4,1.250\n", "row 2, column BM"),
        ("Name,VIT,BM\nAna,4,7,5\n", "more cells than the header"),
        ("Name,VIT,BM\nAna,4,7\nBen,4", "middle of row 3"),
        ('Name,VIT\n"Ana,4\nBen,4\n', "row 2 opens a quote"),
        ("Name,VIT,Init\nAna,4,soon\n", "columns=init:-"),
        (workbook([["Name", "VIT", "Count"], ["Ana", 4, "=1+1"]]), "column Count: the formula"),
        ("Name,VIT\n", "no combatants"),
        ("add Ana vit=3\nadd Ben vitt=3\n", "in, line 2"),
        ("add Ana vit=3\nimport in\n", "imports itself"),
        ("add Ana vit=3\nundo\n", "cannot be part"),
        ("", "empty"),
        ("Once upon a time.\n", "not a roster"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ('{"a": 1}', "not a One Page Dungeon"),
        (dungeon()[:-9], "cut short"),
        (workbook(ROSTER)[:-30], "not a whole xlsx"),
        (vtt().replace(b'"x": 7', b'"x": 700'), "256x256"),
    ],
    ids=range(19),
)
def test_a_bad_file_is_refused_whole(gm, content, words):
    assert words in gm.refused(f"import {file(content)}", "invalid")


@pytest.mark.parametrize(
    "sample", [table_text(ROSTER).encode(), SCRIPT.encode(), workbook(ROSTER), dungeon(), vtt()], ids=range(5)
)
def test_damaged_input_gives_a_result_or_a_refusal(sample):
    random, outcomes = Random(1), set()
    for _ in range(150):
        at = random.randrange(len(sample))
        noise = random.choice([b"", b"-", b"999", b"1e300", b'"', b"null", b"\n", b",", random.randbytes(2)])
        gm = GM()
        reply = gm.table.run(f"import {file(sample[:at] + noise + sample[at + random.choice([0, 1, 3, 10**6]) :])}")
        assert len(gm.table.journal) == reply.ok
        assert gm.table.journal.fight_at(int(reply.ok)) == gm.fight
        outcomes.add(reply.ok)
    assert False in outcomes


@pytest.mark.parametrize(
    ("content", "location"),
    [
        ("Name,VIT\nAna,4\nBen,four\n", RowAndColumn(3, "VIT")),
        ('Name,VIT\n"Ana,4\n', Row(2)),
        ("add Ana vit=3\nadd Ben vitt=3\n", FileLine(2)),
        ("Name,HP\nAna,4\n", None),
    ],
    ids=range(4),
)
def test_a_fault_carries_its_file_and_location(gm, content, location):
    fault = gm.table.run(f"import {file(content)}").refusal
    assert (fault.file, fault.at) == ("in", location)
