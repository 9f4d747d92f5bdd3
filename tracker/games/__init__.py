"""The games, one folder each. `common` and `zone_rules` hold the rules that they share."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from tracker.core.game import Game, Games

NAMES = ("narateer", "lur-asko", "kleptonomicon", "saga", "plain")
"""Each is a folder, with `_` for `-`, that defines a record of the same name in capitals."""


class _Registry(Mapping[str, Game]):
    """Imports a game only when it is asked for, so that opening a fight waits for one game and not for all."""

    def __init__(self) -> None:
        self._loaded: dict[str, Game] = {}

    def __getitem__(self, name: str) -> Game:
        if name not in self._loaded:
            if name not in NAMES:
                raise KeyError(name)
            folder = name.replace("-", "_")
            self._loaded[name] = getattr(import_module(f"{__name__}.{folder}"), folder.upper())
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in NAMES

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)


GAMES: Games = _Registry()
