"""What the GM sets up before `start` is in no player's log."""

import re
from pathlib import Path

import pytest

from tests.support.gm import GM
from tests.support.seats import heard, played, told_of
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import Replay

PARTY = "game plain; add Mira pc hp=9 init=9; add Orc hp=9 init=1; seat ana Mira"
FROZEN = sorted((Path(__file__).parents[1] / "frozen" / "1").glob("*.jsonl"))


def replay_of(path, script):
    gm = GM(path)
    gm(script)
    gm.table.journal.close()
    return Replay.open(path, GAMES, "ana")


@pytest.mark.parametrize(
    "set_up",
    [
        "add Lich hp=90; hide Lich",
        "add Dragon; undo; redo; undo",
        "rename Orc Mimic; rename Mimic Orc",
        "wound Orc 1d4",
        "effect Orc Cursed",
        "link Hall Crypt; place Orc Crypt",
        "set Orc init=1d4",
        "add Rat hp=1d4 init=1d4",
        "seat me gm; @me add Rat init=0",
    ],
)
def test_the_log_is_the_same_whatever_was_set_up(set_up):
    assert heard(played(f"{PARTY}; {set_up}; say ready; start")) == heard(played(f"{PARTY}; say ready; start"))


@pytest.mark.parametrize(
    "line", ["say hello", "roll 1d20", "check Orc +2", "attack Orc Mira hit=+3 damage=1d4", "@ana attack Mira Orc"]
)
def test_play_before_the_start_is_told(line):
    assert told_of(played(PARTY), line)


def test_a_player_can_undo_before_the_start():
    gm = played(f"{PARTY}; @ana say oops")
    assert (gm.reply.entry, gm.text("@ana undo"), gm.reply.entry) == (1, "Undid 1: ana: oops", 2)


def test_an_import_that_starts_the_fight_is_told_from_the_start_on(tmp_path):
    script = tmp_path / "trap.fight"
    script.write_text("add Mimic init=0\nrename Mimic Chest\nstart\n")
    assert told_of(played(PARTY), f'import "{script}"') == ["Round 1", "Mira's turn"]


@pytest.mark.parametrize("ending", ["", "start; next"])
def test_no_state_or_export_has_a_spoiler(tmp_path, ending):
    set_up = "add Lich; say hello; hide Lich; add Mimic; roll 1d6; rename Mimic Chest; add Wyrm; say hm; remove Wyrm"
    replay = replay_of(tmp_path / "save.jsonl", f"{PARTY}; {set_up}; {ending}")
    states = [repr(replay.fight_at(n)) for n in range(len(replay) + 1)]
    exports = [write(replay, replay.entries) for write in FORMATS.values()]
    replay.save.close()
    assert all("Chest" in state for state in states)
    assert not re.search("Lich|Mimic|Wyrm", " ".join(states + exports))


def test_a_seat_with_an_empty_log_is_shown_the_set_up(tmp_path):
    replay = replay_of(tmp_path / "save.jsonl", PARTY)
    assert (len(replay), [who.name for who in replay.last.roster()]) == (0, ["Mira", "Orc"])
    assert all(write(replay, []) for write in FORMATS.values())
    replay.save.close()


def test_the_set_up_in_a_save_of_the_last_release_is_private_too():
    topics = []
    for path in FROZEN:
        whole = Replay.open(path, GAMES)
        for seat in (each for each in whole.last.seats.values() if not each.gm):
            entries = Replay(whole.save, seat.name).entries
            topics += [(entry.round, event.topic) for entry in entries for event in entry.events]
        whole.save.close()
    assert topics
    assert {(0, "roster"), (0, "setup"), (0, "map")}.isdisjoint(topics)
