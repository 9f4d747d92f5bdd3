"""The list of those whose initiative is still missing, above the prompt."""

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.initiative import dice_of
from tracker.core.words import Line
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import width
from tracker.ui.draw.view import View
from tracker.ui.initiative_walk import InitiativeWalk, prompt_for
from tracker.ui.keys.keymap import Keymap

MOST_ROWS = 6


def page(walk: InitiativeWalk, view: View, keymap: Keymap) -> Page | None:
    missing = walk.missing
    if not missing or (view.fight.turns.round and not walk.asking):
        return None
    asked = next((at for at, who in enumerate(missing) if walk.asking and who.id == walk.asking.id), None)
    first = max((asked or 0) - MOST_ROWS + 1, 0)
    shown = missing[first : first + MOST_ROWS]
    widest = max(width([(who.name, "")]) for who in shown)
    rows = []
    for at, who in enumerate(shown, first):
        gap = " " * (widest - width([(who.name, "")]) + 2)
        state = _how_to_answer(view.fight, who, keymap) if at == asked else _state(walk, view, who, keymap)
        rows.append([(who.name, who.side), (gap, ""), *state])
    title = "Roll initiative!" if view.player else f"Initiative: {len(missing)} still missing"
    footer: Line = []
    if walk.asking:
        footer = [(keymap.label("prompt.cancel"), "key"), (" leaves it", "muted")]
    elif not view.player:
        footer = [(keymap.verb(view.game.commands["next"]), "key"), (" starts without waiting", "muted")]
    selected = None if asked is None else asked - first
    return Page([(title, "turn")], rows, footer, first, len(missing) - first - len(shown), selected)


def _how_to_answer(fight: Fight, who: Combatant, keymap: Keymap) -> Line:
    submit = (keymap.name("prompt.submit"), "key")
    if dice := dice_of(fight, who):
        return [("Type the number, or press ", "strong"), submit, (f" to roll {dice}", "strong")]
    return [("Type the number, or dice such as 1d20+2, and press ", "strong"), submit]


def _state(walk: InitiativeWalk, view: View, who: Combatant, keymap: Keymap) -> Line:
    if seat := walk.online_player(who):
        return [(f"waiting for {seat}", "warning")]
    if who.id not in walk.skipped:
        return [("to come", "muted")]
    if view.player:
        return [(f"To give it:  {keymap.typed(prompt_for(who) + 'NUMBER')}", "warning")]
    return [("left without a score", "muted")]
