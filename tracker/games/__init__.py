"""The games, one folder each. `common` and `traits` hold the rules that they share."""

from tracker.core.game import Games
from tracker.games.lur_asko import LUR_ASKO
from tracker.games.narateer import NARATEER

GAMES: Games = {game.name: game for game in (NARATEER, LUR_ASKO)}
