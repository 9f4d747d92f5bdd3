"""What happens in both twins. The lines are made from Ana's view, so they name nothing hidden."""

from tests.support.random_play import random_line
from tracker.core.words import quote

ATTACKS = {
    "narateer": ["attack {} {} ranged", "attack {} {}"],
    "saga": ["attack {} {} ranged skill=guns damage=2", "attack {} {}"],
}
ATTACKS_WITH_HIT_POINTS = ["attack {} {} ranged hit=+30 vs=1 damage=1", "attack {} {}"]
QUESTIONS = [
    "show Ogre",
    "odds 3 dr=Ogre.guile",
    "check Mira dr=Ogre.guile",
    "attack Mira Ogre ranged hit=+3 vs=guile damage=1d6 type=cold",
    "attack Mira Ogre ranged hit=+3 damage=@guile",
    "roll 1d6+@guile by=Ogre",
    "spend Ogre Rage",
    "use Ogre ",
    "use Mira bow ",
    "attack Mira ",
    "move Mira ",
    "clear Mira ",
    "range Mira Ghoul",
    "range Mira Crypt",
    "show Orc",
    "path Mira M4",
    "area burst at=M4 size=10m",
    "next",
]
"""Lines that Ana types and does not enter, since some would rightly turn out differently if she paid for the roll."""


def _attack(random, scene, who, other):
    return random.choice(ATTACKS.get(scene.game, ATTACKS_WITH_HIT_POINTS)).format(who, other)


def by_gm(random, scene, view, number):
    """Gives a script, with `;` between its lines."""
    who, other = (quote(each.name) for each in random.sample(view.roster(), 2))
    hall, crypt, stats = scene.place(random, "Hall"), scene.place(random, "Crypt"), scene.stats
    wound = f"wound {who} 1"
    if scene.game == "narateer":
        # Whether Wounds count for a waiting attack depends on the latest area, even a hidden one. It is a known sign.
        wound = f"area burst at={hall} size=2m; {wound}"
    scripts = [
        *["next force"] * 5,
        wound,
        f"{wound}; undo; redo",
        f"heal {who} 2",
        f"place Ogre {hall} force",
        f"effect {who} Marked until=start of={other}",
        f"{_attack(random, scene, who, other)} force",
        "use Ogre club Mira force",
        "attack Ghoul Mira ranged force",
        f"area burst at={hall} size=10m",
        f"add Orc {random.choice(['', 'x2'])} {stats} init=5 at={hall} force",
        f"add Imp x2 squad {stats} init=5 at={hall} force",
        f"add Orc x2 {stats} init=4 at={crypt}; place added {hall} force",
        f"add Rat x2 {stats} init=7 secret at={hall} force; reveal added",
        "defeat Ogre; revive Ogre",
        "effect Odo Blessed",
    ]
    if scene.mode == "grid":
        scripts += [f"paint difficult {hall}", "paint cover I2:L2", "paint floor B6:E6"]
    else:
        scripts += [f"link Yard Room{number}x", f"feature {hall} Ledge{number}x", f"zone {hall} rough"]
    return random.choice(scripts)


def move(random, scene):
    return f"move Mira {scene.place(random, 'Hall')}"


def by_player(random, scene, client):
    target = quote(random.choice(client.fight.roster()).name)
    usual = [
        move(random, scene),
        _attack(random, scene, "Mira", target),
        f"use Mira bow {target}",
        "defend Mira",
        f"area burst by=Mira at={scene.place(random, 'Hall')} size=6m",
    ]
    return random.choice(usual) if random.random() < 0.5 else random_line(random, client, client.player)
