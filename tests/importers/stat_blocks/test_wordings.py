import pytest

from tests.support.stat_blocks import written
from tracker.importers.stat_blocks.abilities import read_abilities
from tracker.importers.stat_blocks.actions import make_actions
from tracker.importers.stat_blocks.values import Fields

MELEE = "Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) cold damage."
WEAPONS = {"Nip": MELEE, "Hooks": MELEE, "Dart": "Ranged Attack Roll: +2, range 30 ft. Hit: 1 cold damage."}


def made_from(texts):
    fields = Fields({"actions": [{"name": name, "desc": text} for name, text in texts.items()]})
    return make_actions(read_abilities(fields), lambda options: options)


@pytest.mark.parametrize(
    ("text", "combo", "is_whole"),
    [
        *(
            (f"It makes either 3 attacks{dash}one nip and two hooks{dash}or two with darts.", "Nip,Hooks:2", False)
            for dash in ("—", "--", " - ", " – ")
        ),
        ("The eel makes a nip attack and two hook attacks.", "Nip,Hooks:2", True),
        ("The eel attacks three times: once with its nip and twice with its hooks.", "Nip,Hooks:2", True),
        ("2 hooks, 1 nip", "Hooks:2,Nip", True),
        ("It uses its nip twice and its hooks once.", "Nip:2,Hooks", False),
        ("It makes two melee attacks, each with a different limb.", "Nip,Hooks", False),
        ("It makes two melee attacks or three ranged attacks.", "Nip:2", False),
        ("It makes two hook attacks, and a nip attack if both hit.", "Hooks:2", False),
        ("It makes two hook attacks and sings.", "Hooks:2", False),
        ("It makes three attacks: two with its hooks and one with its tail.", "Hooks:2", False),
        ("In water, it makes two hook attacks.", "Hooks:2", False),
        ("It makes two attacks: two with its hooks and two with its nip.", None, False),
        ("It makes three attacks, only one of them a nip.", None, False),
        ("It makes two tail attacks.", None, False),
    ],
)
def test_a_multiattack_does_no_more_than_its_text(text, combo, is_whole):
    made = made_from({"Multiattack": text} | WEAPONS)
    assert made.actions[0].options.get("combo") == combo
    assert made.partly_used + made.unused == (0 if is_whole else 1)
    assert made.for_note[0].text == text


@pytest.mark.parametrize(
    ("text", "half"),
    [
        ("DC 9 Dex save, taking 7 (2d6) cold damage on a failure, or half on a success.", "yes"),
        ("DC 9 Dex save. If it fails, it takes 7 (2d6) cold damage. Otherwise the damage is halved.", "yes"),
        ("All in a 10 ft cone take 7 (2d6) cold damage, or half with a successful DC 9 Dex save.", "yes"),
        ("It takes 2d6 cold (DC 9 Dex save for half).", "yes"),
        ("It takes 2d6 cold damage unless it makes a DC 9 Dex save.", None),
        ("DC 9 Dex save or take 7 (2d6) cold damage, and its speed is halved.", None),
    ],
)
def test_the_damage_of_a_save(text, half):
    options = made_from({"Sleet": text}).actions[0].options
    assert (options["damage"], options.get("half")) == ("2d6", half)


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("+3 to hit. Hit: 1d4+1 piercing + 1d6 acid.", "1d4+1+1d6[acid]"),
        ("+3 to hit, 3d4+1 cold", "3d4+1"),
        ("+3 to hit. Hit: 5 (2d4).", "2d4"),
        ("+3 to hit. Hit: 2 fire beetles appear.", None),
    ],
)
def test_damage_in_short(text, damage):
    assert made_from({"Nip": text}).actions[0].options.get("damage") == damage


@pytest.mark.parametrize(
    ("speed", "cells"), [("6 squares", 6), ("1,5 m", 1), ("25", 5), ("0 ft., fly 40 ft. (hover)", 8), ("35'", 7)]
)
def test_a_speed_is_read_as_in_a_roster(gm, speed, cells):
    gm(f"game plain; import {written([{'name': 'Eel', 'hp': 3, 'speed': speed}])}")
    assert gm("show Eel")["move"] == cells
