from tracker.core.commands.highlight import Highlight
from tracker.table import live_highlights


def test_marks_are_shown_together_and_each_goes_in_its_own_time(monkeypatch):
    marks = live_highlights.LiveHighlights()
    for now, source, zone in ((0, "ana", 1), (4, "ben", 2)):
        monkeypatch.setattr(live_highlights, "monotonic", lambda now=now: now)
        marks.show(source, Highlight(zones=(zone,)))
    assert (marks.highlight.zones, marks.seconds_left) == ((2, 1), live_highlights.SECONDS_SHOWN - 4)
    monkeypatch.setattr(live_highlights, "monotonic", lambda: live_highlights.SECONDS_SHOWN)
    assert marks.highlight.zones == (2,)
    marks.show("ben", Highlight())
    assert (marks.highlight, marks.seconds_left) == (Highlight(), None)
