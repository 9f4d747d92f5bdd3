"""The timeline of a review."""

import pytest
from rich.cells import cell_len

from tests.support.recaps import saved
from tracker.games import GAMES
from tracker.review.replay import Replay
from tracker.ui.draw.review import timeline
from tracker.ui.playhead import Playhead

FIGHT = "add Orc hp=9 init=5; start; next; next; next; end"
FIRST = f"game plain; title Ambush at the ford; {FIGHT}"
EVENING = f"{FIRST}; fight 地下の墓所; {FIGHT}; fight; {FIGHT}"


def drawn(tmp_path, script, widths):
    replay = Replay.open(saved(tmp_path / "a.jsonl", script), GAMES)
    with replay.save:
        head = Playhead(replay)
        every = [timeline(head.rounds, head.at, len(replay), columns, head.chapters) for columns in widths]
    return [["".join(words for words, _ in row) for row in rows] for rows in every]


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        (118, ["Fight 1: Ambush at the ford", "Fight 2: 地下の墓所", "Fight 3"]),
        (48, ["1: Ambush at the …", "2: 地下の墓所", "Fight 3"]),
        (18, ["1", "2", "3"]),
    ],
)
def test_each_fight_is_named_under_its_mark_as_fully_as_there_is_room_for(tmp_path, columns, names):
    [(track, labels)] = drawn(tmp_path, EVENING, [columns])
    marks = [at for at, each in enumerate(track) if each == "┳"]
    assert [cell_len(labels[: labels.index(name)]) for name in names] == marks


def test_a_fight_alone_has_only_its_rounds(tmp_path):
    [(track, labels)] = drawn(tmp_path, FIRST, [78])
    assert ("┳" in track, labels.split()) == (False, ["R1", "R2", "R3", "R4"])


def test_it_fits_any_width(tmp_path):
    widths = range(2, 80)
    for columns, (track, labels) in zip(widths, drawn(tmp_path, f"{EVENING}; fight Last", widths), strict=True):
        assert cell_len(labels) <= len(track) == columns
