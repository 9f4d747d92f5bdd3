"""What the table and the SSH server's process say to each other, over a pair of pipes."""

import asyncio
from typing import Any

import msgspec
from msgspec import Struct

from tracker.core.commands.refusal import Forbidden, Impossible, Invalid, Refusal, Ruling
from tracker.core.dice.rolls import Unrolled
from tracker.core.event import Event
from tracker.store.access import Credentials
from tracker.store.format import Entry
from tracker.table.players import Request
from tracker.table.reply import Reply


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


class Answer(Message, frozen=True):
    ask: int
    events: tuple[Event, ...]
    entry: int | None
    offers: tuple[str, ...]
    refusal: tuple[str, str] | None
    """The name of its class, and its text."""

    @classmethod
    def of(cls, ask: int, reply: Reply) -> "Answer":
        refusal = reply.refusal
        if refusal is None:
            return cls(ask, reply.events, reply.entry, reply.offers, None)
        offers = (refusal.offer,) if refusal.offer else ()
        return cls(
            ask,
            (),
            None,
            offers,
            (type(refusal).__name__, refusal.reason if isinstance(refusal, Ruling) else str(refusal)),
        )

    def reply(self, *, is_gm: bool) -> Reply:
        if self.refusal is None:
            return Reply(self.events, entry=self.entry, offers=self.offers)
        name, text = self.refusal
        if name == Ruling.__name__:
            return Reply(refusal=Ruling(text) if is_gm else Ruling(text, Ruling.ASKED))
        kinds: dict[str, type[Refusal]] = {each.__name__: each for each in (Unrolled, Impossible, Forbidden)}
        return Reply(refusal=kinds.get(name, Invalid)(text, offer="".join(self.offers)))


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
