"""What the log says when players meet a combatant, or lose sight of one."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from tracker.core.commands.step import Step
from tracker.core.copies import is_numbered_on_sight, number_of
from tracker.core.event import Event
from tracker.core.fight import PARTY, Combatant, Fight, Id, Seat
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.visibility.events import Change, insiders, stamped
from tracker.visibility.numbering import number_on_sight
from tracker.visibility.secrets import secret_from
from tracker.visibility.seen_turns import record_seen_turns

Audience = tuple[str, ...]
"""The names of the seats that are told something. If it is empty, everyone is."""


def meet(step: Step, before: Fight, events: Sequence[Event]) -> tuple[tuple[Event, ...], dict[str, tuple[Id, ...]]]:
    """Finishes a change, once the fog is up to date. Returns its events, ready to save, and their `insiders`."""
    change = Change(before, step.fight)
    record_seen_turns(step, change)
    if not is_numbered_on_sight(step.fight):
        concealed = change.concealed(None)
        saved = stamped(events, change, concealed)
        return saved, insiders(saved, step.fight, concealed)
    worded = step.fight
    arrivals = [[key for key, _ in event.listed] for event in events if event.introduces and event.listed]
    introduced = {key for keys in arrivals for key in keys}
    number_on_sight(step, change, {keys[0] for keys in arrivals if len(keys) == 1 and _is_new(keys[0], before)})
    after = step.fight
    names = {key: who.name for key, who in after.combatants.items() if who.name != worded.combatants[key].name}
    new_names = {key: name for key, name in names.items() if key in introduced}
    lone = [worded.combatants[key] for key in names if not number_of(worded.combatants[key].name)]
    numbered = [Event("roster", f"{who.name} is now {names[who.id]}", (who.id,)) for who in lone]
    own = [_reworded(event, new_names) for event in events]
    newcomers = {key for key in introduced if _is_new(key, before)}
    untold = [key for key in names if key not in newcomers and number_of(worded.combatants[key].name)]
    swaps = _swaps(worded, after, untold)
    told = [*numbered, *own, *swaps] if arrivals else [*own, *numbered, *swaps]
    concealed = change.concealed(introduced)
    saved = stamped(told, change, concealed)
    return (*saved, *_sightings(change, after, arrivals)), insiders(saved, after, concealed)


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


def _swaps(worded: Fight, after: Fight, keys: Collection[Id]) -> list[Event]:
    """Tells the GM of the new names, starting with those that players now know.

    It is a note because a player is told of the other secret events of their own command.
    """
    people = sorted((after.combatants[key] for key in keys), key=lambda who: not who.met)
    pairs = [(worded.combatants[who.id].name, who.name) for who in people]
    pairs += [(worded.squads[key].name, squad.name) for key, squad in after.squads.items()]
    text = "; ".join(f"{old} is now {new}" for old, new in pairs if old != new)
    return [Event("note", text, working="players meet copies in order", secret=True)] if text else []


def _sightings(change: Change, after: Fight, arrivals: Sequence[Sequence[Id]]) -> Iterator[Event]:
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
