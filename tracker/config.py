"""The GM's config.toml. A mistake in it is named by its line, and only that setting is passed over."""

import re
import tomllib
from collections.abc import Container
from dataclasses import dataclass, field, replace
from pathlib import Path

from tracker.core.commands.refusal import Invalid
from tracker.core.game import Games
from tracker.core.words import did_you_mean, excerpt


@dataclass
class Config:
    ascii: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def rekeyed(self, games: Games) -> Games:
        return {
            name: replace(
                game, verbs=tuple(replace(each, key=self.keys.get(each.verb, each.key)) for each in game.verbs)
            )
            for name, game in games.items()
        }


def _read_rule(name: str, value: object, games: Games) -> str:
    rules = {rule.name: rule for game in games.values() for rule in game.rules}
    if name not in rules:
        raise Invalid(f"there is no house rule {excerpt(name)}{did_you_mean(name, rules)}")
    rules[name].read(str(value))
    return str(value)


def _read_key(verb: str, key: object, games: Games, reserved: Container[str]) -> str:
    verbs = {verb for game in games.values() for verb in game.commands}
    if verb not in verbs:
        raise Invalid(f"there is no verb {excerpt(verb)}{did_you_mean(verb, verbs)}")
    if not isinstance(key, str) or len(key) > 1 or not key.isprintable():
        raise Invalid(f'give one character in quotes, as in {verb} = "N", or "" for no key')
    if key in reserved:
        raise Invalid(f"{key} is one of the screen's own keys")
    return key


def _clash(config: Config, games: Games) -> tuple[str, str] | None:
    """A verb that was given another's key, and that other."""
    for game in games.values():
        keys = {verb: config.keys.get(verb, command.key) for verb, command in game.commands.items()}
        for verb in (each for each in reversed(config.keys) if keys.get(each)):
            if other := next((other for other, key in keys.items() if other != verb and key == keys[verb]), None):
                return verb, other
    return None


def _line_of(text: str, table: str, name: str) -> int:
    def first(word: str, start: int) -> int:
        found = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(word)}[\"']?\s*[=\].]", re.MULTILINE).search(text, start)
        return found.start() if found else start

    return text.count("\n", 0, first(name, first(table, 0) if table else 0)) + 1


def read_config(path: Path, games: Games, reserved: Container[str]) -> Config:
    """`reserved` are the keys that no verb may have."""
    config = Config()
    try:
        settings = tomllib.loads(text := path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return config
    except (OSError, ValueError, RecursionError) as error:
        return Config(faults=[f"{path} is not used: {getattr(error, 'strerror', error)}"])

    faults: list[tuple[int, str]] = []

    def fault(table: str, name: str, cause: object) -> None:
        faults.append((_line_of(text, table, name), str(cause)))

    for table, values in settings.items():
        if table == "ascii" and isinstance(values, bool):
            config.ascii = values
        elif table not in ("keys", "rules") or not isinstance(values, dict):
            fault("", table, "the settings are ascii = true or false, [keys] and [rules]")
        else:
            for name, value in values.items():
                try:
                    if table == "keys":
                        config.keys[name] = _read_key(name, value, games, reserved)
                    else:
                        config.rules[name] = _read_rule(name, value, games)
                except Invalid as refusal:
                    fault(table, name, refusal)
    while clash := _clash(config, games):
        fault(
            "keys",
            clash[0],
            f"{config.keys.pop(clash[0])} is the key for {clash[1]}. Give {clash[1]} a different key too",
        )
    config.faults = [f"{path.name}, line {line}: {cause}" for line, cause in sorted(faults)]
    return config
