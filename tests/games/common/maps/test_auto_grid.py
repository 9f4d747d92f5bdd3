from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.gm import GM
from tracker.core.commands.refusal import Incomplete
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.paths import Pathfinder
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.places import zone_over
from tracker.core.zones.routes import link_between, on_foot, routes_from

TRAITS = ["easy", "rough", "narrow", "confining", "wide-open", "secret"]
KINDS = ["", "", "", "shut", "blind", "gap", "secret", "shut secret", "gap blind"]


def room(gm, name):
    return next(zone.cells[0] for zone in gm.fight.zones.values() if zone.name == name)


@st.composite
def maps(draw):
    spots = draw(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=2, max_size=8, unique=True))
    pairs = draw(st.lists(st.sampled_from(list(combinations(range(len(spots)), 2))), max_size=10, unique=True))
    lines = [f"zone Room{at} {draw(st.sampled_from(TRAITS))} spot={x},{y}" for at, (x, y) in enumerate(spots)]
    lines += [f"link Room{one} Room{other} {draw(st.sampled_from(KINDS))}" for one, other in pairs]
    return ";".join(lines)


@settings(max_examples=60)
@given(maps())
def test_the_grid_can_be_walked_just_where_the_links_can(script):
    gm = GM()
    gm(f"{script}; grid auto")
    fight, board = gm.fight, board_of(gm.fight)
    walker = Pathfinder(board, "1", shuns_obstacles=True)
    for zone in fight.zones.values():
        reached = walker.within(Cell(*zone.cells[0][:2]), 10_000)
        rooms = {key for key, other in fight.zones.items() if Cell(*other.cells[0][:2]) in reached}
        assert rooms == routes_from(fight, zone.id, on_foot).keys()
    owners = {cell: zone_over(fight, cell).id for cell in board.bounds.cells() if board.at(cell) != "wall"}
    for cell, owner in owners.items():
        for side in board.sides(cell):
            assert owners.get(side, owner) == owner or link_between(fight, owner, owners[side])


@pytest.mark.parametrize(
    ("kind", "is_seen", "is_walked"), [("", True, True), ("shut", False, False), ("blind", False, True)]
)
def test_a_link_keeps_its_meaning(gm, kind, is_seen, is_walked):
    gm(f"link Lane Mill {kind}; add Mira pc vit=7 at=Lane; grid auto")
    assert (gm(f"path Mira {Cell(*room(gm, 'Mill')[:2]).name}")["cost"] is not None) == is_walked
    sights = []
    for here in room(gm, "Lane").cells():
        gm(f"place Mira {here.name}")
        sights += [gm(f"range Mira {there.name}")["sight"] for there in room(gm, "Mill").cells()]
    assert any(sights) == is_seen


def test_a_gap_is_seen_across_and_crossing_it_is_a_ruling(gm):
    gm("link Lane Mill gap; add Mira pc vit=7 bm=30 at=Lane; add Orc vit=3 at=Mill")
    assert "A gap is drawn as obstacles" in gm.text("grid auto")
    assert gm("range Mira Orc")["sight"]
    gm.refused("move Mira Mill", "ruling")


@pytest.mark.parametrize("kind", ["shut", "shut secret"])
def test_opening_a_link_opens_its_doors(gm, kind):
    gm(f"link Lane Mill Loft; link Lane Loft {kind}; unlink Lane Mill; add Mira pc vit=7 at=Lane; grid auto")
    path = f"path Mira {Cell(*room(gm, 'Loft')[:2]).name}"
    assert gm(path)["cost"] is None
    assert {edge.secret for edge in gm.fight.edges.values()} == {"secret" in kind}
    assert gm(f"open Lane Loft; {path}")["cost"]


def test_traits_shape_the_rooms(gm):
    gm("link Lane Mill Loft Moor; zone Lane narrow; zone Mill confining; zone Moor wide-open rough; grid auto")
    areas = [len(list(room(gm, name).cells())) for name in ("Lane", "Mill", "Loft", "Moor")]
    assert areas == [10, 9, 25, 49]
    assert {board_of(gm.fight).at(cell) for cell in room(gm, "Moor").cells()} == {"difficult"}


@pytest.mark.parametrize("trait", ["narrow", "confining", "easy"])
def test_a_crowd_fits_in_its_zone(gm, trait):
    gm(f"game plain; zone Hall {trait}; feature Hall Dais; add Rat x40 at=Hall; add Mira pc at=Hall; add Stray")
    gm("add Giant x2 size=huge at=Hall; add Priest x2 at=Dais")
    assert "not on the grid: Stray" in gm.text("grid auto")
    placed = [who for who in gm.fight.roster() if who.zone]
    cells = [cell for who in placed for cell in space_of(who).block.cells()]
    assert len(cells) == len(set(cells))
    assert all(map(room(gm, "Hall").holds, cells))
    assert gm("range priest1 priest2")["distance"] == 1


def test_the_answer_says_what_is_lost(gm):
    for one, other in product(("Ash", "Elm", "Oak"), ("Gas", "Water", "Power")):
        gm(f"link {one} {other} one-way")
    text = gm.text("grid auto")
    assert "Not drawn" in text
    assert "no one-way links" in text


def test_refusals(gm):
    assert "no zones" in gm.refused("grid auto", "impossible")
    gm("grid 9x9; zone Hall")
    gm.refused("grid auto hex", "invalid")
    gm.refused("grid auto", "ruling")
    assert gm("grid auto force; show")["mode"] == "grid"
    gm(";".join(f"zone Room{at} spot={at},0" for at in range(1, 70)))
    assert "256x256" in gm.refused("grid auto force", "invalid")


def test_a_zone_with_nothing_to_change_is_an_unfinished_line(gm):
    gm("zone Swamp rough")
    assert "Swamp: rough. Add easy" in gm.refused("zone Swamp ", "invalid")
    assert isinstance(gm.table.run("zone swamp").refusal, Incomplete)
