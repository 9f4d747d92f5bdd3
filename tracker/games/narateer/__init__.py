"""Narateer: one body of dice is a character's effort, magic and health at once."""

from tracker.core.commands.step import Step
from tracker.core.game import Game
from tracker.core.hooks import Hooks
from tracker.core.structs import replace
from tracker.games import common
from tracker.games.common.session import automatic
from tracker.games.common.tactics.loading import tactician_with
from tracker.games.narateer import (
    attacks,
    checks,
    defences,
    forms,
    house_rules,
    magic,
    movement,
    readout,
    refresh,
    rerolls,
    turn_start,
    waiting,
    wounds,
)
from tracker.games.narateer.action_phrases import ACTION_PHRASES
from tracker.games.narateer.dice import DIE
from tracker.games.narateer.scene import scene
from tracker.games.narateer.sheet import NarateerSheet
from tracker.games.narateer.stats import COLUMNS, NarateerStats, set_stats
from tracker.games.narateer.wound_wording import wound_choice

NARATEER = Game(
    name="narateer",
    title="Narateer",
    sheet=NarateerSheet,
    stats=NarateerStats,
    hooks=Hooks[Step](
        set_stats=set_stats,
        tactician=tactician_with("tracker.games.narateer.tactics:NarateerTactics"),
        action_call=magic.action_call,
        before_turn_passes=wounds.force_pending_wounds,
        settle_choice=wounds.land_pending_wounds,
        start_round=waiting.lapse_at_round,
        start_turn=turn_start.start_turn,
        effect_ended=magic.release_committed_dice,
    ),
    columns=COLUMNS,
    sample_stats="vit=6 bm=12",
    verbs=common.verbs(
        fighting=(
            attacks.attack, defences.defend, checks.check, rerolls.reroll, wounds.wound, wounds.take, wounds.heal,
            checks.pay, refresh.refresh, magic.trance, magic.cast, checks.odds,
        ),
        moving=(movement.move, movement.measure),
        auto=replace(automatic.auto, subject=waiting.foes_to_play),
    ),
    rules=(house_rules.MOVE_COST, house_rules.SLOWED, house_rules.SPRINT, house_rules.ADVANTAGE, *common.RULES),
    measures=movement.MEASURES,
    map_rules=common.MAP_RULES,
    forms=forms.FORMS,
    gauge=readout.gauge,
    brief_gauge=readout.brief_gauge,
    readout=readout.readout,
    odds=readout.odds_table,
    describe=readout.describe,
    scene=scene,
    dice={"n": DIE},
    marks=readout.MARKS,
    conditions=("Inspired", "Slowed", "Stunned", "Weakened"),
    harm_unit="Wound",
    action_verbs=("attack", "area", "cast"),
    spell_option="md",
    action_phrases=ACTION_PHRASES,
    choice=wound_choice,
    health=wounds.health,
    hint=defences.defence_hint,
    upkeep=common.UPKEEP,
    roll_unit="Dots",
    footer=("next", "use", "defend", "move", "check", "wound", "undo", "heal", "effect", "add", "roll"),
    player_footer=("next", "use", "defend", "move", "check", "say", "reroll", "roll", "undo", "range"),
)  # fmt: skip
