"""The sheet of the selected combatant or squad."""

import re

from rich.cells import cell_len

from tracker.core.caching import remembering_equal
from tracker.core.combatant import Action, Combatant
from tracker.core.effects import details
from tracker.core.fight import Squad
from tracker.core.stat_block import action_in_words, note_lines, stat_block
from tracker.core.structs import replace
from tracker.core.words import GLUE, Line, listing, plain, quote
from tracker.ui.draw.states import states
from tracker.ui.draw.text import fit, joined, paragraphs, width, wrap_between
from tracker.ui.draw.view import View, name_role, shown_name

SPACE_BEFORE_NUMBER = re.compile(r"(?<=\w) (?=[-+]?\d)")
MOST_MEMBERS = 30
"""A squad's sheet goes through no more members than this, so that a horde does not slow the turn."""


def _glued(line: Line) -> Line:
    """Keeps each number on the same row as the word before it, as in "Luck 5"."""
    text, at, glued = SPACE_BEFORE_NUMBER.sub(GLUE, plain(line)), 0, Line()
    for words, role in line:
        glued.append((text[at : at + len(words)], role))
        at += len(words)
    return glued


def _stats(view: View, who: Combatant) -> list[Line]:
    return [_glued(line) for line in view.game.readout(view.fight, who) + stat_block(view.fight.sheets[who.id])]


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
        "unseen" if who.unseen else "",
        f"{who.size} cells across" if who.size.isdigit() else who.size,
        "flying" if who.flying else "",
        "special vision" if who.special_vision else "",
        *(f"played by {seat.name}" for seat in view.fight.seats.values() if who.id in seat.plays),
    ]
    return [fact for fact in found if fact]


@remembering_equal
def rows(view: View, who: Combatant, columns: int, height: int, form_key: str = "") -> list[Line]:
    """Draws a combatant's sheet. `form_key` names the key that opens the form for an action, if there is one."""
    fight = view.fight
    if who.is_closed:
        return paragraphs([view.game.shown_gauge(fight, who), *_effects(view, who)], columns)
    lines = _stats(view, who)
    lines += _effects(view, who) + view.game.map_rules.benefits(fight, view.game, who)
    lines += (_action(view, each) for each in fight.actions.get(who.id, ()))
    if who.kind is None and not view.player and not fight.actions.get(who.id):
        how = (f"press {form_key}", "key") if form_key else (f"action {quote(who.name)} sword", "muted")
        lines.append([("» store a weapon: ", "muted"), how])
    lines, odds = paragraphs(lines, columns), view.game.odds(fight, who)
    # The first row explains the table, so it wraps. The rows of figures would be unreadable if they did.
    odds = paragraphs(odds[:1], columns) + odds[1:]
    if len(lines) + len(odds) < height:
        lines.append([])
    return lines + odds + paragraphs(note_lines(fight.sheets[who.id]), columns)


def squad_tally(view: View, squad: Squad) -> str:
    members = view.fight.members_of(squad)
    return f"{sum(not who.defeated for who in members)} of {len(members)} standing"


def _member_rows(view: View, members: list[Combatant], columns: int) -> list[Line]:
    fight = view.fight
    gauges = [view.game.shown_gauge(fight, who) for who in members]
    name_width, gauge_width = max(cell_len(shown_name(who)) for who in members), max(map(width, gauges))
    lines = []
    for who, gauge in zip(members, gauges, strict=True):
        place = "" if who.defeated else fight.position(who)
        parts = [fit(gauge, gauge_width), [(place, "muted")] if place else [], states(fight, who)]
        name = fit([(shown_name(who), name_role(who))], name_width)
        lines += wrap_between([name, *([(" ", ""), *part] for part in parts if part)], columns, 2)
    return lines


def _shared(view: View, members: list[Combatant]) -> list[Line]:
    """Lists the stats that are the same for all of them, and their actions. One that only some have says how many."""
    first, *others = (_stats(view, who) for who in members)
    lines = [line for line in first if all(line in stats for stats in others)]
    actions = [replace(each, is_default=False) for who in members for each in view.fight.actions.get(who.id, ())]
    for at, action in enumerate(actions):
        if actions.index(action) == at:
            owners = actions.count(action)
            some = [(f"{owners} of them", "muted")] if owners < len(members) else []
            lines.append(joined([_action(view, action), some], " · "))
    return lines


def squad_rows(view: View, squad: Squad, columns: int) -> list[Line]:
    """Draws the state of each member, the defeated last, and then what those who stand have in common."""
    everyone = sorted(view.fight.members_of(squad), key=lambda who: who.defeated)
    members = everyone[:MOST_MEMBERS]
    lines = _member_rows(view, members, columns)
    if unlisted := len(everyone) - len(members):
        lines += paragraphs([[(f"and {unlisted} more: unfold the squad to see them", "muted")]], columns)
    standing = [who for who in members if not who.defeated]
    if standing and not any(who.is_closed for who in standing) and (shared := _shared(view, standing)):
        lines += [[("In common", "heading")], *paragraphs(shared, columns)]
        sheets = [view.fight.sheets[who.id] for who in standing]
        if len({sheet.note for sheet in sheets}) == 1:
            lines += paragraphs(note_lines(sheets[0]), columns)
    return lines
