"""Invented creatures, written as each format of stat block writes them."""

import json
from pathlib import Path

ACTIONS = {
    "Multiattack": "The newt can use its Croak. It then makes three attacks: one with its bite and two with its claws.",
    "Bite": "Melee Weapon Attack: +7 to hit, reach 10 ft., one target. "
    "Hit: 9 (1d10 + 4) piercing damage plus 4 (1d6 + 1) fire damage.",
    "Claw": "Melee Attack Roll: +6, reach 5 ft. Hit: 7 (1d6 + 4) Slashing damage.",
    "Quill": "Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one target. "
    "Hit: 7 (2d4 + 2) piercing damage in melee or 4 (1d4 + 2) piercing damage at range.",
    "Croak": "Each creature within 15 feet of the newt must succeed on a DC 12 Wisdom saving throw or be deafened.",
    "Stare": "Charisma Saving Throw: DC 11, one creature within 30 feet. Failure: 3 (1d6) Psychic damage.",
    "Soot Breath (Recharge 5–6)": "The newt coughs soot in a 30-foot cone. Each creature there must make a DC 14 "
    "Dexterity saving throw, taking 14 (4d6) fire damage on a failed save, or half as much damage on a successful one.",
}
TRAIT = ("Warm Skin (2/Day)", "The newt dries whatever it touches.")
RESISTANCES = ["cold", "bludgeoning, piercing, and slashing from nonmagical attacks"]
SCORES = {"strength": 18, "dexterity": 8, "constitution": 14, "intelligence": 3, "wisdom": 10, "charisma": 7}
NAME = "Newt, Kiln"


def typed(name=NAME):
    return SCORES | {
        "name": name,
        "size": "Huge",
        "armor_class": [{"type": "natural", "value": 15}],
        "hit_points": 68,
        "speed": {"swim": "20 ft.", "walk": "40 ft."},
        "proficiencies": [{"value": 5, "proficiency": {"index": "saving-throw-con", "name": "Saving Throw: CON"}}],
        "damage_resistances": RESISTANCES,
        "damage_immunities": ["fire"],
        "special_abilities": [{"name": "Warm Skin", "desc": TRAIT[1], "usage": {"type": "per day", "times": 2}}],
        "actions": [{"name": name, "desc": text} for name, text in ACTIONS.items()],
    }


def open5e():
    changes = {"armor_class": 15, "speed": {"walk": 40, "hover": True}, "proficiencies": None, "reactions": ""}
    saves = {"constitution_save": 5, "dexterity_save": None, "damage_resistances": "; ".join(RESISTANCES)}
    return {"count": 1, "next": None, "results": [typed() | changes | saves]}


def _html(pairs):
    return "".join(
        f"<p><em><strong>{name}.</strong></em> {text.replace('Hit:', '<em>Hit:</em>')} </p>" for name, text in pairs
    )


def strings():
    return {name[:3].upper(): str(score) for name, score in SCORES.items()} | {
        "name": NAME,
        "meta": "Huge beast, unaligned",
        "Armor Class": "15 (Natural Armor)",
        "Hit Points": "68 (8d12 + 16)",
        "Speed": "40 ft., swim 20 ft. ",
        "Saving Throws": "CON +5",
        "Damage Resistances": "; ".join(RESISTANCES).title(),
        "Damage Immunities": "Fire",
        "Traits": _html([TRAIT]),
        "Actions": _html(ACTIONS.items()),
    }


def improved_initiative():
    block = {
        "Name": NAME,
        "Type": "Huge beast",
        "HP": {"Value": 68, "Notes": "(8d12+16)"},
        "AC": {"Value": 15, "Notes": ""},
        "InitiativeModifier": 0,
        "Speed": ["walk 40 ft.", "swim 20 ft."],
        "Abilities": {name[:3].title(): score for name, score in SCORES.items()},
        "Saves": [{"Name": "Con", "Modifier": 5}],
        "DamageResistances": ["cold", "bludgeoning", "piercing", "and slashing from nonmagical attacks"],
        "DamageImmunities": ["fire"],
        "Traits": [{"Name": TRAIT[0], "Content": TRAIT[1], "Usage": ""}],
        "Actions": [{"Name": name, "Content": text} for name, text in ACTIONS.items()],
        "Player": "",
    }
    return {"ImprovedInitiative.Creatures": '["n"]', "ImprovedInitiative.Creatures.n": json.dumps(block)}


def obsidian():
    actions = "".join(f'  - name: {name}\n    desc: "{text}"\n' for name, text in ACTIONS.items())
    actions = actions.replace("Hit:", "*Hit:*")
    return f"""# Kiln

```statblock
name: {NAME}
size: Huge
ac: !!int "15"
hp: 68
speed: 40 ft., swim 20 ft.
stats: {list(SCORES.values())}
saves:
  - constitution: 5
damage_resistances: {"; ".join(RESISTANCES)}
damage_immunities: "[fire](rules/damage.md#fire)"
traits:
  - name: {TRAIT[0]}
    desc: {TRAIT[1]}
actions:
{actions}```
"""


SAMPLES = {
    "typed": json.dumps([typed()]),
    "one typed": json.dumps(typed()),
    "open5e": json.dumps(open5e()),
    "strings": json.dumps({"monsters": [strings()]}),
    "improved initiative": json.dumps(improved_initiative()),
    "obsidian": obsidian(),
}


def written(content, encoding="utf-8"):
    """Writes text, or anything else as JSON, in the present folder, and returns the file's name."""
    Path("blocks.txt").write_bytes((content if isinstance(content, str) else json.dumps(content)).encode(encoding))
    return "blocks.txt"
