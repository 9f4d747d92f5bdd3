"""`ask`: turning what a player typed into a request, and previewing it for the GM."""

from tracker.core.commands.refusal import Forbidden, Impossible, Invalid, Refusal
from tracker.core.commands.side_effects import AskGm
from tracker.core.structs import replace
from tracker.core.words import excerpt, near_words
from tracker.language.parse import with_verb
from tracker.table.decide import Decision, decide
from tracker.table.pinning import Pinned, line_for, pin
from tracker.table.players import Player
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.table.state import Call, TableState
from tracker.transcript import told

OUTSIDE = "It reaches outside the fight, so allow does not run it. If you want it, type it yourself"
EVENTS_PREVIEWED = 4


def ask(call: Call, asking: AskGm) -> Reply:
    """Whatever is answered here comes from the player's own view."""
    assert call.seat
    table, player, text = call.table, Player(call.table, call.seat), asking.text
    pinned = _command_in(text, player)
    if pinned is None:
        reason = "A question: allow answers yes, and decline no"
        return _send(table, Request(player.seat.name, text, reason, kind="question", asked=text))
    if pinned.verb == "ask":
        raise Invalid("One ask is enough. Type ask and then the command")
    if pinned.verb == "undo":
        return _send(table, _for_undo(player, text))
    judged = player.judge(text)
    if judged.step.is_query and not (judged.refusal or judged.side_effect):
        return judged.reply()
    view = player.view
    who = tuple(view.combatants[key].name for key in pinned.things if key in view.combatants)
    request = Request(player.seat.name, text, "", pinned.verb, who, "as gm", asked=text, pinned=pinned)
    if isinstance(judged.refusal, Forbidden):
        return _send(table, previewed(table, request))
    # It is theirs to do, so it will be run as theirs, and meet hidden things as it would have anyway.
    if isinstance(judged.refusal, Impossible | Invalid) and not judged.awaits_dice:
        return judged.reply()
    if judged.side_effect:
        raise Invalid(f"You need not ask for that. Type: {text}")
    reason = _summary(player.judge(text, allowed=True))
    in_view = pin(text, view, None, table.games)
    request = replace(request, kind="as player", reason=reason, who=judged.characters, pinned=in_view)
    return _send(table, request, is_needless=judged.awaits_dice or not judged.refusal)


def _send(table: TableState, request: Request, *, is_needless: bool = False) -> Reply:
    table.requests.add(request)
    advice = ". You may also do that without asking" if is_needless else ""
    return Reply.saying(f"The GM has been asked: {request.asked}{advice}")


def _command_in(text: str, player: Player) -> Pinned | None:
    """Returns None for plain words. A line that is only a slip away from a command is refused instead."""
    table, view = player.table, player.view
    first, *rest = with_verb(text).split(maxsplit=1)
    try:
        return pin(text, view, table.fight, table.games)
    except Refusal as refusal:
        if text.endswith("?"):
            return None
        if table.game.command(first):
            raise Invalid(f"{refusal}. To ask in plain words, end with ?") from None
        if not rest:
            raise
    # `hael` is as near to `help` as to `heal`, so the rest of the line decides.
    for meant in near_words(first, table.game.commands):
        if _names_something(f"{meant} {rest[0]}", player):
            raise Invalid(f"There is no verb {excerpt(first)}. Did you mean {meant}?")
    return None


def _names_something(line: str, player: Player) -> bool:
    try:
        return bool(pin(line, player.view, player.table.fight, player.table.games).things)
    except Refusal:
        return False


def _for_undo(player: Player, text: str) -> Request:
    latest = player.log.latest_change()
    if latest is None:
        raise Impossible("There is nothing to undo")
    warning = "" if player.table.next_undo == latest.n else "Later secret changes stay"
    return Request.for_undo(player.seat.name, text, latest, warning, asked=text)


def previewed(table: TableState, request: Request) -> Request:
    """Words the request with exact names, and says what allowing it would do as things stand."""
    if request.pinned is None:
        return request
    try:
        if request.kind == "as player":
            return with_present_names(table, request)
        line = request.pinned.written(table.fight).line
    except Refusal as refusal:
        return replace(request, reason=f"It cannot be done: {refusal}")
    decision = decide(line, table.fight, table.games, None, allowed=True, is_preview=True)
    return replace(request, line=line, reason=_summary(decision))


def with_present_names(table: TableState, request: Request) -> Request:
    """Rewords a player's own command if a name in it has changed. Refuses if something that it names has gone."""
    seat = table.fight.seat(request.seat)
    if request.pinned is None or seat is None:
        return request
    return replace(request, line=line_for(request.pinned, request.line, Player(table, seat).view, table.games))


def refresh_previews(table: TableState) -> None:
    table.requests.waiting = tuple(previewed(table, each) for each in table.requests.waiting)


def _summary(decision: Decision) -> str:
    if decision.step.side_effect:
        return OUTSIDE
    reply = decision.preview()
    if reply.refusal:
        return f"It cannot be done: {reply.refusal}"
    more = ["…"] if reply.events[EVENTS_PREVIEWED:] else []
    return "; ".join([*map(told, reply.events[:EVENTS_PREVIEWED]), *more])
