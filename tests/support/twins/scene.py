"""The fight that both twins begin with.

Mira, whom Ana plays, is in the hall. Nobody ever sees into the crypt. Mira has been in the cellar and shut its door,
so under fog she remembers it. Under `rule fog own`, Odo is still in there.
"""

from random import Random

from msgspec import Struct

from tracker.games import GAMES

CELLS = {"Hall": ("EFGHI", "23456"), "Cellar": ("ABC", "23456"), "Crypt": ("LMN", "23456")}
"""The columns and rows that the generated lines use in each room of the grid."""
MAPS = {
    "zones": "mode zones; link Cellar Hall Yard; link Hall Crypt shut; link Crypt Vault; zone Vault unexplored",
    "grid": "grid 15x7; mode grid; wall C1:C7 D1:D7; door C4 D4; open C4 D4; wall J1:J7 K1:K7; door J4 K4",
}


class Scene(Struct, frozen=True):
    game: str
    mode: str
    fog: str

    def __str__(self):
        return f"{self.game}-{self.mode}-{self.fog}"

    @property
    def stats(self):
        return GAMES[self.game].sample_stats

    def place(self, random: Random, room):
        if self.mode == "grid":
            return "".join(map(random.choice, CELLS[room]))
        return random.choice({"Hall": ["Hall", "Yard"], "Cellar": ["Cellar"], "Crypt": ["Crypt", "Vault"]}[room])

    def rooms_out_of_sight(self):
        return ["Crypt"] if self.fog == "off" else ["Crypt", "Cellar"]

    def set_up(self, random: Random):
        is_grid, stats = self.mode == "grid", self.stats
        lines = [MAPS[self.mode], f"rule fog {self.fog}", f"rule harm {random.choice(['offer', 'apply'])}"]
        if self.fog == "off":
            lines.append("zone Crypt unexplored cells=K1:O7" if is_grid else "zone Crypt unexplored")
        odos_room = "Cellar" if self.fog == "own" else "Hall"
        lines += [
            f"add Mira pc {stats} init=15 at={self.place(random, 'Cellar')}",
            f"add Odo pc {stats} init=9 at={self.place(random, odos_room)}",
            f"add Ogre {stats} init=12 at={'G1' if is_grid else 'Hall'}",
            f"add Rat x2 {stats} init=6 at={'H7:I7' if is_grid else 'Yard'}",
            f"add Ghoul {stats} init=3 at={self.place(random, 'Crypt')}",
            "action Mira bow ranged; action Ogre club ranged; counter Mira Slots 3",
        ]
        return "; ".join(lines)

    def leave_cellar(self):
        return "place Mira F1; shut C4 D4" if self.mode == "grid" else "place Mira Hall; shut Cellar Hall"


SCENES = [Scene(game, mode, fog) for game in GAMES for mode in MAPS for fog in ("off", "party", "own")]
