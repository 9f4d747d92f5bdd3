"""When requests lapse, and how the news of that reaches people."""

from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.table.decide import Decision
from tracker.table.reply import Reply
from tracker.table.requests import GM, Request
from tracker.table.state import TableState
from tracker.visibility.view import seen_by


def after_own_command(table: TableState, seat: Seat, judged: Decision) -> None:
    """Drops a player's requests for the characters that they have just done something else with.

    It goes by the decision on their view, so a `next` during a secret turn counts like any other.
    """
    if not table.requests.waiting or (judged.step.is_query and not judged.awaits_dice):
        return
    names = {who.name for who in judged.step.before.roster() if who.id in seat.plays}.intersection(judged.characters)
    table.requests.lapse(
        lambda each: each.seat == seat.name and not each.is_offer and not names.isdisjoint(each.who),
        f"you did something else with {listing(sorted(names))}",
    )


def after_change(table: TableState, before: Fight, *, is_by_gm: bool) -> None:
    """Drops what has not outlasted its seat, the round or the fight. Harm that is owed lapses only with the fight."""
    after, requests = table.fight, table.requests
    for each in requests.discard(lambda each: not each.is_offer and after.seat(each.seat) is None):
        requests.tell(GM, f"{each.seat}'s request has lapsed with their seat: {each.line}")
    if after.setup.number != before.setup.number or (after.turns.ended and not before.turns.ended):
        lapsed = requests.lapse(lambda each: True, "the fight is over")
    elif after.turns != before.turns:
        if after.turns.serial != before.turns.serial:
            requests.discard(lambda each: _is_offer_to_pass_turn(table, each))
        makers = filter(None, map(after.seat, {each.seat for each in requests.waiting if not each.is_offer}))
        late = {seat.name for seat in makers if _sees_round_end(table, before, seat)}
        lapsed = requests.lapse(lambda each: each.seat in late and not each.is_offer, "the round is over")
    else:
        return
    for each in lapsed:
        if is_by_gm and not each.is_offer:
            requests.tell(GM, f"{each.seat}'s request has lapsed: {each.line}")


def _is_offer_to_pass_turn(table: TableState, request: Request) -> bool:
    command = table.game.command(request.verb)
    return bool(request.is_offer and command and command.ends_turn)


def _sees_round_end(table: TableState, before: Fight, seat: Seat) -> bool:
    """A round that opens with a secret turn has not begun for the player, and a lapse must not tell them otherwise."""
    if not before.turns.round:
        return False
    was, now = (seen_by(fight, table.game, seat).turns.round for fight in (before, table.fight))
    return 0 < was != now


def with_news(table: TableState, reply: Reply, seat: Seat | None, sender: str | None) -> Reply:
    """Tells those who are online of their requests. Anyone else hears with the answer to their next command."""
    untold, hosting = table.requests.untold, table.hosting
    listener = seat.name if seat and not seat.gm else GM
    for name in list(untold):
        if name != GM and table.fight.seat(name) is None:
            # Whoever next takes that name must not hear it.
            del untold[name]
        elif hosting.is_running and name in hosting.online and not (name == sender and reply.ok):
            hosting.notify(name, ". ".join(untold.pop(name)))
    if not (reply.ok and listener in untold):
        return reply
    return replace(reply, events=(*reply.events, *(Event("answer", text) for text in untold.pop(listener))))
