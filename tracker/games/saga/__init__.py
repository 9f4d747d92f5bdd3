"""Saga Machine: Action Points, fast and slow turns, and who is engaged with whom. A map is optional."""

from tracker.core.game import Game, Measures
from tracker.games import common
from tracker.games.common.combat import hit_points
from tracker.games.saga import engagement, movement, readout, sheet

SAGA = Game(
    name="saga",
    title="Saga Machine",
    sheet=sheet.SagaSheet,
    stats=sheet.SagaStats,
    set_stats=sheet.set_stats,
    sample_stats="spd=5 end=5 det=5 hp=10",
    verbs=common.verbs(
        fighting=(*common.HIT_POINT_VERBS, movement.pay),
        moving=(movement.move, movement.engage, movement.disengage, movement.sneak),
    ),
    rules=(sheet.AP, *common.RULES),
    measures=Measures(sheet.SCALE, movement.paces, contact=engagement.contact),
    map_rules=common.MAP_RULES,
    gauge=readout.gauge,
    readout=readout.readout,
    describe=readout.describe,
    scene=readout.scene,
    marks=readout.MARKS,
    conditions=("Concealed", "Cover", "Surprised"),
    before_mode_changes=engagement.keep_engagements,
    rank=sheet.rank,
    start_turn=sheet.start_turn,
    advice=hit_points.advice,
)
