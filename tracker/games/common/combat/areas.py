"""The verbs that aim an area, and land or cancel one that was declared."""

from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, Name, Who
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Kind
from tracker.core.commands.refusal import Forbidden, Invalid
from tracker.core.commands.step import Step
from tracker.core.event import Site
from tracker.core.map import Declared
from tracker.core.names import find
from tracker.core.spelling import fold
from tracker.core.turns import note_attack
from tracker.core.words import quote
from tracker.games.common.combat.area_options import RAYS, Area, Shape
from tracker.games.common.combat.blasts import BLAST_KEYS, Blast, land
from tracker.games.common.combat.catching import Catch, catch, catchable, conclude, under_template
from tracker.games.common.combat.templates import starts_at_caster


@command(
    "Find who is caught in an area",
    "area burst at=Bridge size=10m",
    "area burst at=F6 radius=4sp",
    "area burst at=Bridge size=10m damage=2d6 type=fire",
    "area cone by=Mira toward=H4 size=6u name=Frost",
    key="b",
    prefills=("by", "at"),
    rights="player",
)
def area(
    step: Step, shape: Shape, *, by: Who | None = None, extent: Area, blast: Blast, name: Name | None = None
) -> None:
    """In zones: under 7.5 m across it catches up to three; under 15 m, the zone; beyond that it may `spill`
    into open neighbours. On the grid it takes the cells that it reaches in a straight line, or with `true`
    through walls. A cone or line needs `toward`, and so does a cube unless it `rises` or `hangs` from its origin.
    A burst with `by` and no `at` spares its caster, unless `origin`.
    With `name` it stays until `resolve`. The defeated are left out. Afterwards `caught` names the targets.
    `damage` is rolled once. With `save`, each then rolls that score against `dr`, and a pass takes
    nothing, or `half`."""
    blast.require_complete()
    if by is None and not step.is_gm:
        raise Forbidden("Say whose area it is, with by=")
    step.require_own(by)
    if by and extent.at and shape in RAYS and step.fight.setup.mode == "grid":
        raise starts_at_caster(by, extent)
    found = catch(step, by, extent)
    if by and blast.damage:
        note_attack(step, by)
    what = name or step.action or shape
    if name:
        if any(fold(each.name) == fold(name) for each in step.fight.declared.values()):
            raise Invalid(f"{name} is already declared. Resolve or cancel it, or choose another name")
        is_measured = found.template or found.zones
        occupants = () if is_measured else tuple((who.id, step.fight.position(who) or "") for who in found.caught)
        spared = tuple(who.id for who in found.spared)
        owner, landing = by.id if by else None, {key: step.words[key] for key in BLAST_KEYS if key in step.words}
        step.put(
            Declared(
                step.new_id(), name, owner, found.template, found.zones, occupants, spared, landing, found.aimed_zone
            )
        )
        found.where += " is declared, and for now"
        found.notes.append(f"when it lands: resolve {quote(name)}")
    whose = f"{by.name}'s {what}" if by else (name or f"A {what}")
    found.log(step, whose, by, has_landed=not name)
    if not name:
        land(step, blast, by, found.caught, found.site(by))
    elif blast.damage:
        step.remember(targets=())


DeclaredArea = Annotated[
    Declared,
    Kind(
        "NAME",
        lambda text, at: find(text, at.fight.declared.values(), "declared area", "Declare one: area … name=NAME"),
        lambda at: (each.name for each in at.fight.declared.values()),
        takes_words=True,
    ),
]


def _declarer(step: Step, declared: Declared) -> Combatant | None:
    """Returns whose area it is, having checked that they are this seat's to play."""
    by = step.fight.combatants.get(declared.by or 0)
    step.require_own(by)
    return by


@command("Land a declared area on whoever is in it now", "resolve Frost", rights="player")
def resolve(step: Step, declared: DeclaredArea, *, except_: Many | None = None, blast: Blast) -> None:
    """Where no map measures it, those who have moved since are out of it. It has the save and damage that it
    was declared with, unless others are given."""
    if declared.landing.keys() - step.words.keys():
        step.perform(resolve, {**declared.landing, **step.words})
        return
    blast.require_complete()
    fight, found, by = (
        step.fight,
        Catch(zones=declared.zones, aimed_zone=declared.aimed_zone),
        _declarer(step, declared),
    )
    if declared.template:
        under_template(step, declared.template, found)
    else:
        stayed = {who.id for who in catchable(fight) if (who.id, fight.position(who) or "") in declared.occupants}
        found.caught = [who for who in catchable(fight) if who.zone in declared.zones or who.id in stayed]
        step.highlight_map(zones=declared.zones)
    found.spared = [who for who in fight.roster() if who.id in declared.spared]
    found.spared += except_.members if except_ else ()
    conclude(step, found)
    step.drop(declared)
    found.log(step, declared.name, by)
    land(step, blast, by, found.caught, found.site(by))


@command("Take a declared area away unresolved", "cancel Frost", rights="player")
def cancel(step: Step, declared: DeclaredArea) -> None:
    step.drop(declared)
    by, site = _declarer(step, declared), Site.of_declared(declared)
    step.log("attack", f"{declared.name} is cancelled", *filter(None, [by]), site=site if site.is_area else None)
