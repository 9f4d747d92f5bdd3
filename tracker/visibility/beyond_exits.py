"""Finishes a player's move through an exit, by putting the real zone in place of its stand-in."""

from tracker.core.commands.results import Moved
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.measuring.places import floor_of
from tracker.core.structs import replace
from tracker.core.zones.exits import is_stand_in, real_zone


def arrive_beyond_exits(step: Step, view: Fight, real: Fight) -> None:
    """`view` is the fight that the command was given. Afterwards, nothing in the step refers to a stand-in."""
    mapped = step.fight
    if not any(map(is_stand_in, mapped.zones)):
        return
    step.update(zones=view.zones, links=view.links)
    step.events = [
        replace(each, about=tuple(key for key in each.about if not is_stand_in(key))) for each in step.events
    ]
    for who in mapped.combatants.values():
        if who.zone and is_stand_in(who.zone):
            zone = real.zones[real_zone(real, who.zone, mapped.links[-who.zone].beyond(who.zone))]
            step.change(who, zone=zone.id, cell=next(iter(floor_of(real, zone.cells)), who.cell))
            step.log("move", f"{who.name} enters {zone.name}", who, zone)
            if moved := step.results.get(Moved):
                step.report(replace(moved, at=zone.name, route=(*moved.route[:-1], zone.name)))
