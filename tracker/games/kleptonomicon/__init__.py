"""The Kleptonomicon: named distances, seven sizes and five shapes, with or without a map."""

from tracker.core.game import Game, Ground
from tracker.games import common
from tracker.games.common import hit_points, moves, walkers
from tracker.games.common.templates import TOUCH
from tracker.games.kleptonomicon import measures, sheet

KLEPTONOMICON = Game(
    name="kleptonomicon",
    title="The Kleptonomicon",
    sheet=walkers.WalkerSheet,
    stats=walkers.WalkerStats,
    set_stats=walkers.set_stats,
    sample_stats="hp=10 size=medium",
    verbs=common.verbs(fighting=common.HIT_POINT_VERBS, moving=(moves.move, measures.measure)),
    rules=(measures.UNIT, TOUCH, *common.RULES),
    ground=Ground(
        measures.SCALE, sheet.WALKERS.paces, objects_stop_shapes=True, band=measures.band, blocks=measures.blocks
    ),
    atlas=common.ATLAS,
    gauge=hit_points.gauge,
    readout=sheet.readout,
    odds=sheet.distances,
    describe=sheet.describe,
    marks=hit_points.MARKS,
    advice=hit_points.advice,
)
