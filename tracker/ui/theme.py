"""Themes: TOML files that give each role a style."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import asdict
from rich.color import Color, ColorParseError
from rich.errors import StyleSyntaxError
from rich.style import Style

from tracker import paths
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt
from tracker.store.errors import FileError
from tracker.store.files import write_text


class Colours(msgspec.Struct, forbid_unknown_fields=True):
    background: str
    panel: str
    text: str
    accent: str


class Theme(msgspec.Struct, eq=False):
    name: str
    dark: bool
    colours: Colours
    roles: dict[str, str]
    ascii: bool = False
    palette_256: dict[str, int] = {}
    """By #rrggbb, the colour that stands for it on a terminal that has 256."""


class _File(msgspec.Struct, forbid_unknown_fields=True):
    base: str = "dark"
    dark: bool | None = None
    colours: dict[str, str] = {}
    roles: dict[str, str] = {}
    palette_256: dict[str, Annotated[int, msgspec.Meta(ge=0, le=255)]] = msgspec.field(
        default_factory=dict, name="palette-256"
    )


def load_theme(path: Path) -> Theme:
    """What the file leaves out comes from its base. Raises ValueError or OSError if it is broken."""
    own = msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=_File)
    if path == paths.theme():
        return Theme(path.stem, True, Colours(**own.colours), own.roles, palette_256=own.palette_256)
    if not paths.theme(own.base).is_file():
        raise ValueError(f"its base, {excerpt(own.base)}, is not a theme that comes with the tracker")
    base = load_theme(paths.theme(own.base))
    colours = msgspec.convert(asdict(base.colours) | own.colours, Colours)
    for role in own.roles:
        if role not in base.roles:
            raise ValueError(f"there is no role {excerpt(role)}{did_you_mean(role, base.roles)}")
    try:
        for style in own.roles.values():
            Style.parse(style)
        if not all(colour.startswith("#") and Color.parse(colour) for colour in own.colours.values()):
            raise ValueError("write each of its colours as #rrggbb")
        if not all(colour.startswith("#") and Color.parse(colour) for colour in own.palette_256):
            raise ValueError('write each colour in palette-256 as "#rrggbb"')
    except (StyleSyntaxError, ColorParseError) as error:
        raise ValueError(error) from None
    is_dark = base.dark if own.dark is None else own.dark
    palette = base.palette_256 | {colour.lower(): number for colour, number in own.palette_256.items()}
    return Theme(path.stem, is_dark, colours, base.roles | own.roles, palette_256=palette)


class Themes:
    """The themes on offer, and the one in use. Given a config `folder`, it adds the user's and remembers the choice."""

    def __init__(self, folder: Path | None = None, *, ascii: bool = False) -> None:
        self._choice_file = folder / "theme.txt" if folder else None
        self._ascii = ascii
        files = [*paths.shipped("themes").glob("*.toml"), *(folder.glob("themes/*.toml") if folder else ())]
        self._files = {file.stem: file for file in sorted(files, key=lambda file: file.stem)}
        self.faults: list[str] = []
        """The warnings that have yet to be shown."""
        chosen = "dark"
        with suppress(OSError, ValueError):
            chosen = self._choice_file.read_text(encoding="utf-8").strip() if self._choice_file else chosen
        if folder:
            broken = [file.stem for file in folder.glob("themes/*.toml") if not self._load(file.stem)]
            chosen = "" if chosen in broken else chosen
        self.current = self._load(chosen) or replace(load_theme(paths.theme()), ascii=ascii)

    def _load(self, name: str) -> Theme | None:
        try:
            return replace(load_theme(self._files[name]), ascii=self._ascii) if name in self._files else None
        except (OSError, ValueError, RecursionError) as error:
            self.faults.append(f"{self._files[name]} is not used: {error}")
            return None

    def advance(self) -> None:
        """Changes to the next theme that is not broken."""
        later_first = sorted(self._files, key=lambda name: name <= self.current.name)
        self.current = next(filter(None, map(self._load, later_first)), self.current)
        if self._choice_file:
            try:
                write_text(self._choice_file, self.current.name, replace=True, make_folder=True)
            except FileError as error:
                self.faults.append(f"The choice is not remembered. {error}")


@lru_cache(maxsize=2048)
def style_of(theme: Theme, roles: str) -> Style:
    base = Style(color=theme.colours.text, bgcolor=theme.colours.background)
    return Style.chain(base, *(Style.parse(theme.roles[role]) for role in roles.split()))
