"""What each format of export contains."""

import csv
import io
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.support.cli import run
from tests.support.gm import GM
from tests.support.short_fight import short_fight
from tracker.export import FORMATS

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
    for page in (Page(html), Page(MarkdownIt("gfm-like").render(markdown))):
        assert page.tags.isdisjoint({"img", "script", "em"})
        assert all(name in page.text for name in HOSTILE)
    assert not [cell for row in csv.reader(io.StringIO(table)) for cell in row if cell.startswith(("=", "@"))]


@pytest.mark.parametrize(("old", "new"), [(b'{"n":11', b"junk"), (b'"wounded":2', b'"wounded":"two"')])
def test_a_damaged_save_is_shown_as_far_as_it_can_be_read(save, tmp_path, capsys, old, new):
    (tmp_path / "b.jsonl").write_bytes(save.read_bytes().replace(old, new))
    _, out, err = run(capsys, "export", tmp_path / "b.jsonl", "--format", "txt")
    assert ("Orc's turn" in out, "poisoned" in out, "line 12" in err) == (True, False, True)
