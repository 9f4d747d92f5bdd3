"""What each format of export contains."""

import csv
import io
import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.support.cli import run
from tests.support.gm import GM
from tests.support.short_fight import short_fight
from tracker.core.event import Event
from tracker.core.house_rules import LEGEND, MARK
from tracker.core.structs import replace
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import Replay

HOSTILE = ["<img src=x>", "=1+1", "[a](b)", "*x*|`y`", "@all"]


@pytest.fixture
def save(tmp_path):
    with short_fight(tmp_path / "a.jsonl") as path:
        yield path


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_for_a_seat_has_no_spoilers_and_the_save_is_untouched(save, capsys, form):
    before = save.read_bytes()
    whole, theirs = (run(capsys, "export", save, "--format", form, *seat)[1] for seat in ([], ["--as", "ana"]))
    assert [("Spy" in text, "poisoned" in text, "Ana rerolls" in text) for text in (whole, theirs)] == [
        (True, True, True),
        (False, False, True),
    ]
    assert save.read_bytes() == before


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        assert all(value.startswith(("#", "data:")) for name, value in attrs if name in ("href", "src"))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("scene", ["link <b>A </svg>", "grid 5x5"])
def test_names_stay_text(tmp_path, capsys, scene):
    gm = GM(tmp_path / "a.jsonl")
    with gm.table.journal:
        place = "A1" if "grid" in scene else "<b>A"
        gm(";".join([scene, "title <script>", *(f'add "{name}" vit=1 at={place}' for name in HOSTILE), "start"]))
    html, markdown, table = (
        run(capsys, "export", tmp_path / "a.jsonl", "--format", form)[1] for form in ("html", "md", "csv")
    )
    for page in (Page(html.partition("</head>")[2]), Page(MarkdownIt("gfm-like").render(markdown))):
        assert page.tags.isdisjoint({"img", "script", "em"})
        assert all(name in page.text for name in HOSTILE)
    assert not [cell for row in csv.reader(io.StringIO(table)) for cell in row if cell.startswith(("=", "@"))]


@pytest.mark.parametrize(("old", "new"), [(b'{"n":11', b"junk"), (b'"wounded":2', b'"wounded":"two"')])
def test_a_damaged_save_is_shown_as_far_as_it_can_be_read(save, tmp_path, capsys, old, new):
    (tmp_path / "b.jsonl").write_bytes(save.read_bytes().replace(old, new))
    _, out, err = run(capsys, "export", tmp_path / "b.jsonl", "--format", "txt")
    assert ("Orc's turn" in out, "poisoned" in out, "line 12" in err) == (True, False, True)


def exported(save, form, *events):
    """Exports the save's first entry with these events in place of its own."""
    replay = Replay.open(save, GAMES)
    with replay.save:
        return FORMATS[form](replay, [replace(replay.entries[0], events=events)])


MARKED = (Event("note", "Dusk"), Event("move", "Ana moves", working=f"1 AD{MARK}"), Event("move", f"Orc runs{MARK}"))


@pytest.mark.parametrize("form", FORMATS)
def test_the_house_rule_mark_is_explained_once(save, form):
    text = exported(save, form, *MARKED)
    assert (Page(text).text if form == "html" else text).count(LEGEND) == 1


def test_json_has_the_legend_in_a_field_of_its_own(save):
    assert json.loads(exported(save, "json", *MARKED))["legend"] == LEGEND


def test_the_legend_adds_no_row_or_column_to_a_csv(save):
    headings, *rows = csv.reader(io.StringIO(exported(save, "csv", *MARKED)))
    assert ",".join(headings) == (
        "entry,time,round,seat,undone,kind,text,faces,entered,result,success,readout,working,secret,fight"
    )
    assert {len(row) for row in rows} == {len(headings)}
    assert [row[headings.index("working")] for row in rows] == ["", f"1 AD{MARK}; {LEGEND}", ""]
