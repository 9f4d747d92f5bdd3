"""Any other game: initiative, hit points, effects, zones and a grid of 5-foot squares."""

from fractions import Fraction

from tracker.core.distance import Scale
from tracker.core.game import Game, Ground
from tracker.games import common
from tracker.games.common import hit_points, moves, walkers

SCALE = Scale("cell", metres=lambda fight: Fraction("1.5"), feet=5)
WALKERS = walkers.Walkers(SCALE)

PLAIN = Game(
    name="plain",
    title="Any other game",
    sheet=walkers.WalkerSheet,
    stats=walkers.WalkerStats,
    set_stats=walkers.set_stats,
    sample_stats="hp=12 move=30ft",
    verbs=common.verbs(fighting=common.HIT_POINT_VERBS, moving=(moves.move,)),
    rules=common.RULES,
    ground=Ground(SCALE, WALKERS.paces),
    atlas=common.ATLAS,
    gauge=hit_points.gauge,
    readout=WALKERS.readout,
    describe=WALKERS.describe,
    marks=hit_points.MARKS,
    advice=hit_points.advice,
)
