"""Reading stored actions, and rating each against a target by the odds that the rules themselves give."""

import re
from math import inf

from tracker.core.combatant import Action, Combatant
from tracker.core.commands.kinds import Context
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.step import Step
from tracker.core.map import FROM_CASTER
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.games.common.combat.actions import USAGE_KEYS, call_for, read_combo, stored_action
from tracker.games.common.combat.area_options import AREA_KEYS, Area
from tracker.games.common.combat.attacks import Weapon
from tracker.games.common.combat.targets import counters_spent
from tracker.games.common.combat.use import PLAIN_ATTACK, stored_usage
from tracker.games.common.tactics.game_tactics import GameTactics, option_of
from tracker.games.common.tactics.rated_action import RatedAction

LEGENDARY = re.compile(r"legendary|costs \d actions", re.IGNORECASE)
"""A legendary action is known by the counter that it spends, or by the name that stat blocks give it."""


class Arsenal:
    """Everything is rated in the fight as it first was, so a rating does not follow conditions that come and go."""

    def __init__(self, step: Step, game_tactics: GameTactics) -> None:
        self._first, self._game_tactics = Rehearsal(step, step.fight), game_tactics
        self._rated: dict[tuple[Id, Id], list[RatedAction]] = {}

    def against(self, who: Combatant, target: Combatant) -> list[RatedAction]:
        """Lists their stored attacks and areas, most harmful first, and then a plain attack."""
        key = (who.id, target.id)
        if key not in self._rated:
            self._rated[key] = self._rate_all(self._first.now(who), self._first.now(target))
        return self._rated[key]

    def has_areas(self, who: Combatant) -> bool:
        return any(not AREA_KEYS.isdisjoint(each.options) for each in self._first.fight.actions.get(who.id, ()))

    def _rate_all(self, who: Combatant, target: Combatant) -> list[RatedAction]:
        step = self._first
        step.words = {"who": who.name}
        stored = (self._rate(step, who, target, each) for each in step.fight.actions.get(who.id, ()))
        rated = sorted(filter(None, stored), key=lambda each: -each.harm)
        plain = self._rate(step, who, target, PLAIN_ATTACK)
        return [*rated, replace(plain, name="")] if plain else rated

    def _rate(self, step: Step, who: Combatant, target: Combatant, action: Action) -> RatedAction | None:
        """Returns None if the rules would refuse the action as it is stored, or if it is for someone else's turn."""
        if any(LEGENDARY.search(words) for words in (action.name, action.options.get("spends", ""))):
            return None
        try:
            if "combo" in action.options:
                rated = self._rate_combo(step, who, target, action)
            else:
                rated = self._rate_one(step, who, target, action, {})
        except Refusal:
            return None
        return replace(rated, counters=tuple(counters_spent(step.fight, who, action))) if rated else None

    def _rate_combo(self, step: Step, who: Combatant, target: Combatant, combo: Action) -> RatedAction | None:
        """A combo has one aim for all of its parts, so one that includes an area could not spare friends."""
        actions = [stored_action(step.fight, who, name) for name in read_combo(combo.options["combo"])]
        shared = {key: text for key, text in combo.options.items() if key not in USAGE_KEYS}
        rated = [self._rate_one(step, who, target, action, shared) for action in actions]
        parts = [part for part in rated if part and not part.area]
        if len(parts) < len(actions):
            return None
        shortest = min(parts, key=lambda part: _length(part.weapon))
        harm = sum(part.harm for part in parts) * stored_usage(combo).times
        others = tuple({part.weapon for part in parts} - {shortest.weapon})
        return replace(shortest, name=combo.name, harm=harm, other_weapons=others)

    def _rate_one(
        self, step: Step, who: Combatant, target: Combatant, action: Action, given: dict[str, str]
    ) -> RatedAction | None:
        verb, words = call_for(step, action, target.name, given)
        if verb == "area" and "name" in words:
            # It would only be declared.
            return None
        context = Context(step.fight, step.games, {"who": who.name, **words})
        _, options = step.game.commands[verb].read(context, ())
        harm = self._game_tactics.harm(step, who, target, options) * stored_usage(action).times
        if weapon := self._game_tactics.weapon(step.fight, options):
            return RatedAction(action.name, weapon, harm, options)
        area = option_of(options, Area)
        if area is None:
            return None
        if step.game.spell_option in action.options and not harm:
            # A spell that is not known to harm may well be a help.
            return None
        if AREA_KEYS.isdisjoint(action.options):
            return RatedAction(action.name, Weapon(ranged=True, range=area.range, true=area.true), harm, options)
        reach = area.size if area.shape in FROM_CASTER else area.range
        shape = replace(area, at=None, toward=None)
        return RatedAction(action.name, Weapon(ranged=True, range=reach, true=area.true), harm, options, shape)


def _length(weapon: Weapon) -> tuple[bool, float, bool]:
    """Orders weapons from the shortest reach to the longest."""
    usual = inf if weapon.ranged else 0
    return weapon.ranged, weapon.range_in_cells or usual, weapon.reach
