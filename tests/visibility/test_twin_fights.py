"""Generated fights that differ only in what a seat cannot know must give it the same bytes."""

from math import inf

import pytest

from tests.support.twins.play import Twins
from tests.support.twins.scene import SCENES
from tracker.clients import picklist
from tracker.store import writer

STEPS = 25


@pytest.fixture(autouse=True)
def _no_clock(monkeypatch):
    monkeypatch.setattr(writer, "_now", lambda: "2030-01-01T20:00:00Z")
    monkeypatch.setattr(picklist, "MOST_SECONDS", inf)


@pytest.mark.parametrize("scene", SCENES, ids=str)
def test_a_seat_is_given_the_same_by_both(scene, tmp_path):
    twins = Twins(scene, 0, tmp_path)
    twins.play(STEPS)
    assert twins.secrets > STEPS / 2
    assert twins.actions
