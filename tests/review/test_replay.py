"""Seeing a saved fight as it was at any entry, and filtering its log."""

import pytest

from tests.support.examples import EXAMPLES, begin, play
from tests.support.short_fight import short_fight
from tracker.core.commands.step import Step
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import EventKind, Filter, Replay
from tracker.visibility.view import seen_by


@pytest.fixture
def save(tmp_path):
    with short_fight(tmp_path / "a.jsonl") as path:
        yield path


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
        assert theirs.last == seen_by(replay.last, replay.game, seat)


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        (Filter(words="ANA rerolls"), [7]),
        (Filter(kind=EventKind.ROLLS, who=1), [6, 7, 8, 13]),
        (Filter(kind=EventKind.ROLLS, who=1, hides_undone=True), [6, 7, 13]),
        (Filter(kind=EventKind.NOTES), [12]),
    ],
)
def test_search_and_filters(save, filters, numbers):
    replay = Replay.open(save, GAMES)
    with replay.save:
        assert [entry.n for entry in replay.filtered(filters)] == numbers
