"""Zone features: making them, and getting in and out."""

from typing import Annotated

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.arguments import ZONES, Amount, OneZone, new_name, one_of
from tracker.core.commands.command import Context, command
from tracker.core.commands.step import Step
from tracker.core.fight import Access, Combatant, Feature, Zone
from tracker.core.grid.spaces import span_of
from tracker.core.names import claim, fold, matches
from tracker.core.structs import replace
from tracker.core.zones.routes import Route
from tracker.games.zone_rules.descriptions import tags
from tracker.games.zone_rules.traits import because, confinement, neighbours_named

USUAL_HINDRANCE = 2


def _features_there(context: Context) -> list[str]:
    zones = matches(context.words.get("zone", ""), context.fight.zones.values())
    return [each.name for zone in zones for each in context.fight.features_of(zone.id)]


def _read_vantage(text: str, context: Context) -> object:
    return False if text.lower() == "no" else ZONES.read(text, context)


@command(
    "Put a feature in a zone, or change one",
    "feature Tower Roof vantage access=climb",
    "feature Bank Hut hidden fortified",
)
def feature(
    step: Step,
    zone: OneZone,
    name: Annotated[str, new_name("NAME", _features_there)],
    *,
    vantage: Annotated[tuple[Zone, ...] | bool | None, replace(ZONES, read=_read_vantage, implied="")] = None,
    defensible: bool | None = None,
    fortified: bool | None = None,
    hidden: Annotated[str | None, replace(one_of("in", "out", "both", "no"), implied="in")] = None,
    access: Annotated[Access | None, one_of("simple", "difficult", "climb", "fall")] = None,
    hindrance: Amount | None = None,
    exit: bool | None = None,
    secret: bool | None = None,
) -> None:
    """Those inside count as engaged and grouped. `vantage=` limits a Vantage Point to those neighbours.
    Plain `hidden` means that nobody sees in. Difficult access adds `hindrance`, 2 unless set, on the way
    in, and with `exit` on the way out. `=no` takes a benefit away."""
    given = {"defensible": defensible, "fortified": fortified, "access": access, "hindrance": hindrance}
    given |= {"hard_exit": exit, "secret": secret}
    changes: dict[str, object] = {key: value for key, value in given.items() if value is not None}
    if vantage is not None:
        toward = () if isinstance(vantage, bool) else neighbours_named(step.fight, zone, vantage)
        changes |= {"vantage": vantage is not False, "vantage_toward": toward}
    if hidden:
        changes["hidden"] = None if hidden == "no" else hidden
    old = next((each for each in step.fight.features_of(zone.id) if fold(each.name) == fold(name)), None)
    if not (old and changes):
        claim(name, step.fight)
        limits.at_most(len(step.fight.features) + 1, limits.ZONES, "features")
        old = step.put(Feature(step.new_id(), name, zone.id, "simple", hindrance=USUAL_HINDRANCE))
    if access is None and old.access == "simple" and (hindrance or exit):
        changes["access"] = "difficult"
    made = step.change(old, **changes)
    described = ", ".join(tags(step.fight, made))
    step.log("map", f"Feature {made.name} in {zone.name}{': ' if described else ''}{described}", made, zone)
    step.light(zones=(zone.id,))


class Struggle(Struct, frozen=True):
    """Difficult access that a move has to overcome."""

    hindrance: int
    reason: str


def pass_access(step: Step, who: Combatant, into: Feature | None) -> list[Struggle]:
    """Leave any feature and enter `into`. Climbing is the GM's call; Difficult access is left to the game."""
    out_of, struggles = step.fight.feature_of(who), []
    if out_of == into:
        return []
    if out_of and out_of.access in ("climb", "fall"):
        step.ruling(f"Leaving {out_of.name} takes a climb ({out_of.access.title()} access)", who, out_of)
    if into and into.access == "climb":
        step.ruling(f"Entering {into.name} takes a climb (Climb access)", who, into)
    for way, place in (("leave", out_of if out_of and out_of.hard_exit else None), ("enter", into)):
        if place and place.access == "difficult":
            reason = f"{place.name} is Difficult to {way}: {place.hindrance} Hindrance"
            struggles.append(Struggle(place.hindrance, reason))
    return struggles


def narrow_passages(step: Step, who: Combatant, route: Route) -> list[str]:
    """Reminders for one who flies or is large."""
    flies = who.flying or any(fold(effect.name) == "flying" for effect in step.fight.effects_of(who))
    if not (flies or span_of(who) > 1):
        return []
    rows = ((zone, confinement(step.game, zone)) for zone in map(step.fight.zones.__getitem__, route[1:]))
    what = "flight" if flies else "a creature of that size"
    return [f"{because(zone, row)}: narrow passage rules may bar {what}" for zone, row in rows if row and row.is_tight]
