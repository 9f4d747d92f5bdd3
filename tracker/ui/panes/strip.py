"""A row that sends the terminal only what changes from one run of text to the next.

Textual sends a reset and both colours for every run, which is most of the bytes in a frame.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual.strip import Strip

ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "blink": "5", "reverse": "7", "strike": "9"}
"""The ANSI code that turns on each of a style's attributes."""
BOLD, DIM = ATTRIBUTES["bold"], ATTRIBUTES["dim"]
SHOWN_ON_BLANKS = frozenset(ATTRIBUTES[name] for name in ("underline", "reverse", "strike"))
RESET, NORMAL_WEIGHT, DEFAULT_FOREGROUND, DEFAULT_BACKGROUND = "0", "22", "39", "49"


class Pen(NamedTuple):
    """The terminal's present style, as ANSI codes."""

    attributes: frozenset[str] = frozenset()
    foreground: str = DEFAULT_FOREGROUND
    background: str = DEFAULT_BACKGROUND


PLAIN = Pen()


@cache
def pen_for(style: Style | None, system: ColorSystem) -> Pen:
    if style is None:
        return PLAIN
    foreground, background = DEFAULT_FOREGROUND, DEFAULT_BACKGROUND
    if style.color:
        foreground = ";".join(style.color.downgrade(system).get_ansi_codes())
    if style.bgcolor:
        background = ";".join(style.bgcolor.downgrade(system).get_ansi_codes(foreground=False))
    return Pen(frozenset(code for name, code in ATTRIBUTES.items() if getattr(style, name)), foreground, background)


def _blanks_look_alike(one: Pen, other: Pen) -> bool:
    return one.background == other.background and not (one.attributes | other.attributes) & SHOWN_ON_BLANKS


@cache
def _change(old: Pen, new: Pen, is_blank: bool) -> str:
    """Returns the escape sequence that changes pens, or nothing if the text would look the same without it."""
    if old == new or (is_blank and _blanks_look_alike(old, new)):
        return ""
    codes = []
    dropped = old.attributes - new.attributes
    # For a player who has no colours a background becomes reverse video, which another background would not end.
    ends_background = old.background not in (new.background, DEFAULT_BACKGROUND)
    if dropped == {BOLD} and DIM not in old.attributes and not ends_background:
        codes.append(NORMAL_WEIGHT)
    elif dropped or ends_background:
        codes.append(RESET)
        old = PLAIN
    codes += sorted(new.attributes - old.attributes)
    if new.foreground != old.foreground:
        codes.append(new.foreground)
    if new.background != old.background:
        codes.append(new.background)
    return f"\x1b[{';'.join(codes)}m"


def encoded(runs: Iterable[tuple[str, Pen]]) -> str:
    """Returns the text and the codes for one row, which begins and ends with the plain pen."""
    pen, pieces = PLAIN, []
    for text, wanted in runs:
        if wanted is not pen and (change := _change(pen, wanted, not text.strip(" "))):
            pen = wanted
            pieces.append(change)
        pieces.append(text)
    return "".join(pieces) + "\x1b[0m"


def colour_system(console: Console) -> ColorSystem:
    return COLOR_SYSTEMS[console.color_system or "truecolor"]


class LeanStrip(Strip):
    """A Strip that looks the same in fewer bytes. It remembers what it last rendered."""

    _rendered: tuple[ColorSystem, str] | None = None

    def render(self, console: Console) -> str:
        system = colour_system(console)
        if not self._rendered or self._rendered[0] != system:
            self._rendered = system, encoded((text, pen_for(style, system)) for text, style, _ in self)
        return self._rendered[1]
