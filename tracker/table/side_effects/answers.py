"""`allow` and `decline`."""

from tracker.core.commands.refusal import Refusal
from tracker.core.commands.side_effects import AnswerRequest, UndoOrRedo
from tracker.core.event import Event
from tracker.core.fight import Seat
from tracker.table.asking import OUTSIDE, with_present_names
from tracker.table.command_records import CommandRecords
from tracker.table.decide import decide
from tracker.table.player_undo import grant_undo
from tracker.table.players import Player
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.state import Call, TableState


def preview(call: Call, answer: AnswerRequest) -> Reply:
    first = call.table.requests.first()
    verb = "Allow" if answer.is_allowed else "Decline"
    return Reply((Event("answer", f"{verb} {first.seat}: {first.line}", working=first.reason),))


def answer_request(call: Call, answer: AnswerRequest) -> Reply:
    table = call.table
    request = table.requests.take_first(is_allowed=answer.is_allowed)
    if request.offer and answer.is_allowed:
        return Reply((Event("answer", f"Ready to edit: {request.line}"),), offers=(request.offer,))
    if request.is_offer:
        return Reply.saying(f"Passed over: {request.line}")
    seat = table.fight.seat(request.seat)
    if not (answer.is_allowed and seat):
        _notify(table, request, "says no" if request.kind == "question" else "declines")
        return Reply.saying(f"Declined {request.seat}: {request.line}")
    if request.kind == "question":
        _notify(table, request, "says yes")
        return Reply.saying(f"Yes to {request.seat}: {request.line}")
    if request.kind == "as gm":
        return _run_as_gm(call, request)
    if request.kind == "undo" and request.asked and request.undoes == table.next_undo:
        entry = table.undo_or_redo(UndoOrRedo("undo"), call.seat)
        _notify(table, request, "allows")
        return Reply(entry.events, entry=entry.n)
    return _run_as_player(table, request, seat)


def _run_as_player(table: TableState, request: Request, seat: Seat) -> Reply:
    player, entries = Player(table, seat), len(table.journal)
    try:
        line = with_present_names(table, request).line
        if request.kind == "undo":
            reply = grant_undo(player, request.undoes)
        else:
            reply = player.carry_out(line, player.judge(line, allowed=True), allowed=True)
    except Refusal as refusal:
        reply = Reply(refusal=refusal)
    _notify(table, request, "allows", "" if reply.ok else f". But: {reply.text}")
    # The player's reply leaves secrets out, so the GM is given the saved entry instead.
    saved = table.journal.last
    return Reply(saved.events, reply.results, entry=saved.n) if saved and saved.n > entries else reply


def _run_as_gm(call: Call, request: Request) -> Reply:
    """The answer is the GM's. The player learns only whether it was done, and whatever reaches their log."""
    assert request.pinned
    table = call.table
    try:
        command = request.pinned.written(table.fight)
        decision = decide(
            command.line, table.fight, table.games, table.chance, call.seat, allowed=True, records=CommandRecords()
        )
        if decision.step.side_effect:
            _notify(table, request, "has seen, and would have to type in person")
            return Reply.saying(f"Not run: {command.line}. {OUTSIDE}")
        if decision.awaits_dice:
            _notify(table, request, "allows, and is rolling for")
            return Reply((Event("answer", f"Ready to roll: {command.line}"),), offers=(command,))
        if decision.refusal:
            raise decision.refusal
    except Refusal as refusal:
        _notify(table, request, "allows", ". But it could not be done")
        # The prompt holds `allow`, so what the refusal offers in its place would make no sense there.
        refusal.offer = None
        return Reply(refusal=refusal)
    if decision.step.is_query:
        _notify(table, request, "has been shown the answer to")
        return decision.reply()
    decision.step.log("ruling", f"GM's call: {request.seat} asked for it")
    reply = Call(table, call.seat, command.line, decision).commit()
    _notify(table, request, "allows")
    return reply


def _notify(table: TableState, request: Request, verdict: str, ending: str = "") -> None:
    if table.hosting.is_running:
        table.requests.tell(request.seat, f"The GM {verdict}: {request.as_typed}{ending}")
