"""Saga Machine: Action Points, fast and slow turns, and who is engaged with whom. A map is optional."""

from tracker.core.commands.step import Step
from tracker.core.game import Game
from tracker.core.hooks import Hooks
from tracker.core.measuring.measures import Measures
from tracker.games import common
from tracker.games.common.combat import hit_points
from tracker.games.saga import action_points, engagement, engaging, house_rules, movement, readout, sheet, sneaking

SAGA = Game(
    name="saga",
    title="Saga Machine",
    sheet=sheet.SagaSheet,
    stats=sheet.SagaStats,
    hooks=Hooks[Step](
        set_stats=sheet.set_stats, before_mode_changes=engagement.keep_engagements, start_turn=action_points.restore
    ),
    columns=sheet.COLUMNS,
    sample_stats="spd=5 end=5 det=5 hp=10",
    verbs=common.verbs(
        fighting=(*common.HIT_POINT_VERBS, action_points.pay),
        moving=(movement.move, engaging.engage, engaging.disengage, sneaking.sneak),
    ),
    rules=(house_rules.AP, *common.RULES),
    measures=Measures(
        sheet.SCALE,
        movement.paces,
        has_difficult_terrain=True,
        obstacle_advice="say test=pass or test=fail",
        blocking_is_house_rule=True,
        contact=engagement.melee_objection,
    ),
    map_rules=common.MAP_RULES,
    gauge=readout.gauge,
    readout=readout.readout,
    describe=readout.describe,
    scene=readout.scene,
    marks=readout.MARKS,
    conditions=("Concealed", "Cover", "Surprised"),
    rank=sheet.rank,
    upkeep=common.UPKEEP,
    footer=("next", "use", "damage", "move", "wound", "engage", "undo", "heal", "effect", "add", "roll"),
    player_footer=("next", "use", "move", "say", "engage", "roll", "undo", "range"),
    hint=hit_points.hint,
)
