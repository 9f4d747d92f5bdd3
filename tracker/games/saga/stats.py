"""The game's own options of `add` and `set`, and the roster columns that fill them."""

from typing import Annotated, TypeVar

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Amount, Metres, one_of
from tracker.core.commands.command import Stats
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.levels import Skills, merged_levels
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.game import StatColumn
from tracker.core.structs import replace
from tracker.games.saga.body import Wounds
from tracker.games.saga.conditions import ap_allowance
from tracker.games.saga.sheet import SagaSheet, sheet_of
from tracker.games.saga.wounds import announce_death

T = TypeVar("T")


class GivenLuck(Struct, frozen=True):
    left: int
    most: int | None


def _read_luck(text: str, context: Context) -> GivenLuck:
    left, slash, most = text.partition("/")
    given = GivenLuck(read_number(left), read_number(most) if slash else None)
    if given.most is not None and given.left > given.most:
        raise Invalid(f"{given.left} is more than the maximum of {given.most}")
    return given


def _read_grave_wounds(text: str, context: Context) -> tuple[int, ...]:
    return tuple(filter(None, (read_number(part) for part in text.split(","))))


class SagaStats(Stats, frozen=True):
    str_: Amount | None = None
    dex: Amount | None = None
    spd: Amount | None = None
    end: Amount | None = None
    int_: Amount | None = None
    per: Amount | None = None
    chr_: Amount | None = None
    det: Amount | None = None
    skills: Skills | None = None
    armor: Amount | None = None
    luck: Annotated[GivenLuck | None, Kind("N[/MAX]", _read_luck)] = None
    wounds: Amount | None = None
    grave: Annotated[tuple[int, ...] | None, Kind("N,…", _read_grave_wounds)] = None
    fatigue: Amount | None = None
    dying: Amount | None = None
    reach: Metres | None = None
    turn: Annotated[str | None, one_of("fast", "slow")] = None
    ap: Amount | None = None


COLUMNS = (
    StatColumn("str", ("str", "strength"), is_for_attacks=True),
    StatColumn("dex", ("dex", "dexterity"), is_for_attacks=True),
    StatColumn("spd", ("spd", "speed"), is_for_movement=True),
    StatColumn("end", ("end", "endurance"), is_for_movement=True),
    StatColumn("int", ("int", "intelligence"), is_for_attacks=True),
    StatColumn("per", ("per", "perception"), is_for_attacks=True),
    StatColumn("chr", ("chr", "charisma"), is_for_attacks=True),
    StatColumn("det", ("det", "determination"), is_for_movement=True),
    StatColumn("skills", ("skills",), "levels", is_for_attacks=True),
    StatColumn("armor", ("armor", "armour"), is_for_attacks=True),
    StatColumn("luck", ("luck",), is_for_attacks=True),
    StatColumn("reach", ("reach",), "length"),
    StatColumn("turn", ("turn",), "word"),
)


def _given_or(given: T | None, old: T) -> T:
    return old if given is None else given


def _with_luck(sheet: SagaSheet, luck: GivenLuck, *, is_new: bool) -> SagaSheet:
    """If no maximum is given, the old one stays unless the new value is higher."""
    most = _given_or(luck.most, luck.left if is_new else max(luck.left, sheet.most_luck))
    return replace(sheet, luck=most, luck_spent=most - luck.left)


def set_stats(step: Step, who: Combatant, stats: SagaStats) -> None:
    is_new = who.id not in step.fight.sheets
    old = SagaSheet(reach=1) if is_new else sheet_of(step.fight, who)
    others = {"str": stats.str_, "dex": stats.dex, "int": stats.int_, "per": stats.per, "chr": stats.chr_}
    new = replace(
        old,
        spd=_given_or(stats.spd, old.spd),
        end=_given_or(stats.end, old.end),
        det=_given_or(stats.det, old.det),
        other_stats=old.other_stats | {name: value for name, value in others.items() if value is not None},
        skills=merged_levels(old.skills, stats.skills),
        armor=_given_or(stats.armor, old.armor),
        wounds=Wounds(
            _given_or(stats.wounds, old.wounds.ordinary),
            _given_or(stats.grave, old.wounds.grave),
            _given_or(stats.fatigue, old.wounds.fatigue),
            _given_or(stats.dying, old.wounds.dying),
        ),
        reach=_given_or(stats.reach, old.reach),
        slow=old.slow if stats.turn is None else stats.turn == "slow",
    )
    if new.wounds != old.wounds and not new.is_full:
        raise Invalid(f"Wounds, Fatigue and Dying need the full sheet. Give {who.name} str= too")
    if stats.luck:
        new = _with_luck(new, stats.luck, is_new=is_new)
    step.put_sheet(who, new)
    if stats.ap is not None:
        step.put_sheet(who, replace(new, spent=ap_allowance(step.fight, who) - stats.ap))
    if not is_new:
        announce_death(step, who, old.wounds)
