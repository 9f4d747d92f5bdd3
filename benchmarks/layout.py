"""How laying out a zone graph grows with its size: python benchmarks/layout.py

Each map is a random tree, with a short cut for every fifth zone. The time covers placing each zone as it
is linked, routing the links and drawing the whole map.
"""

from itertools import pairwise
from random import Random
from statistics import median
from time import perf_counter

from tracker.core.fight import Fight, Setup
from tracker.core.map import Link, Zone
from tracker.core.zones import layout
from tracker.games import GAMES
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.geometry import Rect
from tracker.ui.draw.zones.graph import Graph
from tracker.ui.draw.zones.lattice import routed

MAPS = 41


def chains(zones: int, seed: int) -> list[list[int]]:
    random, parents, found = Random(seed), {1: 1}, []
    for zone in range(2, zones + 1):
        parents[zone] = random.randint(max(1, zone - 6), zone - 1)
        elder = parents[parents[parents[zone]]]
        found.append([parents[zone], zone, *([elder] if zone % 5 == 0 and elder != parents[zone] else [])])
    return found


def lay_out(zones: int, seed: int) -> float:
    plan, spots = chains(zones, seed), {}
    routed.cache_clear()
    start = perf_counter()
    for chain in plan:
        spots |= layout.chained(spots, chain)
    pairs = [pair for chain in plan for pair in pairwise(chain)]
    fight = Fight(
        Setup("narateer", "zones"),
        zones={key: Zone(key, f"Zone {key}", spot) for key, spot in spots.items()},
        links={key: Link(key, *pair) for key, pair in enumerate(pairs, zones + 1)},
    )
    graph = Graph(View(fight, GAMES["narateer"]), {zone.spot[0]: 14 for zone in fight.zones.values()}, is_padded=True)
    graph.window(Rect(0, 0, graph.across.length, graph.down.length))
    return perf_counter() - start


if __name__ == "__main__":
    runs = [(lay_out(10, seed), lay_out(100, seed)) for seed in range(MAPS)]
    small, large = (median(times) for times in zip(*runs, strict=True))
    print(f"10 zones {small * 1000:.1f} ms, 100 zones {large * 1000:.1f} ms: {large / small:.1f}x")
