"""The shapes of table that GMs really keep."""

import re

import pytest

from tests.support.samples import file


@pytest.fixture
def read(gm):
    """Imports into a plain fight, and returns the chosen fields of each combatant by name."""

    def read(content, *keys, options=""):
        names = gm(f"game plain; import {file(content)} {options}")["added"]
        read.answer = gm.reply.text
        shown = {who["name"]: who for who in gm("show")["combatants"]}
        return {name: tuple(shown[name][key] for key in keys) for name in names}

    return read


@pytest.mark.parametrize(
    "content",
    [
        "Player,HP\nAna,11\n\nMonster,Init,HP\nOrc,3,9\n",
        "Party\nName,HP\nAna,11\nEnemies\nName,HP\nOrc,9\n",
        "Name,HP\nPLAYERS,\nAna,11\nMonsters,\nOrc,9\n",
        "PC,HP,,Monster,HP\nAna,11,,Orc,9\n",
        "Name,Class,Level,HP\nAna,bard,3,11\n\nName,CR,HP\nOrc,1,9\n",
        "Name,Ana,Orc\nClass,bard,\nHP,11,9\nSide,pc,foe\n",
        ",Ana,Orc\nPlayer,Sam,\nHP,11,9\n",
        "Name,Player,HP\nAna,Sam,11\nOrc,DM,9\n",
        "Name,Type,HP\nAna,PC,11\nOrc,humanoid,9\n",
        "Name,PC/NPC,HP\nAna,PC,11\nOrc,NPC,9\n",
        "Here it is:\n```csv\nName,Side,HP\nAna,pc,11\nOrc,foe,9\n```\nHave fun",
        "## Party\n|Name|HP|\n|-|-|\n|**Ana**|11|\n\nAt 9:\n\n## Foes\nName | HP\n:--|--:\n[[Orc]] | 9\nThe end",
    ],
)
def test_a_party_and_its_foes_come_in_whatever_the_layout(read, content):
    assert read(content, "side", "hp") == {"Ana": ("pc", 11), "Orc": ("foe", 9)}


def test_every_row_that_is_left_out_is_named(read):
    assert list(read("Ana,11,1\n\nName,HP,Count\n#Imp\n,4,1\nRat,1,0\nOrc,9,1\nTotal,9,1\n")) == ["Orc"]
    assert 'row 1 "Ana", row 4 "#Imp", row 5 "4", row 6 "Rat" and row 8 "Total"' in read.answer


def test_a_side_in_a_cell_does_not_start_a_table(read):
    assert list(read("Name,Side\nAna,player\n\nOrc,monster\nBen,pc\n")) == ["Ana", "Orc", "Ben"]


@pytest.mark.parametrize(
    ("heading", "cell", "cells"),
    [
        ("Speed", "30", 6),
        ("Speed", "6", 6),
        ("Speed (cells)", "30", 30),
        ("Speed", "30'", 6),
        ("Speed", "30 ft. (6 squares)", 6),
        ("Speed", "30, fly 60", 6),
        ("Speed", "fly 60 ft., walk 10 ft.", 2),
        ("Speed", "0 ft., fly 40 ft. (hover)", 8),
        ("Speed", "7,5 m", 5),
        ("Speed", "fly, swim", None),
    ],
)
def test_speeds(read, heading, cell, cells):
    assert read(f'Name,{heading}\nBat,"{cell}"\n', "move") == {"Bat": (cells,)}


def test_huge_is_as_wide_as_the_game_has_it(gm):
    name = file("Name,Size\nOx,Huge\nWorm,Gargantuan\n")
    for game, spans in (("plain", [3, 4]), ("kleptonomicon", [4, 16])):
        assert [who["span"] for who in gm(f"game {game}; import {name}; show")["combatants"]] == spans
        gm("undo")


def test_abilities_become_modifiers_and_never_stop_an_import(read):
    content = "Name,AC,STR,DEX,WIS Save\nOrc,13 (hide),16.0,9,+4\nImp,see text,?,17 (+3),\nRat,see text,,,\n"
    assert read(content, "scores") == {
        "Orc": ({"ac": 13, "str": 3, "dex": -1, "wis": 4},),
        "Imp": ({"dex": 3},),
        "Rat": ({},),
    }


def test_typed_faces_go_to_the_rolls_in_order(read):
    content = "Name,Count,HP,Init\nImp,1d4,1d6,+2\nOrc,1,9,-1\n"
    rolled = read(content, "hp", "init", options="faces=2,10,3,4,7")
    assert rolled == {"Imp 1": (3, 12), "Imp 2": (4, 12), "Orc": (9, 6)}


def test_spare_faces_are_refused(gm):
    assert "unused" in gm.refused(f"import {file('Name,VIT' + chr(10) + 'Ana,4')} faces=3", "invalid")


@pytest.mark.parametrize(("numbers", "added"), [((3, 1, 2), 6), ((1, 2, 3), 3)])
def test_number_is_a_count_unless_it_numbers_the_rows(read, numbers, added):
    rows = "".join(f"{name},{number}\n" for name, number in zip(("Imp", "Orc", "Rat"), numbers, strict=True))
    assert len(read(f"Monster,Number\n{rows}")) == added


@pytest.mark.parametrize("header", ["HP Max,HP Current", "HP,Current HP", "HP (max),HP (current)"])
def test_current_and_maximum_hit_points(read, header):
    assert read(f"Name,{header}\nAna,12,5\n", "hp", "max_hp") == {"Ana": (5, 12)}


def test_an_odd_cell_is_left_empty_and_named(read):
    content = "Name,HP,Size\nAna,11,Varies\nImp,varies,Tiny\nOrc,9,Large\n"
    assert read(content, "hp", "span") == {"Ana": (11, 1), "Imp": (None, 1), "Orc": (9, 2)}
    assert '"Varies" (Ana, row 2, column Size) and "varies" (Imp, row 3, column HP)' in read.answer


def test_a_range_is_an_odd_cell(read):
    assert read("Name,HP\nImp,3-7\nOrc,9\n", "hp") == {"Imp": (None,), "Orc": (9,)}


def test_factions_are_named_and_can_be_given_sides(read):
    content = "Name,Team\nAna,Herons\nBen,Red Hand\nOrc,Crows\n"
    sides = read(content, "side", options='sides="herons:pc,Red Hand:ally"')
    assert sides == {"Ana": ("pc",), "Ben": ("ally",), "Orc": ("foe",)}
    assert "taken as foes: Crows" in read.answer


@pytest.mark.parametrize("game", ["plain", "narateer"])
@pytest.mark.parametrize(
    "content",
    [
        "Ana,4\nBen,5\n",
        "4,Ana,x\n5,Ben,y\n",
        "Wer da,Stufe\nAna,4\nBen,5\n",
        "Name,VIT,HP,Health,Init,Initiative\nAna,4,1,2,3,4\nBen,4,1,2,3,4\n",
        "Name,VIT,Size\nAna,4,XL\nBen,4,XXL\n",
        "".join(f"{name}{',4' * 400}\n" for name in ("Ana", "Ben")),
    ],
    ids=range(6),
)
def test_a_suggested_option_works(gm, game, content):
    gm(f"game {game}")
    refusal = gm.refused(f"import {file(content)}", "invalid")
    option = re.search(r'columns=("[^"]*"|\S+)', refusal)[0]
    assert len(refusal) < 300
    assert sorted(gm(f"import in {option}")["added"]) == ["Ana", "Ben"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("\t\t\t\n\tF\tF\tDL\tF\n\tF\tF\t\tSU\n", "donjon"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Save it as xlsx"),
        ("Name,VIT\n" + "Rat,1\n" * 1001, "1,000 combatants"),
        ("Name,VIT\n" + "Rat,1\n" * 30_000, "20,000 rows"),
    ],
    ids=range(4),
)
def test_what_is_not_read_is_named(gm, content, words):
    assert words in gm.refused(f"import {file(content)}", "invalid")
