"""Keeps the fog up to date. After each change, it records what each viewer sees and adds that to what they know."""

from collections.abc import Mapping

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.highlight import Highlight
from tracker.core.commands.step import Step
from tracker.core.fight import PARTY, Fight, Seat, Sight
from tracker.core.game import Vision
from tracker.core.grid import memory
from tracker.core.grid.board import board_of
from tracker.core.grid.masks import Masks, holds, union
from tracker.core.grid.seen_cells import seen_from, with_walls
from tracker.core.grid.spaces import space_of
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.map import Edge, KnownPlaces
from tracker.core.party import party_of
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.exploring import uncover
from tracker.visibility.eyes import eyes_by_viewer, visions, without_secrets
from tracker.visibility.remembering import remembered_edges, remembered_places
from tracker.visibility.secrets import hidden, is_always_seen, viewer_of

MAP_PARTS = ("setup", "seats", "zones", "links", "features", "grid", "terrain", "edges")


def update_fog(step: Step, before: Fight, highlight: Highlight) -> None:
    """`before` is the fight as it was before the change, and `highlight` has the path or route of any move in it."""
    if FOG_OF_WAR.of(step.fight) == "off":
        if step.fight.sights:
            step.update(sights={})
            _mark_unseen(step, frozenset(step.fight.combatants))
        return
    if not _may_change_sight(before, step.fight):
        return
    if step.fight.grid is not before.grid:
        step.update(known_ground={}, known_edges={})
    shown, eyes = without_secrets(step.fight), eyes_by_viewer(step.fight)
    seen = visions(shown, step.game, eyes)
    for key in sorted({key for vision in seen.values() for key in vision.zones}):
        uncover(step, step.fight.zones[key], None)
    shown = replace(shown, zones={key: step.fight.zones[key] for key in shown.zones})
    still = _with_same_ground_in_sight(before, step.fight, shown, eyes)
    looks = {
        viewer: _Look(seen[viewer], _passed(before, shown, eyes[viewer], highlight), viewer in still) for viewer in eyes
    }
    _remember(step, before, shown, looks)
    step.update(sights={viewer: _sight(shown, vision) for viewer, vision in seen.items()})
    _mark_unseen(step, seen[PARTY].combatants)


class _Look(Struct, frozen=True):
    """What a viewer has sight of now, and what they passed on the way here."""

    now: Vision
    passed: Vision
    is_same_ground: bool
    """They see just the cells that they saw before, and none of those has changed."""


def _with_same_ground_in_sight(before: Fight, after: Fight, shown: Fight, eyes: dict[Id, list[Combatant]]) -> set[Id]:
    """Finds the viewers whose memory of the grid needs no update, which under `own` is most of them."""
    parts = ("setup", "grid", "known_ground", "known_edges")
    if any(getattr(before, part) is not getattr(after, part) for part in parts):
        return set()
    was_shown, old_eyes = without_secrets(before), eyes_by_viewer(before)
    if (was_shown.terrain, was_shown.edges) != (shown.terrain, shown.edges):
        return set()
    return {
        viewer
        for viewer in eyes.keys() & old_eyes.keys() & before.sights.keys()
        if list(map(_for_sight, eyes[viewer])) == list(map(_for_sight, old_eyes[viewer]))
    }


def _may_change_sight(before: Fight, after: Fight) -> bool:
    if any(getattr(before, part) is not getattr(after, part) for part in MAP_PARTS):
        return True
    if before.combatants.keys() != after.combatants.keys():
        return True
    pairs = ((before.combatants[key], who) for key, who in after.combatants.items())
    return any(old is not new and _for_sight(old) != _for_sight(new) for old, new in pairs)


def _for_sight(who: Combatant) -> tuple[object, ...]:
    return who.zone, who.feature, who.cell, who.up, who.size, who.side, who.secret, who.defeated, who.special_vision


def _sight(shown: Fight, vision: Vision) -> Sight:
    people = (key for key in sorted(vision.combatants) if not is_always_seen(shown.combatants[key]))
    return Sight(tuple(people), tuple(sorted(vision.zones)))


def _mark_unseen(step: Step, seen: frozenset[Id]) -> None:
    """A secret combatant is not marked, since nobody was looking for them."""
    people = step.fight.combatants.values()
    marks = ((who, not (who.id in seen or who.secret or is_always_seen(who))) for who in people)
    step.put_all([replace(who, unseen=is_unseen) for who, is_unseen in marks if who.unseen != is_unseen])


def _passed(before: Fight, shown: Fight, eyes: list[Combatant], highlight: Highlight) -> Vision:
    """Returns what was seen on the way by any of them who has just moved. It looks only from where it must."""
    cells: Masks = {}
    zones: tuple[Id, ...] = ()
    for who in eyes:
        old = before.combatants.get(who.id, who)
        if who.zone != old.zone and highlight.route[:1] == (old.zone,) and who.zone in highlight.route:
            zones = highlight.route[: highlight.route.index(who.zone)]
        if who.cell and who.cell != old.cell and highlight.path[:1] == (old.cell,) and who.cell in highlight.path:
            board = board_of(shown)
            at_end = seen_from(board, space_of(who).block)
            for cell in reversed(highlight.path[1 : highlight.path.index(who.cell)]):
                if not (holds(at_end, cell) or holds(cells, cell)):
                    cells = union([cells, seen_from(board, space_of(who, cell).block)])
    return Vision(zones=frozenset(shown.zones.keys() & zones), cells=cells)


def _remember(step: Step, before: Fight, shown: Fight, looks: Mapping[Id, _Look]) -> None:
    """A seat that gets a fog of its own starts with what the party knew, which it has already been shown."""
    fight, places = step.fight, dict[Id, KnownPlaces]()
    ground, edges = dict[Id, dict[int, str]](), dict[Id, dict[int, Edge]]()
    heard_of = {key for who in party_of(shown) for key in (who.zone, who.feature) if key}
    for viewer, look in looks.items():
        was_seated = viewer in before.seats and FOG_OF_WAR.of(before) == "party"
        source = PARTY if was_seated else viewer
        rows, known_edges = memory.rows_known_to(fight, source), memory.edges_known_to(fight, source)
        if shown.grid and not look.is_same_ground:
            board = board_of(shown)
            if look.passed.cells:
                rows = memory.after_seeing(rows, shown.terrain, with_walls(board, look.passed.cells))
            rows = memory.after_seeing(rows, shown.terrain, with_walls(board, look.now.cells))
            known_edges = remembered_edges(known_edges, board, union([look.now.cells, look.passed.cells]))
        ground[viewer], edges[viewer] = rows, known_edges
        known = fight.known_places.get(source, KnownPlaces())
        zones = look.now.zones | look.passed.zones
        places[viewer] = remembered_places(
            known, shown, zones, heard_of, memory.known_cells(rows) if shown.zones else {}
        )
    step.update(
        known_places=places,
        known_ground=memory.ground_of_all(fight, ground),
        known_edges=memory.edges_of_all(fight, edges),
    )


def has_shown_more(before: Fight, after: Fight, seat: Seat) -> bool:
    """Whether a change under fog let the seat see someone or somewhere that it could not see before."""
    viewer = viewer_of(after, seat)
    if viewer is None:
        return False
    old, new = (memory.known_cells(memory.rows_known_to(fight, viewer)) for fight in (before, after))
    return bool(hidden(before, seat) - hidden(after, seat)) or union([old, new]) != old
