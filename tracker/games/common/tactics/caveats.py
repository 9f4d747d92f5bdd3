"""What automatic turns cannot do justice to in one fight, so that a forecast can say so."""

import re
from itertools import chain
from math import inf

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.spelling import fold
from tracker.core.tactics import Caveats
from tracker.core.words import listing
from tracker.games.common.combat.area_options import AREA_KEYS
from tracker.games.common.tactics.arsenal import Arsenal
from tracker.games.common.tactics.enemies import standing_enemies
from tracker.games.common.tactics.game_tactics import GameTactics
from tracker.games.common.tactics.map_cache import MapCache

SPELLCASTING = re.compile("spellcasting", re.IGNORECASE)
"""An imported stat block keeps its spells in the note, under this heading."""


def find_caveats(step: Step, tactics: GameTactics, arsenal: Arsenal, map_cache: MapCache) -> Caveats:
    fight = step.fight
    fighters = [who for who in fight.roster() if who.kind is None and not tactics.is_out(fight, who)]
    fighting, unarmed, unused = {who.id for who in fighters}, [], {}
    for who in fight.roster():
        enemies = _one_of_each_kind(standing_enemies(step, tactics, who)) if who.id in fighting else []
        useful = {each.name for each in chain(*(arsenal.against(who, enemy) for enemy in enemies)) if each.harm}
        if enemies and not useful:
            unarmed.append(who.name)
        names = [action.name for action in fight.actions.get(who.id, ()) if action.name not in useful]
        if names and (enemies or who.kind):
            unused[who.name] = names
    warnings = {
        "No health on the sheet, so they never go out": [
            who for who in fighters if tactics.toughness(fight, who) is None
        ],
        "Out before it starts": [who for who in fight.roster() if who.is_standing and who.id not in fighting],
        "No enemy can walk up to": [
            who for who in _one_of_each_kind(fighters) if _is_cut_off(step, tactics, map_cache, who)
        ],
        "Spells that are only in a note are not cast": [
            who for who in fighters if SPELLCASTING.search(fight.sheets[who.id].note)
        ],
    }
    assumptions = {
        "With no score to roll against, these are always hit": _lacking_armour_class(fight, fighters),
        "With no roll to hit, these always hit": [who for who in fighters if _has_unrolled_attack(fight, who)],
        "Hit points stay as they were rolled for": [who for who in fighters if fight.sheets[who.id].hit_dice],
    }
    return Caveats(
        unarmed,
        unused,
        [*tactics.assumptions, *tactics.caveats(fight), *_sentences(assumptions)],
        [*_sentences(warnings), *_ignored_effects(step)],
    )


def _sentences(found: dict[str, list[Combatant]]) -> list[str]:
    return [f"{text}: {listing(who.name for who in people)}" for text, people in found.items() if people]


def _one_of_each_kind(people: list[Combatant]) -> list[Combatant]:
    """Keeps one of each set of copies, since a fight may have hundreds."""
    return list({who.added_with or who.id: who for who in people}.values())


def _is_cut_off(step: Step, tactics: GameTactics, map_cache: MapCache, who: Combatant) -> bool:
    fight, mode = step.fight, step.mode
    enemies = [each for each in _one_of_each_kind(standing_enemies(step, tactics, who)) if not mode.is_unplaced(each)]
    if not (mode.has_map and enemies) or mode.is_unplaced(who):
        return False
    if (feature := mode.feature(who)) and feature.access == "climb":
        return all(each.feature != feature.id for each in enemies)
    return all(map_cache.way(fight, each, who).length == inf for each in enemies)


def _lacking_armour_class(fight: Fight, fighters: list[Combatant]) -> list[Combatant]:
    """Finds those who lack a score that an enemy's roll to hit is made against."""
    wanted: dict[bool, set[str]] = {True: set(), False: set()}
    for who in fighters:
        scores = (each.options.get("vs", "ac") for each in fight.actions.get(who.id, ()) if "hit" in each.options)
        wanted[who.is_in_party].update(score.lower() for score in scores if not score.lstrip("+-").isdigit())
    return [who for who in fighters if wanted[not who.is_in_party] - fight.sheets[who.id].all_scores().keys()]


def _has_unrolled_attack(fight: Fight, who: Combatant) -> bool:
    rolls_or_areas = {"hit", "skill", "save", *AREA_KEYS}
    return any(
        "damage" in each.options and rolls_or_areas.isdisjoint(each.options) for each in fight.actions.get(who.id, ())
    )


def _ignored_effects(step: Step) -> list[str]:
    known = {fold(name) for name in (*step.game.conditions, *step.game.more_conditions)}
    effects = step.fight.effects.values()
    names = dict.fromkeys(
        each.name for each in effects if not (each.damage or each.impairs or fold(each.name) in known)
    )
    return [f"The tracker has no rule for these effects, so they do nothing: {listing(names)}"] if names else []
