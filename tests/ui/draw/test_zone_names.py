"""Names in a zone's box."""

import pytest

from tracker.core.words import plain
from tracker.ui.draw.names import MarkedNames, by_side


def drawn(gm, columns, acting=()):
    people = gm.fight.roster()
    marks = MarkedNames(frozenset(who.id for who in people if who.name in acting), None)
    return [plain(row.line) for row in by_side(people, marks, columns)]


@pytest.mark.parametrize(("columns", "expected"), [(20, "- Imp 1 2 3 4 5"), (12, "- Imp 1-5")])
def test_copies_fold_only_when_room_is_short(gm, columns, expected):
    gm("add Imp x5 vit=1")
    assert drawn(gm, columns) == [expected]


def test_a_range_stops_at_the_defeated_and_at_whoever_has_the_turn(gm):
    gm("add Imp x9 vit=1; defeat imp4")
    assert drawn(gm, 20, ["Imp 5"]) == ["- Imp 1-3 4✗ >5 6-9"]


def test_a_squad_whose_turn_it_is_has_one_mark(gm):
    gm("add Imp x3 vit=1")
    assert drawn(gm, 40, ["Imp 1", "Imp 2", "Imp 3"]) == ["- >Imp 1-3"]


def test_nobody_is_dropped_from_a_crowd(gm):
    names = [f"Knight{letter}" for letter in "abcdefgh"]
    gm("; ".join(f"add {name} vit=1" for name in names))
    assert sorted(row[2:] for row in drawn(gm, 10)) == names
