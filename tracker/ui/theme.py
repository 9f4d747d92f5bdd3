"""A theme: a TOML file that gives each role a style."""

from functools import cache
from pathlib import Path

import msgspec
from rich.style import Style


class Colours(msgspec.Struct):
    background: str
    panel: str
    text: str
    accent: str


class Theme(msgspec.Struct, eq=False):
    name: str
    dark: bool
    colours: Colours
    roles: dict[str, str]


def load_theme(path: Path) -> Theme:
    return msgspec.toml.decode(path.read_bytes(), type=Theme)


@cache
def style_of(theme: Theme, roles: str) -> Style:
    base = Style(color=theme.colours.text, bgcolor=theme.colours.background)
    return Style.chain(base, *(Style.parse(theme.roles[role]) for role in roles.split()))
