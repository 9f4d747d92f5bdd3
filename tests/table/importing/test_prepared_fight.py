import pytest

from tests.support.gm import GM
from tests.support.seats import played, told_of
from tracker import paths

CRYPT = """
game plain; title The crypt; link Stair Tomb; add Vex pc hp=20 init=12 at=Stair; counter Vex Slots 3
action Vex bow ranged
add Guard x2 ally hp=5 at=Stair; seat ana Guard*; add Ghoul x2 hp=9 init=15 at=Tomb; add Lich hp=50 secret; start
"""


@pytest.fixture
def gm():
    gm = played("game plain; add Vex pc hp=20; add Guard x2 ally hp=5; add Rat hp=1; counter Vex Slots 1/3")
    gm("seat ana Vex; start; wound Vex 6; end")
    return gm


def written(tmp_path, text, name="next.fight"):
    (tmp_path / name).write_text(text.replace(";", "\n"))
    return tmp_path / name


def test_a_script_that_stands_alone_places_the_party_and_leaves_it_as_it_is(gm, tmp_path):
    before = gm.fight
    told = told_of(gm, f"fight from={written(tmp_path, CRYPT)}")
    assert told == ["Fight 2: The crypt", "Round 1", "Ghoul 1's turn"]
    shown, vex = gm("show"), gm("show Vex")
    assert shown["order"] == ["Ghoul 1", "Ghoul 2", "Vex", "Guard 1", "Guard 2", "Lich"]
    assert shown["seats"] == {"ana": ["Vex"]}
    assert [vex[key] for key in ("hp", "at", "counters", "actions")] == [14, "Stair", {"Slots": 1}, ["bow"]]
    gm("undo")
    assert gm.fight == before


def test_a_given_title_wins_and_is_told_even_if_a_hidden_foe_goes_first(gm, tmp_path):
    script = written(tmp_path, "title Other; add Spy secret init=20; start")
    assert told_of(gm, f"fight The ford from={script}") == ["Fight 2: The ford"]
    assert told_of(gm, "next") == ["Round 1", "Vex's turn"]


def test_a_roster_does_not_add_the_party_twice(gm, tmp_path):
    roster = written(tmp_path, "Name,Side,HP\nVex,pc,20\nLyra,pc,8\nOgre,foe,30\n", "cast.csv")
    assert gm(f"fight from={roster}") == {"fight": 2, "added": ["Lyra", "Ogre"]}
    assert gm("show Vex")["hp"] == 14


def test_a_save_gives_its_fight_as_it_was_set_up(gm, tmp_path):
    other = GM(tmp_path / "old.jsonl")
    other(CRYPT.replace("start", "effect Vex Cursed; rule harm apply; start; defeat Ghoul*; end"))
    other.table.journal.close()
    gm(f"fight from={tmp_path / 'old.jsonl'}")
    assert (gm.fight.setup.title, gm.fight.setup.rules, gm.fight.turns.round) == ("The crypt", {}, 0)
    assert not gm("show ghoul1")["defeated"]
    assert [gm("show Vex")[key] for key in ("hp", "at", "effects")] == [14, "Stair", []]


@pytest.mark.parametrize(
    ("script", "cause"),
    [("game saga", "it is for Saga Machine"), ("add Imp; fight", "only one"), ("add Imp; wound Nobody 1", "line 2")],
)
def test_a_refused_file_changes_nothing(gm, tmp_path, script, cause):
    assert cause in gm.refused(f"fight from={written(tmp_path, script)}", "invalid")


def test_no_seat_may_read_a_file(gm, tmp_path):
    gm("seat me gm")
    gm.refused(f"@me fight from={written(tmp_path, CRYPT)}", "forbidden")


@pytest.mark.parametrize("example", sorted(paths.shipped("saves").glob("*.fight")), ids=lambda path: path.stem)
def test_an_example_can_follow_itself(example):
    gm = GM()
    gm(f'import "{example}"')
    first = gm("show")
    gm(f'fight from="{example}"')
    assert (sorted(gm("show")["order"]), gm("show")["zones"]) == (sorted(first["order"]), first["zones"])


def saved(tmp_path, script):
    other = GM(tmp_path / "old.jsonl")
    with other.table.journal:
        other(script)
    return tmp_path / "old.jsonl"


@pytest.mark.parametrize("ending", ["fight Oops; undo", "fight Oops; say hi; undo; undo", "undo; undo; redo"])
def test_a_fight_that_was_undone_is_not_loaded(gm, tmp_path, ending):
    save = saved(tmp_path, f"game plain; add Vex pc; add Ogre hp=9; start; wound Ogre 1; end; {ending}")
    assert gm(f"fight from={save}")["added"] == ["Ogre"]
    assert (gm.fight.setup.title, gm("show Ogre")["hp"]) == ("", 9)


@pytest.mark.parametrize("source", [written, saved])
def test_neither_a_script_nor_a_save_harms_the_party_that_it_lists(gm, tmp_path, source):
    lines = "game plain; add Vex pc hp=20; defeat added; add Imp hp=5; wound Vex,Imp 2; effect Vex,Imp Cursed"
    gm(f"fight from={source(tmp_path, f'{lines}; link Stair Tomb; set Vex hp=3 at=Tomb')}")
    assert [gm("show Vex")[key] for key in ("hp", "defeated", "effects", "at")] == [14, False, [], "Tomb"]
    assert (gm("show Imp")["hp"], gm.effects("Imp")) == (3, ["Cursed"])


def test_a_script_may_harm_those_whom_it_does_not_list(gm, tmp_path):
    gm(f"fight from={written(tmp_path, 'wound Vex 2')}")
    assert gm("show Vex")["hp"] == 12


@pytest.mark.parametrize("present", ["add Guard ally hp=5", "add Guard x2 ally hp=5"])
def test_copies_that_the_party_lacks_are_added(present, tmp_path):
    gm = played(f"game plain; {present}; wound Guard* 1")
    script = "link Stair Tomb; add Guard ally x3 hp=9 init=1d20 at=Stair; wound added 2; place Guard 3 Tomb"
    gm(f"fight from={written(tmp_path, script)}")
    guards = list(gm.fight.combatants.values())
    assert [gm.fight.position(who) for who in guards] == ["Stair", "Stair", "Tomb"]
    assert (guards[0].hp.now, guards[2].hp.now) == (4, 7)
    assert guards[0].init == guards[1].init == guards[2].init is not None
