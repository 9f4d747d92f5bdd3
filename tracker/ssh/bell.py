"""Calls a player who is looking at another window, by the terminal's bell and the window's title."""

from collections.abc import Mapping, Sequence

from tracker.clients.calls import calls_to
from tracker.core.words import CONTROL, printable
from tracker.ssh.clients import RemoteClient
from tracker.store.format import Entry

RING = "\a"
SAVE_TITLE = "\x1b[22;0t"
RESTORE_TITLE = "\x1b]0;\x1b\\\x1b[23;0t"
"""It blanks the title first, for terminals that cannot save one."""
LONGEST_TITLE = 80


def is_bell_wanted(environment: Mapping[str, str]) -> bool:
    return environment.get("TRACKER_BELL", "").lower() not in ("off", "no", "0", "false")


def title_code(text: str) -> str:
    """It ends with ST rather than BEL, so that nothing takes it for a ring."""
    return f"\x1b]0;{printable(CONTROL.sub('', text))[:LONGEST_TITLE]}\x1b\\"


class Bell:
    """One connection's bell and title. What was already waiting when it joined does not ring."""

    def __init__(self, client: RemoteClient, *, is_on: bool) -> None:
        self._client, self.is_on = client, is_on
        self._fight, self._requests = client.fight, client.requests
        self._calls, self._alerts = calls_to(client), client.alerts_received
        self._title = ""

    def ring(self, entries: Sequence[Entry]) -> str:
        """Returns the bell's code if anything new waits for the seat. `entries` are those that have just come."""
        client, before = self._client, {(call.kind, call.subject) for call in self._calls}
        if client.fight is not self._fight or client.requests != self._requests:
            self._fight, self._requests, self._calls = client.fight, client.requests, calls_to(client)
        is_new = any((call.kind, call.subject) not in before for call in self._calls)
        has_alert, self._alerts = client.alerts_received != self._alerts, client.alerts_received
        return RING if self.is_on and (is_new or has_alert or self._is_attacked_again(entries)) else ""

    def _is_attacked_again(self, entries: Sequence[Entry]) -> bool:
        """One hint stands for every attack that waits, so a further one shows only in the log."""
        player = self._client.player
        if player is None or all(call.kind != "hint" for call in self._calls):
            return False
        events = (event for entry in entries if entry.seat != player.name for event in entry.events)
        return any(claim.victim in player.plays and not claim.missed for event in events for claim in event.claims)

    def retitle(self) -> str:
        """Returns the codes that bring the window's title up to date."""
        headlines = [call.headline for call in self._calls]
        if self._client.alert:
            # What the table is waiting for comes before news.
            headlines.append(self._client.alert.headline)
        if not (self.is_on and headlines):
            return self.restore_title()
        title, before = f"{headlines[0]} - tracker", self._title
        self._title = title
        if title == before:
            return ""
        return title_code(title) if before else SAVE_TITLE + title_code(title)

    def restore_title(self) -> str:
        before, self._title = self._title, ""
        return RESTORE_TITLE if before else ""
