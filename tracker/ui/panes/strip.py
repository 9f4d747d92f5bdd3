"""A row that sends the terminal only what changes from one run of text to the next.

Textual sends a reset and both colours for every run, which is most of the bytes in a frame.
"""

from functools import cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual.strip import Strip

ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "blink": "5", "reverse": "7", "strike": "9"}
SHOWN_ON_BLANKS = frozenset("479")


class Pen(NamedTuple):
    attributes: frozenset[str] = frozenset()
    ink: str = "39"
    paper: str = "49"


@cache
def _pen(style: Style | None, system: ColorSystem) -> Pen:
    if style is None:
        return Pen()
    return Pen(
        frozenset(code for name, code in ATTRIBUTES.items() if getattr(style, name)),
        ";".join(style.color.downgrade(system).get_ansi_codes()) if style.color else "39",
        ";".join(style.bgcolor.downgrade(system).get_ansi_codes(foreground=False)) if style.bgcolor else "49",
    )


@cache
def _change(old: Pen, new: Pen, is_blank: bool) -> str:
    if old == new or (is_blank and old.paper == new.paper and not (old.attributes | new.attributes) & SHOWN_ON_BLANKS):
        return ""
    codes, dropped = [], old.attributes - new.attributes
    if dropped == {"1"} and "2" not in old.attributes:
        codes = ["22"]
    elif dropped:
        codes, old = ["0"], Pen()
    codes += sorted(new.attributes - old.attributes)
    codes += [code for code, was in ((new.ink, old.ink), (new.paper, old.paper)) if code != was]
    return f"\x1b[{';'.join(codes)}m"


class LeanStrip(Strip):
    _sent: tuple[ColorSystem, str] | None = None

    def render(self, console: Console) -> str:
        system = COLOR_SYSTEMS[console.color_system or "truecolor"]
        if not self._sent or self._sent[0] != system:
            pen, pieces = Pen(), []
            for text, style, _ in self:
                wanted = _pen(style, system)
                if change := _change(pen, wanted, not text.strip(" ")):
                    pen = wanted
                pieces += [change, text]
            self._sent = system, "".join(pieces) + "\x1b[0m"
        return self._sent[1]
