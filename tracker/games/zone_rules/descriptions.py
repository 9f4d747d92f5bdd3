"""What the map says about zones, features and links."""

from tracker.core.fight import Combatant, Feature, Fight, Id, Link, Zone
from tracker.core.game import Bearing, Game
from tracker.core.measuring.modes import mode_of
from tracker.core.words import Line, listing
from tracker.core.zones.routes import enemy_zones, on_foot, routes_from
from tracker.games.zone_rules.groups import company, defence
from tracker.games.zone_rules.melee import melee_received
from tracker.games.zone_rules.sight import hidden_from, sightlines
from tracker.games.zone_rules.traits import BANDS, FOG, SHORT, TERRAIN, Confinement, confinement, move_die

HIDDEN = {"in": "nobody sees in", "out": "nobody sees out", "both": "nobody sees in or out"}
LINK_MEANINGS = {
    "one-way": "crossed in one direction",
    "shut": "no way through, no sight",
    "blind": "no sight",
    "gap": "sight, but no way across",
    "secret": "GM only",
}


def bearings(fight: Fight, game: Game, who: Combatant) -> dict[Id, Bearing]:
    if who.zone is None:
        return {}
    ways = routes_from(fight, who.zone, on_foot)
    clear = routes_from(fight, who.zone, on_foot, stops=enemy_zones(fight, who))
    lines = {} if hidden_from(fight, who, None) else sightlines(fight, game, who, who.zone)
    paces = [(pace.name, pace.allowance) for pace in game.measures.paces(fight, who) if pace.allowance is not None]
    found = {}
    for zone in fight.zones:
        seen = zone in lines and not lines[zone].blocked_by
        links = len(ways[zone]) - 1 if zone in ways else None
        found[zone] = Bearing(links, "", seen)
        for pace, most in reversed(paces):
            if zone in clear and len(clear[zone]) - 1 <= most:
                found[zone] = Bearing(len(clear[zone]) - 1, pace, seen)
            elif links is not None and links <= most:
                found[zone] = Bearing(links, pace, seen, passes_enemies=True)
    return found


def _toward(fight: Fight, zones: tuple[Id, ...]) -> str:
    return f" to {listing(fight.zones[each].name for each in zones)}" if zones else ""


def tags(fight: Fight, place: Zone | Feature) -> list[str]:
    """Its traits or benefits, in a word or two each."""
    if isinstance(place, Zone):
        words = [trait + _toward(fight, place.lanes_toward) * (trait == "lanes") for trait in place.traits]
        return words + ["short sight"] * place.short_sight
    return [name.lower() for name, _ in _benefits(fight, place)]


def link_kinds(link: Link) -> list[str]:
    flags = (link.one_way, link.shut, link.blind, link.gap, link.secret)
    return [kind for kind, flag in zip(LINK_MEANINGS, flags, strict=True) if flag]


def _benefits(fight: Fight, feature: Feature) -> list[tuple[str, str]]:
    found = []
    if feature.vantage:
        found.append(("Vantage", f"sight to long range{_toward(fight, feature.vantage_toward)}; 1 Easing on detection"))
    if feature.defensible:
        found.append(("Defensible", "group defence works as in a tighter zone"))
    if feature.fortified:
        found.append(("Fortified", "improved cover for those inside"))
    if feature.hidden:
        found.append(("Hidden", HIDDEN[feature.hidden]))
    access = {
        "difficult": f"{feature.hindrance} Hindrance to enter{' or leave' if feature.hard_exit else ''}",
        "climb": "in or out by climbing, your call",
        "fall": "easy to drop into; out by climbing, your call",
    }
    return found + ([(feature.access.title(), access[feature.access])] if feature.access in access else [])


def _confines(zone: Zone, row: Confinement) -> str:
    facts = [
        "a group must protect all but 2" if row.share is None else f"a group protects {row.share}",
        f"{row.melee_cap} melee attacks on each a round",
        f"sight to {BANDS[SHORT if zone.short_sight else row.sight]} range",
    ]
    facts += [f"{row.bypass} Hindrance to bypass a group"] if row.bypass else []
    facts += ["Reach weapons are not competent", "may bar flight and the large"] if row.is_tight else []
    return "; ".join(facts)


def explain(fight: Fight, game: Game, zone: Zone) -> list[Line]:
    """What the zone's traits, features and links do, a line each."""
    facts: list[tuple[str, str]] = []
    if die := move_die(game, zone):
        facts.append(
            (next((each for each in zone.traits if each in TERRAIN), "default terrain"), f"moves roll a d{die}")
        )
    if row := confinement(game, zone):
        facts.append((row.name.replace("default", "default confinement"), _confines(zone, row)))
    if "lanes" in zone.traits:
        facts.append(("lanes", f"sight to long range{_toward(fight, zone.lanes_toward)}, in and out, fog allowing"))
    facts += [(fog, f"normal vision ends at {BANDS[FOG[fog]]} range") for fog in zone.traits if fog in FOG]
    lines: list[Line] = [[(f"{name}: ", "trait"), (meaning, "")] for name, meaning in facts]
    for feature in fight.features_of(zone.id):
        lines.append([(f"▪ {feature.name}: ", "feature"), ("those inside are engaged and grouped", "")])
        lines += [[(f"  {name}: ", "trait"), (meaning, "")] for name, meaning in _benefits(fight, feature)]
    if zone.note:
        lines.insert(0, [(zone.note, "secret")])
    if 0 < len(zone.cells) < 5:
        lines.append([("cells: ", "trait"), (", ".join(block.name for block in zone.cells), "")])
    for link in fight.links.values():
        if zone.id in (link.start, link.end):
            way = "from" if link.one_way and link.end == zone.id else "to"
            kinds = "; ".join(f"{kind}: {LINK_MEANINGS[kind]}" for kind in link_kinds(link))
            beyond = fight.zones[link.beyond(zone.id)]
            lines.append([(f"{way} ", "muted"), (beyond.name, ""), (f" ({kinds})" if kinds else "", "muted")])
    return lines


def standing(fight: Fight, game: Game, who: Combatant) -> list[Line]:
    lines: list[Line] = []
    zone = mode_of(fight).zone(who)
    if zone and (feature := fight.feature_of(who)):
        lines.append([(f"▪ {feature.name} ", "feature"), (", ".join(tags(fight, feature)), "trait")])
    if others := [each.name for each in company(fight, who) if each.id != who.id]:
        protected = listing(each.name for each in defence(fight, game, who).protected) or "nobody"
        lines.append([("Grouped with ", "muted"), (listing(others), ""), (", protecting ", "muted"), (protected, "")])
    if zone and (row := confinement(game, zone)) and (received := melee_received(fight, who)):
        lines.append([("Melee attacks received ", "muted"), (f"{received} of {row.melee_cap}", "")])
    return lines
