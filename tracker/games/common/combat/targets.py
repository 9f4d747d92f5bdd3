"""What a picker lists for an attack: the targets, likeliest first, and the weapons."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Annotated

from tracker.core.combatant import Action, Combatant
from tracker.core.commands.arguments import ONE_COMBATANT, SEVERAL, subjects
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.kinds import CandidateSource, Context, Vocabulary
from tracker.core.fight import Fight
from tracker.core.measuring.modes import mode_of
from tracker.core.names import Several, matches
from tracker.core.stat_block import action_in_words
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.games.common.combat.actions import read_combo
from tracker.games.common.combat.area_options import AREA_KEYS

ENEMY, UNLIKELY_ENEMY, ACTION, OTHER, PLACE = range(5)
"""The tiers of the list."""


def _tier(fight: Fight, user: Combatant, who: Combatant) -> int:
    if not (who.is_standing and who.opposes(user)):
        return OTHER
    return UNLIKELY_ENEMY if fight.is_down(who) or fight.is_hidden(who) or mode_of(fight).is_unplaced(who) else ENEMY


def _rough_distance(fight: Fight, user: Combatant, who: Combatant) -> float:
    """Only the first rows are measured by the rules, so the near ones must be among them."""
    mode = mode_of(fight)
    here, there = mode.cell(user), mode.cell(who)
    if here and there:
        return max(abs(here.x - there.x), abs(here.y - there.y))
    return 0 if fight.position(user) == fight.position(who) else inf


def others(context: Context) -> list[Candidate]:
    """Lists everyone whom the line's subject could aim at or go to: enemies first, then the near, then the hurt."""
    fight, users = context.fight, [who for who in subjects(context) if not who.defeated] or subjects(context)
    if not users:
        return []
    own = {who.id for who in users}
    people = [who for who in fight.roster() if who.id not in own and who.kind != "event" and not who.defeated]
    people.sort(key=lambda who: (_rough_distance(fight, users[0], who), context.game.health(fight, who) or 1))
    mode = mode_of(fight)
    return [
        Candidate.of(who, "not on the map" if mode.is_unplaced(who) else "", tier=_tier(fight, users[0], who))
        for who in people
    ]


def _shared_actions(fight: Fight, users: Sequence[Combatant]) -> list[Action]:
    """Returns the actions that all of them have, with the one that was used last first."""
    sheets = [fight.actions.get(who.id, ()) for who in users if not who.defeated] or [()]
    names = [{each.name for each in actions} for actions in sheets]
    shared = (each for each in sheets[0] if all(each.name in known for known in names))
    return sorted(shared, key=lambda each: not each.is_default)


def _is_area(action: Action) -> bool:
    return not AREA_KEYS.isdisjoint(action.options)


def counters_spent(fight: Fight, who: Combatant, action: Action) -> list[str]:
    """Names the counters that the action spends, itself or through the parts of its combo."""
    names = read_combo(action.options["combo"]) if "combo" in action.options else []
    parts = [part for name in names for part in matches(name, fight.actions.get(who.id, ()))]
    return [each.options["spends"] for each in (action, *parts) if "spends" in each.options]


def has_charges(fight: Fight, who: Combatant, names: Iterable[str]) -> bool:
    """Whether each of those counters has something left."""
    return all(any(each.left for each in matches(name, fight.sheets[who.id].counters)) for name in names)


def _may_be_chosen_unasked(fight: Fight, who: Combatant, name: str) -> bool:
    """An action that spends a counter may be chosen only if it was used last and has a charge."""
    action = next(each for each in fight.actions[who.id] if each.name == name)
    spent = counters_spent(fight, who, action)
    if not spent:
        return True
    return action.is_default and has_charges(fight, who, spent)


def _for_attacking(game: Vocabulary, actions: list[Action]) -> list[Action]:
    """Weapons come before areas. Any other spell may well be a help, so it is never aimed at an enemy unasked."""
    weapons = [each for each in actions if not _is_area(each) and game.spell_option not in each.options]
    return weapons or [each for each in actions if _is_area(each)]


def _actions_or_targets(context: Context, typed: str) -> Iterator[Candidate]:
    """Each target comes with the first weapon that can reach it. A lone weapon is listed only if it is typed."""
    fight, users = context.fight, [who for who in subjects(context) if not who.defeated]
    actions = _shared_actions(fight, users)
    unasked = [each for each in actions if all(_may_be_chosen_unasked(fight, who, each.name) for who in users)]
    weapons = _for_attacking(context.game, unasked)
    if weapons or not actions:
        for target in others(context):
            with_each = tuple(f"{quote(weapon.name)} {target.wordings[0]}" for weapon in weapons)
            yield replace(target, wordings=with_each or target.wordings)
    for action in actions if typed or actions[1:] or not weapons else ():
        yield Candidate.named(action.name, action_in_words(context.game, action), tier=ACTION)


def _targets_of_action(context: Context, typed: str) -> list[Candidate]:
    users = subjects(context)
    named = matches(context.words.get("action", ""), _shared_actions(context.fight, users))
    if not named:
        # The word in the action's place was the target.
        return []
    if not (_is_area(named[0]) or context.game.spell_option in named[0].options):
        return others(context)
    places = mode_of(context.fight).place_names() if _is_area(named[0]) else []
    own = [Candidate.of(who, tier=OTHER) for who in users[:1]]
    return [*others(context), *own, *(Candidate.named(name, tier=PLACE) for name in places)]


ACTIONS_OR_TARGETS = CandidateSource("whom?", _actions_or_targets, top_row="preferred")
TARGETS_OF_ACTION = CandidateSource("whom?", _targets_of_action)
TARGETS = CandidateSource("whom?", lambda at, _: others(at), top_row="preferred")
Targets = Annotated[Several, replace(SEVERAL, source=TARGETS)]
OneTarget = Annotated[Combatant, replace(ONE_COMBATANT, source=TARGETS)]
