"""The Kleptonomicon: named distances, seven sizes and five shapes, with or without a map."""

from tracker.core.commands.forms import Field
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import numbered
from tracker.core.game import Game
from tracker.core.hooks import Hooks
from tracker.core.measuring.measures import Measures
from tracker.games import common
from tracker.games.common.combat import checks, hit_points, to_hit
from tracker.games.common.combat.action_phrases import ACTION_PHRASES
from tracker.games.common.combat.templates import TOUCH
from tracker.games.common.forms import hit_point_forms
from tracker.games.common.roster import sizes, speed_sheet
from tracker.games.common.tactics.loading import tactician_with
from tracker.games.kleptonomicon import attacks, measures, movement, sheet

KLEPTONOMICON = Game(
    name="kleptonomicon",
    title="The Kleptonomicon",
    sheet=speed_sheet.SpeedSheet,
    stats=speed_sheet.SpeedStats,
    hooks=Hooks[Step](
        set_stats=speed_sheet.set_stats,
        tactician=tactician_with("tracker.games.kleptonomicon.tactics:KleptonomiconTactics"),
    ),
    columns=(*speed_sheet.COLUMNS, sizes.OWN_SIZES),
    sample_stats="hp=10 size=medium",
    verbs=common.verbs(
        fighting=(attacks.attack, checks.check, hit_points.damage, hit_points.wound, hit_points.heal),
        moving=(movement.move, measures.measure),
    ),
    rules=(measures.UNIT, TOUCH, to_hit.NO_CRITS, *common.RULES),
    measures=Measures(
        measures.SCALE, sheet.SPEEDS.paces, objects_obstruct=True, band=measures.band, blocks=measures.blocks
    ),
    check_die=numbered(10),
    action_phrases=ACTION_PHRASES,
    map_rules=common.MAP_RULES,
    forms=hit_point_forms(
        Field("move", "Move", "Units, or a distance such as 20ft", "4"),
        Field("magic", "Magic", "It reaches Throwing Distance, unless it has a range", "no"),
    ),
    gauge=hit_points.gauge,
    brief_gauge=hit_points.brief_gauge,
    readout=sheet.readout,
    odds=sheet.distances,
    describe=sheet.describe,
    marks=hit_points.MARKS,
    upkeep=common.UPKEEP,
    footer=common.HIT_POINT_FOOTER,
    player_footer=common.PLAYER_FOOTER,
    hint=hit_points.hint,
)
