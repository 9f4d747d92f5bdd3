"""Chapters, who is credited with harm, and what a seat is told of it."""

import json

import pytest

from tests.support.cli import run
from tests.support.examples import FINISHED
from tests.support.gm import GM
from tracker.core.marks import NO_MARKS
from tracker.games import GAMES
from tracker.review.chapters import chapters
from tracker.review.replay import Replay
from tracker.review.summary import summary
from tracker.review.turns import turns_of

PLAIN = """game plain; add Ana pc hp=20 ac=5 init=9; add Ben pc hp=20 init=8; add Orc x2 hp=9 ac=5 init=1 squad
seat ana Ana; start;"""
HIT = "attack Ana orc1 hit=+0 damage=4 faces=10;"
EVENING = PLAIN + HIT + "wound orc1 4; defeat foes; end; fight Wrong; undo; fight Crypt; add Rat hp=2; start"


@pytest.fixture
def played(tmp_path):
    """Plays a script, and returns its save."""

    def play(script):
        gm = GM(tmp_path / "a.jsonl")
        with gm.table.journal:
            gm(script)
        return tmp_path / "a.jsonl"

    return play


@pytest.mark.parametrize(
    ("script", "dealt"),
    [
        (PLAIN + "rule harm apply;" + HIT, {"Ana": 4}),
        (PLAIN + HIT + "wound orc1 6; wound orc1 1", {"Ana": 6}),
        (PLAIN + HIT + "next; wound orc1 4", {"Ana": 4}),
        (PLAIN + HIT + "next; wound orc1 3", {}),
        (PLAIN + "attack Ana orc1 hit=+0 damage=4 faces=2; wound orc1 4", {}),
        (PLAIN + "attack Orcs Ana hit=+0 damage=1d6 faces=10,2,10,5; wound Ana 7", {"Orc 1": 2, "Orc 2": 5}),
        (PLAIN + "area burst by=Ana only=foes size=5m damage=3; wound caught 3", {"Ana": 6}),
        (PLAIN + "effect Ben Acid damage=2 held=orc1; next; wound Ben 2", {"Orc 1": 2}),
        ("add Ana pc vit=6; add Orc vit=6; attack Ana Orc faces=2; defend Orc faces=0; wound Orc 2", {"Ana": 2}),
    ],
)
def test_harm_is_credited_to_its_dealer(played, capsys, script, dealt):
    found = json.loads(run(capsys, "stats", played(script), "--json")[1])
    assert {each["name"]: each["dealt"] for each in found["combatants"] if each["dealt"]} == dealt


@pytest.mark.parametrize(("seat", "dealt"), [(None, 4), ("ana", None)])
def test_an_evening_has_chapters_and_a_seat_learns_no_amounts(played, seat, dealt):
    replay = Replay.open(played(EVENING), GAMES, seat)
    with replay.save:
        first, second = chapters(replay)
        found = summary(replay, first)
        assert (second.heading, second.first, second.last) == ("Fight 2: Crypt", first.last + 1, len(replay))
        assert found.outcome.text == "The party won in 1 round. The foes lost Orc 1 and Orc 2."
        assert (found.statistics.combatants[0].dealt, found.statistics.combatants[0].defeats) == (dealt, 1)
        assert found.turning_points[0].kind == "first blood"
        assert [marks.attacks for turn in turns_of(replay, first) for marks in turn.marks] == [((1, 3),)]


def test_one_fight_can_be_asked_for(played, capsys):
    save = played(EVENING)
    entries = json.loads(run(capsys, "export", save, "--format", "json", "--fight", "2")[1])["entries"]
    assert {entry["fight"] for entry in entries} == {2}
    status, _, error = run(capsys, "stats", save, "--fight", "3")
    assert (status, "has no fight 3" in error) == (1, True)


def test_markdown_opens_with_the_outcome(played, capsys):
    text = run(capsys, "export", played("game narateer;" + EVENING), "--format", "md")[1]
    assert text.index("The party won") < text.index("### Round 1") < text.index("Setting up") < text.index("## Fight 2")
    assert "Narateer" not in text


def test_a_seat_sees_no_area_of_a_hidden_caster():
    gm = GM()
    gm("game plain; grid 9x9; add Ana pc hp=5 at=A1; add Spy hp=5 at=E5 secret; seat ana Ana; start")
    gm("area burst by=Spy at=B2 radius=2sp")
    assert gm.table.journal.last.marks.area
    assert all(entry.marks == NO_MARKS for entry in gm.table.seat_log("ana").backwards())


def test_a_narateer_attack_is_marked():
    gm = GM()
    gm("add Ana pc vit=6; add Orc vit=6; attack Ana Orc")
    assert gm.table.journal.last.marks.attacks == ((1, 2),)


def test_dealers_are_inferred_in_a_save_of_the_last_release(capsys):
    found = json.loads(run(capsys, "stats", FINISHED, "--json")[1])["combatants"]
    assert sum(each["dealt"] for each in found) == sum(each["wounds"] for each in found) > 0
