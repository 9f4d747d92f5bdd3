"""The scene when there is no map to draw."""

from collections import defaultdict

from tracker.core.fight import Combatant
from tracker.core.words import Line, quote
from tracker.ui.draw.text import joined, paragraphs
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes
from tracker.ui.keys.keymap import DEFAULT_KEYMAP, Keymap


def story(view: View, columns: int, keymap: Keymap = DEFAULT_KEYMAP) -> list[Line]:
    """Says who is where when there is no map, and tells the GM how to make one."""
    fight = view.fight
    places: dict[str, list[Combatant]] = defaultdict(list)
    for who in fight.roster():
        places[who.whereabouts].append(who)
    places.pop("", None)
    lines = view.game.scene(fight)
    lines += [joined([[(place, "strong")], *boxes.by_side(view, people)], "  ") for place, people in places.items()]
    for said in fight.apart.values():
        one, other = (fight.combatants[key].name for key in said.pair)
        lines.append([(f"{one} – {other}: ", "muted"), (said.words, "")])
        if said.far:
            lines[-1].append((", out of range", "warning"))
    if view.player:
        return paragraphs(lines, columns)
    if fight.setup.mode == "story":
        lines += [
            [(f"{each.name} is declared: ", "warning"), (f"resolve {quote(each.name)}", "")]
            for each in fight.declared.values()
        ]
        lines.append([("No map: ", "muted"), ("apart", ""), (" says how far two are from each other.", "muted")])
    if fight.zones or fight.grid:
        lines.append([("Back to the map: ", "muted"), ("mode zones" if fight.zones else "mode grid", "")])
    else:
        link = view.game.commands["link"]
        lines.append(
            [("For zones, press ", "muted"), (keymap.verb(link), "key"), (": ", "muted"), (link.examples[0], "")]
        )
        lines.append([("For squares or hexes: ", "muted"), (view.game.commands["grid"].examples[0], "")])
    return paragraphs(lines, columns)
