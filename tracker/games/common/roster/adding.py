"""The `add` verb: new combatants, copies of earlier ones, and entries of the bestiary."""

from typing import Annotated, Literal

from tracker.core import limits, turns
from tracker.core.bestiary import BestiaryEntry
from tracker.core.combatant import Combatant, HitPoints
from tracker.core.commands.arguments import new_name, one_of, whole
from tracker.core.commands.command import Stats, command
from tracker.core.commands.results import Added
from tracker.core.commands.step import Step
from tracker.core.copies import has_own_number, latest_copy, name_copies
from tracker.core.dice.notation import Notation, read_notation
from tracker.core.event import names_of
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import listing, plain
from tracker.games.common.roster.add_candidates import KNOWN_CREATURES, NUMBERS
from tracker.games.common.roster.health import GivenHealth
from tracker.games.common.roster.initiative_dice import dice_in, roll_initiative
from tracker.games.common.roster.kept_names import kept_names
from tracker.games.common.roster.squads import put_newcomers_in_squad
from tracker.games.common.roster.stat_block import StatBlock
from tracker.games.common.roster.stats import Basics, set_basics, set_sheet, stats_given

NEWCOMER = replace(new_name("NAME", kept_names), source=KNOWN_CREATURES)


@command(
    "Add a combatant",
    "add Mira pc {stats} init=14",
    "add Brigand x3 {stats} init=1d20",
    key="a",
    prefills=("at",),
    follow_up=NUMBERS,
)
def add(
    step: Step,
    name: Annotated[str, NEWCOMER],
    *,
    copies: Annotated[int, whole(1, limits.COMBATANTS, prefix="x")] = 1,
    stats: Stats,
    basics: Basics,
    block: StatBlock,
    kind: Annotated[Literal["event", "object"] | None, one_of("event", "object", bare=True)] = None,
    secret: bool = False,
    ambush: bool = False,
    squad: bool = False,
) -> None:
    """A foe unless marked. Copies are numbered and share one initiative roll; a later copy given no stats
    takes those of the one before, and a name in the bestiary needs none.
    An `event` has a turn and no body. An `object` can be targeted and has
    no turn. `ambush` is secret until its first turn. With `squad` the copies share one turn, and join
    the squad of any earlier copies."""
    secret = secret or ambush
    limits.at_most(len(step.fight.combatants) + copies, limits.COMBATANTS, "combatants")
    model = None if stats_given(stats) or basics.hp or kind else latest_copy(step.fight, name)
    if not model and (entry := _bestiary_entry(step, name)):
        _add_kept(step, entry)
        return
    if model and (hit_dice := step.fight.sheets[model.id].hit_dice):
        basics = replace(basics, hp=GivenHealth(read_notation(hit_dice, step.game.dice)))
    init, dice = model.init if model else None, basics.init
    roll_at = len(step.events)
    needs_sheet = isinstance(dice, Notation) and dice.has_scores
    if dice is not None and not needs_sheet:
        side = basics.side or (model.side if model else "foe")
        init = roll_initiative(step, dice, name, Combatant(0, name, side))
    added: list[Combatant] = []
    placer = basics.placer(step)
    keeps_number = copies == 1 and has_own_number(step.fight, name)
    for each in name_copies(step, name, copies, secret=secret):
        who = Combatant(step.new_id(), each, "foe", secret=secret, ambush=ambush, met=keeps_number)
        who = _copy(step, model, who) if model else step.put(replace(who, kind=kind))
        who = set_basics(step, step.change(who, init=init, added_with=added[0].id if added else None), basics, placer)
        set_sheet(step, who, stats, block, basics)
        if dice is not None and needs_sheet and not added:
            # The scores were not there to roll with until the first sheet was made.
            roll_at, init = len(step.events), roll_initiative(step, dice, name, who)
            step.change(who, init=init)
        if who.kind != "object":
            turns.arrive(step, step.now(who))
        added.append(step.now(who))
    if dice_in(dice):
        step.involve(*added, event=roll_at)
        step.events[roll_at] = replace(step.events[roll_at], introduces=True)
    arrival_at = len(step.events)
    if squad:
        put_newcomers_in_squad(step, added)
    _log_arrival(step, [step.now(who) for who in added], model)
    # The arrival is told first, but only the squad settles when they first act.
    step.events.insert(arrival_at, step.events.pop())
    step.report(Added([who.name for who in added]))
    step.remember(added=tuple(who.id for who in added))


def _log_arrival(step: Step, added: list[Combatant], model: Combatant | None) -> None:
    first = added[0]
    notes: list[str] = [first.kind or first.side]
    if first.init is not None:
        notes.append(f"initiative {first.init}")
    if model:
        notes.append(f"with the stats of {model.name}")
    if step.is_from_bestiary:
        notes.append("from the bestiary")
    if first.had_turn:
        notes.append("first acts next round")
    text = names_of(added) + (" join" if len(added) > 1 else " joins")
    if where := listing(dict.fromkeys(filter(None, map(step.fight.position, added)))):
        text += f" at {where}"
    readout = plain(step.game.gauge(step.fight, first)) if all(who.hp == first.hp for who in added) else ""
    step.log("roster", text, readout=readout, working=", ".join(notes), introduces=True)


def _bestiary_entry(step: Step, name: str) -> BestiaryEntry | None:
    """Finds the name in the bestiary, unless the line gives stats of its own."""
    own = {key for key, param in step.game.commands["add"].options.items() if param.group == "stats"} | {"hp", "kind"}
    return None if step.is_from_bestiary or own & step.words.keys() else step.game.bestiary.get(fold(name))


def _add_kept(step: Step, entry: BestiaryEntry) -> None:
    step.is_from_bestiary = True
    words = {**entry.stats, **step.words, "name": entry.name}
    if "init-dice" in entry.stats and "init-dice" not in step.words:
        words.setdefault("init", entry.stats["init-dice"])
    step.perform(step.game.commands["add"], words)
    if entry.actions:
        step.update(actions=step.fight.actions | dict.fromkeys(step.fight.latest.added, entry.actions))
    if entry.counters:
        sheets = step.fight.sheets
        counted = {key: replace(sheets[key], counters=entry.counters) for key in step.fight.latest.added}
        step.update(sheets=sheets | counted)


def _copy(step: Step, model: Combatant, who: Combatant) -> Combatant:
    step.put_sheet(who, step.fight.sheets[model.id].fresh().with_full_counters())
    if model.id in step.fight.actions:
        step.update(actions={**step.fight.actions, who.id: step.fight.actions[model.id]})
    copy = replace(
        who,
        side=model.side,
        kind=model.kind,
        hp=HitPoints(model.hp.most, model.hp.most) if model.hp else None,
        size=model.size,
        build=model.build,
        flying=model.flying,
        special_vision=model.special_vision,
    )
    return step.put(copy)
