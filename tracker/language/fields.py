"""Turns what is typed in a form's fields into an ordinary line."""

import re
from collections.abc import Iterable

from msgspec import Struct

from tracker.core.commands.command import Command, Param
from tracker.core.commands.forms import Field
from tracker.core.commands.kinds import FLAG, Context
from tracker.core.names import select_all
from tracker.core.words import quote

SHORT_LEVEL = re.compile(r"([^\s\d,:+-][^\d,:]*?)(:| *)([+-]?\d+)[ ,]*")
"""Matches one of a list of levels, as `bl3`, `blades 3` and `blades:3` are."""


class FormField(Struct, frozen=True):
    """A field of a form, with the parameter that it fills."""

    field: Field
    param: Param

    def choices(self, context: Context) -> list[str]:
        if self.field.level_names:
            return []
        return list(dict.fromkeys(self.field.choices or self.param.kind.complete(context)))

    def part_of(self, value: str) -> str:
        """Where several fields share a parameter, returns the word of its value that belongs in this one."""
        if not self.field.choices:
            return value
        return next((word for word in value.split() if word in self.field.choices), "")

    def value(self, typed: str, context: Context) -> str:
        """Spells out the abbreviations that a form allows and a line does not."""
        typed = typed.strip()
        if self.field.level_names:
            return _levels(typed, self.field.level_names(context.fight))
        is_closed = self.param.kind is FLAG or self.param.kind.bare or self.field.choices
        return next(iter(select_all(typed, self.choices(context))), typed) if typed and is_closed else typed


def fields_of(command: Command, fields: Iterable[Field]) -> list[FormField]:
    """Pairs each field with its parameter. Two verbs can share a form, so a field that this one lacks is left out."""
    params = {param.key: param for param in command.arguments} | command.options
    return [FormField(field, params[field.key]) for field in fields if field.key in params]


def _levels(typed: str, names: Iterable[str]) -> str:
    """A name that is followed by a colon is taken as it is. Text that is not such a list is left for the verb."""
    if SHORT_LEVEL.sub("", typed):
        return typed
    known = list(dict.fromkeys(names))
    levels = []
    for name, colon, level in SHORT_LEVEL.findall(typed):
        is_abbreviation = colon != ":" and name not in known
        levels.append(f"{next(iter(select_all(name, known)), name) if is_abbreviation else name}:{level}")
    return ",".join(levels)


def line_of(command: Command, values: Iterable[tuple[Param, str]]) -> str:
    """Writes the line. It stops at a required argument that is empty, so that no option is taken for it."""
    words = [command.verb]
    for param, value in values:
        if value:
            words.append(_word(param, value, is_argument=param in command.arguments))
        elif param.required:
            break
    return " ".join(words)


def _word(param: Param, value: str, *, is_argument: bool) -> str:
    kind = param.kind
    if is_argument or value in kind.bare:
        return quote(value)
    if value == kind.implied:
        return param.key
    if kind.prefix and value.isdigit():
        return kind.prefix + value
    return f"{param.key}={quote(value)}"
