"""Small fights made at random, in every game and mode, with most of what the tactics must cope with."""

from random import Random

from tests.support.gm import GM
from tracker.core.tactics import TACTICS

HIT_POINT_ACTIONS = (
    "axe hit=+4 damage=1d8+2",
    "pike reach hit=+3 damage=1d6 times=2",
    "bow ranged range=12m hit=+4 damage=1d6+1",
    "sling ranged hit=+2 damage=1d4 type=cold",
    "Breath shape=cone size=6m save=dex dr=11 damage=2d6 half spends=Charge",
    "Blast size=8m range=20m save=dex dr=11 damage=2d4 type=fire",
    "Box shape=cube size=3m save=dex dr=11 damage=1d6",
    "Hex range=10m save=dex dr=12 damage=1d6",
    "club damage=1d4",
)
SHEETS = {
    "plain": ("hp=2d4+1 ac=11 move=4 scores=dex:1", HIT_POINT_ACTIONS),
    "lur-asko": ("hp=2d4+1 ac=11 spd=9 scores=dex:1", HIT_POINT_ACTIONS),
    "kleptonomicon": ("hp=2d4+1 ac=6 scores=dex:1", (*HIT_POINT_ACTIONS, "Zap magic hit=+2 damage=1d6")),
    "narateer": (
        "vit=4 md=1 bm=10 skills=blades:2,dodge:1,casting:2",
        (
            "sword skill=blades",
            "pike reach times=2",
            "bow ranged range=20m skill=blades",
            "Blaze md=2 skill=casting size=small range=20m",
            "Bolt md=1 skill=casting range=20m spends=Charge",
            "Ward md=1 ongoing",
        ),
    ),
    "saga": (
        "str=4 dex=4 end=4 skills=melee:2,guns:2 armor=1",
        (
            "club skill=melee damage=@str-2",
            "gun ranged range=9m skill=guns damage=3 auto=2",
            "prod skill=melee damage=1 stun",
        ),
    ),
}
ZONES = ("Gate", "Yard", "Hall", "Well", "Loft")


def _zones(random):
    yield f"link {' '.join(ZONES)}"
    yield f"link {' '.join(random.sample(ZONES, 2))} {random.choice(['shut', 'gap', 'blind', 'one-way', 'secret', ''])}"
    yield f"link Yard Hall {random.choice(['shut', ''])}"
    yield f"zone {random.choice(ZONES)} {random.choice(['narrow', 'confining', 'rough', 'terrible', 'wide-open'])}"
    yield f"feature Hall Nook {random.choice(['hidden', 'access=difficult', 'access=climb', 'defensible'])}"


def _grid(random):
    yield f"grid 9x6 {random.choice(['', '', 'hex'])}"
    yield f"rule diagonal {random.choice(['1', 'alternate', 'exact', 'none'])}"
    yield f"paint {random.choice(['wall', 'obstacle', 'difficult'])} D3:D4"
    if random.random() < 0.5:
        yield "wall E1:E6 F1:F6"
        yield "door E2:E3 F2:F3"


def _lines(random):
    game, mode = random.choice(list(SHEETS)), random.choice(["story", "zones", "grid"])
    stats, actions = SHEETS[game]
    yield f"game {game}"
    yield f"rule fog {random.choice(['off', 'off', 'party'])}"
    yield from {"story": lambda _: (), "zones": _zones, "grid": _grid}[mode](random)
    cells = {"pc": random.sample(["A1", "A5", "B3"], 2), "foe": random.sample(["G1", "H3", "G5"], 2)}
    names = {"pc": ["Ana", "Old Ben"][: random.randint(1, 2)], "foe": ["Imp", "Ogre"][: random.randint(1, 2)]}
    for side in names:
        for name, cell in zip(names[side], cells[side], strict=False):
            place = {"story": side, "zones": random.choice([*ZONES, "Nook"]), "grid": cell}[mode]
            extra = random.choice(
                ["", "", "flying up=2", "secret" if side == "foe" else "", "size=large" if name == "Ogre" else ""]
            )
            yield f'add "{name}" {side} {stats} init=1d20 at={place} tactic={random.choice(list(TACTICS))} {extra}'
            yield f'counter "{name}" Charge 1 recharge=5'
            for action in random.sample(actions, random.randint(0, 3) or 1):
                yield f'action "{name}" {action}'
            if actions is HIT_POINT_ACTIONS and random.random() < 0.3:
                yield f'action "{name}" dart ranged range=3m hit=+3 damage=1d4'
                yield f'action "{name}" stone ranged range=30m hit=+3 damage=1'
                yield f'action "{name}" Volley combo=stone,dart:2'
    if mode == "grid" and random.random() < 0.3:
        yield "add Crate object hp=3 at=C5"
    if random.random() < 0.1:
        yield "area burst by=Imp at=Ana size=5m damage=1 name=Slam force"
    if mode == "story" and random.random() < 0.5:
        yield f"apart Ana Imp {random.choice(['3m', '25m', 'upstairs far'])}"
    if random.random() < 0.2:
        yield f"effect Ana {random.choice(['Slowed', 'Weakened', 'Burning damage=1', 'Stunned turns=1'])}"
    if len(names["foe"]) > 1 and random.random() < 0.3:
        yield "squad Imp,Ogre Pack"


def skirmish(seed):
    gm = GM(seed=seed)
    for line in _lines(Random(seed)):
        gm(line)
    return gm
