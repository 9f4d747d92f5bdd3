"""Every app draws in true colour, since styles are shared among them. This suits the output to one terminal."""

import re
from collections.abc import Callable
from functools import cache

from rich.color import Color, ColorSystem

TRUE_COLOUR = re.compile(r"(?<=[\[;])([34])8;2;(\d+);(\d+);(\d+)(?=[;m])")
STYLE = re.compile(r"\x1b\[[\d;]+m")
TRUE_COLOUR_TERMINALS = ("direct", "kitty", "alacritty", "wezterm", "ghostty", "foot")


def _basic(layer: str, red: int, green: int, blue: int) -> str:
    """By hue. The nearest of sixteen would turn most of a soft palette grey."""
    high, low = max(red, green, blue), min(red, green, blue)
    if high < 80:
        return f"{layer}0"
    if high - low < 45:
        return f"{layer}7" if high > 150 or layer == "4" else "90"
    threshold = low + (high - low) * 0.55
    return f"{layer}{sum(2**at for at, part in enumerate((red, green, blue)) if part > threshold)}"


@cache
def _style(style: str, colours: int) -> str:
    def convert(found: re.Match[str]) -> str:
        layer, parts = found[1], [int(part) for part in found.groups()[1:]]
        if colours == 16:
            return _basic(layer, *parts)
        return ";".join(Color.from_rgb(*parts).downgrade(ColorSystem.EIGHT_BIT).get_ansi_codes(layer == "3"))

    return TRUE_COLOUR.sub(convert, style)


def recoloured(term: str, colorterm: str) -> Callable[[str], str]:
    if colorterm in ("truecolor", "24bit") or any(name in term for name in TRUE_COLOUR_TERMINALS):
        return lambda text: text
    colours = 256 if "256" in term else 16
    return lambda text: STYLE.sub(lambda found: _style(found[0], colours), text)
