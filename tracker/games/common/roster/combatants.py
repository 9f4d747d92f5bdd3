"""Verbs that bring combatants in, change them and take them out."""

from dataclasses import dataclass, fields
from typing import Annotated, Literal

from tracker.core import effects, limits, turns
from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.arguments import Amount, Many, Name, Placement, Roll, Things, new_name, one_of, whole
from tracker.core.commands.command import Options, Stats, command
from tracker.core.commands.refusal import Impossible, Incomplete, Invalid
from tracker.core.commands.results import Added, TurnResult
from tracker.core.commands.step import Step
from tracker.core.copies import latest_copy, name_copies
from tracker.core.dice.notation import Notation
from tracker.core.fight import Combatant, Fight, Side, Zone
from tracker.core.names import claim, fold
from tracker.core.structs import replace
from tracker.core.words import listing, plain
from tracker.games.common.combat.hit_points import Health, with_hit_points
from tracker.games.common.maps.zones import remove_place
from tracker.games.common.movement.positions import put_at, require_room
from tracker.games.common.roster.sizes import Size
from tracker.games.common.session.rolls import roll_notation
from tracker.games.zone_rules.groups import leave_group


@dataclass(frozen=True)
class Basics(Options):
    """The stats that every game has."""

    side: Annotated[Side | None, one_of("pc", "ally", "foe", bare=True)] = None
    init: Roll | None = None
    at: Placement | None = None
    hp: Health | None = None
    size: Size | None = None
    up: Amount | None = None
    vision: Annotated[str | None, one_of("normal", "special")] = None
    flying: bool | None = None


def _given(options: Options) -> list[str]:
    return [each.name for each in fields(options) if getattr(options, each.name) is not None]


def _initiative(step: Step, dice: Notation, name: str) -> int:
    if not dice.pools:
        return dice.modifier
    return roll_notation(step, dice, f"Initiative for {name}, {dice.text}", secret=False).total


def _set_basics(step: Step, who: Combatant, basics: Basics) -> Combatant:
    size, build = basics.size or (who.size, who.build)
    changed = replace(
        who,
        side=basics.side or who.side,
        size=size,
        build=build,
        up=who.up if basics.up is None else basics.up,
        flying=who.flying if basics.flying is None else basics.flying,
        special_vision=who.special_vision if basics.vision is None else basics.vision == "special",
        hp=with_hit_points(who.hp, basics.hp) if basics.hp else who.hp,
    )
    step.put(changed)
    if basics.at is not None:
        put_at(step, who, basics.at)
    elif basics.size and who.cell:
        require_room(step.fight, step.now(who), who.cell)
    return step.now(who)


@command(
    "Add a combatant", "add Mira pc {stats} init=14", "add Brigand x3 {stats} init=1d20", key="a", prefills=("at",)
)
def add(
    step: Step,
    name: Annotated[str, new_name("NAME", lambda at: (beast.name for beast in at.game.bestiary.values()))],
    *,
    copies: Annotated[int, whole(1, limits.COMBATANTS, prefix="x")] = 1,
    stats: Stats,
    basics: Basics,
    kind: Annotated[Literal["event", "object"] | None, one_of("event", "object", bare=True)] = None,
    secret: bool = False,
    ambush: bool = False,
) -> None:
    """A foe unless marked. Copies are numbered and share one initiative roll; a later copy given no stats
    takes those of the one before, and a name in the bestiary needs none.
    An `event` has a turn and no body. An `object` can be targeted and has
    no turn. `ambush` is secret until its first turn."""
    secret = secret or ambush
    limits.at_most(len(step.fight.combatants) + copies, limits.COMBATANTS, "combatants")
    model = None if _given(stats) or basics.hp or kind else latest_copy(step.fight, name)
    if not model and (beast := _kept(step, name)):
        _add_kept(step, beast)
        return
    init = model.init if model else None
    if basics.init:
        init = _initiative(step, basics.init, name)
    added = []
    for each in name_copies(step, name, copies, secret=secret):
        who = Combatant(step.new_id(), each, "foe", secret=secret, ambush=ambush)
        who = _copy(step, model, who) if model else step.put(replace(who, kind=kind))
        who = _set_basics(step, step.change(who, init=init), basics)
        step.hooks.set_stats(step, who, stats)
        if who.kind != "object":
            turns.arrive(step, who)
        added.append(step.now(who))
    if basics.init and basics.init.pools:
        step.involve(*added, event=0)
    first, where = added[0], listing(dict.fromkeys(filter(None, map(step.fight.position, added))))
    notes = [first.kind or first.side, *([f"initiative {init}"] if init is not None else [])]
    notes += [f"with the stats of {model.name}"] if model else []
    notes += ["from the bestiary"] if step.action else []
    notes += ["first acts next round"] if first.had_turn else []
    step.log(
        "roster",
        f"{listing(who.name for who in added)} {'join' if copies > 1 else 'joins'}{f' at {where}' if where else ''}",
        *added,
        readout=plain(step.game.gauge(step.fight, first)),
        working=", ".join(notes),
    )
    step.report(Added([who.name for who in added]))
    step.remember(added=tuple(who.id for who in added))


def _kept(step: Step, name: str) -> BestiaryEntry | None:
    """The bestiary's entry, unless the line has stats of its own."""
    own = {key for key, param in step.game.commands["add"].options.items() if param.group == "stats"} | {"hp", "kind"}
    return None if step.action or own & step.words.keys() else step.game.bestiary.get(fold(name))


def _add_kept(step: Step, beast: BestiaryEntry) -> None:
    step.action = beast.name
    step.perform(step.game.commands["add"], {**beast.stats, **step.words, "name": beast.name})
    step.update(
        actions=step.fight.actions | dict.fromkeys(step.fight.latest.added if beast.actions else (), beast.actions)
    )


def _copy(step: Step, model: Combatant, who: Combatant) -> Combatant:
    step.put_sheet(who, step.fight.sheets[model.id].fresh())
    if model.id in step.fight.actions:
        step.update(actions={**step.fight.actions, who.id: step.fight.actions[model.id]})
    same = {name: getattr(model, name) for name in ("side", "kind", "size", "build", "flying", "special_vision")}
    return step.put(replace(who, hp=model.hp and replace(model.hp, now=model.hp.most), **same))


@command("Change someone's stats", "set Mira init=9", "set Brigand ally")
def set_(step: Step, who: Many, *, stats: Stats, basics: Basics) -> None:
    """Takes the stats of `add`. Those that are not given stay as they are."""
    given = _given(basics) + _given(stats)
    if not given:
        raise Incomplete(f"set needs a stat to change, as in: set WHO init=12 {step.game.sample_stats}")
    for each in who.members:
        before, rank = plain(step.game.gauge(step.fight, each)), turns.rank(step, each)
        init = _initiative(step, basics.init, each.name) if basics.init else each.init
        if basics.init and basics.init.pools:
            step.involve(each)
        changed = _set_basics(step, step.change(each, init=init), basics)
        step.hooks.set_stats(step, changed, stats)
        if turns.rank(step, changed) != rank and each.kind != "object":
            turns.slot_in(step, changed)
        after = plain(step.game.gauge(step.fight, step.now(each)))
        written = " ".join(f"{key}={value}" for key, value in step.words.items() if key != "who")
        readout = f"{before} → {after}" if before != after else ""
        step.log("roster", f"{each.name} is changed", each, readout=readout, working=written, if_closed="")


@command("Rename a combatant, zone or feature", 'rename Mira "Mira the Bold"')
def rename(step: Step, what: Things, name: Name) -> None:
    if len(what) > 1:
        raise Invalid(f"Rename one at a time, not {listing(each.name for each in what)}")
    claim(name, step.fight, owner=what[0])
    step.change(what[0], name=name)
    step.log("roster", f"{what[0].name} is now {name}", what[0])


@command("Take out combatants, an empty zone or an empty feature", "remove Brigand")
def remove(step: Step, what: Things) -> None:
    """Removing whoever has the turn starts the next one."""
    had_turn = step.fight.active in what
    for each in what:
        if isinstance(each, Combatant):
            _remove_combatant(step, each)
        else:
            remove_place(step, each)
        step.log("map" if isinstance(each, Zone) else "roster", f"{each.name} is removed", each)
    if had_turn and turns.up_next(step.fight):
        turns.advance(step)
    step.report(TurnResult.of(step.fight))


def _remove_combatant(step: Step, who: Combatant) -> None:
    sheets, actions = dict(step.fight.sheets), dict(step.fight.actions)
    del sheets[who.id]
    actions.pop(who.id, None)
    step.update(sheets=sheets, actions=actions)
    turns.leave(step, who)
    effects.forget(step, who)
    leave_group(step, who)
    for said in step.fight.apart.values():
        if who.id in said.pair:
            step.drop(said)
    for seat in step.fight.seats.values():
        step.put(replace(seat, plays=tuple(each for each in seat.plays if each != who.id)))
    step.drop(who)


def _fallen(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    """Foes with nothing left, unless the selection has nothing left either."""
    standing = (who for who in fight.roster() if not who.defeated)
    down = [who for who in standing if (who.hp and not who.hp.now) or fight.sheets[who.id].is_down()]
    foes = [who for who in down if who.side == "foe"]
    return foes if foes and selected not in down else [selected] if selected else []


@command("Mark as defeated", "defeat Brigand", key="x", subject=_fallen)
def defeat(step: Step, who: Many) -> None:
    """The defeated stay in the list. Their turns are passed over and they block nobody's way."""
    _mark(step, who, defeated=True)


@command("Bring back from defeat", "revive Brigand")
def revive(step: Step, who: Many) -> None:
    _mark(step, who, defeated=False)


def _mark(step: Step, who: Many, *, defeated: bool) -> None:
    changed = [each for each in who.members if each.defeated != defeated]
    if not changed:
        names = listing(each.name for each in who.members)
        raise Impossible(f"Already defeated: {names}" if defeated else f"Not defeated: {names}")
    for each in changed:
        step.change(each, defeated=defeated)
        held = [effect.name for effect in step.fight.effects.values() if effect.holder == each.id]
        working = f"still holds {listing(held)}: clear it if it should end" if held and defeated else ""
        step.log("wound", f"{each.name} is {'defeated' if defeated else 'back in the fight'}", each, working=working)
