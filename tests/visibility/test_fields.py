"""Every field of the state is either sent to players or withheld from them, and someone has decided which.

If you have added a field, put it in SENT or WITHHELD below. To send it, also list it in `tracker/visibility`, or for a
sheet in its `disclosed`. Then make one of the FIGHTS give it a value, so that the decision is really tested.
"""

import re

import msgspec
import pytest
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from tests.support.gm import GM
from tests.support.structs import saved_types
from tracker.core.fight import Counters
from tracker.core.measuring.distance import SheetWithFeet
from tracker.core.sheet import Sheet
from tracker.core.structs import replace
from tracker.games import GAMES
from tracker.visibility.secrets import hidden
from tracker.visibility.view import seen_by

SENT = {
    "Fight": "setup turns order latest counters combatants sheets actions effects zones links features groups apart "
    "squads grid terrain edges declared seats sights known_ground",
    "Sight": "zones",
    "Setup": "game mode title rules earlier_fights",
    "Turns": "round active serial delayed ended sharing asks_initiative",
    "Latest": "caught passed failed targets is_area roller",
    "Counters": "last_id",
    "Combatant": "id name side kind init defeated condition hp size build flying special_vision whereabouts zone "
    "feature cell up had_turn took_turn melee_received melee_made moved",
    "HitPoints": "now most temp",
    "Action": "name options is_default",
    "Effect": "id name bearers holder timing impairs value is_held damage damage_type zone",
    "Timing": "until anchor turns",
    "Zone": "id name spot traits lanes_toward short_sight cells exits never_seen",
    "Link": "id start end one_way shut blind gap number",
    "Feature": "id name zone access vantage vantage_toward defensible fortified hidden hindrance hard_exit roomy",
    "Group": "id members named forced",
    "Squad": "id name members",
    "Apart": "id pair words far",
    "Grid": "width height hex",
    "Edge": "one other kind",
    "Declared": "id name by template zones occupants spared landing",
    "Template": "shape origin size span toward up height shift true with_origin rises",
    "Seat": "id name plays gm",
    "Sheet": "scores init_dice resist immune weak counters",
    "SheetCounter": "name left most reset recharge counts_up",
    "SpeedSheet": "move",
    "SheetWithFeet": "feet",
    "LurAskoSheet": "spd",
    "NarateerSheet": "body vit bm skills pending roll threat earlier_threats",
    "SagaSheet": "reach spd end det slow spent engaged other_stats skills armor luck luck_spent wounds round_defence "
    "latest_test",
    "Wounds": "ordinary grave fatigue dying",
    "RoundDefence": "die dodge resist parry",
    "LatestTest": "name bonus boons dr attack dying_change",
    "LatestAttack": "target",
    "Body": "ad md holds used wounded",
    "Hold": "effect dice",
    "Threat": "attacker dots defence wounds needs_no_defence number body_before",
    "Roll": "purpose faces lean turn paid dr rerolls called unknown_dice",
    "Attack": "targets",
    "Defence": "attacker number",
    "Sprint": "success failure",
    "Arrival": "route cost place",
    "Casting": "name targets effects committed impairs is_area",
    "SpellEffect": "id bearers timing",
    "Entry": "n time line events parts round undo actor seat marks",
    "Event": "topic text about faces entered result success readout working secret figures claims fell rose",
    "Figures": "turns checks rerolled paid wounds healed rolled expected harm is_hurt",
    "Claim": "victim by amount missed",
    "Marks": "area zones path route attacks",
}
WITHHELD = {
    "Fight": "known_places known_edges exits_found",
    "Setup": "earlier_titles",
    "Sight": "combatants",
    "KnownPlaces": "zones links features",
    "Turns": "seen_round seen",
    "SeenTurn": "viewer round takers",
    "Latest": "added area_seat seat_caught",
    "Counters": "copies met",
    "Combatant": "added_with secret ambush unseen met melee_received_unseen attacked",
    "Zone": "open_spot pinned secret unexplored note",
    "Sheet": "note hit_dice tactic",
    "Effect": "secret",
    "Threat": "is_hidden",
    "LatestAttack": "blow before after stunned",
    "Blow": "damage pierce ignores type stun auto",
    "Injuries": "wounds hp",
    "Declared": "aimed_zone",
    "Link": "secret",
    "Feature": "secret",
    "Edge": "secret",
    "Seat": "latest",
    "Entry": "whole redo is_from_seat_view insiders reverts seat_marks",
    "Claim": "is_amount_secret",
    "Event": "site insiders read_by in_part only_for hidden listed around if_nobody if_unseen if_alone "
    "introduces shows_turn is_about_closed_foe if_closed result_if_closed",
}
SENT_OF_A_CLOSED_FOE = {"SagaSheet": "reach engaged", "NarateerSheet": "body"}
"""The body is an empty one."""
NEVER_SAVED_WITH_A_FIGHT = {"BestiaryEntry", "Site"}

NEVER_SAVED = {"Event.introduces", "Event.site"}

FIGHTS = [
    """
    rule fog own; link Gate Yard blind; add Ana pc vit=9 init=1 at=Gate; add Orc x2 vit=9 bm=9 init=5 squad at=Yard
    add Bo pc vit=4 at=Yard; seat ana Ana; seat bo Bo; start; attack orc1 Ana ranged force; place orc2 Gate; next
    """,
    """
    game plain; rule fog own; link Gate Yard; link Yard Hall shut; feature Yard Well; add Ana pc at=Gate
    add Orc at=Yard; add Imp at=Hall; seat ana Ana; grid auto
    """,
    """
    game plain; rule fog own; link Gate Yard blind; add Ana pc at=Gate; add Ben pc at=Yard; add Orc at=Gate
    seat ana Ana; seat ben Ben; start; auto Orc
    """,
    """
    game plain; rule fog own; grid 4x1; wall B1 C1; add Ana pc at=A1; add Ben pc at=D1; seat ana Ana; seat ben Ben
    start; paint cover A1:D1; paint floor D1
    """,
    """
    title Everything; rule sprint 4; link Gate Yard Hall; link Gate Hall one-way shut blind gap; link Yard Crypt secret
    zone Crypt unexplored note=bones; zone Gate narrow sight=short lanes=Yard spot=0,4; feature Gate Nook secret
    feature Yard Hut vantage=Gate defensible fortified hidden hindrance=3 exit roomy
    add Ana pc vit=10 md=4 wounded=1 bm=12 skills=art:2 scores=wit:1 init=9 at=Gate
    add Ben pc vit=10 bm=10 at=Gate up=1 size=large-tall flying vision=special; add Cy ally vit=3 at=Gate
    add Orc x2 vit=9 bm=9 skills=axe:3 scores=grit:2 at=Gate; add Spy ally vit=6 md=2 ambush at=Gate
    add Cask object hp=4 at=Hut; hide Ana ambush; seat ana Ana,Ben; seat me gm; action Ana,Orc* bow ranged
    action Ana knife; use Ana knife Ben force
    apart Ana orc1 afar far; apart Ana Spy near; start; delay; defeat Cy
    area burst at=Gate size=10m name=Fog except=Spy,orc1; area burst at=Gate size=5m only=Spy,orc1 name=Oil
    cast Spy Hex md=1 ongoing on=Ana turns=2; effect Ana Dazed turns=2 impairs value=2; effect Ana Marked of=Spy
    attack Ana orc1; attack orc1 Ana +1 v9 faces=2,2; defend Ana faces=0; wound Ana 1 take=ad; heal Ana 1
    attack Ben Spy,orc2 ranged; attack Spy Ana; defend Ana; attack Spy Ben ranged; defend Ben; reroll Ben 1
    @ana check Ana v0; @ana check Ben v9; @ana area burst by=Ana at=Gate size=10m; @ana roll d6 secret
    cast Ana Net md=1 ongoing impairs on=Spy,orc1 at=Gate size=10m turns=1
    group Ana,Spy,Ben protect=Ana,Spy,Ben force; group Ben,Spy; move Ben Yard sprint
    @ana pay Ben 1; note later; @ana undo; undo; wound Orc* 1; wound Ana 1; end force
    """,
    """
    rule harm apply; add Ana pc vit=9; add Orc vit=9; add Spy vit=4 secret; seat ana Ana
    attack Spy Ana; attack Orc Ana; attack Orc Ana +1 faces=2,2; @ana defend; @ana defend +1 dots=1
    """,
    """
    add Ana pc vit=9 init=1 init-dice=+2; add Orc x2 vit=9 init=5 init-dice=+1 squad; add Orc secret squad
    add Spy x2 vit=4 init=3 secret squad
    seat ana Ana; start; delay; act Orcs; next; action Ana axe; action Ana bow ranged; use Ana bow orc1
    """,
    "game plain; add Ana pc; seat ana Ana; start ask",
    """
    game kleptonomicon; grid 9x9 hex; paint cover A1; door A2 B2 secret
    add Ana pc hp=5 move=15ft at=E5; add Orc hp=4 move=9 at=G5; seat ana Ana
    zone Den cells=A1:B2; area cube by=Ana at=C3 toward=C6 size=large shift=1 up=1 true origin name=Box
    area cylinder at=C3 size=large height=2u rises name=Can; area sphere by=Ana at=C3 size=large damage=2 name=Pop
    start; move Ana E6
    effect Den Burning damage=1d6 type=fire held=Ana; effect Ana Cursed secret
    """,
    """
    game lur-asko; add Ana pc spd=8 hp=2d6 temp=2 ac=12 resist=cold immune=fire weak=acid note=cursed at=camp
    add Orc spd=7 hp=3 ac=11 resist=cold note=coward tactic=hold; seat ana Ana; check Orc
    counter Ana Fails 0/3; counter Ana,Orc Breath 1/2 reset=rest recharge=5
    """,
    """
    game plain; rule harm apply; link Gate Yard; add Ana pc hp=5 at=Gate; add Orc hp=9 ac=5 at=Yard; seat ana Ana; start
    move Ana Yard; attack Ana Orc hit=+0 damage=2 faces=1; attack Orc Ana hit=+0 vs=2 damage=5 faces=9; heal Ana 1
    """,
    """
    game saga; add Ana pc spd=5 end=5 det=5 turn=slow; add Orc spd=4 end=4 det=4 reach=2; add Spy secret
    seat ana Ana; engage Ana Orc; engage Spy Ana; pay Ana,Orc 1; title First; fight
    """,
    """
    game saga; rule harm apply; add Ana pc str=5 skills=guns:2 armor=1 luck=3 wounds=9 grave=3 fatigue=1 dying=1
    add Orc str=4 skills=axe:1 armor=2 luck=2 wounds=1; add Rat hp=40; seat ana Ana; start faces=4; luck Ana faces=1,2
    defend Ana dodge resist; defend Ana parry=2 force; defend Orc; check Orc str
    attack Ana Rat ranged skill=guns damage=2 pierce=1 ignores type=fire stun auto=2 dr=1
    """,
]


def nested(value):
    """Every struct in a value, however deep."""
    if isinstance(value, Struct):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from nested(each)


def named(kind, field):
    """Names a field as "Class.field". Those that all sheets share are listed once."""
    if issubclass(kind, SheetWithFeet) and field == "feet":
        return "SheetWithFeet.feet"
    is_shared = issubclass(kind, Sheet) and field in Sheet.__struct_fields__
    return f"{'Sheet' if is_shared else kind.__name__}.{field}"


def filled(value):
    """The fields that differ from their defaults anywhere in a value, as "Class.field"."""
    return {
        named(type(struct), field.name)
        for struct in nested(value)
        for field in fields(struct)
        if getattr(struct, field.name) != (field.default if field.default_factory is NODEFAULT else {})
    }


def dotted(table):
    return {f"{name}.{field}" for name, listed in table.items() for field in listed.split()}


@pytest.fixture(scope="module")
def moments():
    """After each line of each fight: the whole state, and what the seat is sent, each with its log."""
    found = []
    for script in FIGHTS:
        gm = GM()
        # With ids this high, no other number in a view can be taken for one.
        gm.table.fight = replace(gm.fight, counters=Counters(last_id=7000))
        for line in filter(None, map(str.strip, re.split("[;\n]", script))):
            gm(line)
            if seat := gm.fight.seat("ana"):
                view, heard = seen_by(gm.fight, gm.table.game, seat), list(gm.table.seat_log("ana").backwards())
                found.append((gm.fight, list(gm.table.journal.backwards()), view, heard))
    return found


def test_every_field_has_been_classified():
    saved = (each for each in saved_types() if each.__name__ not in NEVER_SAVED_WITH_A_FIGHT)
    assert {named(each, field) for each in saved for field in each.__struct_fields__} == dotted(SENT) | dotted(WITHHELD)


def test_exactly_the_listed_fields_reach_a_seat(moments):
    assert filled([(view, heard) for _, _, view, heard in moments]) == dotted(SENT)


def test_the_fights_do_have_something_to_withhold(moments):
    assert dotted(WITHHELD) - filled([(fight, log) for fight, log, _, _ in moments]) == NEVER_SAVED


def test_a_closed_foe_has_no_stats_or_actions(moments):
    foes = [(view, who) for _, _, view, _ in moments for who in view.combatants.values() if who.side == "foe"]
    assert {type(view.sheets[who.id]) for view, who in foes} == {game.sheet for game in GAMES.values()}
    assert filled([view.sheets[who.id] for view, who in foes]) == dotted(SENT_OF_A_CLOSED_FOE)
    assert not any(who.hp or who.id in view.actions for view, who in foes)


def test_no_hidden_id_is_anywhere_in_a_view(moments):
    for fight, _, view, _ in moments:
        sent = msgspec.json.encode(replace(view, counters=Counters())).decode()
        assert {int(number) for number in re.findall(r"\d+", sent)}.isdisjoint(hidden(fight, fight.seat("ana")))
