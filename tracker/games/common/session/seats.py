"""Verbs about who sits at the table. Logins and hosting lie outside the fight, so they are side effects."""

import re
from typing import Annotated

from tracker.core.commands.arguments import Many, whole
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.side_effects import AnswerRequest, AskGm, GrantAccess, RevokeAccess, SetHosting
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Seat
from tracker.core.limits import SEATS, at_most
from tracker.core.names import find
from tracker.core.words import excerpt


def _seat_names(context: Context) -> list[str]:
    return [each.name for each in context.fight.seats.values()]


def _read_user(text: str, context: Context) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,31}", text.lower()):
        raise Invalid(f"{excerpt(text)} cannot be an ssh user name. Use up to 32 letters and digits, such as ana")
    return text.lower()


User = Annotated[str, Kind("NAME", _read_user, _seat_names)]
Seated = Annotated[
    Seat, Kind("NAME", lambda text, at: find(text, at.fight.seats.values(), "seat", "Make one with seat"), _seat_names)
]


@command("Give someone a seat", "seat ana Mira", "seat ben Odo key=ben.pub", "seat cy", "seat me gm")
def seat(
    step: Step,
    name: User,
    who: Many | None = None,
    *,
    key: Annotated[str | None, Kind("FILE", lambda text, _: text, refers_to="file")] = None,
    gm: bool = False,
    code: bool = False,
) -> None:
    """With nobody to play, it is a spectator's. It logs in with the public key in `key`, or else with an
    invite code, which is shown once. Both last from fight to fight; `code` replaces a lost one."""
    if key:
        step.require_host("read a key file")
    old = step.fight.seat(name)
    if not old:
        at_most(len(step.fight.seats) + 1, SEATS, "seats")
    played = who.members if who else ()
    if old and (key or code) and not (who or gm):
        # Only the login is changing, so the seat keeps its characters and its rights.
        played = tuple(each for each in step.fight.roster() if each.id in old.plays)
        gm = old.gm
    step.put(Seat(old.id if old else step.new_id(), name, tuple(each.id for each in played), gm))
    if gm:
        step.log("setup", f"{name} is a GM")
    elif played:
        step.log("setup", f"{name} plays " + names_of(played))
    else:
        step.log("setup", f"{name} is a spectator")
    step.side_effect = GrantAccess(name, key, new_code=code)


@command("Take a seat away", "unseat ana")
def unseat(step: Step, name: Seated) -> None:
    """It disconnects them at once and forgets their keys and code. Undo does not bring those back."""
    step.drop(name)
    step.log("setup", f"{name.name} leaves the table")
    step.side_effect = RevokeAccess(name.name)


@command("Let players join over SSH", "host", "host listen=0.0.0.0 port=2222", "host stop", key="H", instant=True)
def host(
    step: Step,
    *,
    listen: Annotated[str | None, Kind("HOST", lambda text, _: text, lambda _: ("0.0.0.0", "127.0.0.1"))] = None,
    port: Annotated[int | None, whole(0, 65535)] = None,
    stop: bool = False,
) -> None:
    """Only this machine can connect unless `listen` says otherwise. While hosting, it shows the lines to
    read out."""
    if listen or port is not None or stop:
        step.require_host("start or stop hosting")
    if stop:
        step.answer("Stop hosting")
    elif listen:
        step.answer(f"Host on {listen}")
    else:
        step.answer("Host, and show the lines to read out")
    step.side_effect = SetHosting(listen, port, stop)


@command(
    "Ask the GM for something", "ask heal Mira 3", "ask open C4 D4", "ask is the rope still there?", rights="player"
)
def ask(
    step: Step, what: Annotated[str, Kind("COMMAND", lambda text, _: text, refers_to="command", takes_line=True)]
) -> None:
    """It takes any command, or a question in plain words. A request lapses when you do something else with that
    character, when the round ends, and when the fight does."""
    if step.is_gm:
        raise Invalid("A GM has nobody to ask. Type the command itself")
    step.answer(f"Ask the GM: {what}")
    step.side_effect = AskGm(what)


@command("Allow the first request that is waiting", "allow", key="y", instant=True)
def allow(step: Step) -> None:
    """What a player asks for, or is refused with a ruling, comes to the GM as a request. Nothing that reaches outside
    the fight, such as `host` or `import`, is ever run this way."""
    step.side_effect = AnswerRequest(is_allowed=True)


@command("Decline the first request that is waiting", "decline", key="Y", instant=True)
def decline(step: Step) -> None:
    step.side_effect = AnswerRequest(is_allowed=False)
