"""What it takes to get into and out of a feature, and through a tight zone."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.grid.spaces import span_of
from tracker.core.map import Feature
from tracker.core.spelling import fold
from tracker.core.zones.routes import Route
from tracker.games.zone_rules.traits import confinement_of, confinement_reason


class DifficultAccess(Struct, frozen=True):
    """A feature with Difficult access that a move enters or leaves."""

    feature: Feature
    is_exit: bool

    @property
    def working(self) -> str:
        way = "leave" if self.is_exit else "enter"
        return f"{self.feature.name} is Difficult to {way}: {self.feature.hindrance} Hindrance"


def difficult_access(out_of: Feature | None, into: Feature | None) -> list[DifficultAccess]:
    """Lists the Difficult access on the way from one feature to another. None stands for the open zone."""
    if out_of == into:
        return []
    found = []
    if out_of and out_of.access == "difficult" and out_of.hard_exit:
        found.append(DifficultAccess(out_of, is_exit=True))
    if into and into.access == "difficult":
        found.append(DifficultAccess(into, is_exit=False))
    return found


def check_climbs(step: Step, who: Combatant, into: Feature | None) -> None:
    """Asks for a ruling if it takes a climb to leave the combatant's feature or to enter `into`."""
    out_of = step.fight.feature_of(who)
    if out_of == into:
        return
    if out_of and out_of.access in ("climb", "fall"):
        step.ruling(f"Leaving {out_of.name} takes a climb ({out_of.access.title()} access)", who, out_of)
    if into and into.access == "climb":
        step.ruling(f"Entering {into.name} takes a climb (Climb access)", who, into)


def fall_reminders(out_of: Feature | None, into: Feature | None) -> list[str]:
    """Offers the choice of how to get down, if the move enters a feature with Fall access."""
    if into and into != out_of and into.access == "fall":
        return [f"{into.name} has Fall access: fall in, or climb down safely"]
    return []


def narrow_passage_reminders(step: Step, who: Combatant, route: Route) -> list[str]:
    """Names each tight zone that a flying or large combatant enters on the route."""
    if who.flying or any(fold(effect.name) == "flying" for effect in step.fight.effects_of(who)):
        barred = "flight"
    elif span_of(who) > 1:
        barred = "a creature of that size"
    else:
        return []
    reminders = []
    for zone in (step.fight.zones[key] for key in route[1:]):
        confinement = confinement_of(step.game, zone)
        if confinement and confinement.is_tight:
            reminders.append(f"{confinement_reason(zone, confinement)}: narrow passage rules may bar {barred}")
    return reminders
