from random import Random

import networkx
import pytest

from tests.support.gm import GM


@pytest.fixture
def road(gm):
    gm("link A B C D E F; add Ana pc vit=9 bm=12 at=A")
    return gm


@pytest.mark.parametrize(("metres", "zones"), [("0", 0), ("4.9", 0), ("5", 1), ("25", 3), ("44", 4), ("45", 5)])
def test_halves_snap_upward(gm, metres, zones):
    assert gm(f"measure {metres}m")["zones"] == zones


def test_distance_is_snapped_after_multiplying(road):
    assert "12 m × 2 = 24 m, snaps to 2 Zones" in road.refused("move Ana D run", "ruling")
    assert road("move Ana E sprint")["allowance"] == 4


def test_a_longer_route_is_taken_to_avoid_enemies_if_it_fits(road):
    road("link A X Y C; add Orc vit=1 at=B")
    assert "enemies in B" in road.refused("move Ana C run", "ruling")
    assert road("move Ana C sprint")["route"] == ["A", "X", "Y", "C"]
    assert road("defeat Orc; move Ana A run")["route"] == ["C", "B", "A"]


def test_rerolling_a_sprint_moves_the_runner(road):
    assert road("move Ana E sprint v1 faces=0")["at"] == "C"
    assert road("reroll 1 faces=1")["at"] == "E"
    road("place Ana B")
    road.refused("reroll 1", "impossible")


@pytest.mark.parametrize(
    ("kind", "forth", "back", "sight"),
    [
        ("one-way", True, False, True),
        ("shut", False, False, False),
        ("blind", True, True, False),
        ("gap", False, False, True),
    ],
)
def test_kinds_of_link(gm, kind, forth, back, sight):
    gm(f"link A B {kind}; add Ana vit=3 at=A; add Ben vit=3 at=B")
    assert (gm.table.preview("move Ana B").ok, gm.table.preview("move Ben A").ok) == (forth, back)
    assert gm("range Ben Ana 10m")["legal"] is sight
    assert gm("range Ben Ana 10m true")["legal"]


def test_a_small_area_proposes_three_enemies(road):
    road("add Imp x4 vit=1 at=A")
    assert road("area burst by=Ana at=imp4 size=7m")["caught"] == ["Imp 1", "Imp 2", "Imp 4"]
    road.refused("area burst at=A size=7m only=imp*", "ruling")
    assert len(road("area burst at=A size=7.5m except=Ana")["caught"]) == 4


def test_a_large_area_spills_only_where_it_is_told(road):
    road("add Imp vit=1 at=B")
    assert road("area burst at=A radius=8m") == {"scale": "large", "spill": ["B"], "caught": ["Ana"]}
    assert road("area burst at=A radius=8m spill=B")["caught"] == ["Ana", "Imp"]
    road.refused("area burst at=A radius=8m spill=C", "ruling")


def test_a_position_is_kept_for_each_mode(road):
    assert road("mode story; move Ana the high ledge")["at"] == "the high ledge"
    assert road("mode cinematic; show Ana")["at"] == "A"
    assert road("mode story; show Ana")["at"] == "the high ledge"


def test_the_map_refuses_what_would_lose_something(road):
    assert "itself" in road.refused("link A a", "invalid")
    assert "already a zone" in road.refused("zone A", "invalid")
    assert "Did you mean rough?" in road.refused("zone A ruogh", "invalid")
    assert "occupied by Ana" in road.refused("remove A", "impossible")
    assert road("remove B; show A")["links"] == []


@pytest.mark.parametrize("seed", range(25))
def test_routes_agree_with_networkx(seed):
    random, gm = Random(seed), GM()
    names = [f"z{letter}" for letter in "abcdefghijklmn"]
    feet, eyes = networkx.DiGraph(), networkx.Graph()
    for name in names:
        gm(f"zone {name}")
        feet.add_node(name)
        eyes.add_node(name)
    for one, other in networkx.gnm_random_graph(len(names), random.randint(10, 28), seed=seed).edges:
        start, end = random.sample([names[one], names[other]], 2)
        kind = random.choice(["", "", "", "one-way", "shut", "blind", "gap"])
        gm(f"link {start} {end} {kind}")
        feet.add_edges_from(
            {"": [(start, end), (end, start)], "one-way": [(start, end)]}.get(kind.replace("blind", ""), [])
        )
        if kind not in ("shut", "blind"):
            eyes.add_edge(start, end)
    held = random.sample(names[1:], 3)
    gm("add Ana pc vit=1 bm=200 at=za;" + ";".join(f"add Orc vit=1 at={zone}" for zone in held))
    for end in names:
        shot = gm(f"range Ana {end}")
        assert shot["sight"] == networkx.has_path(eyes, "za", end)
        assert not shot["sight"] or shot["distance"] == networkx.shortest_path_length(eyes, "za", end)
        clear = feet.subgraph(set(names) - set(held) | {end})
        if not networkx.has_path(feet, "za", end):
            gm.refused(f"move Ana {end}", "impossible")
        elif not networkx.has_path(clear, "za", end):
            gm.refused(f"move Ana {end}", "ruling")
        else:
            assert gm(f"move Ana {end}")["route"] in list(networkx.all_shortest_paths(clear, "za", end))
            gm("undo")
