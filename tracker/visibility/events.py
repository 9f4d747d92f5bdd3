"""Events as a player hears them.

When an event is saved, it is stamped with what was hidden at the time. Revealing something later therefore does not
reveal its past.
"""

from collections.abc import Collection, Container, Iterable, Mapping

from tracker.core.event import Claim, Event, Figures
from tracker.core.fight import PARTY, Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.visibility.secrets import closed_foes, hidden_by_viewer


class Change:
    """A change to a fight, with what each viewer could not see before it and cannot see after it."""

    def __init__(self, before: Fight, after: Fight) -> None:
        self.before, self.after = before, after
        self.was_hidden, self.is_hidden = hidden_by_viewer(before), hidden_by_viewer(after)

    def concealed(self, introduced: Collection[Id] | None) -> dict[Id, set[Id]]:
        """For each viewer, what is hidden after the change, along with what was hidden until the change removed it.

        The events were worded before any numbers were swapped. So whoever the change brought into view is still hidden
        in them, unless they were `introduced`. That is None in a fight where numbers are not swapped.
        """
        after, found = self.after, {}
        for viewer, now in self.is_hidden.items():
            no_longer = self.was_hidden.get(viewer, self.was_hidden[PARTY]) - now
            people = no_longer & after.combatants.keys()
            removed = no_longer.difference(people, after.zones, after.features)
            found[viewer] = now | removed | (set() if introduced is None else people.difference(introduced))
        return found


def stamped(events: Iterable[Event], change: Change, concealed_from: Mapping[Id, set[Id]]) -> tuple[Event, ...]:
    """Records in each event what players could not know. Wordings that no audience needs are dropped, to save space."""
    before, fog, closed = change.before, FOG_OF_WAR.of(change.after), closed_foes(change.after)
    hidden = concealed_from[PARTY]
    if fog == "own":
        # Whatever any player cannot see counts as hidden, and `insiders` then lists those who can see it.
        hidden = hidden.union(*concealed_from.values())
    events = tuple(events)
    guarded = closed | {
        key for each in events if each.if_closed == "" and closed.intersection(each.about) for key in each.about
    }
    found = []
    for event in events:
        claims = tuple(
            replace(each, is_amount_secret=True) if each.amount is not None and each.victim in guarded else each
            for each in event.claims
        )
        named = {key for each in claims for key in (each.victim, each.by) if key and key in hidden}
        concealed = tuple(key for key in event.about if key in hidden)
        # A line about newcomers gives their number and their places, so it is told whole or not at all.
        if not concealed or any(key not in before.combatants for key, _ in event.listed if key in hidden):
            event = replace(event, listed=(), around=None, if_nobody="")
        event = replace(
            event,
            hidden=(*concealed, *sorted(named.difference(concealed))),
            claims=claims,
            introduces=False,
            if_unseen=event.if_unseen if event.listed and fog != "off" else "",
            if_alone=event.if_alone if event.listed and fog == "own" else "",
        )
        # An event that must not be told of a closed foe is withheld wherever the foe comes in its list.
        subjects = event.about if event.if_closed == "" else event.about[:1]
        if not closed.isdisjoint(subjects):
            found.append(replace(event, is_about_closed_foe=True))
        else:
            found.append(replace(event, if_closed=None, result_if_closed=None))
    return tuple(found)


def insiders(events: Iterable[Event], after: Fight, concealed_from: Mapping[Id, set[Id]]) -> dict[str, tuple[Id, ...]]:
    """For each seat, the participants that it can see although they are hidden from the others."""
    hidden = {key for event in events for key in event.hidden}
    known = ((seat, hidden - concealed_from.get(seat.id, hidden)) for seat in after.seats.values())
    return {seat.name: tuple(sorted(keys)) for seat, keys in known if keys}


def for_player(event: Event, *, known: Container[Id] = (), is_own: bool = False) -> Event | None:
    """Builds the event that a player hears, field by field. Returns None if they hear nothing of it.

    `known` are hidden participants that this player can see. An event `is_own` if it was worked out from their view.
    Only then do they get its working, which can name anything.
    """
    is_closed = event.is_about_closed_foe
    if event.topic == "note" or (not is_own and (event.secret or event.topic == "ruling")):
        return None
    if is_closed and (event.topic == "dice" or event.if_closed == ""):
        return None
    hidden = {key for key in event.hidden if key not in known}
    text = event.worded_without(hidden)
    if text is None:
        return None
    if event.if_unseen and event.about[0] in hidden:
        return _from_the_unseen(event, text, hidden)
    return Event(
        topic=event.topic,
        text=event.if_closed or text,
        about=tuple(key for key in event.about if key not in hidden),
        faces=event.faces,
        entered=event.entered,
        result=event.result if event.result_if_closed is None else event.result_if_closed,
        success=event.success,
        readout="" if is_closed else event.readout,
        working=event.working if is_own and not (is_closed or event.only_for) else "",
        secret=event.secret,
        figures=_figures(event.figures, is_closed=is_closed),
        claims=tuple(_claim(each, hidden) for each in event.claims if each.victim not in hidden),
        fell=tuple(key for key in event.fell if key not in hidden),
        rose=tuple(key for key in event.rose if key not in hidden),
    )


def _claim(claim: Claim, hidden: Container[Id | None]) -> Claim:
    by = None if claim.by in hidden else claim.by
    return Claim(claim.victim, by, None if claim.is_amount_secret else claim.amount, claim.missed)


def _from_the_unseen(event: Event, text: str, hidden: Container[Id]) -> Event:
    """Tells of an attack's targets and its outcome, and nothing of who made it."""
    return Event(
        topic=event.topic,
        text=text,
        about=tuple(key for key, _ in event.listed if key not in hidden),
        faces=event.faces,
        entered=event.entered,
        result=event.result if event.result_if_closed is None else event.result_if_closed,
        success=event.success,
    )


def _figures(figures: Figures, *, is_closed: bool) -> Figures:
    public = Figures(
        turns=figures.turns,
        checks=figures.checks,
        rerolled=figures.rerolled,
        rolled=figures.rolled,
        expected=figures.expected,
    )
    if is_closed:
        # The rest would add up to a closed foe's exact state.
        return replace(public, is_hurt=figures.harm > 0 or figures.wounds > 0)
    return replace(public, paid=figures.paid, wounds=figures.wounds, healed=figures.healed, harm=figures.harm)
