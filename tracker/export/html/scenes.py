"""What stands beside a turn: the map, and how everyone is faring."""

from tracker.core.combatant import Combatant
from tracker.core.labels import labels
from tracker.export.html.grid_map import grid_map
from tracker.export.html.ground import PATTERNS, Ground
from tracker.export.html.markup import escaped, spans
from tracker.export.html.picture import Moment, Picture, Pieces
from tracker.export.html.story_map import story_map
from tracker.export.html.zone_map import zone_map
from tracker.ui.draw.states import states
from tracker.ui.draw.view import badge, shown_name
from tracker.visibility.secrets import HEALTH_WORDS

STILL_SIZE = 620 + 440j
"""A picture that no script frames shows at least this much round the action."""
SMALLEST_SCALE, WIDEST_SCROLL = 0.5, 620
"""Such a picture shrinks this far to fit a phone, and then scrolls. A very wide one shrinks to that many pixels."""
ARROWHEADS = "".join(
    f'<marker id="{name}" viewBox="0 0 10 10" refX="7" refY="5" markerWidth="11" markerHeight="11" orient="auto" '
    f'markerUnits="userSpaceOnUse"><path d="M0 0L10 5 0 10 2 5z" class="{name}"/></marker>'
    for name in ("attack-head", "route-head")
)


def _health_bar(moment: Moment, who: Combatant) -> str:
    """A closed foe's bar shows only what the word for its state says."""
    share = HEALTH_WORDS[who.condition] if who.condition else moment.game.health(moment.fight, who)
    if share is None or who.defeated:
        return ""
    return f'<i class="bar" style="--share:{share:.0%}"></i>'


def _person(moment: Moment, who: Combatant, label: str, *, is_acting: bool) -> str:
    fight = moment.fight
    details = [escaped(fight.position(who) or ""), spans(states(fight, who))]
    gauge = spans(moment.game.shown_gauge(fight, who, is_brief=who.hp is not None))
    current = ' aria-current="true"' if is_acting else ""
    return (
        f'<li class="{"gone" if who.defeated else who.side}"{current}><kbd aria-hidden="true">{escaped(label)}</kbd>'
        f"<b>{escaped(shown_name(who))}</b> <samp>{gauge}</samp>{_health_bar(moment, who)} "
        f"<small>{' · '.join(filter(None, details))}</small></li>"
    )


def _people(moment: Moment) -> list[str]:
    fight = moment.fight
    tokens = labels(fight) if fight.setup.mode == "grid" else {}
    acting = {who.id for who in fight.acting}
    return [
        _person(moment, who, tokens.get(who.id) or badge(who)[0], is_acting=who.id in acting) for who in fight.roster()
    ]


class Scene:
    """One turn's scene, as numbers for the script to put together, or as a still picture that needs no script."""

    def __init__(self, picture: Picture, people: list[str], shapes: Pieces, rows: Pieces) -> None:
        self._picture, self._people, self._shapes, self._rows = picture, people, shapes, rows

    def attributes(self) -> str:
        picture = self._picture
        values = {
            "title": picture.title,
            "layers": self._shapes.numbers(picture.layers),
            "rulers": self._shapes.numbers(picture.rulers),
            "whole": picture.whole,
            "action": picture.action,
            "key": picture.key,
            "people": self._rows.numbers(self._people),
        }
        return " ".join(f'data-{name}="{escaped(value)}"' for name, value in values.items() if value)

    def still(self) -> str:
        picture = self._picture
        box = picture.action.grown_to(STILL_SIZE, picture.whole)
        parts = [self._shapes.use(layer) for layer in picture.layers if layer]
        offsets = ((box.top - picture.whole.top) * 1j, box.left - picture.whole.left)
        parts += map(self._shapes.use, picture.rulers, offsets)
        size = f"min-width:{min(box.width * SMALLEST_SCALE, WIDEST_SCROLL):.0f}px;max-width:{box.width:.0f}px"
        return (
            f'<div class="still"><div class="wide" tabindex="0" role="group" aria-label="{picture.title}">'
            f'<svg aria-hidden="true" viewBox="{box}" style="{size}">{"".join(parts)}</svg></div>'
            f'<p class="key">{escaped(picture.key)}</p><ul class="people">{"".join(self._people)}</ul></div>'
        )


class Scenes:
    """Draws all the scenes of one page, which share their parts."""

    def __init__(self) -> None:
        self._shapes, self._rows = Pieces(), Pieces()
        self._ground = Ground(self._shapes)

    def of(self, moment: Moment) -> Scene:
        return Scene(self._picture(moment), _people(moment), self._shapes, self._rows)

    def _picture(self, moment: Moment) -> Picture:
        fight = moment.fight
        if fight.setup.mode == "grid" and fight.grid:
            return grid_map(moment, self._ground)
        if fight.setup.mode == "zones" and fight.zones:
            return zone_map(moment)
        return story_map(moment)

    def shared_parts(self) -> str:
        """Call this last. It holds all that the scenes refer to."""
        definitions = PATTERNS + ARROWHEADS + self._shapes.definitions()
        return (
            f'<svg id="shapes" aria-hidden="true"><defs>{definitions}</defs></svg>\n'
            f'<template id="people">{self._rows.in_order()}</template>'
        )
