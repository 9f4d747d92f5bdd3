"""A squad shares one place in the order and one turn."""

import json
from random import Random

import pytest

from tests.support.cli import run
from tests.support.gm import GM
from tracker.language.scripting import as_script

GOBLINS = ["Goblin 1", "Goblin 2", "Goblin 3"]
SETUP = "game plain; add Berit pc hp=24 init=15; add Goblin x3 hp=7 init=10 squad; add Ogre hp=30 init=5"


@pytest.fixture
def band(gm):
    gm(f"{SETUP}; start")
    return gm


def acting(gm, script="show"):
    return gm(f"{script}; show")["acting"]


def order(gm, script):
    return gm(f"{script}; show")["order"]


def test_a_squad_has_one_turn_and_one_line(band):
    band("effect Goblins Blessed turns=1; next")
    assert [event.text for event in band.reply.events] == [
        "Goblins' turn",
        "Goblin 1, Goblin 2 and Goblin 3 bear Blessed",
    ]
    assert band("show")["squads"] == {"Goblins": GOBLINS}
    assert acting(band) == GOBLINS
    assert band("next")["active"] == "Ogre"
    assert band.reply.events[0].text == "Blessed ends on Goblin 1, Goblin 2 and Goblin 3"


def test_the_turn_starts_for_each_standing_member(band):
    band("counter Goblins Dodge 1/1 reset=turn; spend Goblins Dodge; effect Goblins Burning damage=2; defeat gob2")
    band("effect Berit Marked of=gob2; effect Berit Hexed of=gob3 until=start; next")
    assert band.offers == ['wound "Goblin 1","Goblin 3" 2']
    assert [each["counters"]["Dodge"] for each in band("show Goblins")["combatants"]] == [1, 0, 1]
    assert band.effects("Berit") == []


def test_every_member_refreshes(gm):
    gm("add Mira pc vit=7 init=15; add Wolf x2 vit=3 init=10 squad; start; pay Wolves 2; next")
    assert gm.dice("wolf1") == gm.dice("wolf2") == {"ad": 3}


@pytest.mark.parametrize("verb", ["defeat", "remove"])
def test_the_turn_goes_on_without_the_active_member(band, verb):
    band(f"next; effect Berit Dazzled turns=0; {verb} gob1")
    assert (band("show")["active"], acting(band), band.effects("Berit")) == ("Goblin 2", GOBLINS[1:], ["Dazzled"])
    assert (acting(band, "next"), band.effects("Berit")) == (["Ogre"], [])


def test_removing_the_whole_squad_starts_the_next_turn(band):
    assert acting(band, "next; remove Goblins") == ["Ogre"]
    assert band.fight.squads == {}


def test_a_squad_delays_and_resumes_together(band):
    assert acting(band, "next; delay; defeat gob1") == ["Ogre"]
    assert acting(band, "act Goblins") == GOBLINS[1:]
    assert band.text("delay").count("lapses") == 1


def test_members_stay_together(band):
    assert order(band, "set gob2 init=20; add Imp init=10") == ["Berit", *GOBLINS, "Imp", "Ogre"]
    assert order(band, "set gob1 init=1") == ["Berit", "Imp", "Ogre", *GOBLINS]
    assert order(band, "order gob2 before Imp; order Berit after gob1") == [*GOBLINS, "Berit", "Imp", "Ogre"]
    assert order(band, "order gob3 before gob1")[:3] == ["Goblin 3", "Goblin 1", "Goblin 2"]


def test_a_saga_squad_is_as_slow_as_its_first_member(gm):
    assert order(gm, "game saga; add A pc; add B pc; add Orc; squad A,B; set A turn=slow") == ["Orc", "A", "B"]


def test_a_later_copy_joins_and_waits_only_if_the_squad_has_acted(band):
    assert acting(band, "rename Goblins Raiders; add Goblin squad; next") == [*GOBLINS, "Goblin 4"]
    assert "first acts next round" in band.text("add Goblin squad")
    assert acting(band, "next") == ["Ogre"]
    assert list(band("show")["squads"]) == ["Raiders"]


def test_changing_a_squad_gives_and_takes_no_turn(band):
    assert acting(band, "squad Berit Goblins; next") == GOBLINS
    assert acting(band, "squad Ogre Goblins; unsquad gob2") == GOBLINS
    assert acting(band, "next") == ["Ogre"]
    assert order(band, "unsquad Goblins") == ["Berit", "Goblin 1", "Goblin 3", "Goblin 2", "Ogre"]


@pytest.mark.parametrize(("name", "plural"), [("Wolf", "Wolves"), ("Harpy", "Harpies"), ("Bowman", "Bowmen")])
def test_a_squad_is_named_after_its_members(gm, name, plural):
    assert gm(f"game plain; add {name} x2 squad")["squad"] == plural


def test_squads_share_the_one_set_of_names(band):
    band("add Cask object; add Imp")
    for line in ("add Goblins", "zone Goblins", "rename Ogre goblins", "rename Goblins Ogre", "squad Imp,Ogre foes"):
        band.refused(line, "invalid")
    assert "needs more" in band.refused("squad Ogre", "invalid")
    assert "object" in band.refused("squad Cask,Ogre", "impossible")
    assert "Not in a squad" in band.refused("unsquad Ogre", "impossible")


def test_a_script_keeps_the_squads(band):
    band("squad Ogre Goblins; rename Goblins Mob")
    copy = GM()
    assert copy(as_script(band.fight) + "show")["squads"] == {"Mob": [*GOBLINS, "Ogre"]}


def test_reinforcements_join_the_squad_and_do_not_move_it(band, tmp_path):
    (tmp_path / "more.fight").write_text("add Goblin x2 hp=7 squad\nplace Goblins gate\n")
    band(f"import {tmp_path / 'more.fight'}")
    assert [each["at"] for each in band("show Goblins")["combatants"]] == [None, None, None, "gate", "gate"]


def test_a_party_brings_its_squads_from_a_save(gm, tmp_path):
    old = GM(tmp_path / "old.jsonl")
    old("game plain; add Hound x2 ally squad")
    old.table.journal.close()
    assert gm(f"import {tmp_path / 'old.jsonl'} party; show")["squads"] == {"Hounds": ["Hound 1", "Hound 2"]}


def test_each_member_is_counted_a_turn(tmp_path, capsys):
    gm = GM(tmp_path / "fight.jsonl")
    gm(f"{SETUP}; defeat gob3; start; next; next")
    gm.table.journal.close()
    found = json.loads(run(capsys, "stats", tmp_path / "fight.jsonl", "--json")[1])
    assert [each["turns"] for each in found["combatants"]] == [1, 1, 1, 0, 1]


@pytest.mark.parametrize("seed", range(8))
def test_everyone_starts_one_turn_a_round_whatever_the_squads_do(gm, seed):
    random, people = Random(seed), "ABCDEF"
    gm("game plain; " + "; ".join(f"add {name} init={random.randint(1, 4)}" for name in people))
    gm("effect * Marked")
    lines = ["next", "next", "delay", "act {0}", "squad {0},{1}", "squad {0} Team", "unsquad {0}", "set {0} init={2}"]
    started = []
    for _ in range(200):
        line = random.choice([*lines, "order {0} after {1}"]).format(*random.sample(people, 2), random.randint(1, 4))
        for event in gm.table.run(line).events:
            if event.topic == "round":
                assert sorted(started) in ([], sorted(gm.fight.combatants)), line
                started = []
            elif event.topic == "effect":
                started += event.about
        assert sorted(gm.fight.order) == sorted(gm.fight.combatants), line
        for squad in gm.fight.squads.values():
            at = gm.fight.order.index(squad.members[0])
            assert gm.fight.order[at : at + len(squad.members)] == squad.members, line
    assert gm.fight.turns.round > 5
