"""A form that is being filled in. It only writes a line, which is previewed and run like any other."""

from collections.abc import Callable, Iterable, Mapping

from tracker.clients.client import Client
from tracker.core.commands.command import Command
from tracker.core.commands.forms import Field
from tracker.core.commands.kinds import FLAG, Context
from tracker.core.commands.refusal import Invalid, MissingStat
from tracker.core.names import select_all
from tracker.language.complete import Completion
from tracker.language.fields import FormField, fields_of, line_of
from tracker.ui.editor import Editor


class Form:
    def __init__(
        self,
        client: Client,
        title: str,
        command: Command,
        fields: Iterable[Field],
        given: Mapping[str, str],
        present: Callable[[Context], Mapping[str, str]] = lambda context: {},
        *,
        restates: bool = False,
    ) -> None:
        """`given` starts some fields off. `present` finds the values that stay if a field is left empty.

        With `restates`, those go in the line too, because the verb would otherwise drop them.
        """
        self._client, self.title, self.command = client, title, command
        self._present, self._restates = present, restates
        self.fields = fields_of(command, fields)
        self._typed = [given.get(each.param.key, "") for each in self.fields]
        self.index = next((at for at, text in enumerate(self._typed) if not text), 0)
        self.editor = Editor(lambda text: Completion(0, select_all(text, self.choices)), [])
        self.editor.open(self._typed[self.index])

    @property
    def field(self) -> FormField:
        return self.fields[self.index]

    @property
    def typed(self) -> list[str]:
        return [self.editor.text if at == self.index else text for at, text in enumerate(self._typed)]

    @property
    def _context(self) -> Context:
        words = {each.param.key: text for each, text in zip(self.fields, self.typed, strict=True) if text}
        return Context(self._client.fight, self._client.games, words)

    @property
    def values(self) -> list[str]:
        context = self._context
        return [each.value(text, context) for each, text in zip(self.fields, self.typed, strict=True)]

    @property
    def defaults(self) -> list[str]:
        """Says for each field what it will be if it is left empty."""
        present = self._present(self._context)
        return [each.part_of(present.get(each.param.key, "")) or each.field.default for each in self.fields]

    @property
    def choices(self) -> list[str]:
        """The values that the arrow keys go through in the present field."""
        return self.field.choices(self._context)

    @property
    def line(self) -> str:
        values = list(zip((each.param for each in self.fields), self.values, strict=True))
        if self._restates:
            given, options = {param.key for param, value in values if value}, self.command.options
            values += [(options[key], text) for key, text in self._present(self._context).items() if key not in given]
        return line_of(self.command, values)

    def go_to(self, index: int) -> None:
        self._typed = self.typed
        self.index = index % len(self.fields)
        self.editor.open(self._typed[self.index])

    def move(self, by: int) -> None:
        self.go_to(self.index + by)

    def can_cycle(self) -> bool:
        """Whether the arrow keys choose a value. In other text they move the cursor."""
        choices, value = self.choices, self.values[self.index]
        return bool(choices) and (not value or value in choices)

    def cycle(self, by: int) -> None:
        values = ["", *self.choices]
        self.editor.open(values[(values.index(self.values[self.index]) + by) % len(values)])

    def is_at_flag(self) -> bool:
        return self.field.param.kind is FLAG

    def toggle(self) -> None:
        if self.values[self.index]:
            self.editor.open("")
        else:
            self.editor.open("no" if self.defaults[self.index] == "yes" else "yes")

    def insert(self, text: str) -> None:
        if text == " " and self.is_at_flag():
            self.toggle()
        else:
            self.editor.insert(text)

    def go_to_fault(self, refusal: Invalid) -> None:
        """Goes to the field that was refused, or else to the first that is needed and empty."""
        key = refusal.stat if isinstance(refusal, MissingStat) else refusal.option
        for at, (each, value) in enumerate(zip(self.fields, self.values, strict=True)):
            if each.param.key == key or (each.param.required and not value):
                self.go_to(at)
                return
