"""Legends of Lur-Asko: hit points, SPD rolls to move, and zones whose default limits apply everywhere."""

from tracker.core.commands.forms import Field
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import numbered
from tracker.core.game import Game
from tracker.core.hooks import Hooks
from tracker.games import common
from tracker.games.common.combat import checks, hit_points, to_hit
from tracker.games.common.combat.action_phrases import ACTION_PHRASES
from tracker.games.common.forms import hit_point_forms
from tracker.games.common.tactics.loading import tactician_with
from tracker.games.lur_asko import movement, odds, sheet

LUR_ASKO = Game(
    name="lur-asko",
    title="Legends of Lur-Asko",
    sheet=sheet.LurAskoSheet,
    stats=sheet.LurAskoStats,
    hooks=Hooks[Step](set_stats=sheet.set_stats, tactician=tactician_with()),
    columns=sheet.COLUMNS,
    sample_stats="spd=8 hp=12",
    verbs=common.verbs(
        fighting=(to_hit.attack, checks.check, hit_points.damage, hit_points.wound, hit_points.heal),
        moving=(movement.move,),
    ),
    rules=(to_hit.NO_CRITS, *common.RULES),
    measures=movement.MEASURES,
    check_die=numbered(20),
    action_phrases=ACTION_PHRASES,
    map_rules=common.MAP_RULES,
    forms=hit_point_forms(Field("spd", "SPD", "A movement roll succeeds if it is at most this", "needed to move")),
    gauge=hit_points.gauge,
    brief_gauge=hit_points.brief_gauge,
    readout=sheet.readout,
    odds=odds.odds,
    describe=sheet.describe,
    marks=hit_points.MARKS,
    upkeep=common.UPKEEP,
    footer=common.HIT_POINT_FOOTER,
    player_footer=common.PLAYER_FOOTER,
    hint=hit_points.hint,
)
