"""The answer to one line."""

from dataclasses import dataclass, field
from typing import Any

from tracker.core.commands.refusal import Refusal
from tracker.core.commands.step import Highlight
from tracker.core.event import Event
from tracker.transcript import told


@dataclass(frozen=True)
class Reply:
    events: tuple[Event, ...] = ()
    data: dict[str, Any] = field(default_factory=dict)
    refusal: Refusal | None = None
    entry: int | None = None
    """Its number in the save, if it changed anything."""
    offers: tuple[str, ...] = ()
    highlight: Highlight = field(default_factory=Highlight)

    @property
    def ok(self) -> bool:
        return self.refusal is None

    @property
    def text(self) -> str:
        return str(self.refusal) if self.refusal else "\n".join(map(told, self.events))

    def as_json(self) -> dict[str, Any]:
        if self.refusal:
            return {"ok": False, "error": self.refusal.kind, "text": self.text}
        numbered = {} if self.entry is None else {"entry": self.entry}
        return {"ok": True, **numbered, "text": self.text, "data": self.data}
