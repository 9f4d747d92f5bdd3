"""What the log says when players meet a combatant, or lose sight of one."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from tracker.core.combatant import Combatant
from tracker.core.copies import number_of
from tracker.core.event import Event
from tracker.core.fight import PARTY, Fight, Seat
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.visibility.events import Change
from tracker.visibility.secrets import secret_from

Audience = tuple[str, ...]
"""The names of the seats that are told something. If it is empty, everyone is."""


def arrivals_in(events: Sequence[Event]) -> list[list[Id]]:
    """Lists those whom each event brings in, as `add` and `reveal` do."""
    return [[key for key, _ in event.listed] for event in events if event.introduces and event.listed]


def added_alone(arrivals: Sequence[Sequence[Id]], before: Fight) -> set[Id]:
    return {keys[0] for keys in arrivals if len(keys) == 1 and _is_new(keys[0], before)}


def with_final_names(events: Sequence[Event], change: Change, after: Fight, introduced: Collection[Id]) -> list[Event]:
    """Rewords the events now that copies have been numbered in `after`, and adds lines about the new names."""
    old_names = {key: who.name for key, who in change.after.combatants.items()}
    new_names = {key: who.name for key, who in after.combatants.items() if who.name != old_names[key]}
    arrivals_names = {key: name for key, name in new_names.items() if key in introduced}
    reworded = [_reworded(event, arrivals_names) for event in events]
    first_numbers, swapped = [], []
    for key, name in new_names.items():
        if not number_of(old_names[key]):
            first_numbers.append(Event("roster", f"{old_names[key]} is now {name}", (key,)))
        elif not (key in introduced and _is_new(key, change.before)):
            swapped.append(key)
    swaps = _swaps(change.after, after, swapped)
    return [*first_numbers, *reworded, *swaps] if introduced else [*reworded, *first_numbers, *swaps]


def _is_new(key: Id, before: Fight) -> bool:
    """Whether they got their number in this change, as a newcomer and a secret copy do."""
    return key not in before.combatants or not number_of(before.combatants[key].name)


def _reworded(event: Event, names: Mapping[Id, str]) -> Event:
    """Gives newcomers their final names. A line that cannot be reworded is kept for the GM."""
    if names.keys().isdisjoint(event.about):
        return event
    # The start of a turn names people only in its list.
    if not (event.introduces or event.figures.turns or names.keys().isdisjoint(event.essential)):
        return replace(event, secret=True)
    if event.around is None or names.keys().isdisjoint(key for key, _ in event.listed):
        return event
    listed = tuple((key, names.get(key, name)) for key, name in event.listed)
    return replace(event, listed=listed, text=listing(name for _, name in listed).join(event.around))


def _swaps(unswapped: Fight, after: Fight, keys: Collection[Id]) -> list[Event]:
    """Tells the GM of the new names, starting with those that players now know.

    It is a note because a player is told of the other secret events of their own command.
    """
    people = sorted((after.combatants[key] for key in keys), key=lambda who: not who.met)
    pairs = [(unswapped.combatants[who.id].name, who.name) for who in people]
    pairs += [(unswapped.squads[key].name, squad.name) for key, squad in after.squads.items()]
    text = "; ".join(f"{old} is now {new}" for old, new in pairs if old != new)
    return [Event("note", text, working="players meet copies in order", secret=True)] if text else []


def sightings(change: Change, after: Fight, arrivals: Sequence[Sequence[Id]]) -> Iterator[Event]:
    """Says who has come into view and who has gone out of it, to each seat for which that is so.

    `after` is the fight with its final names.
    """
    before = change.before
    seats = [seat for seat in after.seats.values() if seat.id in change.was_hidden and not seat.gm]
    gained: dict[Id, list[Seat | None]] = {}
    lost: dict[Id, list[Seat | None]] = {}
    has_fog = FOG_OF_WAR.of(after) == FOG_OF_WAR.of(before) != "off"
    for seat in (None, *seats):
        viewer = seat.id if seat else PARTY
        was, now = change.was_hidden[viewer], change.is_hidden[viewer]
        # Someone who arrives along with others who are hidden is left out of that line, and so is told of here.
        unannounced = was.union(*arrivals).difference(*(keys for keys in arrivals if now.isdisjoint(keys)))
        for key in (unannounced - now) & after.combatants.keys():
            gained.setdefault(key, []).append(seat)
        if has_fog and (gone := (now - was) & before.combatants.keys()):
            for key in gone - secret_from(after, seat):
                lost.setdefault(key, []).append(seat)
    for audience, people in _by_audience(after, gained, len(seats)).items():
        yield _coming_into_view(after, people, audience)
    for audience, people in _by_audience(after, lost, len(seats)).items():
        text = f"{listing(who.name for who in people)} {'are' if len(people) > 1 else 'is'} out of sight"
        yield Event("move", text, working=_for_whom(audience), only_for=audience)


def _by_audience(
    fight: Fight, viewers: Mapping[Id, Sequence[Seat | None]], seats: int
) -> dict[Audience, list[Combatant]]:
    """Groups people by the seats that are told of them. Among `viewers`, None stands for the party."""
    found: dict[Audience, list[Combatant]] = {}
    people = (fight.combatants[key] for key in sorted(viewers))
    for who in sorted(people, key=lambda who: number_of(who.name)):
        if len(viewers[who.id]) > seats:
            found.setdefault((), []).append(who)
        elif names := tuple(seat.name for seat in viewers[who.id] if seat):
            found.setdefault(names, []).append(who)
    return found


def _coming_into_view(fight: Fight, people: Sequence[Combatant], audience: Audience) -> Event:
    text = f"{listing(who.name for who in people)} {'come' if len(people) > 1 else 'comes'} into view"
    if where := listing(dict.fromkeys(filter(None, map(fight.position, people)))):
        text += f" at {where}"
    keys = tuple(who.id for who in people)
    has_turn = any(key in fight.turns.takers for key in keys)
    return Event("move", text, keys, working=_for_whom(audience), only_for=audience, shows_turn=has_turn)


def _for_whom(audience: Audience) -> str:
    return f"for {listing(audience)}" if audience else ""
