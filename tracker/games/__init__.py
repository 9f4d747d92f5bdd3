"""The games, one folder each. `common` and `zone_rules` hold the rules that they share."""

from tracker.core.game import Games
from tracker.games.kleptonomicon import KLEPTONOMICON
from tracker.games.lur_asko import LUR_ASKO
from tracker.games.narateer import NARATEER
from tracker.games.plain import PLAIN
from tracker.games.saga import SAGA

GAMES: Games = {game.name: game for game in (NARATEER, LUR_ASKO, KLEPTONOMICON, SAGA, PLAIN)}
