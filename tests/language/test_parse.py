import pytest

from tracker.clients.local import LocalClient


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("VEL", ["Velka"]),
        (".", ["Velka"]),
        ("gob1", ["Goblin 1"]),
        ("g12", ["Goblin 12"]),
        ('"goblin 1"', ["Goblin 1"]),
        ("Goblin 2", ["Goblin 2"]),
        ("ve*", ["Velka", "Vera"]),
        ("ver,“Goblin 3”,ver", ["Vera", "Goblin 3"]),
    ],
)
def test_ways_to_name_combatants(cast, who, names):
    cast(f"wound {who} 1")
    assert [each["name"] for each in cast("show")["combatants"] if each["dice"]["wounded"]] == names


@pytest.mark.parametrize(
    "name", ["Orc [boss]", "[/x]", "K'thar", "鬼", "a=b", "Smith, the Bold", 'Al "Red"', "pc", "v2", "A*"]
)
def test_a_name_is_kept_as_typed(gm, name):
    typed = '"' + name.replace('"', '""') + '"'
    assert gm(f"add {typed} vit=2; add Other vit=2; attack {typed} Other; show {typed}")["name"] == name


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chekc Velka", "Did you mean check?"),
        ("check Vleka", "Did you mean Velka?"),
        ("check ve", "Velka or Vera"),
        ("check Velka bosot=1", "Did you mean boost?"),
        ("check Velka 2", "+2"),
        ("check Velka +1 boost=2", "given twice"),
        ("check Velka +1 faces=1", "2 faces"),
        ("check Velka faces=3", "0, 1 or 2"),
        ("check Velka +1001", "limit of 1,000"),
        ("wound Velka -1", "1 or more"),
        ("wound Velka", "needs DICE"),
        ("pay Velka ١", "whole number"),
        ("wound caught 1", "latest area"),
        ("add Cave Troll vit=3", '"Cave Troll"'),
        ("add Troll vit=3 secrt", "Did you mean secret?"),
        ("add Yard vit=3", "already a zone"),
        ("add failed vit=3", "has a meaning"),
        ('add "" vit=3', "visible"),
        ('add "Troll vit=3', "quote"),
        ("add Imp x999 vit=1", "1,000 combatants"),
        (f"add {'n' * 65} vit=1", "64"),
        (f"add {'n' * 64} x2 vit=1", "64"),
        ("note " + "n" * 5000, "4,096"),
        ("say \x1b[2J", "U+001B"),
        ("add a\u202eb vit=1", "U+202E"),
        ("say \ud800", "U+D800"),
        ("range Velka Vera 30", "needs a unit"),
        ("rule sprint fast", "multiple"),
        ("rule sprnt 3", "Did you mean sprint?"),
    ],
)
def test_bad_input_suggests_the_fix(cast, line, words):
    assert words in cast.refused(line, "invalid")


def test_a_command_on_several_is_all_or_nothing(cast):
    cast.refused("pay Velka,Vera 4", "impossible")


def test_text_is_taken_as_it_stands(gm):
    assert 'it\'s "odd" a=b force' in gm.text('say it\'s "odd" a=b force')
    assert gm('title "The Ford"; show')["title"] == "The Ford"


def test_a_verb_of_another_game_is_named_as_such(gm):
    gm("game lur-asko")
    assert "belongs to Narateer" in gm.refused("trance Ana 1", "invalid")


def test_a_preview_stops_at_the_roll_and_changes_nothing(cast):
    before = cast.fight
    assert "2 dice, 38% to make 2 dots" in cast.table.preview("check vel +1 v2").text
    assert "New zone: Keep" in cast.table.preview("link Yard Keep").text
    assert cast.fight is before


def test_the_last_action_is_recalled_without_its_faces(cast):
    cast("use . bow gob2 +1 faces=1,1 force; pay Velka 1; rename Velka Vi")
    assert LocalClient(cast.table).last_action(cast.fight.active, "Vi") == ("use Vi bow gob2 +1 ", "")
