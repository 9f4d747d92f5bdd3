"""Carrying out a player's command.

It is decided twice. The first time is on the player's own view and rolls nothing, so that no refusal or answer can
give a secret away. The second is on a fight that also has the foes' real sheets, and rolls the dice. What that
changed is then carried over to the real fight, where the hidden things are.
"""

from functools import partial

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.command import Command
from tracker.core.commands.outlook import Outlook
from tracker.core.commands.real_map import RealMap
from tracker.core.commands.refusal import Invalid, Ruling
from tracker.core.commands.results import Caught, Results, TurnResult
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.reminders import remind_holders
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.table.collisions import by_name, hidden_in_the_way, secret_effects_met
from tracker.table.decide import Decision, decide
from tracker.table.merging import carried_over, with_order_kept
from tracker.table.pinning import pin
from tracker.table.renaming import renamed_results, renames
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.seat_log import SeatLog
from tracker.table.state import TableState
from tracker.visibility.beyond_exits import arrive_beyond_exits, real_zone_of
from tracker.visibility.halting import halt
from tracker.visibility.secrets import hidden, viewer_of
from tracker.visibility.settling import with_positions_settled
from tracker.visibility.view import seen_by, with_real_sheets


class Player(Struct, frozen=True):
    table: TableState
    seat: Seat

    @property
    def view(self) -> Fight:
        return seen_by(self.table.fight, self.table.game, self.seat)

    @property
    def log(self) -> SeatLog:
        return self.table.seat_log(self.seat.name)

    def judge(self, line: str, *, allowed: bool = False) -> Decision:
        """Makes the first decision. `allowed` means that the GM has approved the line."""
        return decide(line, self.view, self.table.games, None, self.seat, allowed=allowed)

    def carry_out(self, line: str, judged: Decision, *, allowed: bool = False) -> Reply:
        command = judged.command
        if asked := self._ask_if_ruling(line, judged):
            return asked
        if command is None or (not judged.awaits_dice and (judged.refusal or judged.step.is_query)):
            return judged.reply()
        if command.rights == "turn":
            return self._pass_turn(line, command, judged, allowed)
        if command.rights == "doors" and (swung := self._swing_door(line)):
            return swung
        return self._act(line, judged, allowed)

    def _ask_if_ruling(self, line: str, decision: Decision) -> Reply | None:
        if not (decision.command and isinstance(decision.refusal, Ruling)):
            return None
        reason = decision.refusal.reason
        self.table.requests.add(Request.for_ruling(self.seat.name, line, reason, decision, self.view))
        return Reply(refusal=Ruling(reason, Ruling.ASKED, remedy=decision.refusal.remedy, offer=decision.refusal.offer))

    def reply(self, heard_before: int, results: Results | None = None) -> Reply:
        """Answers with the newest entry of the seat's own log, if the change added one."""
        if len(self.log) == heard_before:
            return Reply((), results or Results())
        return Reply(next(self.log.backwards()).events, results or Results(), entry=len(self.log))

    def _act(self, line: str, judged: Decision, allowed: bool) -> Reply:
        table, real, heard = self.table, self.table.fight, len(self.log)
        if judged.awaits_dice and table.chance is None:
            # Real dice must be typed in first. Asking on the player's own view keeps a foe's scores out of the odds.
            return judged.reply()
        before = with_real_sheets(real, table.game, self.seat)
        real_map = None
        if viewer_of(real, self.seat) is not None:
            real_map = RealMap(partial(halt, real, table.game, self.seat), partial(real_zone_of, real, before))
        decision = decide(line, before, table.games, table.chance, self.seat, allowed=allowed, real_map=real_map)
        if decision.refusal:
            # The first decision stopped at the first roll, so a ruling may still arise after it.
            return self._ask_if_ruling(line, decision) or _without_secrets(decision)
        step = decision.step
        arrive_beyond_exits(step, before, real)
        if met := hidden_in_the_way(real, self.seat, step):
            names = listing(who.name for who in met)
            step.log("note", f"That runs into {names}, unseen by {self.seat.name}", secret=True)
        if ignored := secret_effects_met(real, step):
            step.log("note", f"That left out {listing(ignored)}, which {self.seat.name} does not know of", secret=True)
        remind_holders(step, (effect for effect in real.effects.values() if effect.secret))
        table.commit(
            self._with_catch(with_positions_settled(real, self._merged(before, step.fight)), step, met),
            line,
            step.events,
            self.seat,
            step.highlight,
            actor=decision.actor,
            is_from_seat_view=True,
        )
        is_fresh_harm = decision.actor is not None or step.results.get(Caught) is not None
        for offer in step.offers:
            if met or offer.latest != "unseen":
                reason = next((event for event in step.events if event.topic == "attack"), step.events[0]).text
                request = Request.offering(self.seat.name, by_name(offer, step.fight, met), reason)
                # A second attack adds to the harm that is owed, whereas a reroll amends it.
                table.requests.add(request.renamed(renames(real, table.fight)), replaces=not is_fresh_harm)
        return replace(self.reply(heard, step.results), highlight=step.highlight)

    def _merged(self, before: Fight, after: Fight) -> Fight:
        """The real fight with the player's change. `caught`, `passed` and `failed` stay the seat's own."""
        real = self.table.fight
        merged = with_order_kept(real, carried_over(real, before, after), self.table.games)
        shared = replace(
            real.latest, targets=merged.latest.targets, is_area=merged.latest.is_area, roller=merged.latest.roller
        )
        seat = replace(self.seat, latest=replace(after.latest, targets=self.seat.latest.targets))
        return replace(merged, latest=shared, seats={**merged.seats, seat.id: seat})

    def _with_catch(self, merged: Fight, step: Step, met: list[Combatant]) -> Fight:
        """Keeps for the GM whom the player's area caught, if the command had one."""
        if step.results.get(Caught) is None:
            return merged
        caught = (*step.fight.latest.caught, *(who.id for who in met))
        return replace(merged, latest=replace(merged.latest, area_seat=self.seat.name, seat_caught=caught))

    def _swing_door(self, line: str) -> Reply | None:
        """A door may lead to a room that the view lacks, so it is swung in the real fight.

        Returns None if something hidden is in the way there, which must not be why it is refused.
        """
        table, heard = self.table, len(self.log)
        exact = pin(line, self.view, table.fight, table.games).written(table.fight).line
        decision = decide(exact, table.fight, table.games, None, self.seat)
        if decision.refusal or decision.step.is_query:
            return None
        table.commit(decision.step.fight, line, decision.step.events, self.seat)
        for offer in decision.step.offers:
            table.requests.add(Request.offering(self.seat.name, offer, decision.step.events[0].text))
        reply = self.reply(heard)
        return reply if reply.events else Reply.saying("Done")

    def _pass_turn(self, line: str, command: Command, judged: Decision, allowed: bool) -> Reply:
        """The turn may pass to someone hidden, so this is the one kind of command that runs on the real fight."""
        table, heard = self.table, len(self.log)
        offer = Suggestion(command.verb, tuple(each.name for each in judged.subjects.members))
        if table.fight.active and self.view.turns.active not in table.fight.turns.takers:
            # A hidden combatant has the turn. The player must not learn that, so their command seems to be taken.
            if not command.ends_turn:
                table.requests.add(Request.offering(self.seat.name, offer, "It would end a secret combatant's turn"))
            return self._turn_reply(heard, Results())
        # A prefix or a label was read against the player's view, and could mean someone else in the real fight.
        decision = decide(offer.line if offer.who else line, table.fight, table.games, table.chance, allowed=allowed)
        if decision.refusal:
            if isinstance(decision.refusal, Ruling):
                offer = replace(offer, words=("force",))
            table.requests.add(Request.offering(self.seat.name, offer, str(decision.refusal)))
        else:
            table.commit(decision.step.fight, line, decision.step.events, self.seat)
            for harm in decision.step.offers:
                request = Request.offering(self.seat.name, harm, "An effect deals damage as the turn starts")
                table.requests.add(request.renamed(renames(decision.step.fight, table.fight)), replaces=False)
        # The data of a squad's turn could be that of a hidden member's roll.
        is_all_seen = hidden(table.fight, self.seat).isdisjoint(table.fight.turns.sharing)
        results = renamed_results(decision.step.results, renames(decision.step.fight, table.fight))
        return self._turn_reply(heard, results if is_all_seen else Results())

    def _turn_reply(self, heard_before: int, real_results: Results) -> Reply:
        reply = self.reply(heard_before)
        if any(event.faces for event in reply.events):
            # The player saw the roll that began the next turn, so they may have its data too.
            reply.results.add(*real_results)
        reply.results.add(TurnResult.of(self.view))
        return reply if reply.events else Reply((Event("answer", "Over to the GM"),), reply.results)


def _without_secrets(decision: Decision) -> Reply:
    """Words a refusal from the second decision, which could otherwise quote a closed foe's sheet."""
    if decision.refusal and decision.refusal.option:
        return Reply(refusal=Invalid(f"{decision.refusal.option}: the foe has nothing by that name. Ask the GM"))
    return replace(decision.reply(), outlook=Outlook())
