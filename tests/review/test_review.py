import csv
import io
import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.support.cli import run
from tests.support.examples import EXAMPLES, begin, play
from tests.support.gm import GM
from tracker.core.commands.step import Step
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import Filter, Replay
from tracker.store import writer
from tracker.visibility.view import seen_by

HOSTILE = ["<img src=x>", "=1+1", "[a](b)", "*x*|`y`", "@all"]


@pytest.fixture
def save(tmp_path, monkeypatch):
    times = iter(f"2030-01-01T10:{minute:02}:00Z" for minute in (*range(13), *range(40, 60)))
    monkeypatch.setattr(writer, "_now", lambda: next(times))
    gm = GM(tmp_path / "a.jsonl")
    gm("""
        add Ana pc vit=8 init=9; add Orc vit=4 init=5; add Spy vit=2 secret; seat ana Ana; start
        check Ana +1 v2 faces=1,0; reroll misses faces=2; check Ana v1 faces=1; undo
        next; wound Orc 2; note the well is poisoned; attack Orc Ana faces=0; remove Spy; next
    """)
    with gm.table.journal:
        yield tmp_path / "a.jsonl"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_entry_shows_the_live_state_and_no_rule_runs(example, tmp_path, monkeypatch):
    gm = begin(example, tmp_path / "a.jsonl")
    with gm.table.journal:
        states = {reply.entry: gm.fight for _, _, reply in play(gm, 9, 120) if reply.entry}
        gm("seat watcher")
    monkeypatch.setattr(Step, "perform", lambda *_: pytest.fail("a rule ran"))
    replay = Replay.open(tmp_path / "a.jsonl", GAMES)
    with replay.save:
        assert {n: replay.fight_at(n) for n in states} == states
        assert all(export(replay, replay.entries) for export in FORMATS.values())
        seat = replay.last.seat("watcher")
        theirs = Replay(replay.save, seat.name)
        assert theirs.last == seen_by(replay.fight_at(theirs.source(len(theirs))), replay.game, seat)


def test_statistics_leave_out_the_undone_and_the_breaks(save, capsys):
    found = json.loads(run(capsys, "stats", save, "--json")[1])
    ana, orc, _ = found["combatants"]
    assert [ana[key] for key in ("spent", "checks", "passed", "dots", "expected", "turns")] == [2, 1, 1, 3, 1.25, 2]
    assert (ana["seconds_a_turn"], orc["seconds_a_turn"], orc["wounds"], orc["passed"]) == (150, 240, 2, 0)
    assert [(each["round"], each["foes"]) for each in found["strength"]] == [(0, 2), (1, 0.5), (2, 0.5)]


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        (Filter(words="ANA rerolls"), [7]),
        (Filter(kind="rolls", who=1), [6, 7, 8, 13]),
        (Filter(kind="rolls", who=1, hides_undone=True), [6, 7, 13]),
        (Filter(kind="notes"), [12]),
    ],
)
def test_search_and_filters(save, filters, numbers):
    replay = Replay.open(save, GAMES)
    with replay.save:
        assert [entry.n for entry in replay.filtered(filters)] == numbers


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


def test_no_file_is_replaced_unasked(save, tmp_path, capsys):
    out = tmp_path / "recap.md"
    out.write_text("mine")
    export = ("export", save, "--format", "md", "-o")
    assert [
        run(capsys, *args)[0] for args in ((*export, out), (*export, save, "--force"), ("branch", save, "--at", 2, out))
    ] == [1, 1, 1]
    assert out.read_text() == "mine"
    assert (run(capsys, *export, out, "--force")[0], out.read_text(encoding="utf-8")[0]) == (0, "#")


def test_a_branch_plays_on_with_its_own_history(save, tmp_path, capsys):
    assert "from 1 to 15" in run(capsys, "branch", save, "--at", 16, tmp_path / "b.jsonl")[2]
    run(capsys, "branch", save, "--at", 9, tmp_path / "b.jsonl")
    gm = GM(tmp_path / "b.jsonl")
    with gm.table.journal:
        assert gm("redo; show Ana")["dice"]["used"] == 3


@pytest.mark.parametrize(("old", "new"), [(b'{"n":11', b"junk"), (b'"wounded":2', b'"wounded":"two"')])
def test_a_damaged_save_is_shown_as_far_as_it_can_be_read(save, tmp_path, capsys, old, new):
    (tmp_path / "b.jsonl").write_bytes(save.read_bytes().replace(old, new))
    _, out, err = run(capsys, "export", tmp_path / "b.jsonl", "--format", "txt")
    assert ("Orc's turn" in out, "poisoned" in out, "line 12" in err) == (True, False, True)
