"""The verbs that every game has. A game adds its own, and those that it does in its own way."""

from tracker.core.commands.command import Command, section
from tracker.core.game import MapRules
from tracker.core.house_rules import DIAGONAL, DICE, FOE_DICE, FOG_OF_WAR, HARM, INIT, ORDER, PLAYER_FACES, TIES, TRUST
from tracker.games.common.combat import actions, areas, effect_damage, effects, ranges, templates, use, vision
from tracker.games.common.maps import grids, links, zones
from tracker.games.common.movement import grid_moves, placing
from tracker.games.common.roster import adding, combatants, counters, secrets, show, squads
from tracker.games.common.session import (
    automatic,
    evening,
    files,
    initiative,
    log,
    manual,
    resting,
    rolls,
    seats,
    setup,
    turns,
)
from tracker.games.zone_rules import bearings, descriptions, features, groups, sight

MAP_RULES = MapRules(
    bearings.bearings,
    descriptions.tags,
    descriptions.explain,
    descriptions.benefits,
    grid_moves.reach,
    templates.under,
    vision.vision,
)
UPKEEP = "Refresh"
HIT_POINT_FOOTER = ("next", "use", "damage", "move", "wound", "undo", "heal", "effect", "add", "roll")
PLAYER_FOOTER = ("next", "use", "move", "say", "roll", "undo", "range")
RULES = (
    DICE,
    HARM,
    FOG_OF_WAR,
    FOE_DICE,
    TRUST,
    PLAYER_FACES,
    ORDER,
    TIES,
    INIT,
    DIAGONAL,
    sight.BAND_LINKS,
    groups.ROUNDING,
)


def verbs(
    *, fighting: tuple[Command, ...], moving: tuple[Command, ...], auto: Command = automatic.auto
) -> tuple[Command, ...]:
    """The whole command table, in the order of the help."""
    return (
        *section("Turns", turns.next_, turns.start, initiative.init, turns.delay, turns.act, turns.order, turns.end),
        *section("The evening", evening.fight, resting.rest),
        *section("Squads", squads.squad, squads.unsquad),
        *section("Fighting", use.use, *fighting, effects.effect, effects.clear, effect_damage.suffer, rolls.roll),
        *section("Playing it out", auto, automatic.do, automatic.forecast),
        *section("Counters", counters.counter, counters.spend, counters.gain),
        *section(
            "Moving and aiming",
            *moving, placing.place, ranges.range_, grid_moves.path, areas.area, areas.resolve, areas.cancel,
            placing.apart, groups.group, groups.ungroup,
        ),
        *section(
            "Combatants",
            adding.add, combatants.set_, actions.action, actions.forget, combatants.defeat, combatants.revive,
            combatants.rename, combatants.remove, secrets.hide, secrets.reveal,
        ),
        *section(
            "The map",
            links.link, zones.zone, features.feature, links.open_, links.shut, links.unlink,
            zones.nudge, zones.arrange, grids.grid, grids.paint, grids.wall, grids.door, grids.unwall, placing.mode,
        ),
        *section(
            "Preparing", files.import_, files.script,
            files.keep, files.unkeep, files.amend, files.rekeep,
        ),
        *section("Players", seats.seat, seats.host, seats.ask, seats.allow, seats.decline, seats.unseat),
        *section(
            "The table",
            log.undo, log.redo, log.note, log.say, log.whisper, log.point, show.show, setup.title, setup.rule,
            setup.game, files.saveas, manual.help_,
        ),
    )  # fmt: skip
