"""Fixes what the names in a player's line mean, so that it can be run on the real fight.

A prefix, a label, a pattern or `caught` could mean someone else there, or take in someone hidden.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.command import Param, read_option
from tracker.core.commands.kinds import Context
from tracker.core.commands.refusal import Impossible, Invalid, Refusal
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight, Squad
from tracker.core.game import Games
from tracker.core.grid.cells import Cell
from tracker.core.map import Declared, Feature, Zone
from tracker.core.names import Several
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.exits import is_stand_in, real_zone, with_exits
from tracker.language.parse import Phrase, parameters_for, parse_line, with_verb


class Word(Struct, frozen=True):
    key: str
    text: str
    things: tuple[Id, ...] = ()
    """What the word names, if anything. Their present names then take the place of `text`."""

    def written(self, fight: Fight) -> str:
        return ",".join(_name_of(key, fight) for key in self.things) or self.text


class Pinned(Struct, frozen=True):
    """A command whose names are ids."""

    verb: str
    arguments: tuple[Word, ...]
    options: tuple[Word, ...]

    @property
    def things(self) -> tuple[Id, ...]:
        return tuple(key for word in (*self.arguments, *self.options) for key in word.things)

    def with_word(self, word: Word) -> "Pinned":
        """Puts the word in place of the one that has its key."""

        def swapped(words: tuple[Word, ...]) -> tuple[Word, ...]:
            return tuple(word if each.key == word.key else each for each in words)

        return Pinned(self.verb, swapped(self.arguments), swapped(self.options))

    def written(self, fight: Fight) -> Suggestion:
        """Writes it with exact names. Refuses if something that it names has gone."""
        words = tuple(word.written(fight) for word in self.arguments)
        return Suggestion(
            self.verb, words=words, options=tuple((word.key, word.written(fight)) for word in self.options)
        )


def _name_of(key: Id, fight: Fight) -> str:
    for things in (fight.combatants, fight.zones, fight.features, fight.squads, fight.declared):
        if key in things:
            return things[key].name
    raise Impossible("Something that it names is no longer in the fight")


def pin(line: str, view: Fight, real: Fight | None, games: Games) -> Pinned:
    """Reads the line against a player's view, and runs no rule. A refusal tells only of that view.

    Without `real`, the line is to be run on the view again, so an exit stays as it was typed.
    """
    fault = None
    for phrase in parse_line(with_verb(line), view, games):
        try:
            if isinstance(phrase, Invalid):
                raise phrase
            return _pinned(phrase, Context(with_exits(view), games, phrase.words), real)
        except Invalid as refusal:
            fault = refusal
    assert fault
    raise fault


def line_for(pinned: Pinned, typed: str, view: Fight, games: Games) -> str:
    """Returns the line as it was typed if it still means the same in the view, and otherwise with exact names."""
    with suppress(Refusal):
        if pin(typed, view, None, games) == pinned:
            return typed
    return pinned.written(view).line


def _pinned(phrase: Phrase, context: Context, real: Fight | None) -> Pinned:
    command = phrase.command
    command.read(context, phrase.rest)

    def word(param: Param, text: str) -> Word:
        value = read_option(param, text, replace(context, is_draft=True))
        if isinstance(value, Cell):
            return Word(param.key, value.name)
        if real is None:
            return Word(param.key, text, () if any(map(is_stand_in, _ids(value))) else tuple(_ids(value)))
        return Word(param.key, text, tuple(_real_id(key, context.fight, real) for key in _ids(value)))

    given = [param for param in command.arguments if param.key in phrase.words]
    # An optional argument that was given by its key might be taken for an earlier one.
    if parameters_for(command, len(given))[: len(given)] != given:
        given = [param for param in given if param.required]
    arguments = [word(param, phrase.words[param.key]) for param in given]
    arguments += [word(param, text) for param in command.arguments if param.repeats for text in phrase.rest]
    keyed = (param for key, param in command.keyed.items() if key in phrase.words and param not in given)
    options = [word(param, phrase.words[param.key]) for param in keyed]
    for key, numbers in (("faces", phrase.faces), ("total", phrase.results)):
        if numbers:
            options.append(Word(key, ",".join(map(str, numbers))))
    return Pinned(command.verb, tuple(arguments), tuple(options))


def _ids(value: object) -> Sequence[Id]:
    if isinstance(value, Several):
        return [who.id for who in value.members]
    if isinstance(value, Combatant | Zone | Feature | Squad | Declared):
        return [value.id]
    return [key for each in value for key in _ids(each)] if isinstance(value, tuple) else []


def _real_id(key: Id, view: Fight, real: Fight) -> Id:
    """Finds the zone beyond an exit. Any other id is the same in the real fight."""
    if not is_stand_in(key):
        return key
    if -key not in real.links:
        raise Impossible("That way out is no longer there")
    return real_zone(real, key, view.links[-key].beyond(key))
