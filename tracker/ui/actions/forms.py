"""Opening the forms, each started off from what is selected."""

from tracker.clients.client import Client
from tracker.core.commands.arguments import subjects
from tracker.core.commands.forms import Field
from tracker.core.commands.kinds import Context
from tracker.core.grid.cells import Cell
from tracker.core.map import Zone
from tracker.core.names import called
from tracker.core.spelling import fold
from tracker.language.scripting import stats_of
from tracker.ui.form import Form

WHO = Field("who", "Who", "One combatant, or several, as in gob*")


def new_combatant(client: Client, place: Zone | Cell | None) -> Form:
    game, given = client.game, {"at": place.name} if place else {}
    return Form(client, "A new combatant", game.commands["add"], game.forms.combatant, given)


def changed_combatant(client: Client, whom: str) -> Form:
    game = client.game
    fields = (WHO, *game.forms.combatant)
    return Form(client, "Change a combatant", game.commands["set"], fields, {"who": whom}, _present_stats)


def _present_stats(context: Context) -> dict[str, str]:
    """Returns the stats of the one whom the form names. Of several, it returns those that they have in common."""
    fight, found = context.fight, []
    for who in subjects(context):
        scores = fight.sheets[who.id].all_scores()
        others = {"at": fight.position(who), "init": who.init, "ac": scores.get("ac")}
        found.append(stats_of(fight, who) | {key: str(value) for key, value in others.items() if value is not None})
    keys = {key for stats in found for key in stats}
    return {key: found[0][key] if len({stats.get(key) for stats in found}) == 1 else "as they are" for key in keys}


def action(client: Client, whose: str) -> Form:
    game = client.game
    return Form(
        client,
        "A weapon or spell",
        game.commands["action"],
        game.forms.action,
        {"who": whose},
        _stored_options,
        restates=True,
    )


def _stored_options(context: Context) -> dict[str, str]:
    name = fold(context.words.get("action", ""))
    actions = (each for who in subjects(context) for each in context.fight.actions.get(who.id, ()))
    return next((each.options for each in actions if fold(each.name) == name), {})


def zone(client: Client, selected: Zone | None) -> Form:
    game, given = client.game, {"name": selected.name} if selected else {}
    return Form(client, "A zone", game.commands["zone"], game.forms.zone, given, _present_zone)


def _present_zone(context: Context) -> dict[str, str]:
    found = called(context.words.get("name", ""), context.fight)
    if not isinstance(found, Zone):
        return {}
    return {
        "traits": " ".join(found.traits),
        "lanes": ",".join(context.fight.zones[key].name for key in found.lanes_toward),
        "secret": "yes" if found.secret and not found.unexplored else "",
        "unexplored": "yes" if found.unexplored else "",
        "cells": ",".join(block.name for block in found.cells),
        "note": found.note,
    }
