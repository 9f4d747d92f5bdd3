"""The statistics, read from the JSON that `tracker stats` prints."""

import json

import pytest

from tests.support.cli import run
from tests.support.short_fight import short_fight


@pytest.fixture
def save(tmp_path):
    with short_fight(tmp_path / "a.jsonl") as path:
        yield path


def test_statistics_leave_out_the_undone_and_the_breaks(save, capsys):
    found = json.loads(run(capsys, "stats", save, "--json")[1])
    ana, orc, _ = found["combatants"]
    assert [ana[key] for key in ("spent", "checks", "passed", "dots", "expected", "turns")] == [2, 1, 1, 3, 1.25, 2]
    assert (ana["seconds_a_turn"], orc["seconds_a_turn"], orc["wounds"], orc["passed"]) == (150, 240, 2, 0)
    assert [(each["round"], each["foes"]) for each in found["strength"]] == [(0, 2), (1, 0.5), (2, 0.5)]
