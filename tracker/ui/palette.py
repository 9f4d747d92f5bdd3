"""The command palette, filled from the command table and the screen's keys."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tracker.ui.keys import KEYS

if TYPE_CHECKING:
    from tracker.ui.screens.fight import FightScreen


class Commands(Provider):
    def _rows(self) -> Iterator[tuple[str, Content, Callable[[], None]]]:
        screen = cast("FightScreen", self.screen)

        def chosen(job: Callable[[], None]) -> None:
            screen.console.message = []
            job()
            screen.redraw()

        def row(key: str, name: str, summary: str) -> Content:
            return Content.assemble((f"{key:<3}", "bold $accent"), (f"{name:<10}", "bold"), summary)

        for each in (verb for verb in screen.client.game.commands.values() if verb.is_for(screen.client.player)):
            shown = row(each.key, each.verb, each.summary)
            yield f"{each.verb} {each.summary}", shown, partial(chosen, partial(screen.begin, each))
        for key in KEYS:
            if key.in_palette and not (key.at_host and screen.client.is_remote):
                yield key.summary, row(key.label, "", key.summary), partial(chosen, partial(screen.press, key.keys[0]))

    async def discover(self) -> Hits:
        for text, shown, job in self._rows():
            yield DiscoveryHit(shown, job, text)

    async def search(self, query: str) -> Hits:
        """Every word typed must be there, and a verb that starts that way comes first."""
        words = query.lower().split()
        for at, (text, shown, job) in enumerate(self._rows()):
            if all(word in text.lower() for word in words):
                yield Hit(0.5 + 0.5 * text.lower().startswith(query.lower()) - at / 1000, shown, job, text)
