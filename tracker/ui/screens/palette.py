"""The command palette: a searchable list of the entries that it is given."""

from collections.abc import Sequence

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider

from tracker.ui.palette import PaletteEntry


def palette_of(entries: Sequence[PaletteEntry]) -> CommandPalette:
    class Entries(Provider):
        async def discover(self) -> Hits:
            for entry in entries:
                yield DiscoveryHit(entry.shown, entry.choose, entry.text)

        async def search(self, query: str) -> Hits:
            """An entry must hold every word that was typed. Those that start with the query come first."""
            words = query.lower().split()
            for at, entry in enumerate(entries):
                text = entry.text.lower()
                if all(word in text for word in words):
                    score = 1.0 if text.startswith(query.lower()) else 0.5
                    yield Hit(score - at / 1000, entry.shown, entry.choose, entry.text)

    return CommandPalette([Entries])
