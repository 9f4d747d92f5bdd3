"""Writing lines for the GM: what a hotkey puts in the prompt, and an action to repeat."""

from tracker.core.command import Command
from tracker.core.fight import Combatant, Fight, Zone
from tracker.core.words import quote
from tracker.language.tokens import tokens


def opening(command: Command, fight: Fight, selected: Combatant | None, zone: Zone | None = None) -> str:
    """The verb, followed by the selected combatant and zone as far as it takes them."""
    subjects = command.subject(fight, selected) if command.subject else [selected] if selected else []
    words = [command.verb]
    for at, param in enumerate(command.arguments[:2]):
        if not at and subjects and param.name in ("who", "what"):
            words.append(",".join(quote(who.name) for who in subjects))
        elif zone and (param.kind.label.endswith("PLACE") or (not at and param.kind.label == "ZONE")):
            words.append(quote(zone.name))
        else:
            break
    return " ".join(words) + " "


def again(line: str, who: Combatant) -> str:
    """An earlier action under their present name, without that occasion's faces or override."""
    verb, *given = tokens(line)
    for length in range(min(4, len(given)), 0, -1):
        if length == 1 or " ".join(each.text for each in given[:length]).casefold() == who.name.casefold():
            given = given[length:]
            break
    kept = [line[each.start : each.end] for each in given if each.key != "faces"]
    return " ".join([verb.text, quote(who.name), *(word for word in kept if word.lower() != "force")])
