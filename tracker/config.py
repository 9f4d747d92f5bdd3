"""The GM's config.toml. A mistake in it is named by its line, and only that setting is passed over."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, field

from tracker.core.commands.command import Command
from tracker.core.commands.refusal import Invalid
from tracker.core.game import Games
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt
from tracker.ui.keys.clashes import TYPING_IDS, first_clash
from tracker.ui.keys.keymap import DEFAULT_KEYS, Keymap
from tracker.ui.keys.names import is_text, key_label, read_key

ESSENTIAL_IDS = ("fight.prompt", "prompt.submit", "prompt.cancel")


class Config(Struct):
    ascii: bool = False
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The keys that the user has chosen, by verb or by binding id."""
    rules: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    @property
    def keymap(self) -> Keymap:
        return Keymap({id: keys for id, keys in self.keys.items() if id in DEFAULT_KEYS})

    def rekeyed(self, games: Games) -> Games:
        """Returns the games with the user's keys on their verbs."""
        if not self.keys:
            return games
        return {name: replace(game, verbs=tuple(map(self._rekeyed, game.verbs))) for name, game in games.items()}

    def _rekeyed(self, command: Command) -> Command:
        if command.verb not in self.keys:
            return command
        return replace(command, key=next(iter(self.keys[command.verb]), ""))


def _read_rule(name: str, value: object, games: Games) -> str:
    rules = {rule.name: rule for game in games.values() for rule in game.rules}
    if name not in rules:
        raise Invalid(f"there is no house rule {excerpt(name)}{did_you_mean(name, rules)}")
    rules[name].read(str(value))
    return str(value)


def _read_keys(id: str, value: object, games: Games) -> tuple[str, ...]:
    verbs = {verb for game in games.values() for verb in game.commands}
    if id not in verbs and id not in DEFAULT_KEYS:
        kind = "key binding" if "." in id else "verb"
        raise Invalid(f"there is no {kind} {excerpt(id)}{did_you_mean(id, [*verbs, *DEFAULT_KEYS])}")
    written = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in written):
        raise Invalid(f'give one character or a key\'s name in quotes, as in {id} = "ctrl+n", or "" for no key')
    keys = tuple(dict.fromkeys(read_key(str(each)) for each in written if each))
    if id in ESSENTIAL_IDS and not keys:
        raise Invalid(f"{id} must have a key, or no command could be typed")
    if id in verbs and len(keys) > 1:
        raise Invalid("a verb takes only one key")
    if id in TYPING_IDS and any(map(is_text, keys)):
        raise Invalid(f"{id} works while text is typed, so it cannot be a character. Give a key such as ctrl+n")
    return keys


def _flattened(keys: dict[str, object]) -> Iterator[tuple[str, object]]:
    """TOML reads `fight.quit = …` as a table inside [keys]. This joins the two names again."""
    for name, value in keys.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", each) for inner, each in value.items())
        else:
            yield name, value


def _line_of(text: str, setting: str) -> int:
    """Finds the line of a setting such as `keys.fight.quit`, since tomllib does not keep positions.

    If the setting is inside an inline table, this gives the line of that table.
    """
    table, found = "", 1
    for number, line in enumerate(text.split("\n"), 1):
        written = re.sub(r"""[\s"']""", "", line)
        if header := re.match(r"\[+([^]]+)]", written):
            name = header[1]
            table = f"{name}."
        else:
            name = table + written.partition("=")[0]
        if f"{name}.".startswith(f"{setting}."):
            return number
        if setting.startswith(f"{name}."):
            found = number
    return found


def read_config(path: Path, games: Games) -> Config:
    try:
        settings = tomllib.loads(text := path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return Config()
    except (OSError, ValueError, RecursionError) as error:
        return Config(faults=[f"{path} is not used: {getattr(error, 'strerror', error)}"])

    config = Config()
    faults: list[tuple[int, str]] = []

    def fault(setting: str, cause: object) -> None:
        faults.append((_line_of(text, setting), str(cause)))

    for table, values in settings.items():
        if table == "ascii" and isinstance(values, bool):
            config.ascii = values
        elif table == "keys" and isinstance(values, dict):
            for id, value in _flattened(values):
                try:
                    config.keys[id] = _read_keys(id, value, games)
                except Invalid as refusal:
                    fault(f"keys.{id}", refusal)
        elif table == "rules" and isinstance(values, dict):
            for name, value in values.items():
                try:
                    config.rules[name] = _read_rule(name, value, games)
                except Invalid as refusal:
                    fault(f"rules.{name}", refusal)
        else:
            fault(table, "the settings are ascii = true or false, [keys] and [rules]")
    # Dropping one change brings back a default key, which may clash with another change.
    while config.keys and (clash := first_clash(config.keys, games)):
        del config.keys[clash.id]
        key, other = key_label(clash.key), clash.other
        fault(f"keys.{clash.id}", f"{key} is the key for {other}. Give {other} a different key too")
    config.faults = [f"{path.name}, line {line}: {cause}" for line, cause in sorted(faults)]
    return config
