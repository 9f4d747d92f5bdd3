"""What the map says about zones, features and links."""

from tracker.core.combatant import Combatant
from tracker.core.effects import details
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.map import Feature, Link, Zone
from tracker.core.measuring.distance import RANGE_BANDS
from tracker.core.measuring.modes import mode_of
from tracker.core.state import Id
from tracker.core.words import Line, listing
from tracker.games.zone_rules.groups import defence_of
from tracker.games.zone_rules.house_rules import EITHER_END, ROUGH_IS_DIFFICULT
from tracker.games.zone_rules.melee import melee_received
from tracker.games.zone_rules.traits import (
    FOG,
    NARROW_FIGHTERS,
    Confinement,
    confinement_of,
    is_difficult,
    move_die,
    sight_band,
    terrain_of,
)

HIDDEN_MEANINGS = {"in": "nobody sees in", "out": "nobody sees out", "both": "nobody sees in or out"}
LINK_MEANINGS = {
    "one-way": "crossed in one direction",
    "shut": "no way through, no sight",
    "blind": "no sight",
    "gap": "sight, but no way across",
    "secret": "GM only",
}
MOST_BLOCKS_LISTED = 4
Meaning = tuple[str, str]
"""The name of a trait or benefit, and what it does."""


def tags(fight: Fight, place: Zone | Feature) -> list[str]:
    """Lists a zone's traits and effects or a feature's benefits, in a word or two each."""
    if isinstance(place, Feature):
        return [name.lower() for name, _ in _feature_meanings(fight, place)]
    return trait_tags(fight, place) + [effect.shown_label for effect in fight.effects_of(place)]


def trait_tags(fight: Fight, zone: Zone) -> list[str]:
    words = [trait + _toward(fight, zone.lanes_toward) if trait == "lanes" else trait for trait in zone.traits]
    if zone.short_sight:
        words.append("short sight")
    return words


def name_with_tags(name: str, words: list[str]) -> str:
    return f"{name}: {', '.join(words)}" if words else name


def link_kinds(link: Link) -> list[str]:
    """Lists the options of `link` that the link was made with."""
    flags = (link.one_way, link.shut, link.blind, link.gap, link.secret)
    return [kind for kind, flag in zip(LINK_MEANINGS, flags, strict=True) if flag]


def explain(fight: Fight, game: Game, zone: Zone) -> list[Line]:
    """Says what the zone's effects, traits, features and links do, in a line each."""
    lines: list[Line] = [[(zone.note, "secret")]] if zone.note else []
    lines += [[(f"{each.label}: ", "effect"), (details(fight, each), "")] for each in fight.effects_of(zone)]
    lines += [[(f"{name}: ", "trait"), (meaning, "")] for name, meaning in _trait_meanings(fight, game, zone)]
    for feature in fight.features_of(zone.id):
        lines += _feature_lines(fight, feature)
    if 0 < len(zone.cells) <= MOST_BLOCKS_LISTED:
        lines.append([("cells: ", "trait"), (", ".join(block.name for block in zone.cells), "")])
    lines += [_link_line(fight, zone, link) for link in fight.links.values() if zone.id in (link.start, link.end)]
    return lines


def benefits(fight: Fight, game: Game, who: Combatant) -> list[Line]:
    """Says what the combatant's feature, group and zone are doing for them, for their sheet."""
    lines: list[Line] = []
    mode = mode_of(fight)
    if feature := mode.feature(who):
        lines.append([(f"▪ {feature.name} ", "feature"), (", ".join(tags(fight, feature)), "trait")])
    defence = defence_of(fight, game, who)
    if others := [each.name for each in defence.members if each.id != who.id]:
        protected = listing(each.name for each in defence.protected) or "nobody"
        lines.append([("Grouped with ", "muted"), (listing(others), ""), (", protecting ", "muted"), (protected, "")])
    zone = mode.zone(who)
    confinement = confinement_of(game, zone) if zone else None
    if confinement and (received := melee_received(fight, who)):
        lines.append([("Melee attacks received ", "muted"), (f"{received} of {confinement.melee_cap}", "")])
    return lines


def _toward(fight: Fight, zones: tuple[Id, ...]) -> str:
    return f" to {listing(fight.zones[each].name for each in zones)}" if zones else ""


def _trait_meanings(fight: Fight, game: Game, zone: Zone) -> list[Meaning]:
    meanings = []
    if die := move_die(game, zone):
        meanings.append((terrain_of(zone) or "default terrain", f"moves roll a d{die}"))
    if is_difficult(game, zone):
        meanings.append(("rough", ROUGH_IS_DIFFICULT.marked("difficult terrain") + ", so each metre counts twice"))
    if confinement := confinement_of(game, zone):
        name = "default confinement" if confinement.is_default else confinement.name
        meanings.append((name, _confinement_meaning(zone, confinement)))
    if "lanes" in zone.traits:
        toward, ways = _toward(fight, zone.lanes_toward), EITHER_END.marked("in and out")
        meanings.append(("lanes", f"sight to long range{toward}, {ways}, fog allowing"))
    meanings += [(fog, f"normal vision ends at {RANGE_BANDS[FOG[fog]]} range") for fog in zone.traits if fog in FOG]
    return meanings


def _confinement_meaning(zone: Zone, confinement: Confinement) -> str:
    if confinement.share is None:
        facts = [f"a group must protect all but {NARROW_FIGHTERS}, as no more have room to fight"]
    else:
        facts = [f"a group protects {confinement.share}"]
    facts.append(f"{confinement.melee_cap} melee attacks on each a round")
    facts.append(f"sight to {RANGE_BANDS[sight_band(zone, confinement)]} range")
    if confinement.bypass:
        facts.append(f"{confinement.bypass} Hindrance to bypass a group")
    if confinement.is_tight:
        facts += ["Reach weapons are not competent", "may bar flight and the large"]
    return "; ".join(facts)


def _feature_lines(fight: Fight, feature: Feature) -> list[Line]:
    summary = "those inside have room to keep apart" if feature.roomy else "those inside are engaged and grouped"
    lines: list[Line] = [[(f"▪ {feature.name}: ", "feature"), (summary, "")]]
    return lines + [[(f"  {name}: ", "trait"), (meaning, "")] for name, meaning in _feature_meanings(fight, feature)]


def _feature_meanings(fight: Fight, feature: Feature) -> list[Meaning]:
    meanings = []
    if feature.vantage:
        toward = _toward(fight, feature.vantage_toward)
        meanings.append(("Vantage", f"sight to long range{toward}; 1 Easing on detection"))
    if feature.defensible:
        meanings.append(("Defensible", "group defence works as in a tighter zone"))
    if feature.fortified:
        meanings.append(("Fortified", "improved cover for those inside"))
    if feature.hidden:
        meanings.append(("Hidden", HIDDEN_MEANINGS[feature.hidden]))
    if feature.roomy:
        meanings.append(("Roomy", "being inside does not engage or group anyone"))
    if feature.access == "difficult":
        ways = "enter or leave" if feature.hard_exit else "enter"
        meanings.append(("Difficult", f"{feature.hindrance} Hindrance to {ways}"))
    elif feature.access == "climb":
        meanings.append(("Climb", "in or out by climbing, your call"))
    elif feature.access == "fall":
        meanings.append(("Fall", "fall in, or climb down safely; out by climbing, your call"))
    return meanings


def _link_line(fight: Fight, zone: Zone, link: Link) -> Line:
    direction = "from" if link.one_way and link.end == zone.id else "to"
    kinds = "; ".join(f"{kind}: {LINK_MEANINGS[kind]}" for kind in link_kinds(link))
    beyond = fight.zones[link.beyond(zone.id)]
    return [(f"{direction} ", "muted"), (beyond.name, ""), (f" ({kinds})" if kinds else "", "muted")]
