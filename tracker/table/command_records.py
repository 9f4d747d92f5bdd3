"""A change that is made of several commands. Who saw what is worked out after each, as if it had been typed alone."""

from collections.abc import Iterable, Mapping

from tracker.core.commands.step import Step
from tracker.core.event import Event
from tracker.core.marks import NO_MARKS, Marks
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.table.falls import with_falls
from tracker.table.renaming import renamed_offer, renames
from tracker.visibility.onlookers import ANY_OTHER_SEAT
from tracker.visibility.recording import Record, record


class CommandRecords:
    def __init__(self) -> None:
        self._records: list[Record] = []

    def record(self, whole: Step, part: Step) -> None:
        """Brings the part's fog up to date and stamps its events, before the whole absorbs it."""
        if part.commands or part.is_query:
            # It has parts of its own, which have been recorded, or it changed nothing.
            return
        events = with_falls(part.events, part.before, part.fight, part.game)
        made = record(part.before, part.fight, part.games, events, part.highlight)
        names = renames(part.fight, made.fight)
        part.fight, part.events = made.fight, [_with_insiders(event, made.insiders) for event in made.events]
        for step in (whole, part):
            step.offers = [renamed_offer(offer, names) for offer in step.offers]
        self._records.append(made)

    def as_one(self, whole: Step) -> Record:
        """The whole's own events are only notes, which no player is told."""
        seats = {seat for each in self._records for seat in each.seat_marks}
        seat_marks = {seat: _joined(_marks_for(each, seat) for each in self._records) for seat in sorted(seats)}
        marks = _joined(each.marks for each in self._records)
        return Record(whole.fight, tuple(whole.events), {}, marks, seat_marks)


def _marks_for(part: Record, seat: str) -> Marks:
    return part.seat_marks.get(seat, part.seat_marks.get(ANY_OTHER_SEAT, part.marks))


def _with_insiders(event: Event, insiders: Mapping[str, tuple[Id, ...]]) -> Event:
    """An entry has one list of insiders, and a seat may see someone in one command and not in the next."""
    own = {seat: tuple(key for key in keys if key in event.hidden) for seat, keys in insiders.items()}
    return replace(event, insiders={seat: keys for seat, keys in own.items() if keys})


def _joined(parts: Iterable[Marks]) -> Marks:
    """Keeps every attack, the last area and the last move."""
    marks = NO_MARKS
    for each in parts:
        marks = replace(marks, attacks=tuple(dict.fromkeys(marks.attacks + each.attacks)))
        if each.area or each.zones:
            marks = replace(marks, area=each.area, zones=each.zones)
        if each.path or each.route:
            marks = replace(marks, path=each.path, route=each.route)
    return marks
