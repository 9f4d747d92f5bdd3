"""Legends of Lur-Asko: hit points, SPD rolls to move, and zones whose default limits apply everywhere."""

from tracker.core.game import Game
from tracker.games import common
from tracker.games.common import attacks, hit_points
from tracker.games.lur_asko import movement, sheet
from tracker.games.traits.atlas import ATLAS

LUR_ASKO = Game(
    name="lur-asko",
    title="Legends of Lur-Asko",
    sheet=sheet.LurAskoSheet,
    stats=sheet.LurAskoStats,
    set_stats=sheet.set_stats,
    sample_stats="spd=8 hp=12",
    verbs=common.verbs(
        fighting=(attacks.attack, hit_points.damage, hit_points.wound, hit_points.heal), moving=(movement.move,)
    ),
    rules=common.RULES,
    atlas=ATLAS,
    gauge=hit_points.gauge,
    readout=sheet.readout,
    odds=movement.odds,
    describe=sheet.describe,
    paces=lambda fight, who: [("move", 1)],
    marks=hit_points.MARKS,
    advice=hit_points.advice,
    zone_defaults=True,
)
