import pytest

from tracker.importers.stat_blocks.abilities import read_abilities
from tracker.importers.stat_blocks.actions import make_actions
from tracker.importers.stat_blocks.resistances import read_types
from tracker.importers.stat_blocks.values import Fields

MELEE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "


def actions_of(actions):
    made = make_actions(read_abilities(Fields({"actions": actions})), lambda options: options)
    return {each.name: each.options for each in made.actions}


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("1 piercing damage.", "1"),
        ("1d4 − 1 piercing damage.", "1d4-1"),
        ("dice:1d6 + 1|text(4) (1d6 + 1) cold damage.", "1d6+1"),
        (
            "4 (1d8) cold damage, or 5 (1d10) cold damage if used with two hands, plus 2 (1d4) acid damage.",
            "1d8+1d4[acid]",
        ),
        ("4 (1d8) Cold damage, plus 2 (1d4) Cold damage if the attack roll had Advantage.", "1d8"),
        ("4 (1d8) cold damage, and it must make a DC 9 Wisdom saving throw, taking 7 (2d6) acid damage.", "1d8"),
        ("The target is stuck, and takes 3 (1d6) acid damage at the start of its turns.", None),
    ],
)
def test_only_the_damage_of_every_hit_is_rolled(text, damage):
    assert actions_of([{"name": "Nip", "desc": MELEE + text}])["Nip"].get("damage") == damage


@pytest.mark.parametrize(
    ("text", "combo"),
    [
        ("It makes two hook attacks.", "Hooks:2"),
        ("It makes two melee attacks.", "Nip:2"),
        ("It makes two ranged attacks.", "Dart:2"),
        ("It makes one Nip attack and two Hook attacks.", "Nip,Hooks:2"),
        ("It makes two attacks: one with its nip and one with its hooks or two with its darts.", "Nip,Hooks"),
        ("It makes three attacks, using Dart or Nip in any combination.", "Dart:3"),
        ("It attacks twice with its hooks.", "Hooks:2"),
        ("It makes as many nip attacks as it has heads.", None),
    ],
)
def test_a_multiattack_is_read_from_its_text(text, combo):
    texts = {"Multiattack": text, "Nip": MELEE, "Hooks": MELEE, "Dart": "Ranged Attack Roll: +2, range 30 ft."}
    actions = actions_of([{"name": name, "desc": desc} for name, desc in texts.items()])
    assert actions.get("Multiattack", {}).get("combo") == combo


@pytest.mark.parametrize(
    "actions",
    [
        [
            {
                "name": "Breaths",
                "usage": {"type": "recharge on roll", "min_value": 5},
                "desc": "It uses one of the following.\nHot Breath. A 20-foot line. DC 9 Dexterity saving throw.\n"
                "Damp Breath. A 15-foot cone. DC 8 Strength saving throw.",
            }
        ],
        "<p><strong>Breaths (Recharge 5-6).</strong> It uses one of the following.</p>"
        "<p><strong>Hot Breath.</strong> A 20-foot line. DC 9 Dexterity saving throw.</p>"
        "<p><strong>Damp Breath.</strong> A 15-foot cone. DC 8 Strength saving throw.</p>",
    ],
)
def test_alternative_breaths_share_a_counter(actions):
    assert actions_of(actions) == {
        "Hot Breath": {"shape": "line", "size": "20ft", "save": "dex", "dr": "9", "spends": "Breaths"},
        "Damp Breath": {"shape": "cone", "size": "15ft", "save": "str", "dr": "8", "spends": "Breaths"},
    }


def test_typed_fields_stand_in_for_what_the_text_lacks():
    damage = [{"damage_dice": "2d4", "damage_type": {"name": "Acid"}}]
    dc = {"dc_type": {"index": "dex"}, "dc_value": 12, "success_type": "half"}
    assert actions_of(
        [
            {"name": "Multiattack", "actions": [{"action_name": "Nip", "count": "3"}]},
            {"name": "Nip", "attack_bonus": 3, "damage": damage},
            {"name": "Spit", "desc": "A 10-foot cone.", "dc": dc, "damage": damage},
        ]
    ) == {
        "Multiattack": {"combo": "Nip:3"},
        "Nip": {"hit": "+3", "damage": "2d4", "type": "acid"},
        "Spit": {"shape": "cone", "size": "10ft", "save": "dex", "dr": "12"}
        | {"damage": "2d4", "type": "acid", "half": "yes"},
    }


def test_spellcasting_is_no_attack():
    text = "It casts a spell (spell save DC 13, +5 to hit with spell attacks)."
    assert actions_of([{"name": "Spellcasting", "desc": text}]) == {}


@pytest.mark.parametrize(
    ("line", "always", "conditional"),
    [
        ("Acid, cold, and fire", ["acid", "cold", "fire"], []),
        ("fire, piercing and slashing from iron", ["fire"], ["piercing and slashing from iron"]),
        ("cold, fire while asleep; acid", ["acid"], ["cold, fire while asleep"]),
        ("nonmagical piercing, slashing", [], ["nonmagical piercing, slashing"]),
    ],
)
def test_a_resistance_with_a_condition_is_kept_apart(line, always, conditional):
    types = read_types(line)
    assert (types.always, types.conditional) == (always, conditional)
