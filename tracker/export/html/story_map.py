"""A fight with no map as inline SVG: the two sides face each other, and the turn's attacks cross between them."""

from collections import defaultdict

from tracker.core.combatant import Combatant
from tracker.core.state import Id
from tracker.core.words import listing, plain
from tracker.export.html.markup import ViewBox, clipped, curve, rectangle, text
from tracker.export.html.picture import Moment, Picture
from tracker.ui.draw.view import shown_name

CARD = 150 + 40j
GAP, ROW_HEIGHT, MARGIN = 90, 48, 30
MOST_CHARACTERS = 19


def _card(who: Combatant, corner: complex, *, is_acting: bool) -> str:
    parts = [rectangle(corner, CARD, "box has-turn" if is_acting else "box", 8)]
    name, classes = clipped(shown_name(who), MOST_CHARACTERS - 2), "name gone" if who.defeated else f"name {who.side}"
    parts.append(text(corner + (9 + 17j if who.whereabouts else 9 + 25j), name, classes))
    if who.whereabouts:
        parts.append(text(corner + 9 + 33j, clipped(who.whereabouts, MOST_CHARACTERS), "muted"))
    return "".join(parts)


def _attack(start: complex, end: complex) -> str:
    """Joins two cards, each given by its corner, by the sides that face the middle."""

    def side(corner: complex) -> tuple[complex, complex]:
        at = corner + CARD.imag / 2 * 1j
        return (at, at - GAP / 2) if corner.real else (at + CARD.real, at + CARD.real + GAP / 2)

    (start, first_pull), (end, second_pull) = side(start), side(end)
    return curve(start, (first_pull, second_pull), end, "attack")


def _what_was_said(moment: Moment) -> str:
    fight = moment.fight
    notes = [plain(line) for line in moment.game.scene(fight)]
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for said in fight.apart.values():
        if all(key in fight.combatants for key in said.pair):
            one, other = (fight.combatants[key].name for key in said.pair)
            alike[one, said.words].append(other)
    notes += [f"{one} to {listing(others)}: {words}" for (one, words), others in alike.items()]
    notes += [f"{area.name} is declared" for area in fight.declared.values()]
    return " · ".join(filter(None, notes))


def story_map(moment: Moment) -> Picture:
    fight = moment.fight
    party = [who for who in fight.roster() if who.is_in_party]
    foes = [who for who in fight.roster() if who.side == "foe"]
    corners: dict[Id, complex] = {}
    for left, side in ((0, party), (CARD.real + GAP, foes)):
        first_row = (max(len(party), len(foes)) - len(side)) / 2
        corners |= {who.id: complex(left, (first_row + row) * ROW_HEIGHT) for row, who in enumerate(side)}
    acting = {who.id for who in fight.acting}
    layers = [_card(who, corners[who.id], is_acting=who.id in acting) for who in party + foes]
    layers += [_attack(corners[by], corners[target]) for by, target in moment.attacks if {by, target} <= corners.keys()]
    covered = [0j, CARD + CARD.real + GAP, *(corner + CARD for corner in corners.values())]
    whole = ViewBox.around(covered, 8)
    action = ViewBox.around([corners[who.id] + CARD / 2 for who in moment.involved] or covered, MARGIN)
    action = ViewBox(whole.left, action.top, whole.width, action.height)
    return Picture("The two sides", layers, whole, action, key=_what_was_said(moment))
