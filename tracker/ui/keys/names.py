"""The names of keys. A key that types a character is named by it. Any other has a longer name, such as `ctrl+up`."""

import re
from collections.abc import Sequence

from tracker.core.commands.refusal import Invalid
from tracker.core.words import did_you_mean, excerpt

MODIFIERS = ("alt", "ctrl", "shift", "super")
"""In the order in which Textual writes them."""
ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
LABELS = {
    **ARROWS,
    **{name: name.title() for name in ("enter", "tab", "home", "end", "backspace", "delete", "insert")},
    **{f"f{number}": f"F{number}" for number in range(1, 25)},
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}
SENT_AS = {"ctrl+h": "Backspace", "ctrl+i": "Tab", "ctrl+m": "Enter"}
"""Most terminals send these keys as another."""
_BARE_MODIFIER = re.compile(r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|\w+_lock")


def is_text(key: str) -> bool:
    return len(key) == 1


def pressed_key(key: str, character: str | None) -> str | None:
    """Names a key that Textual has reported. Returns None for a modifier or a lock key that is pressed alone."""
    if is_text(key):
        return key if key.isprintable() else None
    *modifiers, base = key.split("+")
    if _BARE_MODIFIER.fullmatch(base):
        return None
    held = set(modifiers) - {"shift"}
    if character and is_text(character) and character.isprintable():
        # Some terminals report AltGr as Ctrl+Alt, and Textual then drops the Alt. It never types a plain letter.
        is_plain = character.isascii() and (character.isalnum() or character == " ")
        if not held or (held == {"ctrl"} and not is_plain):
            return character
    if not held and base == "space":
        return " "
    if not held and is_text(base) and base.isalpha():
        return base.upper()[0]
    return key


def read_key(text: str) -> str:
    """Reads a key as the config file writes it. Raises Invalid if no terminal would send it."""
    if is_text(text) and text.isprintable():
        return text
    if text.lower() == "space":
        return " "
    *modifiers, base = text.lower().split("+")
    base = {label.lower(): name for name, label in LABELS.items()}.get(base, base)
    is_character = is_text(base) and base.isascii() and base.isalnum()
    if not (set(modifiers) <= set(MODIFIERS) and (base in LABELS or is_character)):
        advice = did_you_mean(base, LABELS) if base not in LABELS and len(base) > 2 else ""
        raise Invalid(f"{excerpt(text)} is not a key{advice or '. Give one character, or a name such as ctrl+n or f5'}")
    if is_character and set(modifiers) == {"shift"}:
        raise Invalid(f"in place of {excerpt(text)}, give the character that it types")
    key = "+".join([*sorted(set(modifiers)), base])
    if key in SENT_AS:
        raise Invalid(f"most terminals send {key} as {SENT_AS[key]}. Choose another key")
    return key


def key_label(key: str) -> str:
    """Returns the key as the screen shows it."""
    if key == " ":
        return "Space"
    if len(key) <= 1:
        return key
    *modifiers, base = key.split("+")
    return "+".join([*map(str.title, modifiers), LABELS.get(base, base.upper())])


def keys_label(keys: Sequence[str]) -> str:
    """Returns one short label for related keys, such as "j k", "↑↓" or "Shift+arrows"."""
    labels = [key_label(key) for key in keys]
    if len(keys) > 5 and "".join(keys) in "1234567890":
        return f"{keys[0]} {keys[1]} … {keys[-1]}"
    if len(keys) < 2 or any(map(is_text, keys)):
        return " ".join(labels)
    prefixes = {label[: label.rfind("+") + 1] for label in labels}
    if len(prefixes) > 1:
        return " ".join(labels)
    prefix = prefixes.pop()
    ends = [label.removeprefix(prefix) for label in labels]
    if ends == list(ARROWS.values()):
        return f"{prefix}arrows"
    if set(ends) <= set(ARROWS.values()):
        return prefix + "".join(ends)
    return prefix + ("/" if prefix else " ").join(ends)
