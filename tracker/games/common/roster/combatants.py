"""Verbs that change combatants, defeat them and take them out."""

from tracker.core import effects, turns
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, Name, SquadOrThings, Things
from tracker.core.commands.command import Stats, command
from tracker.core.commands.refusal import Impossible, Incomplete, Invalid
from tracker.core.commands.results import TurnResult
from tracker.core.commands.step import Step
from tracker.core.commands.together import seen_and_hidden, they_are
from tracker.core.fight import Fight, Squad
from tracker.core.map import Zone
from tracker.core.names import claim
from tracker.core.structs import replace
from tracker.core.words import clauses, listing, plain
from tracker.games.common.maps.zones import remove_place
from tracker.games.common.roster.initiative_dice import dice_in, roll_initiative
from tracker.games.common.roster.squads import rename_squad
from tracker.games.common.roster.stat_block import StatBlock
from tracker.games.common.roster.stats import Basics, set_basics, set_sheet, stats_given
from tracker.games.zone_rules.groups import leave_group

GM_ONLY = frozenset({"note", "tactic"})
"""The stats that no player is told of, even on a sheet that is open to them."""


@command("Change someone's stats", "set Mira init=9", "set Brigand ally")
def set_(step: Step, who: Many, *, stats: Stats, basics: Basics, block: StatBlock) -> None:
    """Takes the stats of `add`. Those that are not given stay as they are. `hp=+5` adds to what is left,
    and `none` clears a note or a list of types."""
    given = stats_given(basics) + stats_given(stats) + stats_given(block)
    if not given:
        raise Incomplete(f"set needs a stat to change, as in: set WHO init=12 {step.game.sample_stats}")
    placer = basics.placer(step)
    for each in who.members:
        before, rank = plain(step.game.gauge(step.fight, each)), turns.rank(step, each)
        init = each.init if basics.init is None else roll_initiative(step, basics.init, each.name, each)
        if dice_in(basics.init):
            step.involve(each)
        changed = set_basics(step, step.change(each, init=init), basics, placer)
        set_sheet(step, changed, stats, block, basics)
        if turns.rank(step, changed) != rank and each.kind != "object":
            turns.slot_in(step, changed)
        after = plain(step.game.gauge(step.fight, step.now(each)))
        written = " ".join(f"{key}={value}" for key, value in step.words.items() if key not in ("who", *GM_ONLY))
        readout = f"{before} → {after}" if before != after else ""
        step.log(
            "roster",
            f"{each.name} is changed",
            each,
            readout=readout,
            working=written,
            if_closed="",
            secret=GM_ONLY.issuperset(given),
        )


@command("Rename a combatant, squad, zone or feature", 'rename Mira "Mira the Bold"')
def rename(step: Step, what: SquadOrThings, name: Name) -> None:
    if isinstance(what, Squad):
        rename_squad(step, what, name)
        return
    if len(what) > 1:
        raise Invalid(f"Rename one at a time, not {listing(each.name for each in what)}")
    claim(name, step.fight, owner=what[0])
    step.change(what[0], name=name)
    step.log("roster", f"{what[0].name} is now {name}", what[0])


@command("Take out combatants, an empty zone or an empty feature", "remove Brigand", is_destructive=True)
def remove(step: Step, what: Things) -> None:
    """Removing whoever has the turn starts the next one, unless others of their squad go on with it."""
    had_turn = step.fight.active in what
    people = [each for each in what if isinstance(each, Combatant)]
    parts = seen_and_hidden(step.fight, people)
    remove_combatants(step, people)
    for part in parts:
        step.log("roster", they_are(part, "removed"))
    for each in what:
        if not isinstance(each, Combatant):
            remove_place(step, each)
            step.log("map" if isinstance(each, Zone) else "roster", f"{each.name} is removed", each)
    if had_turn and not step.fight.active and turns.up_next(step.fight):
        turns.advance(step)
    step.report(TurnResult.of(step.fight))


def remove_combatants(step: Step, people: list[Combatant]) -> None:
    fight, leaving = step.fight, {who.id for who in people}
    step.update(
        sheets={key: sheet for key, sheet in fight.sheets.items() if key not in leaving},
        actions={key: actions for key, actions in fight.actions.items() if key not in leaving},
    )
    turns.leave(step, leaving)
    effects.forget(step, leaving)
    grouped = {key for group in fight.groups.values() for key in group.members}
    for who in people:
        if who.id in grouped:
            leave_group(step, who)
    step.drop_all([said for said in fight.apart.values() if not leaving.isdisjoint(said.pair)])
    step.put_all(
        [replace(seat, plays=tuple(key for key in seat.plays if key not in leaving)) for seat in fight.seats.values()]
    )
    step.drop_all(people)


def _fallen(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    """The hotkey fills in the foes who have nothing left, unless the selected combatant is in that state too."""
    down = [who for who in fight.roster() if fight.is_down(who)]
    foes = [who for who in down if who.side == "foe"]
    if foes and selected not in down:
        return foes
    return [selected] if selected else []


@command("Mark as defeated", "defeat Brigand", key="x", subject=_fallen)
def defeat(step: Step, who: Many) -> None:
    """The defeated stay in the list. Their turns are passed over and they block nobody's way."""
    _set_defeated(step, who, defeated=True)


@command("Bring back from defeat", "revive Brigand")
def revive(step: Step, who: Many) -> None:
    _set_defeated(step, who, defeated=False)


def _set_defeated(step: Step, who: Many, *, defeated: bool) -> None:
    changed = [each for each in who.members if each.defeated != defeated]
    if not changed:
        names = listing(each.name for each in who.members)
        raise Impossible(f"Already defeated: {names}" if defeated else f"Not defeated: {names}")
    step.put_all([replace(each, defeated=defeated) for each in changed])
    turns.follow_defeats(step)
    for part in seen_and_hidden(step.fight, changed):
        working = clauses(*(_still_held(step.fight, each, is_named=len(part) > 1) for each in part)) if defeated else ""
        step.log("wound", they_are(part, "defeated" if defeated else "back in the fight"), working=working)
    if defeated:
        effects.end_held(step, {each.id for each in changed})


def _still_held(fight: Fight, who: Combatant, *, is_named: bool) -> str:
    held = [effect.name for effect in fight.effects_of(who) if effect.holder == who.id and not effect.is_held]
    if not held:
        return ""
    reminder = f"still holds {listing(held)}: clear it if it should end"
    return f"{who.name} {reminder}" if is_named else reminder
