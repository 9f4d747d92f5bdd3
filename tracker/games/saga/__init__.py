"""Saga Machine: tests, Wounds, Action Points, and who is engaged with whom. A map is optional."""

from tracker.core.commands.step import Step
from tracker.core.game import Game
from tracker.core.hooks import Hooks
from tracker.core.measuring.measures import Measures
from tracker.games import common
from tracker.games.common.tactics.loading import tactician_with
from tracker.games.saga import (
    action_points,
    attacks,
    checks,
    conditions,
    defence,
    dice,
    engagement,
    engaging,
    forms,
    further_wounds,
    house_rules,
    luck,
    movement,
    readout,
    rounds,
    sheet,
    sneaking,
    stats,
    wounds,
)

SAGA = Game(
    name="saga",
    title="Saga Machine",
    sheet=sheet.SagaSheet,
    stats=stats.SagaStats,
    hooks=Hooks[Step](
        set_stats=stats.set_stats,
        tactician=tactician_with("tracker.games.saga.tactics:SagaTactics"),
        before_mode_changes=engagement.keep_engagements,
        join_wounds=further_wounds.joined,
        start_round=rounds.start_round,
        start_turn=action_points.restore,
    ),
    columns=stats.COLUMNS,
    sample_stats="str=5 dex=5 spd=5 end=5",
    verbs=common.verbs(
        fighting=(
            attacks.attack,
            defence.defend,
            checks.check,
            luck.luck,
            wounds.damage,
            wounds.wound,
            wounds.heal,
            action_points.pay,
        ),
        moving=(movement.move, engaging.engage, engaging.disengage, sneaking.sneak),
    ),
    rules=(house_rules.AP, *common.RULES),
    measures=Measures(
        sheet.SCALE,
        movement.paces,
        move_currency="AP",
        has_difficult_terrain=True,
        obstacle_advice="say test=pass or test=fail",
        blocking_is_house_rule=True,
        contact=engagement.melee_objection,
    ),
    map_rules=common.MAP_RULES,
    forms=forms.FORMS,
    gauge=readout.gauge,
    brief_gauge=readout.brief_gauge,
    readout=readout.readout,
    describe=readout.describe,
    scene=readout.scene,
    marks=readout.MARKS,
    conditions=("Concealed", "Cover", "Surprised"),
    more_conditions=conditions.CONDITIONS,
    action_phrases=attacks.PHRASES,
    check_die=dice.D10,
    health=wounds.health,
    rank=sheet.rank,
    harm_unit="Wound",
    needs_initiative=False,
    upkeep=common.UPKEEP,
    footer=("next", "use", "engage", "move", "check", "wound", "damage", "undo", "heal", "effect", "add", "roll"),
    player_footer=("next", "use", "engage", "move", "check", "say", "roll", "undo", "range"),
    hint=wounds.hint,
)
