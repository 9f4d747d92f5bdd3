"""Zone features: making them, and getting in and out."""

from typing import Annotated, Literal

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.arguments import ZONES, Amount, OneZone, new_name, one_of
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context
from tracker.core.commands.step import Step
from tracker.core.fight import Access, Combatant, Feature, Hidden, Zone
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
    hidden: Annotated[Hidden | Literal["no"] | None, replace(one_of("in", "out", "both", "no"), implied="in")] = None,
    access: Annotated[Access | None, one_of("simple", "difficult", "climb", "fall")] = None,
    hindrance: Amount | None = None,
    exit: bool | None = None,
    secret: bool | None = None,
) -> None:
    """Those inside count as engaged and grouped. `vantage=` limits a Vantage Point to those neighbours.
    Plain `hidden` means that nobody sees in. Difficult access adds `hindrance`, 2 unless set, on the way
    in, and with `exit` on the way out. `=no` takes a benefit away."""
    toward = neighbours_named(step.fight, zone, vantage) if isinstance(vantage, tuple) else ()
    options = (vantage, defensible, fortified, hidden, access, hindrance, exit, secret)
    old = next((each for each in step.fight.features_of(zone.id) if fold(each.name) == fold(name)), None)
    if old is None or all(option is None for option in options):
        claim(name, step.fight)
        limits.at_most(len(step.fight.features) + 1, limits.ZONES, "features")
        old = step.put(Feature(step.new_id(), name, zone.id, "simple", hindrance=USUAL_HINDRANCE))
    if access is None and old.access == "simple" and (hindrance or exit):
        access = "difficult"
    made = replace(
        old,
        access=access or old.access,
        secret=old.secret if secret is None else secret,
        defensible=old.defensible if defensible is None else defensible,
        fortified=old.fortified if fortified is None else fortified,
        hindrance=old.hindrance if hindrance is None else hindrance,
        hard_exit=old.hard_exit if exit is None else exit,
    )
    if vantage is not None:
        made = replace(made, vantage=vantage is not False, vantage_toward=toward)
    if hidden:
        made = replace(made, hidden=None if hidden == "no" else hidden)
    step.put(made)
    described = ", ".join(tags(step.fight, made))
    step.log("map", f"Feature {made.name} in {zone.name}{': ' if described else ''}{described}", made, zone)
    step.light(zones=(zone.id,))


class DifficultAccess(Struct, frozen=True):
    """Difficult access that a move has to overcome."""

    hindrance: int
    reason: str


def pass_access(step: Step, who: Combatant, into: Feature | None) -> list[DifficultAccess]:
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
            struggles.append(DifficultAccess(place.hindrance, reason))
    return struggles


def narrow_passages(step: Step, who: Combatant, route: Route) -> list[str]:
    """Reminders for one who flies or is large."""
    flies = who.flying or any(fold(effect.name) == "flying" for effect in step.fight.effects_of(who))
    if not (flies or span_of(who) > 1):
        return []
    rows = ((zone, confinement(step.game, zone)) for zone in map(step.fight.zones.__getitem__, route[1:]))
    what = "flight" if flies else "a creature of that size"
    return [f"{because(zone, row)}: narrow passage rules may bar {what}" for zone, row in rows if row and row.is_tight]
