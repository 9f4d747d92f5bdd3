"""Zone maps that are hard to fit on a screen, as scripts."""

from random import Random

EIGHT_ZONES = """game lur-asko
link Approach Arch Square Chapel Apse
link Approach Marsh Kilns Square
link Chapel Tomb shut secret
link Kilns Chapel gap
zone Marsh rough restricted
zone Approach easy wide-open
zone Arch narrow
zone Square wide-open lanes=Arch
zone Chapel confining
zone Kilns rough confining
zone Tomb narrow terrible
zone Apse easy
feature Square Belltower vantage fortified access=climb
feature Kilns Flue access=fall
feature Marsh Den hidden defensible
feature Chapel Loft defensible access=difficult
add Edda pc spd=8 hp=12 init=17 at=Approach
add Finn pc spd=7 hp=18 init=9 at=Approach
add Zealot x4 spd=5 hp=5 init=11 at=Arch
add Archer spd=6 hp=7 init=14 at=Belltower
add Abbot spd=4 hp=15 init=3 at=Loft
start"""


def branching(zones, seed=0):
    """A map of zones named r00, r01 and so on, with a pc in the first and three foes in the last."""
    random = Random(seed)
    links = [f"link r{random.randrange(max(n - 6, 0), n):02} r{n:02}" for n in range(1, zones)]
    people = ["add Edda pc hp=9 init=9 at=r00", f"add Imp x3 hp=2 init=1 at=r{zones - 1:02}"]
    return "\n".join(["game plain", *links, *people, "start"])
