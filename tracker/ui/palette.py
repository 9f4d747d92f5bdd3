"""What a screen offers to the command palette."""

from collections.abc import Callable

from msgspec import Struct
from textual.content import Content


class PaletteEntry(Struct, frozen=True):
    key: str
    verb: str
    summary: str
    choose: Callable[[], None]

    @property
    def text(self) -> str:
        return f"{self.verb} {self.summary}".strip()

    @property
    def shown(self) -> Content:
        return Content.assemble((f"{self.key:<6} ", "bold $accent"), (f"{self.verb:<10}", "bold"), self.summary)
