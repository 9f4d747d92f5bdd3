"""What the GM does in only one of the twins. Each function gives a script, with `;` between its lines."""

from tracker.core.words import quote
from tracker.visibility.secrets import hidden


def preparation(random, scene, gm, number):
    """Gives set-up that leaves nothing to see, though it was in the open while it was made."""
    stats, hall, crypt = scene.stats, scene.place(random, "Hall"), scene.place(random, "Crypt")
    # Once there is a seat, copies in the open count as met, since its player may be watching.
    name = "Wolf" if gm.fight.seats else "Orc"
    return random.choice(
        [
            f"add Lich{number}x {stats} at={hall}; hide added",
            f"add Dragon {stats} init=1d20 at={hall}; undo",
            f"add Dragon {stats} at={hall}; remove added",
            f"add Orc x3 {stats} at={crypt}",
            f"add {name} x2 {stats}; place added {crypt}",
            "rename Ogre Mimic; rename Mimic Ogre",
            "effect Ogre Cursed; hide Ogre Cursed",
            "effect Mira Doomed; clear Mira Doomed",
            "title The traitor; undo",
        ]
    )


def note(random, scene):
    lines = ["note a trap", "roll 2d6 secret", 'set Ogre note="a coward"', "set Mira note=cursed"]
    if scene.mode == "zones":
        lines += ['zone Hall note="a trap"', "zone Crypt note=gold"]
    return random.choice(lines)


def _copies(random, scene, gm, number):
    room = random.choice(scene.rooms_out_of_sight())
    # A copy that Ben has seen takes its number for everyone.
    name = "Bat" if (room, scene.fog) == ("Cellar", "own") else random.choice(["Orc", "Rat"])
    marks = random.choice(["", "x3", "x2 squad"])
    return random.choice(
        [
            f"add {name} {marks} {scene.stats} init=1d20 at={scene.place(random, room)}",
            f"add {name} {marks} {scene.stats} init=1d20 secret at={scene.place(random, 'Hall')}",
        ]
    )


def _hidden_foes(random, scene, gm, number):
    unseen = hidden(gm.fight, gm.fight.seat("ana"))
    foes = [who for who in gm.fight.roster() if who.id in unseen and who.name != "Ghoul"]
    foes = [who for who in foes if not who.name.startswith("Spy")]
    if not foes:
        return _copies(random, scene, gm, number)
    who, crypt = quote(random.choice(foes).name), scene.place(random, "Crypt")
    spy, out_of_sight = f"Spy{number}x", scene.place(random, scene.rooms_out_of_sight()[-1])
    # A squad takes the place of its first member, so one who came before the Ogre would move it for all to see.
    last_to_act = f"add {spy} {scene.stats} init=0 at={out_of_sight}"
    ogres_place = next(gm.fight.position(each) for each in gm.fight.roster() if each.name == "Ogre")
    return random.choice(
        [
            f"wound {who} 1; effect {who} Dazed turns=2",
            f"place {who} {crypt} force",
            f"defeat {who}",
            f"remove {who}",
            f"rename {who} Shade{number}x",
            f"set {who} init={random.randint(1, 20)}",
            f"attack {who} Ghoul ranged force",
            f"area burst by={who} at={crypt} size=2m name=Gas{number}x force",
            f"group {who},Ghoul force",
            f"{last_to_act}; squad {who},{spy}",
            f"{last_to_act}; squad Ogre,{spy} Gang{number}x; rename Gang{number}x Mob{number}x; unsquad {spy}",
            f"{last_to_act}; squad Ogre,{spy}",
            f"attack {who} Ogre ranged force" if scene.fog == "off" else f"heal {who} 1",
            f"add {spy} {scene.stats} secret at={ogres_place} force; group Ogre,{spy} force",
        ]
    )


def _map_edits(random, scene, gm, number):
    there = scene.place(random, random.choice(scene.rooms_out_of_sight()))
    if scene.mode == "grid":
        pair = f"{there} {there[0]}{int(there[1]) + 1}"
        return random.choice(
            [
                f"paint {random.choice(['wall', 'difficult', 'cover', 'floor'])} {there}",
                f"wall {pair}",
                f"door {pair}; open {pair}",
                f"door {pair} secret; unwall {pair}",
            ]
        )
    return random.choice(
        [
            f"zone {there} {random.choice(['rough', 'narrow', 'restricted'])}",
            f"feature {there} Altar{number}x vantage",
            f"effect {there} Smoke",
            f"zone Den{number}x unexplored; link Vault Den{number}x",
            f"zone Pit{number}x secret; link Hall Pit{number}x; add Orc {scene.stats} init=1d20 at=Pit{number}x",
            f"feature Hall Nook{number}x secret vantage",
            "shut Crypt Vault; open Crypt Vault",
            "link Yard Vault secret",
        ]
    )


def _areas(random, scene, gm, number):
    """Gives an area of nobody's, on ground that is out of sight."""
    crypt, name = scene.place(random, "Crypt"), f"Mist{number}x"
    size = random.choice(["2m", "10m"]) if scene.mode == "zones" else "2m"
    burst = f"area burst size={size} except=Ghoul"
    scripts = [
        f"{burst} at={crypt} damage=1d2",
        f"{burst} at={crypt} name={name}",
        f"{burst} at={crypt} name={name}; {random.choice(['cancel', 'resolve'])} {name}",
    ]
    if (scene.mode, scene.fog) == ("zones", "party"):
        scripts.append(f"rename Cellar Lair; {burst} at=Lair name={name}; rename Lair Cellar")
    return random.choice(scripts)


def _secret_allies(random, scene, gm, number):
    return f"add Spy{number}ally ally secret {scene.stats} init=0 at={scene.place(random, 'Crypt')}"


def _closed_sheets(random, scene, gm, number):
    amount = random.randint(1, 4)
    return random.choice(
        [
            f"set Ogre scores=guile:{amount}",
            f"set Ogre ac={amount}",
            f"set Ogre {random.choice(['resist', 'immune', 'weak'])}=cold",
            f"counter Ogre Rage {amount} reset=turn; spend Ogre Rage",
            "counter Ogre Breath 1 recharge=5; spend Ogre Breath",
            "counter Ogre Fails 0/3; gain Ogre Fails",
            f"action Ogre spit{number}x ranged",
            "action Ogre bite reach; forget Ogre bite",
        ]
    )


def _secret_effects(random, scene, gm, number):
    who = random.choice(["Mira", "Ogre", "Odo", "Mira,Ogre"])
    options = random.choice(["", "turns=1", "until=start of=Mira", "held=Ogre", "held=Mira", "value=2", "until=end"])
    return f"effect {who} Hex{number}x secret {options}"


def _notes(random, scene, gm, number):
    return note(random, scene)


def in_play(random, scene, gm, number):
    people = [_copies, _hidden_foes, _hidden_foes, _secret_allies]
    kind = random.choice([*people, _map_edits, _areas, _closed_sheets, _secret_effects, _notes])
    return kind(random, scene, gm, number)
