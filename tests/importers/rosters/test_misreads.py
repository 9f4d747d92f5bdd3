"""Tables that are easy to misread without anyone noticing."""

import io

import openpyxl
import pytest

from tests.support.samples import file


@pytest.fixture
def read(gm):
    """Imports a table, and returns the chosen fields of each combatant by name."""

    def read(content, *keys, options="", game="plain"):
        names = gm(f"game {game}; import {file(content)} {options}")["added"]
        read.answer = gm.reply.text
        shown = {who["name"]: who for who in gm("show")["combatants"]}
        return {name: tuple(shown[name][key] for key in keys) for name in names}

    return read


def workbook(rows, merged=(), formats=()):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, number_format in formats:
        book.active[cell].number_format = number_format
    book.save(data)
    return data.getvalue()


def test_the_default_side_is_only_for_rows_that_give_none(read):
    assert read("Name,PC/NPC\nAna,\nOrc,NPC\n", "side", options="sides=pc") == {"Ana": ("pc",), "Orc": ("foe",)}


@pytest.mark.parametrize(
    "content",
    [
        "Name,Hit Points,,Initiative,\n,Max,Now,Mod,Roll\nAna,12,5,1,16\n",
        ",HP,,Init,\nName,Current,Max,Roll,Bonus\nAna,5,12,16,1\n",
        "|Name|HP||Init|\n|-|-|-|-|\n||Cur|Max||\n|Ana|5|12|16|\n",
        workbook([["Name", "HP", None, "Init"], [None, "Max", "Current"], ["Ana", 12, 5, 16]], ["A1:A2", "B1:C1"]),
    ],
    ids=range(4),
)
def test_a_header_may_take_two_rows(read, content):
    assert read(content, "hp", "max_hp", "init") == {"Ana": (5, 12, 16)}
    assert "passed over" not in read.answer


def test_someone_called_max_is_no_heading(read):
    assert list(read("Name,Side,HP\nMax,pc,\nAna,pc,4\n")) == ["Max", "Ana"]


@pytest.mark.parametrize("cell", ["5 (max 12)", "5 (12)", "5 (12 max)", "5 of 12", "5 (Max: 12)"])
def test_a_maximum_in_the_cell_is_kept(read, cell):
    assert read(f"Name,HP\nAna,{cell}\n", "hp", "max_hp") == {"Ana": (5, 12)}


def test_other_brackets_after_hit_points_are_named(read):
    assert read("Name,HP\nAna,12 (5)\nOrc,9 (2d8)\n", "max_hp") == {"Ana": (12,), "Orc": (9,)}
    assert 'brackets not read: "12 (5)" (Ana);' in read.answer


@pytest.mark.parametrize(("sign", "unit", "speed"), [("+0;-0;0", '0" m"', 9), ('"+"0', "0.0\\ \\f\\t", 30)])
def test_a_number_format_gives_a_sign_and_a_unit(read, sign, unit, speed):
    content = workbook([["Name", "Init", "Speed"], ["Imp", 2, speed]], formats=[("B2", sign), ("C2", unit)])
    assert read(content, "init", "move", options="faces=11") == {"Imp": (13, 6)}
    assert "no unit" not in read.answer


def test_speeds_taken_as_cells_are_pointed_out(read):
    assert read("Name,Speed\nImp,9\n", "move") == {"Imp": (9,)}
    assert "read as cells" in read.answer


@pytest.mark.parametrize("cell", ["1 hex", "1 hexes", "1 square", '"1 hex, fly 4 hexes"'])
def test_a_unit_may_be_singular(read, cell):
    assert read(f"Name,Speed\nImp,{cell}\n", "move") == {"Imp": (1,)}


@pytest.mark.parametrize("title", ["Villains", "Enemies of the party", "Act 2 bosses"])
def test_a_title_outweighs_class_and_level(read, title):
    assert read(f"{title}\nName,Class,Level,HP\nVex,bard,3,9\n", "side") == {"Vex": ("foe",)}


def test_someone_with_no_player_and_no_class_is_no_pc(read):
    content = "Name,Player,Class,Level\nAna,Sam,,\nBen,,bard,2\nMule,-,,\n"
    assert read(content, "side") == {"Ana": ("pc",), "Ben": ("pc",), "Mule": ("foe",)}
    assert "(pcs: Ana and Ben; no side, so foes: Mule;" in read.answer


@pytest.mark.parametrize("heading", ["Name", "Item", "What"])
def test_loot_is_passed_over_and_named(read, heading):
    content = f"|Name|HP|\n|-|-|\n|~~Imp~~|~~7~~ 3|\n\n## Hoard\n\n|{heading}|Qty|\n|-|-|\n|Ruby|40|\n"
    assert read(content, "hp") == {"Imp": (3,)}
    assert '"Hoard" (from row 9)' in read.answer


def test_a_party_with_no_stats_is_not_loot(read):
    assert list(read("Party\nName,Class\nAna,bard\n\nName,HP\nOrc,9\n")) == ["Ana", "Orc"]


@pytest.mark.parametrize(
    ("content", "options", "added"),
    [
        ("Name,#\nImp,3\nOrc,1\n", "", 4),
        ("#,Name\n3,Imp\n1,Orc\n", "", 4),
        ("#,Name\n2,Imp\n3,Orc\n1,Rat\n", "", 3),
        ("#,Name\n2,Imp\n7,Orc\n", "", 2),
        ("#,Name\n1,Imp\n2,Orc\n", "columns=copies:#", 3),
    ],
)
def test_a_hash_is_a_count_unless_it_numbers_the_rows(read, content, options, added):
    assert len(read(content, options=options)) == added


@pytest.mark.parametrize("name", ["2x Wolf", "2 × Wolf", "Wolf (x2)", "Wolf (2x)", "2 Wolves"])
def test_a_count_in_a_name(read, name):
    assert list(read(f"Name,HP\n{name},4\n")) == ["Wolf 1", "Wolf 2"]


@pytest.mark.parametrize(
    ("name", "options"),
    [("3 Eyed Raven", ""), ("2 Marcus", ""), ("7 Bells", "sides=pc"), ("7 Bells", "columns=copies:-")],
)
def test_a_name_may_start_with_a_number(read, name, options):
    assert list(read(f"Name,HP\n{name},4\n", options=options)) == [name]


@pytest.mark.parametrize(
    "content",
    [
        "Heroes,,Foes,\nName,HP,Name,HP\nAna,11,Orc,9\n",
        "Party,,,Foes,\nName,HP,,Name,HP\nAna,11,,Orc,9\n",
        "HP,PC,HP,Monster\n11,Ana,9,Orc\n",
        "Player,HP,Monster,HP\nAna,11,Orc,9\n",
        "Party,,Foes,\nName,HP,Name,HP\nAna,11,,\n,,Orc,9\n",
    ],
)
def test_tables_side_by_side(read, content):
    assert read(content, "side", "hp") == {"Ana": ("pc", 11), "Orc": ("foe", 9)}


def test_choosing_one_of_two_tables_names_the_other(read):
    assert list(read("Name,HP,Name,HP\nAna,11,Orc,9\n", options="columns=name:3,hp:4")) == ["Orc"]
    assert "ignored: Name (column 1)" in read.answer


def test_vitality_may_be_what_is_left_of_a_maximum(read):
    sheets = read("Name,VIT\nAna,2/5\nOx,1/40\n", "vit", "dice", game="narateer")
    assert [(vit, dice["wounded"]) for vit, dice in sheets.values()] == [(5, 3), (40, 0)]
    assert "Ox comes in unhurt" in read.answer
