"""What the table and the SSH server's process say to each other, over a pair of pipes."""

import asyncio
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tracker.core.commands.refusal import Forbidden, Impossible, Invalid, Refusal, Ruling
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.rolls import Unrolled
from tracker.core.event import Event
from tracker.store.credentials import Credentials
from tracker.store.format import Entry
from tracker.table.reply import Reply
from tracker.table.requests import Request


class Message(Struct, frozen=True, tag=True):
    pass


class Open(Message, frozen=True):
    listen: str
    port: int
    host_key: str


class Logins(Message, frozen=True):
    """Who may log in. Anyone else who is connected is sent away."""

    passes: dict[str, Credentials]


class Update(Message, frozen=True):
    """Only ever what this seat may know."""

    seat: str
    parts: str
    """As in a save: the changes to their view, or with `whole` all of it."""
    whole: bool
    entries: list[Entry]
    online: tuple[str, ...]
    requests: tuple[Request, ...]
    warning: str


class Notice(Message, frozen=True):
    seat: str
    text: str


class Refused(Struct, frozen=True):
    kind: Literal["invalid", "unrolled", "impossible", "ruling", "forbidden"]
    cause: str
    offer: Suggestion | None = None

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        match refusal:
            case Ruling():
                return cls("ruling", refusal.reason)
            case Unrolled():
                return cls("unrolled", str(refusal))
            case Impossible():
                return cls("impossible", str(refusal), refusal.offer)
            case Forbidden():
                return cls("forbidden", str(refusal))
        return cls("invalid", str(refusal), refusal.offer)

    def refusal(self, *, is_gm: bool) -> Refusal:
        if self.kind == "ruling":
            return Ruling(self.cause) if is_gm else Ruling(self.cause, Ruling.ASKED)
        classes = {"invalid": Invalid, "unrolled": Unrolled, "impossible": Impossible, "forbidden": Forbidden}
        return classes[self.kind](self.cause, offer=self.offer)


class Answer(Message, frozen=True):
    ask: int
    events: tuple[Event, ...]
    entry: int | None
    offers: tuple[Suggestion, ...]
    refused: Refused | None

    @classmethod
    def of(cls, ask: int, reply: Reply) -> "Answer":
        return cls(ask, reply.events, reply.entry, reply.offers, Refused.of(reply.refusal) if reply.refusal else None)

    def reply(self, *, is_gm: bool) -> Reply:
        if self.refused:
            return Reply(refusal=self.refused.refusal(is_gm=is_gm))
        return Reply(self.events, entry=self.entry, offers=self.offers)


class Listening(Message, frozen=True):
    port: int
    fingerprint: str


class Failed(Message, frozen=True):
    cause: str


class Online(Message, frozen=True):
    seats: tuple[str, ...]


class Ask(Message, frozen=True):
    id: int
    seat: str
    line: str
    turn: int
    """The turn that they could see when they typed it."""


DECODER = msgspec.json.Decoder(Open | Logins | Update | Notice | Answer | Listening | Failed | Online | Ask)


def framed(message: Message) -> bytes:
    body = msgspec.json.encode(message)
    return len(body).to_bytes(4) + body


async def received(reader: asyncio.StreamReader) -> Any:
    """The next message, or None when the other end has gone."""
    try:
        return DECODER.decode(await reader.readexactly(int.from_bytes(await reader.readexactly(4))))
    except (asyncio.IncompleteReadError, ConnectionError):
        return None
