"""The answer to one line."""

from typing import Any

from msgspec import Struct, field

from tracker.core.commands.highlight import Highlight
from tracker.core.commands.outlook import Outlook
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.results import Results
from tracker.core.commands.suggestions import Suggestion
from tracker.core.event import Event
from tracker.transcript import told


class Reply(Struct, frozen=True):
    events: tuple[Event, ...] = ()
    results: Results = field(default_factory=Results)
    refusal: Refusal | None = None
    entry: int | None = None
    """The number of the entry that the line added to the save, if it changed anything."""
    offers: tuple[Suggestion, ...] = ()
    highlight: Highlight = field(default_factory=Highlight)
    outlook: Outlook = field(default_factory=Outlook)
    is_pending: bool = False
    """Whether this is a preview that is still being worked out. The client says when to ask again."""

    @classmethod
    def saying(cls, *lines: str) -> "Reply":
        """Makes a reply that only says these lines, and changes nothing."""
        return cls(tuple(Event("answer", text) for text in lines))

    @property
    def data(self) -> dict[str, Any]:
        return self.results.as_json()

    @property
    def ok(self) -> bool:
        return self.refusal is None

    @property
    def text(self) -> str:
        return str(self.refusal) if self.refusal else "\n".join(map(told, self.events))

    def as_json(self) -> dict[str, Any]:
        """Returns the reply in the public form that programs read."""
        if self.refusal:
            return {"ok": False, "error": self.refusal.kind, "text": self.text}
        numbered = {} if self.entry is None else {"entry": self.entry}
        return {"ok": True, **numbered, "text": self.text, "data": self.data}
