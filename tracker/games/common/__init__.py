"""The verbs that every game has. A game adds its own, and those that it does in its own way."""

from tracker.core.command import Command, section
from tracker.core.game import Atlas
from tracker.core.house_rules import DIAGONAL, DICE, FOE_DICE, PLAYER_FACES
from tracker.games.common import (
    actions,
    areas,
    attacks,
    effects,
    grid_moves,
    grids,
    hit_points,
    links,
    positions,
    preparing,
    ranges,
    roster,
    seats,
    secrets,
    session,
    show,
    templates,
    turns,
    zones,
)
from tracker.games.traits import atlas, features, groups, sight

ATLAS = Atlas(atlas.bearings, atlas.tags, atlas.explain, atlas.standing, grid_moves.reach, templates.under)
HIT_POINT_VERBS = (attacks.attack, hit_points.damage, hit_points.wound, hit_points.heal)
RULES = (DICE, FOE_DICE, PLAYER_FACES, DIAGONAL, sight.BAND_LINKS, groups.ROUNDING)


def verbs(*, fighting: tuple[Command, ...], moving: tuple[Command, ...]) -> tuple[Command, ...]:
    """The whole command table, in the order of the help."""
    return (
        *section("Turns", turns.next_, turns.start, turns.delay, turns.act, turns.order, turns.end),
        *section("Fighting", actions.use, *fighting, effects.effect, effects.clear, session.roll),
        *section(
            "Moving and aiming",
            *moving, positions.place, ranges.range_, grid_moves.path, areas.area, areas.resolve, areas.cancel,
            positions.apart, groups.group, groups.ungroup,
        ),
        *section(
            "Combatants",
            roster.add, roster.set_, actions.action, actions.forget, roster.defeat, roster.revive,
            roster.rename, roster.remove, secrets.hide, secrets.reveal,
        ),
        *section(
            "The map",
            links.link, zones.zone, features.feature, links.open_, links.shut, links.unlink,
            zones.nudge, zones.arrange, grids.grid, grids.paint, grids.wall, grids.door, grids.unwall, positions.mode,
        ),
        *section("Preparing", preparing.import_, preparing.script, preparing.keep, preparing.unkeep),
        *section("Players", seats.seat, seats.host, seats.allow, seats.decline, seats.unseat),
        *section(
            "The table",
            session.undo, session.redo, session.note, session.say, show.show, session.title, session.rule,
            session.game, session.help_,
        ),
    )  # fmt: skip
