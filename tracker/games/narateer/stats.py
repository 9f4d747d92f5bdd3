"""Narateer's stats in `add` and `set`."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Amount, Count, Metres
from tracker.core.commands.command import Stats
from tracker.core.commands.levels import Skills, merged_levels
from tracker.core.commands.refusal import Impossible, Invalid, MissingStat
from tracker.core.commands.step import Step
from tracker.core.game import StatColumn
from tracker.core.words import dice_count, quote
from tracker.games.narateer.body import LARGEST, Body
from tracker.games.narateer.sheet import NarateerSheet, changeable_body, set_body, sheet_of, update_sheet


class NarateerStats(Stats, frozen=True):
    vit: Count | None = None
    bm: Metres | None = None
    skills: Skills | None = None
    ad: Amount | None = None
    md: Amount | None = None
    used: Amount | None = None
    wounded: Amount | None = None


COLUMNS = (
    StatColumn("vit", ("vit", "vitality", "max vit", "max vitality", "maximum vit", "maximum vitality")),
    StatColumn("bm", ("bm", "base movement", "base move"), "length", is_for_movement=True),
    StatColumn("skills", ("skills", "skill"), "levels"),
    StatColumn("scores", ("scores",), "levels"),
)


def set_stats(step: Step, who: Combatant, stats: NarateerStats) -> None:
    is_new = who.id not in step.fight.sheets
    if is_new:
        if stats.vit is None and who.kind is None:
            raise MissingStat(f"{who.name} needs Vitality, which is the size of the dice body: add vit=4", "vit")
        step.put_sheet(who, NarateerSheet(Body()))
    sheet = sheet_of(step.fight, who)
    vit = stats.vit or sheet.vit
    if vit and who.kind == "event":
        raise Invalid(f"{who.name} is an event and has no dice body: leave out vit=")
    skills = merged_levels(sheet.skills, stats.skills)
    update_sheet(step, who, vit=vit, bm=sheet.bm if stats.bm is None else stats.bm, skills=skills)
    size = min(vit, LARGEST)
    given = {"ad": stats.ad, "md": stats.md, "used": stats.used, "wounded": stats.wounded}
    counts = {state: dice for state, dice in given.items() if dice is not None}
    if is_new:
        counts.setdefault("ad", max(size - sum(counts.values()), 0))
    if counts:
        set_body(step, who, _corrected(who, changeable_body(step.fight, who), size, counts))
    elif size != sheet.body.size:
        set_body(step, who, _resized(who, changeable_body(step.fight, who), size))


def _corrected(who: Combatant, body: Body, size: int, counts: dict[str, int]) -> Body:
    """Returns the body with the counts that the GM gave. Refuses unless all the states add up to its size."""
    states = {"ad": body.ad, "md": body.md, "used": body.used, "wounded": body.wounded} | counts
    if (total := sum(states.values()) + body.committed) != size:
        written = " ".join(f"{state}={dice}" for state, dice in states.items())
        held = f" and {body.committed} committed" if body.committed else ""
        raise Invalid(f"{who.name} has {dice_count(size)}, but {written}{held} make {total}. Set the others too")
    return Body(holds=body.holds, **states)


def _resized(who: Combatant, body: Body, size: int) -> Body:
    """Returns the body at a new size. It gains Ready AD, and loses Ready AD, Used, Ready MD and Wounded in turn."""
    if size < body.committed:
        raise Impossible(f"{body.committed} of those dice are committed. First: clear {quote(who.name)} SPELL")
    room, kept = size - body.committed, {}
    for state in ("wounded", "md", "used"):
        kept[state] = min(getattr(body, state), room)
        room -= kept[state]
    return Body(ad=room, holds=body.holds, **kept)
