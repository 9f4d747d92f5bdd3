"""Converts a screen's output for one player's terminal.

Every app draws in true colour, because Rich caches a style's escape codes for the whole process.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from rich.color import Color
from rich.color_triplet import ColorTriplet
from rich.style import Style

from tracker.ui.colours_256 import number_of
from tracker.ui.theme import Theme

Depth = Literal["true", "256", "16", "none"]

STYLE = re.compile(r"\x1b\[([\d;]+)m")
CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
"""One of a style's codes, with its arguments if it is a colour."""
TRUE_COLOUR = re.compile(r"([34])8;2;(\d+);(\d+);(\d+)")
ANY_COLOUR = re.compile(r"(?:3|4|9|10)\d(?:;.*)?")
FOREGROUND, BACKGROUND, UNDERLINE, REVERSE = "3", "4", "4", "7"
TRUE_COLOUR_TERMINALS = ("direct", "kitty", "alacritty", "wezterm", "ghostty", "foot")
END_OF_ROW = "\x1b[0m"
STYLES_KEPT, ROWS_KEPT = 4096, 512


def depth_of(term: str, environment: Mapping[str, str]) -> Depth:
    """Chooses how many colours to use, from the terminal type and the variables that the player's client sent."""
    if environment.get("NO_COLOR"):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit") or any(name in term for name in TRUE_COLOUR_TERMINALS):
        return "true"
    return "256" if "256" in term else "16"


def recoloured(output: str, depth: Depth, theme: Theme) -> str:
    if depth == "true":
        return output
    return END_OF_ROW.join([_recoloured_row(row, depth, theme) for row in output.split(END_OF_ROW)])


@lru_cache(ROWS_KEPT)
def _recoloured_row(row: str, depth: Depth, theme: Theme) -> str:
    """It is cached because most rows go to every seat."""
    if depth == "none":
        highlights = _highlights(theme)
        return STYLE.sub(lambda found: _without_colour(found[1], highlights), row)
    return STYLE.sub(lambda found: _with_fewer_colours(found[1], depth, theme), row)


def _escape(codes: list[str]) -> str:
    return f"\x1b[{';'.join(codes)}m" if codes else ""


@lru_cache(STYLES_KEPT)
def _with_fewer_colours(style: str, depth: Depth, theme: Theme) -> str:
    return _escape([_downgraded(code, depth, theme) for code in CODE.findall(style)])


def _downgraded(code: str, depth: Depth, theme: Theme) -> str:
    found = TRUE_COLOUR.fullmatch(code)
    if not found:
        return code
    layer, (red, green, blue) = found[1], map(int, found.groups()[1:])
    if depth == "16":
        return _basic_colour(layer, red, green, blue)
    return f"{layer}8;5;{number_of(ColorTriplet(red, green, blue), theme)}"


def _basic_colour(layer: str, red: int, green: int, blue: int) -> str:
    """Chooses among the sixteen colours by hue, since the nearest one would turn most of a soft palette grey."""
    black, white, dark_grey = f"{layer}0", f"{layer}7", "90"
    high, low = max(red, green, blue), min(red, green, blue)
    if high < 80:
        return black
    if high - low < 45:
        return white if high > 150 or layer == BACKGROUND else dark_grey
    threshold = low + (high - low) * 0.55
    number = sum(bit for bit, part in ((1, red), (2, green), (4, blue)) if part > threshold)
    return f"{layer}{number}"


@lru_cache(STYLES_KEPT)
def _without_colour(style: str, highlights: frozenset[str]) -> str:
    """Drops the colours, and shows a highlighted background in reverse video."""
    codes = CODE.findall(style)
    kept = [code for code in codes if not ANY_COLOUR.fullmatch(code)]
    if highlights.isdisjoint(codes):
        return _escape(kept)
    if REVERSE in kept:
        # The cursor is reversed already, and must still stand out from a highlight around it.
        return _escape([UNDERLINE if code == REVERSE else code for code in kept])
    return _escape([*kept, REVERSE])


@lru_cache(64)
def _highlights(theme: Theme) -> frozenset[str]:
    """Returns the codes of the backgrounds that mean something in a theme, such as that of the selected row."""

    def code(colour: Color) -> str:
        return ";".join(colour.get_ansi_codes(foreground=False))

    backgrounds = [Style.parse(style).bgcolor for style in theme.roles.values()]
    # Textual's own input cursor has the text's colour as its background.
    backgrounds.append(Color.parse(theme.colours.text))
    plain = {code(Color.parse(colour)) for colour in (theme.colours.background, theme.colours.panel)}
    return frozenset(code(colour) for colour in backgrounds if colour) - plain
