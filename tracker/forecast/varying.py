"""The same fight with more or fewer copies of one creature."""

from random import Random

from tracker.core import squads
from tracker.core.combatant import Combatant
from tracker.core.commands.series import run_next
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.rolls import Dice
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.grid.board import board_of
from tracker.core.grid.paths import Pathfinder
from tracker.core.grid.spaces import span_of
from tracker.core.grid.vacancies import Vacancies
from tracker.core.house_rules import DIAGONAL
from tracker.core.measuring.tied_positions import on_cell
from tracker.core.structs import replace
from tracker.forecast.copies import Copies
from tracker.forecast.playout import as_forecast

SPARE_REACH = 10
"""Free cells are looked for this many steps farther than the newcomers would need in an empty corridor."""


def with_copies(fight: Fight, games: Games, copies: Copies, number: int, seed: int) -> Fight:
    """Leaves that many of the copies standing. `seed` is for any hit points that new copies roll."""
    step = Step(as_forecast(fight), games, Dice(Random(f"{seed}:copies").randrange))
    standing = copies.standing
    for who in reversed(standing[number:]):
        run_next(step, Suggestion("remove", (who.name,)))
    if number > len(standing):
        model = (standing or copies.members)[-1]
        added = _add_copies(step, copies.name, model, number - len(standing))
        _stand_beside(step, model, added)
        _join_squad(step, model, added)
    return step.fight


def _add_copies(step: Step, name: str, model: Combatant, amount: int) -> list[Combatant]:
    # `add` copies whoever of that name comes last, so the model is put last while it runs.
    others = {key: who for key, who in step.fight.combatants.items() if key != model.id}
    step.fight = replace(step.fight, combatants={**others, model.id: step.now(model)})
    options = {"copies": str(amount), "ambush": "yes" if model.secret else "no"}
    run_next(step, Suggestion("add", words=(name,), options=tuple(options.items())))
    step.fight = replace(step.fight, combatants=dict(sorted(step.fight.combatants.items())))
    added = [step.fight.combatants[key] for key in step.fight.latest.added]
    step.put_all([replace(who, added_with=model.added_with or model.id, unseen=model.unseen) for who in added])
    return added


def _stand_beside(step: Step, model: Combatant, added: list[Combatant]) -> None:
    for who in map(step.now, added):
        step.put(replace(who, whereabouts=model.whereabouts, zone=model.zone, feature=model.feature, up=model.up))
    for said in [said for said in step.fight.apart.values() if model.id in said.pair]:
        other = said.pair[1] if said.pair[0] == model.id else said.pair[0]
        step.put_all([replace(said, id=step.new_id(), pair=(who.id, other)) for who in added])
    if model.cell and step.mode.has_cells:
        board, span = board_of(step.fight), span_of(model)
        # Nearness is by walking, so that nobody is put on the far side of a wall or a shut door.
        costs = Pathfinder(board, DIAGONAL.of(step.fight), span).within(model.cell, span * (len(added) + SPARE_REACH))
        cells = sorted((cell for cell in costs if board.at(cell) != "obstacle"), key=costs.__getitem__)
        vacancies = Vacancies(step.fight, cells)
        for who in map(step.now, added):
            step.put(on_cell(step.fight, who, vacancies.claim(who) or model.cell))


def _join_squad(step: Step, model: Combatant, added: list[Combatant]) -> None:
    """Unlike reinforcements, they have been there all along, so they share a turn that the squad is taking now."""
    if squad := step.fight.squad_of(model):
        squads.add_members(step, squad, added)
        step.put_all([replace(step.now(who), had_turn=model.had_turn, took_turn=model.took_turn) for who in added])
        turns = step.fight.turns
        if model.id in turns.takers:
            step.update(turns=replace(turns, sharing=(*turns.takers, *(who.id for who in added))))
