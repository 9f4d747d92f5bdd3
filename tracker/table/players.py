"""A player's commands: judged as if nothing secret existed, then carried over to the real fight."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.core.commands.refusal import Forbidden, Impossible, Ruling
from tracker.core.commands.side_effects import Reverse
from tracker.core.commands.step import Step
from tracker.core.event import Event
from tracker.core.fight import Combatant, Fight, Seat
from tracker.core.grid.cells import Block
from tracker.core.grid.spaces import space_of
from tracker.core.structs import replace
from tracker.core.words import listing, quote
from tracker.table.decide import Decision, decide
from tracker.table.merging import carried_over
from tracker.table.reply import Reply
from tracker.table.seat_log import main_event
from tracker.visibility.view import hidden, screened, seen_by

if TYPE_CHECKING:
    from tracker.table.table import Table

MOST_REQUESTS = 4


class Request(Struct, frozen=True):
    """Something that waits on one key from the GM. It is not saved."""

    seat: str
    line: str
    reason: str
    is_offer: bool = False
    """The line is for the GM to run: what follows from a player's roll, or a turn that they could not pass."""
    undoes: int = 0


@dataclass(frozen=True)
class Player:
    table: Table
    seat: Seat

    @property
    def view(self) -> Fight:
        return seen_by(self.table.fight, self.table.game, self.seat)

    def _ask(self, line: str, reason: str, *, is_offer: bool = False, undoes: int = 0) -> None:
        """A new request takes the place of one from that seat for the same verb and character."""
        request = Request(self.seat.name, line, reason, is_offer, undoes)
        own = [each for each in self.table.requests if each.seat == request.seat]
        stale = [each for each in own if each.line.split()[:2] == line.split()[:2]] + own[:-MOST_REQUESTS]
        self.table.requests = [*(each for each in self.table.requests if each not in stale), request]

    def run(self, line: str, *, allowed: bool = False) -> Reply:
        table = self.table
        decision = decide(line, self.view, table.games, None, self.seat, allowed=allowed)
        passes_turn = decision.command is not None and decision.command.rights == "turn"
        if isinstance(decision.refusal, Ruling):
            self._ask(line, decision.refusal.reason)
            return Reply(refusal=Ruling(decision.refusal.reason, Ruling.ASKED))
        if isinstance(decision.step.side_effect, Reverse):
            return self._undo(line)
        if not decision.awaits_dice and (decision.refusal or decision.step.is_query):
            return decision.reply()
        return self._pass_turn(line, allowed) if passes_turn else self._act(line, allowed)

    def _told(self, told_before: int) -> tuple[tuple[Event, ...], int | None]:
        feed = self.table.seat_log(self.seat.name)
        return (next(feed.backwards()).events, len(feed)) if len(feed) > told_before else ((), None)

    def _act(self, line: str, allowed: bool) -> Reply:
        table, before = self.table, screened(self.table.fight, self.seat)
        decision = decide(line, before, table.games, table.chance, self.seat, allowed=allowed)
        if decision.refusal:
            return decision.reply()
        step, real, told = decision.step, table.fight, len(table.seat_log(self.seat.name))
        after, latest = carried_over(real, before, step.fight), step.fight.latest
        after = replace(
            after,
            latest=replace(
                real.latest, targets=after.latest.targets, is_area=after.latest.is_area, roller=after.latest.roller
            ),
            seats={**after.seats, self.seat.id: replace(self.seat, latest=replace(latest, targets=()))},
        )
        met = _secrets_met(real, self.seat, decision)
        if met:
            step.log(
                "note", f"That runs into {listing(who.name for who in met)}, unseen by {self.seat.name}", secret=True
            )
        table.keep(after, line, tuple(step.events), self.seat, actor=decision.actor, screened=True)
        for offer in step.offers:
            self._offer(offer, step, met)
        events, entry = self._told(told)
        return Reply(events, step.data, entry=entry, highlight=step.highlight)

    def _offer(self, line: str, step: Step, met: list[Combatant]) -> None:
        """`caught` and `failed` are this seat's own, so the GM is given the names."""
        verb, who, *rest = line.split(" ")
        if who in ("caught", "failed"):
            named = [step.fight.combatants[key] for key in getattr(step.fight.latest, who)]
            who = ",".join(quote(each.name) for each in named + (met if who == "caught" else []))
        self._ask(" ".join([verb, who, *rest]), step.events[0].text, is_offer=True)

    def _pass_turn(self, line: str, allowed: bool) -> Reply:
        """The turn may pass to someone secret, so this alone is run on the real fight."""
        table, told = self.table, len(self.table.seat_log(self.seat.name))
        is_paused = self.view.turns.active != table.fight.turns.active and len(line.split()) == 1
        decision = decide(line, table.fight, table.games, table.chance, allowed=allowed)
        if not is_paused and decision.refusal:
            self._ask(line + " force" * isinstance(decision.refusal, Ruling), str(decision.refusal), is_offer=True)
        elif not is_paused:
            table.keep(decision.step.fight, line, tuple(decision.step.events), self.seat)
        (events, entry), view = self._told(told), self.view
        data = {"round": view.turns.round, "active": view.active and view.active.name}
        if entry and "refresh" in decision.step.data and any(event.faces for event in events):
            data["refresh"] = decision.step.data["refresh"]
        return Reply(events or (Event("answer", "Over to the GM"),), data, entry=entry)

    def _undo(self, line: str) -> Reply:
        table, feed = self.table, self.table.seat_log(self.seat.name)
        latest, told = feed.latest_change(), len(feed)
        if latest is None or latest.seat != self.seat.name:
            raise Forbidden("You can undo only the latest change, and only if it is yours")
        if any(event.faces for event in latest.events):
            raise Forbidden("That rolled dice, so only the GM can undo it")
        if table.next_undo != latest.n:
            self._ask(
                line, f"It would take back: {main_event(latest).text}. Later secret changes stay", undoes=latest.n
            )
            return Reply((Event("answer", Ruling.ASKED),))
        table.reverse("undo", self.seat)
        events, entry = self._told(told)
        return Reply(events, entry=entry)

    def grant(self, request: Request) -> Reply:
        """Carry out what the GM has allowed. The reply is the player's."""
        if not request.undoes:
            return self.run(request.line, allowed=True)
        table, journal = self.table, self.table.journal
        latest = table.seat_log(self.seat.name).latest_change()
        if latest is None or latest.n != request.undoes:
            raise Impossible(f"The fight has moved on since {self.seat.name} asked to undo")
        fight = carried_over(table.fight, journal.fight_at(latest.n), journal.fight_at(latest.n - 1))
        event = Event("undo", f"Undid {latest.n}: {main_event(latest).text}", working=latest.line)
        table.keep(replace(fight, counters=table.fight.counters), "undo", (event,), self.seat, reverts=latest.n)
        return Reply((event,))


def _secrets_met(fight: Fight, seat: Seat, decision: Decision) -> list[Combatant]:
    """The hidden combatants whom a move went by, or an area covered."""
    step, gone = decision.step, hidden(fight, seat)
    lit, moved = step.highlight, "cost" in step.data
    zones = {*lit.zones, *(lit.route[1:] if moved else ())}
    found = []
    for who in fight.roster():
        if who.id in gone and not who.defeated:
            block = space_of(who).block if who.cell and fight.setup.mode == "grid" else None
            near = block and Block(block.left - 1, block.top - 1, block.right + 1, block.bottom + 1)
            on_grid = block and near and (any(map(near.holds, lit.path)) or not lit.cells.isdisjoint(block.cells()))
            in_story = fight.setup.mode == "story" and who.whereabouts and who.whereabouts == step.data.get("at")
            found += [who] if on_grid or in_story or who.zone in zones else []
    return found
