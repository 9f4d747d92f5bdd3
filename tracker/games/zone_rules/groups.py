"""Forming groups, and the defence that a group gives its members."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Fight, Group
from tracker.core.game import Game
from tracker.core.house_rules import choice_rule
from tracker.core.measuring.modes import mode_of
from tracker.core.names import require_creature
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.games.zone_rules.house_rules import LAST_LISTED, ONE_STEP_TIGHTER
from tracker.games.zone_rules.membership import Membership, declared_group
from tracker.games.zone_rules.protection import last_listed, more_defensible, protection_limit
from tracker.games.zone_rules.traits import NARROW_FIGHTERS, Confinement, confinement_of, confinement_reason

ROUNDING = choice_rule("rounding", "how a group's protected share is rounded", "down", "up", "nearest")


class GroupDefence(Struct, frozen=True):
    """The defence of one group, where it now stands."""

    members: list[Combatant]
    limit: int | None
    """How many can be protected. None means that nothing limits it."""
    protected: list[Combatant]
    bypass: int
    """The Hindrance on an attempt to bypass it."""
    working: str

    def protects(self, who: Combatant) -> bool:
        return any(each.id == who.id for each in self.protected)


def defence_of(fight: Fight, game: Game, who: Combatant) -> GroupDefence:
    """Works out the defence of the combatant's group. With no group, it has no members."""
    members, declared = Membership(fight).group_of(who), declared_group(fight, who)
    named = [each for each in members if declared and each.id in declared.named]
    zone = mode_of(fight).zone(who)
    confinement = confinement_of(game, zone) if zone else None
    if not (zone and confinement):
        return GroupDefence(members, None, named, 0, "no confinement trait limits it")
    size, rounding = len(members), ROUNDING.of(fight)
    limit, reason = protection_limit(confinement, size, rounding), confinement_reason(zone, confinement)
    feature = fight.feature_of(who)
    if feature and feature.defensible and (tighter := more_defensible(confinement)):
        confinement = tighter
        limit = max(limit, protection_limit(tighter, size, rounding))
        reason = f"{feature.name} is Defensible, as if {ONE_STEP_TIGHTER.marked(tighter.name)}"
    protected = named if declared and declared.forced else named[:limit]
    working = f"{reason}: {_share_in_words(confinement, size, rounding)}"
    if confinement.share is None and (unnamed := last_listed(members, protected, limit)):
        protected = protected + unnamed
        working += ", " + LAST_LISTED.marked("taking the last listed")
    return GroupDefence(members, limit, protected, confinement.bypass, working)


def _share_in_words(confinement: Confinement, size: int, rounding: str) -> str:
    if confinement.share is None:
        return f"all but {NARROW_FIGHTERS}"
    return f"{confinement.share} of {size}, rounded {ROUNDING.marked(rounding)}"


def leave_group(step: Step, who: Combatant) -> None:
    """Takes the combatant out of any declared group. A group that is left with one member ends."""
    if old := declared_group(step.fight, who):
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
    if outsiders := [each.name for each in named if each not in members]:
        raise Invalid(f"Only members can be protected. Add {listing(outsiders)} to the group")
    for each in members:
        require_creature(each, "join a group")
        leave_group(step, each)
    made = step.put(Group(step.new_id(), tuple(each.id for each in members), tuple(each.id for each in named)))
    defence = defence_of(step.fight, step.game, members[0])
    if defence.limit is not None and len(named) > defence.limit:
        step.ruling(f"This group can protect {defence.limit}, not {len(named)} ({defence.working})", *members)
        step.put(replace(made, forced=True))
        defence = defence_of(step.fight, step.game, members[0])
    protected = [each.name for each in defence.protected]
    step.report(GroupResult(defence.limit, protected, defence.bypass))
    working = defence.working if defence.limit is None else f"can protect {defence.limit} ({defence.working})"
    if defence.bypass:
        working += f"; bypassing it adds {defence.bypass} Hindrance"
    text = "Group: " + names_of(members) + f", protecting {listing(protected) or 'nobody'}"
    # Only a seat that sees every member is told, since the number that a group protects depends on its size.
    step.log("move", str(text), *members, working=working)


@command("Take combatants out of their group", "ungroup Mira")
def ungroup(step: Step, who: Many) -> None:
    grouped = [each for each in who.members if declared_group(step.fight, each)]
    if not grouped:
        raise Impossible(f"No group was formed with {listing(each.name for each in who.members)}")
    leaving = {each.id for each in grouped}
    groups = [each for each in step.fight.groups.values() if not leaving.isdisjoint(each.members)]
    for each in grouped:
        leave_group(step, each)
    # As when it was formed, only a seat that sees the whole group is told.
    members = (step.fight.combatants[key] for each in groups for key in each.members)
    step.log("move", f"No longer grouped: {names_of(grouped)}", *members)
