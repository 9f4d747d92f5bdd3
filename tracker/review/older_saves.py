"""Infers claims and falls for the entries of a save that was written before they were recorded."""

from collections.abc import Iterable, Iterator

from tracker.core.event import Claim, Event
from tracker.core.fight import Fight
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.review.replay import Replay
from tracker.store.format import Entry


def with_inferences(replay: Replay, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yields the entries, with what can be inferred added to those from before the save's first record."""
    recorded = (entry.n for entry in replay.save.entries if any(map(_has_record, entry.events)))
    first_recorded = next(recorded, len(replay.save) + 1)
    for entry in entries:
        if replay.source(entry.n) < first_recorded:
            entry = replace(entry, events=tuple(_inferred(replay, entry, event) for event in entry.events))
        yield entry


def _has_record(event: Event) -> bool:
    return bool(event.claims or event.fell or event.rose or event.figures.harm)


def _inferred(replay: Replay, entry: Entry, event: Event) -> Event:
    source = replay.source(entry.n)
    is_actors = bool(event.about) and replay.save.entries[source - 1].actor == event.about[0]
    # A Narateer attack is a check that names its targets.
    if event.about[1:] and (event.topic == "attack" or (is_actors and event.figures.checks)):
        by, *victims = event.about
        if not is_actors and not _is_caster(replay.save.fight_at(source), event.about):
            return replace(event, claims=tuple(Claim(key) for key in event.about))
        return replace(event, claims=tuple(Claim(key, by, missed=event.success is False) for key in victims))
    if event.topic != "wound":
        return event
    fight = replay.save.fight_at(source)
    game, keys = replay.games[fight.setup.game], [key for key in event.about if key in fight.combatants]
    fell = tuple(key for key in keys if game.is_out(fight, key))
    return replace(event, fell=fell, rose=tuple(key for key in keys if key not in fell))


def _is_caster(fight: Fight, about: tuple[Id, ...]) -> bool:
    """An area that is nobody's has a place or one of its victims as its first participant."""
    return about[0] in fight.combatants and about[0] not in fight.latest.caught
