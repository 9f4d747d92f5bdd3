"""What a seat's panes show."""

from tracker.core.grid.cells import Cell
from tracker.core.words import quote
from tracker.ui.draw import initiative, sheet
from tracker.ui.draw.grid.picture import Picture
from tracker.ui.draw.log import entry_rows
from tracker.ui.draw.story import story_rows
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.geometry import Rect
from tracker.ui.draw.zones.graph import Graph


def everything_seen(client):
    fight, game = client.fight, client.game
    view = View(fight, game, fight.combatants[client.player.plays[0]], player=client.player)
    seen = [
        client.preview("show").data,
        initiative.rows(view, fight.roster(), 60),
        [row.line for row in story_rows(view, 60, 30)],
    ]
    seen += [sheet.rows(view, who, 60, 30) for who in fight.roster()]
    seen += [client.preview(f"show {quote(zone.name)}").as_json() for zone in fight.zones.values()]
    if fight.zones:
        seen.append(
            Graph(view, {zone.spot[0]: 16 for zone in fight.zones.values()}, is_padded=True).window(Rect(0, 0, 150, 60))
        )
    if fight.grid:
        seen.append(Picture(view, is_large=False).window(Cell(0, 0), 80, 20))
    return seen + [(entry.undo, entry_rows(entry, game.marks, 200, undone=False)) for entry in client.log.backwards()]
