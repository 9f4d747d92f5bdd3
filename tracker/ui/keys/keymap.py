"""Which keys each binding has, once the user's changes are applied, and how a hint names them."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from tracker.core.commands.command import Command
from tracker.ui.keys.app import APP
from tracker.ui.keys.bestiary import BESTIARY
from tracker.ui.keys.binding import Binding, KeyTable, T
from tracker.ui.keys.fight import CHOICE, FIGHT
from tracker.ui.keys.forecast import FORECAST
from tracker.ui.keys.form import FORM
from tracker.ui.keys.menu import MENU, MENU_SEARCH
from tracker.ui.keys.names import is_text, key_label, keys_label
from tracker.ui.keys.pages import HELP, NOTICE
from tracker.ui.keys.panes import PANES
from tracker.ui.keys.picker import PICKER
from tracker.ui.keys.prompt import PROMPT
from tracker.ui.keys.review import REVIEW, REVIEW_FIELD

Tables = tuple[KeyTable[Any], ...]
TABLES: Tables = (
    APP,
    FIGHT,
    PANES,
    PROMPT,
    PICKER,
    FORM,
    CHOICE,
    BESTIARY,
    FORECAST,
    NOTICE,
    HELP,
    REVIEW,
    REVIEW_FIELD,
    MENU,
    MENU_SEARCH,
)
DEFAULT_KEYS = {binding.id: binding.keys for table in TABLES for binding in table.bindings}


GIVING_WAY = frozenset(binding.id for table in TABLES for binding in table.bindings if binding.gives_way)


class Keymap:
    def __init__(self, changes: Mapping[str, tuple[str, ...]] | None = None) -> None:
        """`changes` gives new keys by binding id. A verb's key is not among them, since its command holds it."""
        taken = {key for keys in (changes or {}).values() for key in keys}
        yielded = {id: tuple(key for key in DEFAULT_KEYS[id] if key not in taken) for id in GIVING_WAY}
        self._keys = {**DEFAULT_KEYS, **yielded, **(changes or {})}
        self._labels: dict[tuple[str, ...], str] = {}

    def keys(self, binding: Binding[T]) -> tuple[str, ...]:
        return self._keys.get(binding.id, binding.keys)

    def label(self, *ids: str) -> str:
        """Names the first key of each binding, for a footer. It is empty if they have no keys."""
        if ids not in self._labels:
            self._labels[ids] = keys_label([key for each in ids for key in self._keys[each][:1]])
        return self._labels[ids]

    def label_while_typing(self, id: str) -> str:
        """Names the binding's first key that is not a character."""
        return next((key_label(key) for key in self._keys[id] if not is_text(key)), "")

    def all_labels(self, bindings: Sequence[Binding[T]]) -> list[str]:
        """Names the first keys of related bindings, then their second keys, and so on."""
        ranks = zip_longest(*map(self.keys, bindings))
        return [keys_label([key for key in keys if key]) for keys in ranks]

    def name(self, id: str) -> str:
        """Names the binding's key in a sentence, even if it has none."""
        return self.label(id) or f"{id} (which has no key)"

    def typed(self, line: str) -> str:
        """Shows how to type a line, starting with the key that opens the prompt."""
        opener = self.name("fight.prompt")
        return opener + line if is_text(opener) and not opener.isalnum() else f"{opener} {line}"

    def verb(self, command: Command) -> str:
        """Names the verb's key in a sentence, or shows how to type the verb if it has none."""
        return key_label(command.key) or self.typed(command.verb)


DEFAULT_KEYMAP = Keymap()
