"""`seat`, `unseat`, `host`, `allow` and `decline`."""

from pathlib import Path

from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Result, Results
from tracker.core.commands.side_effects import AnswerRequest, GrantAccess, RevokeAccess, SetHosting
from tracker.core.event import Event
from tracker.core.structs import replace
from tracker.store.credentials import Credentials, with_code
from tracker.store.format import FileError
from tracker.store.public_keys import read_keys
from tracker.table.players import Player
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.state import Call, TableState


class Seated(Result, frozen=True):
    seat: str
    code: str | None


def grant_access(call: Call, request: GrantAccess) -> Reply:
    table, code = call.table, None
    before = table.access.passes()
    granted = before.get(request.seat, Credentials())
    try:
        keys = read_keys(Path(request.key_file).expanduser()) if request.key_file else ()
    except (FileError, RuntimeError) as error:
        raise Invalid(str(error)) from None
    granted = replace(granted, keys=tuple(dict.fromkeys(granted.keys + keys)))
    if request.new_code or granted == Credentials():
        granted, code = with_code(granted)
    reply = _commit_with_logins(call, before, before | {request.seat: granted})
    if code:
        text = f"Invite code, to give as the password: {code}  (shown only now)"
    elif keys:
        text = "Their key is registered"
    else:
        text = f"They log in as before. For a new code: seat {request.seat} code"
    return Reply((*reply.events, Event("answer", text)), Results(Seated(request.seat, code)), entry=reply.entry)


def revoke_access(call: Call, request: RevokeAccess) -> Reply:
    before = call.table.access.passes()
    return _commit_with_logins(call, before, {seat: kept for seat, kept in before.items() if seat != request.seat})


def _commit_with_logins(call: Call, before: dict[str, Credentials], after: dict[str, Credentials]) -> Reply:
    """Changes both the logins and the fight, or neither."""
    table = call.table
    table.access.store(after)
    try:
        reply = call.commit()
    except FileError:
        table.access.store(before)
        raise
    if table.hosting.is_running:
        table.hosting.logins_changed()
    return reply


def set_hosting(call: Call, request: SetHosting) -> Reply:
    if not call.table.hosting.is_running:
        call.decision.step.require_host("start hosting")
    return Reply.saying(*call.table.hosting.apply(request))


def answer_request(call: Call, answer: AnswerRequest) -> Reply:
    table = call.table
    request = table.requests.take_first()
    if request.offer and answer.is_allowed:
        return Reply((Event("answer", f"Ready to edit: {request.line}"),), offers=(request.offer,))
    if request.offer:
        return Reply.saying(f"Passed over: {request.line}")
    seat = table.fight.seat(request.seat)
    if not (answer.is_allowed and seat):
        _notify(table, request, f"The GM declines: {request.line}")
        return Reply.saying(f"Declined {request.seat}: {request.line}")
    entries = len(table.journal)
    reply = Player(table, seat).grant(request)
    allowed = f"The GM allows: {request.line}"
    _notify(table, request, allowed if reply.ok else f"{allowed}. But: {reply.text}")
    # The player's reply leaves secrets out, so the GM is given the saved entry instead.
    saved = table.journal.last
    return Reply(saved.events, reply.results, entry=saved.n) if saved and saved.n > entries else reply


def _notify(table: TableState, request: Request, text: str) -> None:
    if table.hosting.is_running:
        table.hosting.notify(request.seat, text)
