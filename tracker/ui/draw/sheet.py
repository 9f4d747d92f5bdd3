"""The selected combatant's sheet."""

from tracker.core.effects import details
from tracker.core.fight import Action, Combatant
from tracker.core.stat_block import action_in_words, stat_block
from tracker.core.words import Line, listing, quote
from tracker.ui.draw.text import paragraphs
from tracker.ui.draw.view import View


def _effects(view: View, who: Combatant) -> list[Line]:
    lines = []
    for effect in view.fight.effects_of(who):
        others = [view.fight.combatants[each].name for each in effect.bearers if each != who.id]
        note = f"on {listing(others)}, " if effect.holder == who.id and others else ""
        if effect.holder and effect.holder != who.id and not effect.is_held:
            note += f"held by {view.fight.combatants[effect.holder].name}, "
        note += f"impairs {view.game.upkeep}, " if effect.impairs else ""
        lines.append([(effect.shown_label, "effect"), (f" {note}{details(view.fight, effect)}", "muted")])
    return lines


def _action(view: View, action: Action) -> Line:
    return [("» ", "muted"), (action.name, "strong"), (f" {action_in_words(view.game, action)}", "muted")]


def facts(view: View, who: Combatant) -> list[str]:
    """Returns the short facts that follow the name in the sheet's title."""
    found = [
        who.kind or who.side,
        view.fight.position(who),
        "defeated" if who.defeated else "",
        "secret" if who.secret else "",
        who.size,
        "flying" if who.flying else "",
        "special vision" if who.special_vision else "",
        *(f"played by {seat.name}" for seat in view.fight.seats.values() if who.id in seat.plays),
    ]
    return [fact for fact in found if fact]


def rows(view: View, who: Combatant, columns: int, height: int) -> list[Line]:
    fight = view.fight
    if who.is_closed:
        return paragraphs([view.game.shown_gauge(fight, who), *_effects(view, who)], columns)
    lines = view.game.readout(fight, who) + stat_block(fight.sheets[who.id])
    lines += _effects(view, who) + view.game.map_rules.benefits(fight, view.game, who)
    lines += (_action(view, each) for each in fight.actions.get(who.id, ()))
    if who.kind is None and not view.player and not fight.actions.get(who.id):
        lines.append([(f"» store a weapon: action {quote(who.name)} sword", "muted")])
    lines, odds = paragraphs(lines, columns), view.game.odds(fight, who)
    if len(lines) + len(odds) < height:
        lines.append([])
    return lines + odds
