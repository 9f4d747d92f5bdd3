"""The messages between the table and the SSH server's process, which travel over a pair of pipes."""

import asyncio
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from tracker.core.commands.highlight import Highlight
from tracker.core.commands.refusal import Forbidden, Impossible, Invalid, Refusal, Ruling
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.rolls import Unrolled
from tracker.core.event import Event
from tracker.hosting.failures import Failure
from tracker.store.credentials import Credentials
from tracker.store.format import Entry
from tracker.table.reply import Reply
from tracker.table.requests import Request

LENGTH_BYTES = 4


class Message(Struct, frozen=True, tag=True):
    pass


class Listen(Message, frozen=True):
    """Tells the server to start. It replies with Listening or Failed."""

    address: str
    port: int
    host_key: str


class Logins(Message, frozen=True):
    """Says who may log in, by seat name. Anyone else who is connected is disconnected."""

    credentials: dict[str, Credentials]


class Status(Struct, frozen=True):
    """What a seat's screen shows besides the fight and its log."""

    online: tuple[str, ...] = ()
    requests: tuple[Request, ...] = ()
    warning: str = ""


class Update(Message, frozen=True):
    """Brings a seat's copy of the fight up to date. It holds only what that seat may know."""

    seat: str
    parts: str
    """The parts of the view that changed, encoded as in a save."""
    is_whole: bool
    """Whether the parts and entries replace the seat's copy, rather than add to it."""
    entries: list[Entry]
    status: Status


class Notice(Message, frozen=True):
    """A line for one seat that is not in the log, such as the GM's answer to a request."""

    seat: str
    text: str


class Alert(Message, frozen=True):
    """Calls a seat to read something that was said to it alone. The words also come in its log or in a Notice."""

    seat: str
    kind: Literal["whisper", "answer"]
    text: str

    @property
    def headline(self) -> str:
        """It leaves the words out, since a window's title may be on a shared screen."""
        return "A whisper" if self.kind == "whisper" else "Your request"


class ShowHighlight(Message, frozen=True):
    """Marks one seat's map for a while. It replaces the last mark from the same source."""

    seat: str
    source: str
    highlight: Highlight


class Refused(Struct, frozen=True):
    """A refusal in a form that can be encoded."""

    kind: Literal["invalid", "unrolled", "impossible", "ruling", "forbidden"]
    cause: str
    offer: Suggestion | None = None
    remedy: str = ""

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        match refusal:
            case Ruling():
                return cls("ruling", refusal.reason, refusal.offer, refusal.remedy)
            case Unrolled():
                return cls("unrolled", str(refusal))
            case Impossible():
                return cls("impossible", str(refusal), refusal.offer)
            case Forbidden():
                return cls("forbidden", str(refusal), refusal.offer)
        return cls("invalid", str(refusal), refusal.offer)

    def refusal(self, *, is_gm: bool) -> Refusal:
        if self.kind == "ruling":
            advice = Ruling.FORCE if is_gm else Ruling.ASKED
            return Ruling(self.cause, advice, remedy=self.remedy, offer=self.offer)
        classes = {"invalid": Invalid, "unrolled": Unrolled, "impossible": Impossible, "forbidden": Forbidden}
        return classes[self.kind](self.cause, offer=self.offer)


class Answer(Message, frozen=True):
    """The table's reply to a seat's Submit."""

    seat: str
    events: tuple[Event, ...]
    entry: int | None
    offers: tuple[Suggestion, ...]
    refused: Refused | None
    seconds: float
    """How long the table took over the line."""

    @classmethod
    def of(cls, seat: str, reply: Reply, seconds: float) -> "Answer":
        refused = Refused.of(reply.refusal) if reply.refusal else None
        return cls(seat, reply.events, reply.entry, reply.offers, refused, seconds)

    def reply(self, *, is_gm: bool) -> Reply:
        if self.refused:
            return Reply(refusal=self.refused.refusal(is_gm=is_gm))
        return Reply(self.events, entry=self.entry, offers=self.offers)


class Listening(Message, frozen=True):
    port: int
    fingerprint: str


class Failed(Message, frozen=True):
    failure: Failure


class Online(Message, frozen=True):
    """Names every seat that is connected now."""

    seats: tuple[str, ...]


class Submit(Message, frozen=True):
    """Asks the table to run a line. A seat sends no other until this one is answered."""

    seat: str
    line: str
    turn: int
    """The serial of the turn that the seat could see when the line was typed."""


class Aiming(Message, frozen=True):
    """The area that a player has in their prompt. It is empty once they have none."""

    seat: str
    area: Highlight


Wanted = Literal["entries", "fight", "ending"]


class Recall(Message, frozen=True):
    """Asks for part of a seat's past, for its review. A seat sends no other until this one is answered."""

    seat: str
    wanted: Wanted
    """The page of its log that ends at the entry, its view after the entry, or that of the fight which it replaced."""
    n: int
    """The entry's number in the seat's own log."""


class Recalled(Message, frozen=True):
    seat: str
    entries: list[Entry] = []
    parts: str = ""
    """The whole view, encoded as in a save."""
    fault: str = ""
    seconds: float = 0
    """How long the table took over it."""


ToServer = Listen | Alert | Recalled | Logins | Update | Notice | ShowHighlight | Answer
FromServer = Listening | Failed | Online | Recall | Submit | Aiming
TO_SERVER: msgspec.json.Decoder[ToServer] = msgspec.json.Decoder(ToServer)
FROM_SERVER: msgspec.json.Decoder[FromServer] = msgspec.json.Decoder(FromServer)

M = TypeVar("M", bound=Message)


def framed(message: Message) -> bytes:
    """Encodes a message as its length followed by its JSON."""
    body = msgspec.json.encode(message)
    return len(body).to_bytes(LENGTH_BYTES) + body


async def received(reader: asyncio.StreamReader, decoder: msgspec.json.Decoder[M]) -> M | None:
    """Returns the next message, or None when the other end has gone."""
    try:
        length = int.from_bytes(await reader.readexactly(LENGTH_BYTES))
        return decoder.decode(await reader.readexactly(length))
    except (asyncio.IncompleteReadError, ConnectionError):
        return None
