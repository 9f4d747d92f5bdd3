"""A fight's summary and statistics tell of that fight alone, and tell it truly."""

import pytest

from tests.support.gm import GM
from tracker.games import GAMES
from tracker.review.chapters import chapters
from tracker.review.replay import Replay
from tracker.review.statistics import statistics
from tracker.review.summary import summary

TABLE = """game plain; grid 20x9; add Mira pc hp=20 init=9 at=G3; add Odo pc hp=10 init=8 at=A2
add Orc x2 hp=9 init=1 at=H4:H5; seat ana Mira; start;"""
ENDED = TABLE + "wound Mira 10; heal Mira 2; attack Mira orc1 damage=9; wound orc1 9; end;"
ODO_LOST = TABLE + "wound Odo 10; defeat Odo; defeat foes; end;"
RAT = "fight; add Rat hp=2; start;"
LURKER = TABLE + "add Lurker secret hp=20 init=0 at=I5;"
BLAST = "@ana area burst by=Mira at=H5 size=10ft damage=4;"


@pytest.fixture
def replayed(tmp_path):
    """Plays a script in a new save, and opens its replay."""
    opened = []

    def play(script, seat=None):
        path = tmp_path / f"{len(opened)}.jsonl"
        gm = GM(path)
        with gm.table.journal:
            gm(script)
        opened.append(Replay.open(path, GAMES, seat))
        return opened[-1]

    yield play
    for replay in opened:
        replay.save.close()


def account(replay, at=-1):
    found = summary(replay, chapters(replay)[at])
    tallies = [(each.name, each.dealt, each.wounds, each.healed, each.defeats) for each in found.statistics.combatants]
    return found.outcome.text, tallies, found.statistics.strength, found.turning_points


@pytest.mark.parametrize("seat", [None, "ana"])
@pytest.mark.parametrize(
    "after", ["rest party heal=all", "heal foes 5", "wound Odo 10", "defeat foes", "remove foes", "add Rat hp=2"]
)
def test_nothing_after_the_end_changes_the_summary(replayed, after, seat):
    assert account(replayed(ENDED + after, seat)) == account(replayed(ENDED, seat))


def test_an_end_that_was_undone_closes_nothing(replayed):
    assert statistics(replayed(ENDED + "undo; heal Mira 3")).combatants[0].healed == 5


@pytest.mark.parametrize("after", ["rest party heal=all", "heal Mira 8; fight"])
def test_statistics_stop_at_the_end(replayed, after):
    found = statistics(replayed(ENDED + after))
    assert (found.combatants[0].healed, found.fights[0].strength[-1].party) == (2, 1.6)
    assert found.strength == found.fights[-1].strength


def test_the_totals_of_a_lone_fight_run_on_as_in_the_last_release(replayed):
    found = statistics(replayed(ENDED + "heal Mira 8; wound Odo 5"))
    assert (found.strength[-1].party, found.combatants[1].wounds, found.combatants[0].healed) == (1.5, 5, 2)
    assert (found.fights[0].strength[-1].party, found.fights[0].combatants[1].wounds) == (1.6, 0)


def test_healing_between_two_parts_is_in_neither(replayed):
    text, tallies, *_ = account(replayed(ENDED + "heal orc1 3; start; attack Mira orc1 damage=3; wound orc1 3"))
    assert text.startswith("Part 1: The fight ended")
    assert text.endswith("The foes lost Orc 1.")
    assert (tallies[0], tallies[2]) == (("Mira", 12, 10, 2, 2), ("Orc 1", 0, 12, 0, 0))


@pytest.mark.parametrize("seat", [None, "ana"])
@pytest.mark.parametrize(
    ("script", "text"),
    [
        (ODO_LOST + RAT + "defeat Rat; end", "The party won in 1 round. The foes lost Rat."),
        (ODO_LOST + RAT + "defeat Mira; end", "The foes won in 1 round. The party lost Mira."),
        (
            ODO_LOST + "revive Odo; heal Odo 1;" + RAT + "wound Odo 1",
            "The fight is unfinished, in round 1. The party lost Odo.",
        ),
        (
            ODO_LOST + RAT + "revive Odo; heal Odo 1; wound Odo 1",
            "The fight is unfinished, in round 1. The party lost Odo.",
        ),
        (TABLE + "defeat party; end;" + RAT + "defeat Rat; end", "Both sides fell in 1 round. The foes lost Rat."),
        (TABLE + "wound foes 9; defeat party; end; fight stay", "The fight has not started."),
    ],
)
def test_only_those_who_fell_in_a_fight_are_lost_in_it(replayed, script, text, seat):
    assert account(replayed(script, seat))[0] == text


def test_someone_who_fell_on_another_evening_is_not_lost_again(replayed, tmp_path):
    replayed(ODO_LOST)
    evening = replayed(f'game plain; import "{tmp_path / "0.jsonl"}" party; add Rat hp=2; start; defeat Rat; end')
    assert account(evening)[0] == "The party won in 1 round. The foes lost Rat."


@pytest.mark.parametrize(
    ("script", "dealt"),
    [
        (BLAST + "wound caught 4", 12),
        (BLAST + "next; wound Lurker 2; wound Lurker 1", 2),
        (BLAST + "next; next; next; next; next; next; next; next; next; next; wound Lurker 4", 0),
        ("@ana area burst by=Mira at=J5 radius=1sp damage=4; next; wound Lurker 4", 4),
        ("@ana area burst by=Mira at=H5 size=10ft; next; wound Lurker 4", 0),
        (BLAST + "undo; wound Lurker 4", 0),
    ],
)
def test_a_players_area_is_credited_with_its_hidden_victims(replayed, script, dealt):
    assert statistics(replayed(LURKER + script)).combatants[0].dealt == dealt


def test_the_player_is_not_told_that_their_area_caught_someone_hidden(replayed):
    found = statistics(replayed(LURKER + BLAST + "reveal Lurker; wound caught 4", "ana"))
    assert found.combatants[0].hits == 2


@pytest.mark.parametrize(
    ("script", "points"),
    [
        ("defeat orc1; next; remove orc2; end", []),
        ("remove orc2; defeat orc1; end", ["Orc 1, the last foe standing, falls."]),
        ("defeat orc2; defeat orc1; end", ["Orc 1, the last foe standing, falls."]),
    ],
)
def test_the_last_foe_standing_stood_alone(replayed, script, points):
    assert [each.text for each in account(replayed(TABLE + script))[3] if each.kind == "last foe"] == points
