"""A change that is made of several commands. Who saw what is worked out after each, as if it had been typed alone."""

from collections.abc import Iterable

from tracker.core.commands.step import Step
from tracker.core.marks import NO_MARKS, Marks
from tracker.core.state import Id
from tracker.table.falls import with_falls
from tracker.table.renaming import renamed_offer, renames
from tracker.visibility.onlookers import ANY_OTHER_SEAT
from tracker.visibility.recording import Record, record


class Parts:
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
        part.fight, part.events = made.fight, list(made.events)
        for step in (whole, part):
            step.offers = [renamed_offer(offer, names) for offer in step.offers]
        self._records.append(made)

    def as_one(self, whole: Step) -> Record:
        """The whole's own events are only notes, which no player is told."""
        seats = {seat for each in self._records for seat in each.seat_marks}
        seat_marks = {seat: _joined(_marks_for(each, seat) for each in self._records) for seat in sorted(seats)}
        marks = _joined(each.marks for each in self._records)
        return Record(whole.fight, tuple(whole.events), self._insiders(), marks, seat_marks)

    def _insiders(self) -> dict[str, tuple[Id, ...]]:
        """An entry has one list for each seat, so it holds only those whom the seat knew of in every part."""
        found = {}
        for seat in {seat for each in self._records for seat in each.insiders}:
            known, unknown = set[Id](), set[Id]()
            for each in self._records:
                known.update(each.insiders.get(seat, ()))
                unknown |= {key for event in each.events for key in event.hidden}.difference(
                    each.insiders.get(seat, ())
                )
            if known - unknown:
                found[seat] = tuple(sorted(known - unknown))
        return dict(sorted(found.items()))


def _marks_for(part: Record, seat: str) -> Marks:
    return part.seat_marks.get(seat, part.seat_marks.get(ANY_OTHER_SEAT, part.marks))


def _joined(parts: Iterable[Marks]) -> Marks:
    """Keeps every attack, the last area and the last move."""
    marks = NO_MARKS
    for each in parts:
        area, move = each if each.area or each.zones else marks, each if each.path or each.route else marks
        marks = Marks(area.area, area.zones, move.path, move.route, tuple(dict.fromkeys(marks.attacks + each.attacks)))
    return marks
