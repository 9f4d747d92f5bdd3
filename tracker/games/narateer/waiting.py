"""Attacks that wait for a defence: finding them, reminding the table of them, and letting them lapse."""

from collections.abc import Callable, Iterable, Iterator

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.event import names_of
from tracker.core.fight import Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.state import Id
from tracker.core.words import count
from tracker.games.narateer.house_rules import WAITING_ATTACKS
from tracker.games.narateer.sheet import NarateerSheet, sheet_of
from tracker.games.narateer.threats import Threat


def known_threats(fight: Fight, who: Combatant, *, is_gm: bool = False) -> list[Threat]:
    """Lists the attacks on a character. Without fog, only the GM knows of one by someone hidden or removed."""
    knows_all = is_gm or FOG_OF_WAR.of(fight) != "off"
    return [each for each in sheet_of(fight, who).threats if knows_all or each.attacker in fight.combatants]


def attacker_name(fight: Fight, threat: Threat) -> str:
    attacker = fight.combatants.get(threat.attacker)
    return attacker.name if attacker else "something unseen"


def waiting_on(fight: Fight, who: Combatant, *, is_gm: bool = False) -> list[Threat]:
    """Lists the attacks that wait for this character's defence, oldest first."""
    if who.defeated:
        return []
    return [each for each in known_threats(fight, who, is_gm=is_gm) if each.is_waiting]


def _attacked(fight: Fight) -> Iterator[tuple[Combatant, NarateerSheet]]:
    for key, sheet in fight.sheets.items():
        if isinstance(sheet, NarateerSheet) and sheet.threat:
            yield fight.combatants[key], sheet


def attacked(fight: Fight) -> list[Combatant]:
    """Lists those who have any attack on their sheet."""
    return [who for who, _ in _attacked(fight)]


def foes_to_play(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    """The key for `auto` is for any foes who have an attack or Wounds to answer, and otherwise for the turn."""
    foes = (who for who in fight.roster() if who.side == "foe" and who.is_standing)
    return [who for who in foes if sheet_of(fight, who).pending or waiting_on(fight, who, is_gm=True)] or fight.acting


def _log_attacks(step: Step, attacks: Iterable[tuple[Combatant, Threat]], outcome: str, working: str) -> None:
    """Logs a line for each attack, naming all its targets."""
    fight = step.fight
    targets: dict[tuple[Id, int, int], list[Combatant]] = {}
    for target, threat in attacks:
        targets.setdefault((*threat.key, threat.dots), []).append(target)
    # The line is about whoever has the turn too, or it would give away that a secret turn has started.
    active = [fight.active] if fight.active else []
    for (key, _, dots), people in targets.items():
        rest = " on " + names_of(people) + f" ({count(dots, 'dot')}) {outcome}"
        if attacker := fight.combatants.get(key):
            step.log("reaction", f"{attacker.name}'s attack" + rest, attacker, *active, working=working)
        else:
            # Someone who has been removed may have been secret.
            step.log("reaction", "A removed combatant's attack" + rest, working=working, secret=True)


def remind_of_attacks(step: Step) -> None:
    if step.is_silent:
        return
    fight = step.fight
    waiting = [(who, threat) for who in attacked(fight) for threat in waiting_on(fight, who, is_gm=True)]
    _log_attacks(step, waiting, "waits for a defence", "")


def _lapse(step: Step, is_over: Callable[[Id], bool], reason: str) -> None:
    """Takes the attacks of some attackers off every sheet, and logs those that were still waiting."""
    fight, changed, lapsed = step.fight, {}, []
    for who, sheet in _attacked(fight):
        kept = [each for each in sheet.threats if not is_over(each.attacker)]
        if len(kept) < len(sheet.threats):
            changed[who.id] = sheet.with_threats(kept)
            lapsed += [(who, each) for each in waiting_on(fight, who, is_gm=True) if is_over(each.attacker)]
    if changed:
        step.update(sheets={**fight.sheets, **changed})
    if lapsed:
        _log_attacks(step, lapsed, "lapses unanswered", WAITING_ATTACKS.marked(reason))


def lapse_at_turn(step: Step, who: Combatant) -> None:
    """Ends the attacks of the one whose turn starts, and of the defeated whose turns were just passed over."""

    def is_over(key: Id) -> bool:
        now, before = step.fight.combatants.get(key), step.before.combatants.get(key)
        return key == who.id or bool(now and before and now.defeated and now.had_turn != before.had_turn)

    _lapse(step, is_over, "an attack waits until its attacker's next turn")


def lapse_at_round(step: Step) -> None:
    """Ends the attacks of those who will have no next turn, because they have been removed."""
    order = set(step.fight.order)
    _lapse(step, lambda key: key not in order, "with no attacker, it waits until the round ends")
