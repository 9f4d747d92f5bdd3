"""The verbs that play a turn unaided, run several commands as one, and forecast the fight."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Annotated

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Actors, Text, whole
from tracker.core.commands.command import command
from tracker.core.commands.forecasts import MOST_RUNS, USUAL_RUNS, Variation, read_variation
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.side_effects import MakeForecast, RunSeveral
from tracker.core.commands.step import Step
from tracker.core.copies import stem
from tracker.core.event import Event
from tracker.core.house_rules import HARM
from tracker.core.names import Several, require_creature
from tracker.core.reminders import affecting
from tracker.core.structs import replace
from tracker.core.tactics import Play, Played
from tracker.core.words import clauses, count, listing
from tracker.games.common.combat.harm import harm_together


def _actors(step: Step, who: Several | None) -> list[Combatant]:
    if who is None:
        if not step.fight.acting:
            raise Impossible("Nobody has the turn. Use start, or say whose turn to play: auto WHO")
        who = Several(tuple(step.fight.acting), plural=False)
    for each in who.members:
        require_creature(each, "play a turn by itself")
    return step.fight.in_turn_order(who.members)


def _play(step: Step, people: Sequence[Combatant]) -> list[Play]:
    tactician, plays = step.hooks.tactician(step, "table"), list[Play]()
    for who in people:
        first_event = len(step.events)
        own = tactician.react(step, who)
        if not own or who.id in step.fight.turns.takers:
            own += [play for play in tactician.take_turn(step, who) if play.command or not own]
        if any(play.command for play in own):
            reasons = clauses(*dict.fromkeys(play.reason for play in own))
            step.events.insert(
                first_event, Event("note", f"Automatic play for {step.now(who).name}", (who.id,), working=reasons)
            )
        plays += own
    return plays


def _explained(play: Play) -> str:
    return clauses(play.reason, play.odds)


def _propose(step: Step, people: Sequence[Combatant]) -> list[Play]:
    """Plans the turn with low rolls, so that most attacks miss and a roll to move succeeds."""
    setup = replace(step.fight.setup, rules={**step.fight.setup.rules, HARM.name: "offer"})
    trial = Rehearsal(step, replace(step.fight, setup=setup))
    with harm_together(trial):
        plays = _play(trial, people)
    step.highlight = trial.highlight
    for play in plays:
        if play.command:
            step.answer(play.command.line, _explained(play))
    for who in people:
        if effects := [each.label for each in affecting(step.fight, who)]:
            step.answer(f"Mind that {who.name} has {listing(effects)}")
        if who.attacked == step.fight.turns.serial and step.fight.turns.running and who.id in step.fight.turns.takers:
            step.answer(f"Mind that {who.name} has already attacked in this turn")
    return plays


@command("Play a turn automatically", "auto", "auto Brigand", subject=lambda fight, selected: fight.acting)
def auto(step: Step, who: Actors | None = None) -> None:
    """It closes, opens doors, and picks the best action, with ordinary commands that need no ruling. They are one
    change, and the turn is not passed. With no WHO it is for whoever has the turn. Someone who has an attack to
    answer or Wounds to choose does that, and out of turn nothing more. `set WHO tactic=` steers it."""
    people = _actors(step, who)
    if step.is_preview:
        plays = _propose(step, people)
    else:
        # Harm that is only offered is added up for each victim. Harm that is applied lands before the next attack.
        with harm_together(step) if HARM.of(step.fight) == "offer" else nullcontext():
            plays = _play(step, people)
    for play in plays:
        if play.command is None:
            text = f"{play.who.name} does nothing: {play.reason}"
            step.log("answer" if step.is_query else "note", text, play.who)
    commands = [(play.command.line, _explained(play)) for play in plays if play.command]
    step.report(Played([line for line, _ in commands], [reason for _, reason in commands]))


@command("Run several commands as one change", "do move Brigand Bridge; use Brigand Mira")
def do(step: Step, commands: Text) -> None:
    """Separate them with semicolons. One `undo` takes them all back. If one is refused, none is run; but one that
    only the dice of an earlier one have ruled out is left out, with a note. A `force` at the very end is for
    all of them."""
    step.side_effect = RunSeveral(commands)


def _kinds_of_foe(context: Context) -> list[str]:
    return [*dict.fromkeys(stem(who.name) for who in context.fight.roster() if who.is_standing and not who.is_in_party)]


@command(
    "Play the fight out many times, to see who is likely to win",
    "forecast",
    "forecast runs=200",
    "forecast vary=Brigand=2..8",
)
def forecast(
    step: Step,
    *,
    runs: Annotated[int, whole(1, MOST_RUNS)] = USUAL_RUNS,
    seed: Annotated[int, whole(-limits.TOTAL, limits.TOTAL)] | None = None,
    vary: Annotated[Variation, Kind("NAME[=A..B]", lambda text, _: read_variation(text), _kinds_of_foe)] | None = None,
) -> None:
    """Both sides play themselves from the present moment, by the real rules. Nothing changes, and no player is told.
    `vary` does it for each number of copies of one creature. The same `seed` gives the same answer."""
    step.side_effect = MakeForecast(runs, seed, vary)
    each = f" for each number of {vary.name}" if vary else ""
    step.answer(f"Plays the fight out {count(runs, 'time')}{each}")
