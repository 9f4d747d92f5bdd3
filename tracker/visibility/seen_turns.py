"""Under fog, records the latest turn that each viewer has seen. It is what they are shown during a hidden one."""

from tracker.core.commands.step import Step
from tracker.core.fight import SeenTurn
from tracker.core.structs import replace
from tracker.visibility.events import Change
from tracker.visibility.secrets import viewer_of


def record_seen_turns(step: Step, change: Change) -> None:
    before, fight, turns = change.before, step.fight, step.fight.turns
    earlier = {each.viewer: each for each in turns.seen} if before.turns.running else {}
    first_round = before.turns.seen_round if before.turns.running else 0
    found = {}
    for seat in (None, *(seat for seat in fight.seats.values() if not seat.gm)) if turns.running else ():
        viewer = viewer_of(fight, seat)
        if viewer is None or viewer in found:
            continue
        hidden = change.is_hidden[viewer]
        if takers := tuple(key for key in turns.takers if key not in hidden):
            found[viewer] = SeenTurn(viewer, turns.round, takers)
        else:
            found[viewer] = earlier.get(viewer, SeenTurn(viewer, first_round))
    if (seen := tuple(found.values())) != turns.seen:
        step.update(turns=replace(turns, seen=seen))
