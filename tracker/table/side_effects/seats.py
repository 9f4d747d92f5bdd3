"""`seat`, `unseat`, `host` and `point`."""

from pathlib import Path

from tracker.core.commands.refusal import Invalid
from tracker.core.commands.results import Result, Results
from tracker.core.commands.side_effects import GrantAccess, PointAt, RevokeAccess, SetHosting
from tracker.core.event import Event
from tracker.core.structs import replace
from tracker.store.credentials import Credentials, with_code
from tracker.store.errors import FileError
from tracker.store.public_keys import read_keys
from tracker.table.reply import Reply
from tracker.table.state import Call


class Seated(Result, frozen=True):
    seat: str
    code: str | None


def grant_access(call: Call, request: GrantAccess) -> Reply:
    table, code = call.table, None
    before = table.access.credentials()
    granted = before.get(request.seat, Credentials())
    try:
        keys = read_keys(Path(request.key_file).expanduser()) if request.key_file else ()
    except (FileError, RuntimeError) as error:
        raise Invalid(str(error)) from None
    granted = replace(granted, keys=tuple(dict.fromkeys(granted.keys + keys)))
    if request.new_code or granted == Credentials():
        granted, code = with_code(granted)
    reply, failure = _commit_with_logins(call, before | {request.seat: granted})
    if failure:
        text, code = f"The seat is saved, but how they log in is not. {_cause(call, failure)}", None
    elif code:
        text = f"Invite code, to give as the password: {code}  (shown only now)"
    elif keys:
        text = "Their key is registered"
    else:
        text = f"They log in as before. For a new code: seat {request.seat} code"
    return Reply((*reply.events, Event("answer", text)), Results(Seated(request.seat, code)), entry=reply.entry)


def revoke_access(call: Call, request: RevokeAccess) -> Reply:
    remaining = {seat: kept for seat, kept in call.table.access.credentials().items() if seat != request.seat}
    reply, failure = _commit_with_logins(call, remaining)
    if failure is None:
        return reply
    text = f"The seat is gone, but its code and keys are still stored. {_cause(call, failure)}"
    return Reply((*reply.events, Event("answer", text)), reply.results, entry=reply.entry)


def _commit_with_logins(call: Call, logins: dict[str, Credentials]) -> tuple[Reply, FileError | None]:
    """Changes both the fight and the logins, or raises FileError and changes neither.

    Only the last step, renaming the new file of logins, can fail once the fight has changed. That failure is returned.
    """
    table = call.table
    reply, failure = None, None
    try:
        with table.access.changing_to(logins):
            reply = call.commit()
    except FileError as error:
        if reply is None:
            raise
        failure = error
    if table.hosting.is_running:
        table.hosting.logins_changed()
    return reply, failure


def _cause(call: Call, failure: FileError) -> str:
    """A failure names a path on this machine, which no seat should learn."""
    return "The host's file of logins cannot be written" if call.seat else str(failure)


def set_hosting(call: Call, request: SetHosting) -> Reply:
    if not call.table.hosting.is_running:
        call.decision.step.require_host("start hosting")
    return Reply.saying(*call.table.hosting.apply(request))


def point(call: Call, pointing: PointAt) -> Reply:
    if call.table.hosting.is_running:
        call.table.hosting.point(call.seat, pointing)
    return call.decision.reply()
