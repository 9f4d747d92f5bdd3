"""One version of the fight that is forecast, and its runs so far."""

from collections.abc import Callable
from threading import Lock

from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.tactics import Caveats
from tracker.forecast.assumptions import caveats_of
from tracker.forecast.failures import explained
from tracker.forecast.playout import Playouts
from tracker.forecast.result import Forecast
from tracker.forecast.standing import is_over
from tracker.forecast.tally import Tally
from tracker.forecast.wording import ALREADY_OVER


class Version:
    """It is quick to create. Changing the fight and finding its caveats are slow, so they are left to `prepare`."""

    def __init__(self, fight: Fight, games: Games, seed: int, changed: Callable[[], Fight] | None = None) -> None:
        """`changed` makes the fight that is to be played, if that is not the one given."""
        self.fight, self.tally = fight, Tally(seed)
        self._games, self._changed = games, changed
        self._is_over = changed is None and is_over(fight, games)
        self._caveats = Caveats([], {}, [], [])
        self._playouts: Playouts | None = None
        self._lock = Lock()

    def prepare(self) -> Playouts:
        """Any thread may call it, and only the first call does the work. Raises ForecastFailed."""
        with self._lock:
            if self._playouts is None:
                with explained("Setting up the forecast"):
                    fight = self._changed() if self._changed else self.fight
                    playouts, has_ended = Playouts(fight, self._games), is_over(fight, self._games)
                    caveats = Caveats([], {}, [ALREADY_OVER], []) if has_ended else caveats_of(fight, playouts)
                self.fight, self._is_over, self._caveats, self._playouts = fight, has_ended, caveats, playouts
            return self._playouts

    def forecast(self) -> Forecast:
        return self.tally.forecast(self.fight, self._caveats, is_over=self._is_over)
