"""Checks the user's keys against each other and against the defaults."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from tracker.core.game import Games
from tracker.ui.keys.app import APP
from tracker.ui.keys.fight import FIGHT, verb_table
from tracker.ui.keys.keymap import GIVING_WAY, TABLES, Tables
from tracker.ui.keys.menu import MENU, MENU_SEARCH
from tracker.ui.keys.panes import PANES
from tracker.ui.keys.review import REVIEW

TYPING_IDS = frozenset(binding.id for table in TABLES if table.is_for_typing for binding in table.bindings)
"""The bindings that are in force while text is typed."""


class Clash(Struct, frozen=True):
    id: str
    """The binding that the user changed."""
    key: str
    other: str


def _used_together(games: Games) -> Iterator[Tables]:
    """A choice or an answer borrows keys from the fight only while it is shown, so that is no clash."""
    for game in games.values():
        yield APP, PANES, FIGHT, verb_table(game)
    yield APP, PANES, REVIEW
    yield APP, MENU, MENU_SEARCH
    for table in TABLES:
        yield APP, table


def first_clash(changes: Mapping[str, tuple[str, ...]], games: Games) -> Clash | None:
    """Finds a change that gives a key two meanings, and blames the later line if both were changed.

    Two bindings that share a key by default may go on sharing it.
    """
    for tables in _used_together(games):
        defaults = {binding.id: binding.keys for table in tables for binding in table.bindings}
        for id in (each for each in reversed([*changes]) if each in defaults):
            for key in changes[id]:
                for other, others_defaults in defaults.items():
                    is_shared_by_default = key in defaults[id] and key in others_defaults
                    others_keys = changes.get(other, () if other in GIVING_WAY else others_defaults)
                    if other != id and key in others_keys and not is_shared_by_default:
                        return Clash(id, key, other)
    return None
