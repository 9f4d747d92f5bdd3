"""Finishes a player's move through an exit, by putting the real zone in place of its stand-in."""

from tracker.core.commands.results import Moved
from tracker.core.commands.step import Step
from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.map import Zone
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.exits import is_stand_in, real_zone, with_exits
from tracker.visibility.onlookers import ANY_OTHER_SEAT


def arrive_beyond_exits(step: Step, view: Fight, real: Fight) -> None:
    """`view` is the fight that the command was given. Afterwards, nothing in the step refers to a stand-in."""
    mapped = step.fight
    if not any(map(is_stand_in, mapped.zones)):
        return
    step.update(zones=view.zones, links=view.links)
    step.events = [_without_stand_ins(event, step) for event in step.events]
    for who in mapped.combatants.values():
        if who.zone and is_stand_in(who.zone):
            zone = real_zone_of(real, view, who.zone)
            step.change(who, zone=zone.id)
            step.log("move", f"{who.name} enters {zone.name}", who, zone)
            if moved := step.results.get(Moved):
                step.report(replace(moved, at=zone.name, route=(*moved.route[:-1], zone.name)))


def _without_stand_ins(event: Event, step: Step) -> Event:
    """Under `rule fog own` each seat has its own numbers for exits, so the others are not told this one's."""
    about = tuple(key for key in event.about if not is_stand_in(key))
    if about == event.about:
        return event
    event = replace(event, about=about)
    if step.seat is None or FOG_OF_WAR.of(step.fight) != "own":
        return event
    if event.topic == "move" and about and (who := step.fight.combatants.get(about[0])):
        return replace(event, in_part={step.seat.name: event.text, ANY_OTHER_SEAT: f"{who.name} makes for an exit"})
    return replace(event, only_for=(step.seat.name,))


def real_zone_of(real: Fight, view: Fight, zone: Id) -> Zone:
    """Looks up a zone of the view, or the stand-in beyond one of its exits, in the real fight."""
    if is_stand_in(zone):
        zone = real_zone(real, zone, with_exits(view).links[-zone].beyond(zone))
    return real.zones[zone]
