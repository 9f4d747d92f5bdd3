"""Warns the GM who makes something secret too late."""

from collections.abc import Iterator, Mapping

from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.names import Thing
from tracker.core.state import Id
from tracker.core.words import listing
from tracker.table.seat_log import Log
from tracker.visibility.secrets import hidden


def _things(fight: Fight) -> dict[Id, Thing]:
    return {**fight.combatants, **fight.zones, **fight.features}


def _effects(fight: Fight, *, secret: bool) -> Iterator[tuple[str, Id]]:
    """Yields the name of each effect with each of its bearers."""
    for effect in fight.effects.values():
        if effect.secret == secret:
            yield from ((effect.name, key) for key in (*effect.bearers, effect.zone) if key)


def warnings(before: Fight, after: Fight, logs: Mapping[str, Log]) -> Iterator[Event]:
    """Says which of the seats in `logs` had what a change made secret on their panes, or have it in their log."""
    if not logs:
        return
    old = _things(before)
    things = [new for key, new in _things(after).items() if new.secret and key in old and not old[key].secret]
    no_longer_open = {*_effects(before, secret=False)} - {*_effects(after, secret=False)}
    effects = sorted(no_longer_open.intersection(_effects(after, secret=True)))
    if not (things or effects):
        return
    seats: dict[str, list[str]] = {}
    for seat in after.seats.values():
        if seat.name in logs and not seat.gm:
            never_seen = _never_seen(before, seat, logs[seat.name])
            lost = hidden(after, seat) - never_seen
            names = [each.name for each in things if each.id in lost]
            names += dict.fromkeys(name for name, bearer in effects if bearer not in never_seen)
            if names:
                seats.setdefault(listing(names), []).append(seat.name)
    for what, who in seats.items():
        yield Event("answer", f"{listing(who, most=len(who))} {'has' if len(who) == 1 else 'have'} already seen {what}")


def _never_seen(fight: Fight, seat: Seat, log: Log) -> set[Id]:
    return hidden(fight, seat) - {key for entry in log.backwards() for event in entry.events for key in event.about}
