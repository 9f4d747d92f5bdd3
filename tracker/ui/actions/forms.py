"""Opening the forms, each started off from what is selected."""

from tracker.clients.client import Client
from tracker.core.commands.forms import Field
from tracker.core.fight import Combatant, Zone
from tracker.core.grid.cells import Cell
from tracker.language.scripting import stats_of
from tracker.ui.form import Form

WHO = Field("who", "Who", "One combatant, or several, as in gob*")


def new_combatant(client: Client, place: Zone | Cell | None) -> Form:
    game, given = client.game, {"at": place.name} if place else {}
    return Form(client, "A new combatant", game.commands["add"], game.forms.combatant, given)


def changed_combatant(client: Client, who: Combatant) -> Form:
    game, fight = client.game, client.fight
    present = stats_of(fight, who) | {
        "at": fight.position(who) or "",
        "init": "" if who.init is None else str(who.init),
    }
    if "ac" in (scores := fight.sheets[who.id].all_scores()):
        present["ac"] = str(scores["ac"])
    fields = (WHO, *game.forms.combatant)
    return Form(client, f"Change {who.name}", game.commands["set"], fields, {"who": who.name}, present)


def action(client: Client, whose: str) -> Form:
    game = client.game
    return Form(client, "A weapon or spell", game.commands["action"], game.forms.action, {"who": whose})


def zone(client: Client, selected: Zone | None) -> Form:
    game, given = client.game, {"name": selected.name} if selected else {}
    return Form(client, "A zone", game.commands["zone"], game.forms.zone, given)
