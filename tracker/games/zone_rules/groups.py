"""Group defence: how many of a group the others can protect, and who they are."""

from fractions import Fraction
from math import ceil, floor

from msgspec import Struct

from tracker.core.commands.arguments import Many
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Combatant, Fight, Group
from tracker.core.game import Game
from tracker.core.house_rules import choice_rule
from tracker.core.measuring.modes import mode_of
from tracker.core.names import require_creature
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.games.zone_rules.traits import CONFINEMENTS, Confinement, because, confinement

ROUNDING = choice_rule("rounding", "how a group's protected share is rounded", "down", "up", "nearest")


class Defence(Struct, frozen=True):
    limit: int | None
    protected: list[Combatant]
    bypass: int
    reason: str


def _declared(fight: Fight, who: Combatant) -> Group | None:
    return next((group for group in fight.groups.values() if who.id in group.members), None)


def company(fight: Fight, who: Combatant) -> list[Combatant]:
    """Their group. Those on one side inside a feature are a group without being told to be."""
    if group := _declared(fight, who):
        members = [fight.combatants[each] for each in group.members if each in fight.combatants]
    elif mode_of(fight).feature(who):
        inside = (other for other in fight.roster() if other.feature == who.feature)
        members = [other for other in inside if not other.opposes(who) and not _declared(fight, other)]
    else:
        return []
    return [each for each in members if each.is_standing]


def _share(fight: Fight, row: Confinement, size: int) -> int:
    if row.share is None:
        return max(size - 2, 0)
    exact = row.share * size
    return {"down": floor(exact), "up": ceil(exact), "nearest": floor(exact + Fraction(1, 2))}[ROUNDING.of(fight)]


def defence(fight: Fight, game: Game, who: Combatant) -> Defence:
    members, group = company(fight, who), _declared(fight, who)
    named = [each for each in members if group and each.id in group.named]
    zone = mode_of(fight).zone(who)
    row = zone and confinement(game, zone)
    if not (zone and row):
        return Defence(None, named, 0, "no confinement trait limits it")
    limit, reason = _share(fight, row, len(members)), because(zone, row)
    feature = fight.feature_of(who)
    if feature and feature.defensible and row != CONFINEMENTS[-1]:
        row = CONFINEMENTS[CONFINEMENTS.index(row) + 1]
        limit, reason = (
            max(limit, _share(fight, row, len(members))),
            f"{feature.name} is Defensible, as if {row.name}",
        )
    protected = named if group and group.forced else named[:limit]
    if row.share is None:
        others = [each for each in reversed(members) if each not in protected]
        protected = protected + others[: max(limit - len(protected), 0)][::-1]
    share = "all but 2" if row.share is None else f"{row.share} of {len(members)}, rounded {ROUNDING.of(fight)}"
    return Defence(limit, protected, row.bypass, f"{reason}: {share}")


def leave_group(step: Step, who: Combatant) -> None:
    if old := _declared(step.fight, who):
        members = tuple(each for each in old.members if each != who.id)
        step.put(replace(old, members=members, named=tuple(each for each in old.named if each != who.id)))
        if len(members) < 2:
            step.drop(old)


class GroupResult(Result, frozen=True):
    limit: int | None
    protected: list[str]
    bypass: int


@command("Form a group, and name whom it protects", "group Mira,Odo protect=Odo", key="G")
def group(step: Step, who: Many, *, protect: Many | None = None) -> None:
    """Its members share one place, and whoever leaves drops out. In a narrow zone all but two must be
    protected: the last listed, unless others are named. Melee against the protected needs `bypass`."""
    members, named = who.members, protect.members if protect else ()
    if step.fight.setup.mode == "grid":
        raise Impossible("Group defence belongs to zones. Change to them: mode zones")
    if len({step.fight.position(each) for each in members}) > 1:
        places = listing(f"{each.name} at {step.fight.position(each) or 'no place'}" for each in members)
        raise Impossible(f"A group shares one place, but here are {places}")
    if strangers := [each.name for each in named if each not in members]:
        raise Invalid(f"Only members can be protected. Add {listing(strangers)} to the group")
    for each in members:
        require_creature(each, "join a group")
        leave_group(step, each)
    made = step.put(Group(step.new_id(), tuple(each.id for each in members), tuple(each.id for each in named)))
    found = defence(step.fight, step.game, members[0])
    if found.limit is not None and len(named) > found.limit:
        step.ruling(f"This group can protect {found.limit}, not {len(named)} ({found.reason})", *members)
        step.put(replace(made, forced=True))
        found = defence(step.fight, step.game, members[0])
    protected = [each.name for each in found.protected]
    step.report(GroupResult(found.limit, protected, found.bypass))
    notes = [found.reason if found.limit is None else f"can protect {found.limit} ({found.reason})"]
    notes += [f"bypassing it adds {found.bypass} Hindrance"] if found.bypass else []
    text = "Group: " + names_of(members) + f", protecting {listing(protected) or 'nobody'}"
    step.log("move", text, *found.protected, working="; ".join(notes))


@command("Take combatants out of their group", "ungroup Mira")
def ungroup(step: Step, who: Many) -> None:
    grouped = [each for each in who.members if _declared(step.fight, each)]
    if not grouped:
        raise Impossible(f"No group was formed with {listing(each.name for each in who.members)}")
    for each in grouped:
        leave_group(step, each)
    step.log("move", "No longer grouped: " + names_of(grouped))
