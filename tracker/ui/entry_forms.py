"""The forms that the bestiary's browser opens for one entry."""

from collections.abc import Iterable, Mapping

from tracker.clients.client import Client
from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.forms import Field
from tracker.core.commands.kinds import Context
from tracker.core.copies import latest_copy
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.language.fields import line_of
from tracker.ui.form import Form
from tracker.ui.keys.bestiary import EntryVerb

ADDING = ("copies", "squad", "init", "at", "secret", "side")
INITIATIVE_DICE = Field("init-dice", "Initiative", "The dice that are rolled as it is added, such as 1d20+2")
ACTION_TO_FORGET = Field("name", "Action", "The arrow keys go through its actions")


def entry_form(client: Client, entry: BestiaryEntry, verb: EntryVerb) -> Form:
    forms = client.game.forms
    if verb == "add":
        return _AddForm(client, entry)
    if verb == "set":
        fields = [INITIATIVE_DICE if each.key == "init" else each for each in forms.combatant if each.key != "at"]
        return _StatsForm(client, entry, fields)
    if verb == "action":
        return _ActionForm(client, entry, verb, "An action of", (each for each in forms.action if each.key != "who"))
    return _ActionForm(client, entry, verb, "Take an action from", [ACTION_TO_FORGET])


def scores_of(entry: BestiaryEntry) -> dict[str, str]:
    """Reads the entry's `scores` option, which is written as in ac:15,dex:2."""
    pairs = (each.rpartition(":") for each in entry.stats.get("scores", "").split(",") if each)
    return {name: value for name, _, value in pairs}


class _AddForm(Form):
    def __init__(self, client: Client, entry: BestiaryEntry) -> None:
        by_key = {each.key: each for each in client.game.forms.combatant}
        defaults = {"init": entry.stats.get("init-dice", ""), "side": entry.stats.get("side", "")}
        if model := latest_copy(client.fight, entry.name):
            defaults = {"init": "" if model.init is None else str(model.init), "side": model.side}
        fields = [replace(by_key[key], default=defaults.get(key) or by_key[key].default) for key in ADDING]
        super().__init__(client, f"Add {entry.name}", client.game.commands["add"], fields, {})
        self._name = entry.name

    @property
    def line(self) -> str:
        options = zip((each.param for each in self.fields), self.values, strict=True)
        return line_of(self.command, [(self.command.arguments[0], self._name), *options])


class _StatsForm(Form):
    """The note starts off filled in, since a long one is to be corrected and not typed again."""

    def __init__(self, client: Client, entry: BestiaryEntry, fields: Iterable[Field]) -> None:
        self._entry, self._note = entry, entry.stats.get("note", "")
        present = {"ac": scores_of(entry).get("ac", ""), **entry.stats, "note": ""}
        title, command = f"Change {entry.name} in the bestiary", client.game.commands["set"]
        super().__init__(client, title, command, fields, {"note": self._note}, lambda context: present)

    @property
    def line(self) -> str:
        changes = []
        for each, value in zip(self.fields, self.values, strict=True):
            if each.param.key != "note":
                changes.append((each.param, value))
            elif value != self._note.strip():
                changes.append((each.param, value or "none"))
        return f"amend {quote(self._entry.name)} {line_of(self.command, changes)}"


class _ActionForm(Form):
    """Its first field names the action."""

    def __init__(self, client: Client, entry: BestiaryEntry, verb: str, title: str, fields: Iterable[Field]) -> None:
        self._entry = entry
        command = client.game.commands[verb]
        super().__init__(client, f"{title} {entry.name}", command, fields, {}, self._stored_options, restates=True)

    def _stored_options(self, context: Context) -> Mapping[str, str]:
        name = fold(context.words.get("action", "").strip())
        return next((each.options for each in self._entry.actions if fold(each.name) == name), {})

    @property
    def choices(self) -> list[str]:
        return super().choices if self.index else [each.name for each in self._entry.actions]

    @property
    def line(self) -> str:
        return f"amend {quote(self._entry.name)} {super().line}"
