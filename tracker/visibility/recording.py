"""The steps, in order, that work out who knows what of a change before it is saved."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from tracker.core.commands.highlight import Highlight
from tracker.core.commands.step import Step
from tracker.core.copies import is_numbered_on_sight
from tracker.core.dice.rolls import Dice
from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.marks import Marks
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.exploring import explore
from tracker.visibility.events import Change, for_player, insiders, stamped
from tracker.visibility.exit_numbers import record_exits
from tracker.visibility.fog import update_fog
from tracker.visibility.glimpses import glimpses
from tracker.visibility.marks import marks_of
from tracker.visibility.meeting import added_alone, arrivals_in, sightings, with_final_names
from tracker.visibility.numbering import number_on_sight
from tracker.visibility.onlookers import as_seen_by, for_onlookers
from tracker.visibility.seen_turns import record_seen_turns
from tracker.visibility.targets import record_targets


class Record(Struct, frozen=True):
    """A change that is ready to save. The last three fields are those of its entry."""

    fight: Fight
    events: tuple[Event, ...]
    insiders: dict[str, tuple[Id, ...]]
    marks: Marks
    seat_marks: dict[str, Marks]


def record(before: Fight, after: Fight, games: Games, events: Iterable[Event], highlight: Highlight) -> Record:
    """`highlight` has the path or route of any move in the change, since what was passed has been seen."""
    step = Step(after, games, Dice(None))

    # First, what is now in sight. Exploring needs the secret zones, which a player's command is judged without.
    explore(step)
    update_fog(step, before, highlight)
    change = Change(before, step.fight)
    record_seen_turns(step, change)
    record_exits(step, before, change.is_hidden)

    # Then, who sees each change to the map, and what the copies who have been met are called.
    told = list(for_onlookers((*events, *step.events), before, change.after))
    if is_numbered_on_sight(step.fight):
        arrivals = arrivals_in(told)
        introduced = {key for keys in arrivals for key in keys}
        number_on_sight(step, change, added_alone(arrivals, before))
        told = with_final_names(told, change, step.fight, introduced)
        concealed = change.concealed(introduced)
        news = [*sightings(change, step.fight, arrivals), *glimpses(change, highlight)]
    else:
        concealed, news = change.concealed(None), []

    # Last, what each seat may know of the events. The news is already worded for those who are told it.
    own_events = stamped(told, change, concealed)
    known = insiders(own_events, step.fight, concealed)
    saved = (*_with_readers(own_events, step.fight, known), *news)
    record_targets(step, saved, known)
    return Record(step.fight, saved, known, *marks_of(saved, highlight, before, step.fight, known))


def _with_readers(events: Sequence[Event], fight: Fight, known: Mapping[str, Sequence[Id]]) -> Sequence[Event]:
    """Names the seats that read each event that is kept from the rest. None reads what is set up before the start."""
    if FOG_OF_WAR.of(fight) != "own" or not fight.turns.round:
        return events

    def readers(event: Event) -> tuple[str, ...]:
        if not event.hidden or for_player(event):
            return ()
        return tuple(name for name, keys in known.items() if as_seen_by(event, name) and for_player(event, known=keys))

    return [replace(event, read_by=readers(event)) for event in events]
