"""The verb that makes and changes zone features."""

from typing import Annotated, Literal

from tracker.core import limits
from tracker.core.commands.arguments import ZONES, Amount, OneZone, new_name, one_of
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context
from tracker.core.commands.step import Step
from tracker.core.map import Access, Concealment, Feature, Zone
from tracker.core.names import claim, matches
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.games.zone_rules.descriptions import name_with_tags, tags
from tracker.games.zone_rules.traits import require_neighbours

DEFAULT_HINDRANCE = 2


def _feature_names(context: Context) -> list[str]:
    """Lists the features of the zone that the line has named so far."""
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
    name: Annotated[str, new_name("NAME", _feature_names)],
    *,
    vantage: Annotated[tuple[Zone, ...] | bool | None, replace(ZONES, read=_read_vantage, implied="")] = None,
    defensible: bool | None = None,
    fortified: bool | None = None,
    hidden: Annotated[
        Concealment | Literal["no"] | None, replace(one_of("in", "out", "both", "no"), implied="in")
    ] = None,
    access: Annotated[Access | None, one_of("simple", "difficult", "climb", "fall")] = None,
    hindrance: Amount | None = None,
    exit: bool | None = None,
    roomy: bool | None = None,
    secret: bool | None = None,
) -> None:
    """Those inside count as engaged and grouped, unless it is `roomy`.
    `vantage=` limits a Vantage Point to those neighbours.
    Plain `hidden` means that nobody sees in. Difficult access adds `hindrance`, 2 unless set, on the way
    in, and with `exit` on the way out. `=no` takes a benefit away."""
    toward = require_neighbours(step.fight, zone, vantage) if isinstance(vantage, tuple) else ()
    options = (vantage, defensible, fortified, hidden, access, hindrance, exit, roomy, secret)
    old = next((each for each in step.fight.features_of(zone.id) if fold(each.name) == fold(name)), None)
    # With no options this can only mean a new feature, so a name that is in use is refused.
    if old is None or all(option is None for option in options):
        claim(name, step.fight)
        limits.at_most(len(step.fight.features) + 1, limits.ZONES, "features")
        old = step.put(Feature(step.new_id(), name, zone.id, "simple", hindrance=DEFAULT_HINDRANCE))
    if access is None and old.access == "simple" and (hindrance or exit):
        access = "difficult"
    made = replace(
        old,
        access=access or old.access,
        secret=old.secret if secret is None else secret,
        defensible=old.defensible if defensible is None else defensible,
        fortified=old.fortified if fortified is None else fortified,
        hindrance=old.hindrance if hindrance is None else hindrance,
        roomy=old.roomy if roomy is None else roomy,
        hard_exit=old.hard_exit if exit is None else exit,
    )
    if vantage is not None:
        made = replace(made, vantage=vantage is not False, vantage_toward=toward)
    if hidden:
        made = replace(made, hidden=None if hidden == "no" else hidden)
    step.put(made)
    faced = (step.fight.zones[key] for key in made.vantage_toward)
    step.log("map", name_with_tags(f"Feature {made.name} in {zone.name}", tags(step.fight, made)), made, zone, *faced)
    step.highlight_map(zones=(zone.id,))
