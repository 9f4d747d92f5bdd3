"""The zone graph, read back from its characters as an eye would read it."""

import re
from itertools import combinations
from random import Random

import networkx
import pytest
from rich.cells import cell_len

from tests.support.gm import GM
from tracker.core.grid.cells import Cell
from tracker.core.house_rules import MARK
from tracker.core.labels import labels
from tracker.core.words import plain, printable
from tracker.ui.ascii import ASCII
from tracker.ui.draw import initiative
from tracker.ui.draw.grid.picture import Picture
from tracker.ui.draw.names import DEFEATED
from tracker.ui.draw.text import crop, wrap
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.geometry import Rect
from tracker.ui.draw.zones.graph import Graph

TURNS = {"╭": {(1, 0), (0, 1)}, "╮": {(-1, 0), (0, 1)}, "╰": {(1, 0), (0, -1)}, "╯": {(-1, 0), (0, -1)}}
KINDS = ("", "", "", "one-way", "shut", "blind", "gap", "secret", "shut secret", "one-way gap blind")
MARKS = {"▓": "shut", "≈": "blind", "╌": "gap", "╎": "gap", "?": "secret"}


def picture(gm, columns=14, compact=False):
    graph = Graph(
        View(gm.fight, gm.table.game),
        {zone.spot[0]: columns for zone in gm.fight.zones.values()},
        is_padded=not compact,
    )
    rows = graph.window(Rect(0, 0, graph.across.length, graph.down.length))
    return [printable(plain(row)).ljust(graph.across.length) for row in rows]


def boxes_in(rows):
    boxes = {}
    for top, row in enumerate(rows):
        for edge in re.finditer("┌[^┌┐]*┐", row):
            left, right = edge.start(), edge.end() - 1
            bottom = next(y for y in range(top, len(rows)) if rows[y][left] == "└")
            assert rows[bottom][right] == "┘"
            boxes[rows[top + 1][left + 1 : right].split()[0]] = (left, top, right, bottom)
    return boxes


def links_in(rows, boxes):
    """Each link as seen from each of its ends: (from, to, kinds, whether it points to the far end)."""
    owner = {(x, y): name for name, (a, b, c, d) in boxes.items() for x in range(a, c + 1) for y in range(b, d + 1)}
    found, followed = [], set()
    for name, (left, top, right, bottom) in boxes.items():
        doors = [((x, y), (0, dy)) for x in range(left + 1, right) for y, dy in ((top, -1), (bottom, 1))]
        doors += [((x, y), (dx, 0)) for y in range(top + 1, bottom) for x, dx in ((left, -1), (right, 1))]
        for (x, y), heading in doors:
            seen = rows[y][x]
            if seen in "─│":
                continue
            while (x := x + heading[0], y := y + heading[1]) not in owner:
                followed.add((x, y))
                mark = rows[y][x]
                if mark in TURNS:
                    (heading,) = TURNS[mark] - {(-heading[0], -heading[1])}
                elif not (heading[0] and mark in "│╎"):
                    assert mark in ("─╌▓≈" if heading[0] else "│╎▓≈")
                    seen += mark
            assert rows[y][x] not in "─│"
            kinds = frozenset(MARKS[mark] for mark in seen + rows[y][x] if mark in MARKS)
            found.append((name, owner[x, y], kinds, rows[y][x] in "◀▶▲▼"))
        text = " ".join(row[left + 1 : right] for row in rows[top + 1 : bottom])
        for arrow, marks, other in re.findall(r"([↔→←])(\S*)\s+(\w+)", text):
            found.append((name, other, frozenset(MARKS[mark] for mark in marks), arrow == "→"))
    inked = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != " "}
    assert inked - owner.keys() == followed
    return found


@pytest.mark.parametrize("seed", range(90))
def test_the_drawing_has_exactly_the_links_of_the_graph(seed):
    random, gm = Random(seed), GM()
    size = 2 + seed % 29
    names = [f"z{number:02}" for number in range(size)]
    expected = []
    for one, other in networkx.gnm_random_graph(size, random.randint(size - 1, 2 * size), seed=seed).edges:
        kind = random.choice(KINDS)
        gm(f"link {names[one]} {names[other]} {kind}")
        kinds = frozenset(kind.split()) - {"one-way"}
        expected += [(names[one], names[other], kinds, "one-way" in kind), (names[other], names[one], kinds, False)]
    for zone in random.choices(list(gm.fight.zones.values()), k=4):
        gm(f"add Imp x3 vit=1 at={zone.name}")
        if seed % 3 == 1:
            gm(f"nudge {zone.name} {random.randint(-2, 2)},{random.randint(-2, 2)}")
    if seed % 3 == 2:
        gm("arrange")
    rows = picture(gm, *random.choice([(14, False), (21, False), (8, True)]))
    boxes = boxes_in(rows)
    assert sorted(boxes) == sorted(zone.name for zone in gm.fight.zones.values())
    for one, other in combinations(boxes.values(), 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
    assert sorted(links_in(rows, boxes), key=lambda link: link[:2]) == sorted(expected, key=lambda link: link[:2])


@pytest.mark.parametrize(
    "script", ["link a b c d e f a", "link a h b; link c h d; link h e", "link a b c d a c; link b d"]
)
def test_rings_and_hubs_are_drawn_not_named(gm, script):
    gm(script)
    assert "↔" not in "".join(picture(gm))


def test_adding_zones_moves_no_other(gm):
    random = Random(1)
    gm("link z00 z01")
    for number in range(2, 40):
        before = {key: zone.spot for key, zone in gm.fight.zones.items()}
        gm(f"link z{random.randrange(number):02} z{number:02} z{random.randrange(number):02}")
        assert before.items() < {key: zone.spot for key, zone in gm.fight.zones.items()}.items()


def test_a_nudge_onto_another_box_swaps_them(gm):
    gm("link a b; nudge a right")
    assert [zone.spot for zone in gm.fight.zones.values()] == [(1, 0), (0, 0)]


@pytest.mark.parametrize("columns", [34, 46, 90])
def test_columns_line_up_whatever_the_names(gm, columns):
    for name in ("Orc [boss]", "[/x]", "鬼", "Zoe\u0308", "鬼" * 30):
        gm(f'add "{name}" vit=3')
    rows = [plain(row) for row in initiative.rows(View(gm.fight, gm.table.game), gm.fight.roster(), columns)]
    assert len({cell_len(row[: row.index("●")]) for row in rows}) == 1
    assert max(map(cell_len, rows)) <= columns
    assert "Orc [boss]" in rows[0]


def test_wide_characters_are_wrapped_and_cropped_by_cell():
    assert [plain(row) for row in wrap([("鬼鬼鬼 ab cd", "")], 5)] == ["鬼鬼", "鬼 ab", "cd"]
    assert plain(crop([("鬼鬼鬼", "")], 1, 4)) == " 鬼 "


def test_no_two_tokens_are_alike(gm):
    gm("game plain; add Goblin x120; add Gob; add Ghoul x3; add G pc; add 鬼; add 鬼神 pc; add [/]; add ßa pc")
    found = labels(gm.fight).values()
    assert len({label.lower() for label in found}) == len(gm.fight.combatants)
    assert set(map(cell_len, found)) == {2}


def test_the_defeated_are_crossed_out_in_a_zone(gm):
    gm("link a b; add Imp vit=1 at=a; defeat Imp")
    assert "Imp✗" in "".join(picture(gm))


def test_the_defeated_are_crossed_out_on_the_grid(gm):
    gm("grid 6x6; add Ogre vit=1 size=large at=B2; defeat Ogre")
    rows = Picture(View(gm.fight, gm.table.game), is_large=False).window(Cell(0, 0), 40, 10)
    assert "✗og ✗✗" in plain(rows[2])
    assert len({cell_len(plain(row)) for row in rows}) == 1


def test_the_marks_for_defeat_and_for_a_house_rule_have_stand_ins_of_their_own():
    assert cell_len(DEFEATED) == 1
    assert (DEFEATED + MARK).translate(ASCII) == "X`"
    assert [symbol for symbol, stand_in in ASCII.items() if stand_in in "X`"] == [ord(DEFEATED), ord(MARK)]
