import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.gm import GM
from tests.support.stat_blocks import ACTIONS, written

WOLF = "```statblock\nname: Fen Wolf (Homebrew)\nhp: 9\nac: 12\nspeed: 9 m\n```\n"


def encounter(*creatures):
    return "```encounter\ncreatures:\n" + "".join(f"  - {each}\n" for each in creatures) + "```\n"


def test_an_encounter_in_all_its_forms(gm):
    note = encounter(
        "2: Imp, 5, 13, -1",
        "[[Ox]]",
        "1d1: [[beasts/ox|Ox]], 30, ally",
        "[[Ox, Daisy], 7, 8]",
        "Lurker, Pale, 4, , 2, hidden",
        "{creature: Ox, name: No, hp: 3}",
    )
    gm("game plain; add Ox hp=20 ac=9 scores=str:4; action Ox gore hit=+3; keep Ox; remove Ox")
    assert gm(f"import {written(note)}")["added"] == ["Imp 1", "Imp 2", "Ox 1", "Ox 2", "Daisy", "Lurker, Pale", "No"]
    daisy = gm("show Daisy")
    assert (daisy["hp"], daisy["scores"], daisy["actions"]) == (7, {"ac": 8, "str": 4}, ["gore"])
    assert [gm("show ox2")[key] for key in ("hp", "side")] == [30, "ally"]
    assert [who.name for who in gm.fight.roster() if who.secret] == ["Lurker, Pale"]


def test_an_encounter_uses_the_stat_blocks_of_its_note(gm):
    table = "```encounter-table\ncreatures:\n- 2: Fen Wolf\n---\ncreatures:\n- Imp, 3\n```"
    assert gm(f"game plain; import {written(WOLF + table)}")["added"] == ["Fen Wolf 1", "Fen Wolf 2", "Imp"]
    assert [gm("show fen2")[key] for key in ("hp", "move")] == [9, 6]


def test_an_encounter_works_in_any_game_that_has_its_creatures(gm):
    gm("add Imp vit=3; keep Imp; remove Imp")
    assert gm(f"import {written(encounter('2: imp'))}")["added"] == ["Imp 1", "Imp 2"]


@pytest.mark.parametrize(
    "note",
    [
        "".join(f"> {line}\r\n" for line in WOLF.splitlines()),
        "---\nstatblock: true\nname: Fen Wolf\nhp: 9\n---\nProse",
        "---\nstatblock: inline\nname: Fen Wolf\nhp: 9\n---\n```statblock\ncreature: Fen Wolf\n```",
        "```statblock\nname: Fen Wolf\nac: &n 9\nhp: *n\ncr: !!python/name:os.getcwd x\n```",
    ],
)
def test_other_ways_to_write_a_stat_block(gm, note):
    assert len(gm(f"game plain; import {written(note)}")["added"]) == 1
    assert gm("show fen")["hp"] == 9


def test_the_characters_of_improved_initiative_are_pcs(gm):
    block = {"Name": "Old", "HP": {"Value": 11}, "InitiativeModifier": 5, "Abilities": {"Dex": 14}}
    export = {
        "PersistentCharacters.a": json.dumps({"Name": "Wren", "CurrentHP": 0, "StatBlock": block}),
        "Spells.b": "{}",
    }
    assert "passed over: 1 spell" in gm.text(f"game plain; import {written(export)}")
    assert [gm("show Wren")[key] for key in ("side", "hp", "max_hp")] == ["pc", 0, 11]
    assert [sheet.init_dice for sheet in gm.fight.sheets.values()] == ["1d20+7"]
    assert gm("import blocks.txt keep; remove Wren; add Wren; show Wren")["hp"] == 11


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(30))
REFUSED = {
    "Foundry actor": {"name": "Imp", "type": "npc", "system": {}, "items": []},
    "donjon dungeon": {"cells": [], "rooms": [], "settings": {}},
    "5etools": {"monster": []},
    "no stat blocks": [{"name": "Spark", "level": 1}],
    "Markdown fence": '```json\n[{"name": "Imp", "hp": 3}]\n```',
    "cut short": '[{"name": "Imp", "hp": 3',
    "limit of 40 levels": "[" * 100_000,
    "past the limit of 40": "```statblock\nname: " + "[" * 50 + "]" * 50 + "\n```",
    "limit of 5,000 stat blocks": [{}] * 5001,
    "limit of 1,000,000 values": "[" + "{}," * 1_000_001 + "{}]",
    "aliases written out": f"```statblock\n{BOMB}```",
    "line 4: its YAML cannot be read": "Prose\n```statblock\nname: Imp\nhp: a: b\n```",
    "line 2: its statblock block is never closed": "Prose\n```statblock\nname: Imp\n",
    "Imp has no stats here and is not in the bestiary": encounter("3: Imp"),
    "cannot be read. Write it as": encounter("{many: Imp}"),
    "Imp: ": encounter("2000: Imp, 3"),
    '"added" cannot be used': [{"name": "added", "hp": 3}],
    'entry "a" cannot be read': {"ImprovedInitiative.Creatures.a": "{"},
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(gm, cause):
    gm("game plain")
    assert cause in gm.refused(f"import {written(REFUSED[cause])}", "invalid")


def test_yaml_that_holds_itself_is_refused(gm):
    name = written("```statblock\nname: &a [*a, *a, *a]\n```")
    assert "recursive" in gm.refused(f"import {name}", "invalid")


KEYS = st.sampled_from(
    [
        *("name", "desc", "hp", "ac", "speed", "size", "stats", "saves", "actions", "legendary_actions", "usage"),
        *("type", "times", "damage", "damage_dice", "attack_bonus", "dc", "damage_resistances", "dex", "hit_dice"),
    ]
)
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.text(max_size=8) | st.sampled_from([*ACTIONS, *ACTIONS.values()])
)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner), max_leaves=12)


@settings(deadline=None, max_examples=150)
@given(st.dictionaries(KEYS, VALUES))
def test_whatever_the_fields_hold_the_creature_comes_in_and_its_actions_work(fields):
    gm = GM()
    gm(f"game plain; import {written([fields | {'name': 'Odd', 'hit_points': 5}])} keep; add Odd; add Mira hp=9 ac=9")
    for action in gm("show Odd")["actions"]:
        assert "Mira" in gm.text(f'use Odd "{action}" Mira')
        gm("undo")
