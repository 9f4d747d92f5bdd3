"""A row of the command table, read from the signature of the function that carries it out.

    @command("Pay Action Dice", "pay Velka 2", key="p")
    def pay(step: Step, who: Many, n: Count) -> None: ...

Positional parameters are the verb's arguments. Keyword-only ones are its options, or flags if they are
`bool`. A keyword-only `Options` struct stands for all of its fields. An `Annotated` type's `Kind`
says how a word is read and completed.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, TypedDict, Unpack, get_args, get_origin, get_type_hints

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.kinds import FLAG, CandidateSource, Context, Kind
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.fight import Fight, Seat
from tracker.core.house_rules import TRUST
from tracker.core.structs import replace


class Options(Struct, frozen=True):
    """A set of options that several verbs share."""


class Stats(Options, frozen=True):
    """A parameter of this type is replaced by the `stats` class of the game that is being played."""


class ActionWords(dict[str, str]):
    """Collects the options of any verb that a stored action can perform. Each is checked, and kept as text."""


class Param(Struct, frozen=True):
    name: str
    kind: Kind
    required: bool = False
    repeats: bool = False
    group: str = ""
    """The function's parameter that gathers this option, if one does."""

    @property
    def key(self) -> str:
        return self.name.rstrip("_").replace("_", "-")


Rights = Literal["gm", "turn", "own", "player", "anyone", "trusted", "doors"]
"""Who may use a verb besides the GM: nobody, a player on their turn, a player for their own characters, any player,
or spectators too. The last two count only under `rule trust own`: a player for their own characters, and one with a
character at the door."""
SubjectChooser = Callable[[Fight, Combatant | None], Sequence[Combatant]]
WordChooser = Callable[[Fight, Sequence[Combatant]], Sequence[str]]


class Command(Struct, frozen=True, dict=True):
    verb: str
    function: Callable[..., None]
    summary: str
    examples: tuple[str, ...]
    section: str = ""
    details: str = ""
    rights: Rights = "gm"
    key: str = ""
    instant: bool = False
    """The hotkey runs the verb at once. Other hotkeys only fill in the prompt."""
    subject: SubjectChooser | None = None
    """Chooses the combatants that the hotkey fills in. The default is the selected one."""
    extra_words: WordChooser | None = None
    """Chooses the words that the hotkey puts after those combatants."""
    prefills: tuple[Literal["by", "at"], ...] = ()
    """The options that the hotkey fills in: `by` from the selection, and `at` from the cursor."""
    is_action: bool = False
    """The key that repeats a combatant's last action can recall it."""
    is_destructive: bool = False
    """It takes something out of the fight, so a picker never chooses for the GM."""
    ends_turn: bool = False
    """It passes on the present turn, whoever has it."""
    shows_reach: bool = False
    """While it is typed, the grid shades the cells that its first argument can move to."""
    follow_up: CandidateSource | None = None
    """The options that a picker offers once the arguments are in."""
    stats: type[Stats] = Stats
    performs: "tuple[Command, ...]" = ()
    """The verbs that a stored action can run. `ActionWords` stands for their options."""

    def is_for(self, seat: Seat | None, fight: Fight) -> bool:
        if seat is None or seat.gm or self.rights == "anyone":
            return True
        if self.rights in ("trusted", "doors") and TRUST.of(fight) != "own":
            return False
        return bool(seat.plays) and self.rights != "gm"

    @cached_property
    def _signature(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    @cached_property
    def arguments(self) -> tuple[Param, ...]:
        return tuple(_param(each) for each in self._signature if each.kind != each.KEYWORD_ONLY)

    @cached_property
    def argument_keys(self) -> tuple[str, ...]:
        return tuple(param.key for param in self.arguments)

    @cached_property
    def leading(self) -> int:
        """How many words at the start of a line are arguments, even if they look like flags."""
        return sum(param.required or param.kind.is_never_flag for param in self.arguments)

    @cached_property
    def _groups(self) -> dict[str, type]:
        return {
            each.name: self.stats if each.annotation is Stats else each.annotation
            for each in self._signature
            if isinstance(each.annotation, type) and issubclass(each.annotation, Options | ActionWords)
        }

    @cached_property
    def options(self) -> dict[str, Param]:
        found: list[Param] = []
        for each in self._signature:
            group = self._groups.get(each.name)
            if group is ActionWords:
                # Where two verbs have the same option, the earlier one says how it is typed.
                borrowed: dict[str, Param] = {}
                for verb in self.performs:
                    borrowed |= {key: param for key, param in verb.options.items() if key not in borrowed}
                found += [replace(param, required=False, group=each.name) for param in borrowed.values()]
            elif group:
                hints = get_type_hints(group, include_extras=True)
                found += [Param(name, _kind(hint), group=each.name) for name, hint in hints.items()]
            elif each.kind == each.KEYWORD_ONLY:
                found.append(_param(each))
        return {param.key: param for param in found}

    @cached_property
    def keyed(self) -> dict[str, Param]:
        """Whatever can be given as `key=value`: the options, and the arguments that may be left out."""
        return {each.key: each for each in self.arguments if not (each.required or each.repeats)} | self.options

    def read(self, context: Context, rest: Sequence[str]) -> tuple[list[object], dict[str, object]]:
        """Turns the words into the function's positional and keyword arguments."""
        return self.read_arguments(context, rest), self.read_options(context)

    def read_arguments(self, context: Context, rest: Sequence[str]) -> list[object]:
        words = context.words
        positional: list[object] = []
        for key, param, declared in zip(self.argument_keys, self.arguments, self._signature, strict=False):
            if param.repeats:
                positional += [param.kind.read(word, context) for word in rest]
            elif key in words:
                positional.append(param.kind.read(words[key], context))
            elif param.required:
                raise Incomplete(f"{self.verb} needs {param.kind.label}, as in: {self.examples[0]}")
            else:
                positional.append(None if declared.default is declared.empty else declared.default)
        return positional

    def read_options(self, context: Context) -> dict[str, Any]:
        gathered: dict[str, dict[str, Any]] = {group: {} for group in ("", *self._groups)}
        for key, param in self.options.items():
            if key not in context.words:
                if param.required:
                    raise Incomplete(f"{self.verb} needs {key}={param.kind.label}, as in: {self.examples[0]}")
                continue
            text = context.words[key]
            if self._groups.get(param.group) is ActionWords:
                read_option(param, text, replace(context, is_draft=True))
                gathered[param.group][key] = text
            else:
                gathered[param.group][param.name] = read_option(param, text, context)
        return gathered[""] | {name: group(**gathered[name]) for name, group in self._groups.items()}


def read_option(param: Param, text: str, context: Context) -> object:
    if not text and param.kind.implied != "":
        raise Incomplete(f"{param.key}= needs a value: {param.key}={param.kind.label or 'no'}")
    try:
        return param.kind.read(text, context)
    except Invalid as refusal:
        refusal.option = param.key
        raise


def _kind(annotation: Any) -> Kind:
    if annotation is bool:
        return FLAG
    if get_origin(annotation) is Annotated:
        kind: Kind = get_args(annotation)[-1]
        return kind
    return _kind(get_args(annotation)[0])


def _param(declared: inspect.Parameter) -> Param:
    repeats = declared.kind == declared.VAR_POSITIONAL
    optional = repeats or declared.default is not declared.empty or type(None) in get_args(declared.annotation)
    return Param(declared.name, _kind(declared.annotation), required=not optional, repeats=repeats)


class CommandSettings(TypedDict, total=False):
    rights: Rights
    key: str
    instant: bool
    subject: SubjectChooser
    extra_words: WordChooser
    prefills: tuple[Literal["by", "at"], ...]
    is_action: bool
    is_destructive: bool
    ends_turn: bool
    shows_reach: bool
    follow_up: CandidateSource


def command(summary: str, *examples: str, **row: Unpack[CommandSettings]) -> Callable[[Callable[..., None]], Command]:
    """The function's name is the verb, and its docstring is the verb's help."""

    def declare(function: Callable[..., None]) -> Command:
        details = " ".join((function.__doc__ or "").split())
        return Command(function.__name__.rstrip("_"), function, summary, examples, details=details, **row)

    return declare


def section(title: str, *commands: Command) -> tuple[Command, ...]:
    """Puts the commands under one heading of the help."""
    return tuple(replace(each, section=title) for each in commands)
