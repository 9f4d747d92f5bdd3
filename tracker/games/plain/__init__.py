"""Any other game: initiative, hit points, effects, zones and a grid of 5-foot squares."""

from fractions import Fraction

from tracker.core.commands.forms import Field
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import numbered
from tracker.core.game import Game
from tracker.core.hooks import Hooks
from tracker.core.measuring.distance import Scale
from tracker.core.measuring.measures import Measures
from tracker.games import common
from tracker.games.common.combat import checks, hit_points, to_hit
from tracker.games.common.combat.action_phrases import ACTION_PHRASES
from tracker.games.common.forms import hit_point_forms
from tracker.games.common.movement import moves
from tracker.games.common.roster import speed_sheet
from tracker.games.common.tactics.loading import tactician_with

SCALE = Scale("cell", metres=lambda fight: Fraction("1.5"), feet=5)
SPEEDS = speed_sheet.Speeds(SCALE)

PLAIN = Game(
    name="plain",
    title="Any other game",
    is_fallback=True,
    sheet=speed_sheet.SpeedSheet,
    stats=speed_sheet.SpeedStats,
    hooks=Hooks[Step](set_stats=speed_sheet.set_stats, tactician=tactician_with()),
    columns=speed_sheet.COLUMNS,
    sample_stats="hp=12 move=30ft",
    verbs=common.verbs(
        fighting=(to_hit.attack, checks.check, hit_points.damage, hit_points.wound, hit_points.heal),
        moving=(moves.move,),
    ),
    rules=(to_hit.DOUBLE_CRITS, *common.RULES),
    measures=Measures(SCALE, SPEEDS.paces, blocking_is_house_rule=True),
    check_die=numbered(20),
    action_phrases=ACTION_PHRASES,
    map_rules=common.MAP_RULES,
    forms=hit_point_forms(Field("move", "Move", "Cells, or a distance such as 30ft", "moves are not checked")),
    gauge=hit_points.gauge,
    brief_gauge=hit_points.brief_gauge,
    readout=SPEEDS.readout,
    describe=SPEEDS.describe,
    marks=hit_points.MARKS,
    upkeep=common.UPKEEP,
    footer=common.HIT_POINT_FOOTER,
    player_footer=common.PLAYER_FOOTER,
    hint=hit_points.hint,
)
