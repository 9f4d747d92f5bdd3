from random import Random

import pytest

from tests.support.gm import GM
from tests.support.random_play import random_line
from tests.support.seats import played, told_of
from tracker.core.fight import Latest
from tracker.games import GAMES
from tracker.store.journal import Journal


def test_the_party_keeps_its_harm_and_gets_its_dice_back():
    gm = played("link Lane Mill; add Mira pc vit=7 at=Lane; add Wolf vit=3 at=Mill; start; wound Mira 2; pay Mira 3")
    assert gm("fight The crypt") == {"fight": 2}
    assert gm.dice("Mira") == {"ad": 5, "wounded": 2}
    shown = gm("show")
    assert [shown[key] for key in ("title", "round", "order", "zones")] == ["The crypt", 0, ["Mira"], []]


def test_only_untimed_effects_whose_holder_stays_are_kept():
    gm = played("add Odo pc vit=9 md=4; add Hag vit=9 md=4; start; effect Odo Cursed; effect Odo Dazed turns=3 of=Hag")
    gm("cast Odo Ward md=1 ongoing; cast Odo Haste md=1 ongoing turns=4; cast Hag Hex md=1 ongoing on=Odo; fight")
    assert gm.effects("Odo") == ["Cursed", "Ward"]
    assert gm.dice("Odo") == {"ad": 6, "md": 2, "committed": 1}


def test_waiting_wounds_land_for_a_fight_and_stop_a_rest():
    gm = played("add Odo pc vit=6 md=2; wound Odo 1")
    assert "take Odo" in gm.refused("rest Odo", "impossible")
    gm("fight")
    assert gm.dice("Odo") == {"ad": 3, "md": 2, "wounded": 1}


def test_engagements_stay_only_with_the_map():
    gm = played("game saga; add Ana pc; add Orc; add Imp; engage Ana Orc; engage Imp Ana; defeat Imp; fight stay")
    assert gm("show Ana")["engaged"] == ["Orc"]
    assert gm("fight; show Ana")["engaged"] == []


@pytest.mark.parametrize("seat", ["note alone", "seat ana Ana"])
def test_copies_are_numbered_afresh(seat, tmp_path):
    gm = played(f"game plain; add Ana pc; {seat}; add Orc x3; start; fight")
    assert gm("add Orc x2")["added"] == ["Orc 1", "Orc 2"]
    (tmp_path / "more.fight").write_text("add Orc x2\nadd Imp")
    assert gm(f"fight from={tmp_path}/more.fight")["added"] == ["Orc 1", "Orc 2", "Imp"]
    assert gm("defeat orc2; fight stay; add Orc")["added"] == ["Orc 2"]


def test_fog_memory_goes_with_the_map():
    gm = played("game plain; rule fog party; link A B C blind; add Ana pc at=A; seat ana Ana; start; place Ana B")
    known = gm("place Ana C; @ana show")["zones"]
    assert len(known) == 3
    assert gm("fight stay; @ana show")["zones"] == known
    assert gm("fight; link A B C blind; place Ana A; @ana show")["zones"] == ["A"]


def test_players_hear_only_the_heading_and_keep_their_seats():
    gm = played("game plain; add Ana pc; add Orc; add Spy secret; seat ana Ana; seat bo Orc; start")
    assert told_of(gm, "fight The crypt") == ["Fight 2: The crypt"]
    assert "now playing nobody: bo" in gm.reply.events[0].working
    assert gm("@bo show")["seats"] == {"ana": ["Ana"], "bo": []}
    gm.refused("@ana fight", "forbidden")


def test_a_rest_refills_and_ends_only_what_it_should():
    gm = played("game plain; add Vex pc hp=9/20 temp=4; add Lyra pc hp=5; counter Vex Slots 1/3 reset=rest")
    gm("counter Vex Arrows 2/9; effect Vex,Lyra Blessed turns=3; effect Vex Cursed; rest Vex")
    shown = gm("show Vex")
    assert (shown["hp"], shown["temp"], shown["counters"]) == (9, 0, {"Slots": 3, "Arrows": 2})
    assert (gm.effects("Vex"), gm.effects("Lyra")) == (["Cursed"], ["Blessed"])
    assert "number or all" in gm.refused("rest Vex heal=1d6", "invalid")


@pytest.mark.parametrize(
    ("game", "stats"), [(name, "vit=6" if name == "narateer" else "hp=9") for name in GAMES] + [("saga", "str=5")]
)
def test_a_rest_can_heal_everything(game, stats):
    gm = played(f"game {game}; add Ana pc {stats}; add Bo pc {stats}")
    whole = gm("show Ana")
    assert gm("wound Ana 2; show Ana") != whole
    assert gm("rest party heal=all; show Ana") == whole


def assert_nothing_is_left_over(fight):
    people, places = fight.combatants.keys(), {None, *fight.zones}
    assert fight.sheets.keys() == people >= fight.actions.keys()
    assert sorted(fight.order) == sorted(key for key, who in fight.combatants.items() if who.kind != "object")
    assert (fight.turns.round, fight.turns.active, fight.turns.delayed, fight.latest) == (0, None, (), Latest())
    for each in (*fight.squads.values(), *fight.groups.values()):
        assert people >= set(each.members) > set()
    for effect in fight.effects.values():
        assert effect.timing is None
        assert {*effect.bearers, effect.holder} <= {None, *people}
        assert effect.zone in places
    for key, sheet in fight.sheets.items():
        assert fight.combatants[key].init is None
        assert fight.combatants[key].zone in places
        assert people >= set(getattr(sheet, "engaged", ()))
        if body := getattr(sheet, "body", None):
            assert (body.used, sheet.pending, sheet.threats) == (0, 0, ())
            assert all(hold.effect in fight.effects for hold in body.holds)
    assert all(people >= set(seat.plays) for seat in fight.seats.values())
    assert all(people >= set(said.pair) for said in fight.apart.values())
    assert all(area.by in {None, *people} for area in fight.declared.values())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_any_fight_can_be_left_undone_and_reopened(game, seed, tmp_path):
    random, save, stats = Random(seed), tmp_path / "evening.jsonl", GAMES[game].sample_stats
    gm = GM(save, seed)
    gm(f"game {game}; rule fog {('off', 'party', 'own')[seed % 3]}; add Ana pc {stats}; seat ana Ana")
    for _ in range(4):
        for line in (random.choice(["link Gate Yard Hall", "grid 9x9"]), f"add Imp x3 {stats} squad", "start"):
            gm.table.run(line)
        for who in gm.fight.roster():
            gm.table.run(f'place "{who.name}" {"A1:F6" if gm.fight.grid else random.choice(["Gate", "Yard"])}')
        for _ in range(60):
            gm.table.run(random_line(random, gm.table))
        before = gm.fight
        gm(random.choice(["fight", "fight stay"]))
        after = gm.fight
        assert_nothing_is_left_over(after)
        assert (after.setup.rules, after.seats.keys()) == (before.setup.rules, before.seats.keys())
        for key, who in before.combatants.items():
            if who.side != "foe" and who.kind is None:
                assert after.actions.get(key) == before.actions.get(key)
                assert after.combatants[key].hp == who.hp
                assert after.sheets[key].counters == before.sheets[key].counters
        for seat in after.seats.values():
            assert gm(f"@{seat.name} show")["fight"] == before.setup.earlier_fights + 2
        with Journal.read(save, GAMES) as reopened:
            assert reopened.fight_at(len(reopened)) == after
        gm("undo")
        assert gm.fight == before
        gm("redo")
    gm.table.journal.close()
