"""A table for tests to type at."""

import json

from tracker.games import GAMES
from tracker.store.writer import Writer
from tracker.table.table import Table


class GM:
    def __init__(self, save=None, seed=1):
        self.table = Table(Writer.open(save, GAMES) if save else Writer.in_memory(GAMES), seed)

    @property
    def fight(self):
        return self.table.fight

    @property
    def offers(self):
        return [offer.line for offer in self.reply.offers]

    def __call__(self, script):
        """Run lines, or commands parted by `;`, that must all succeed. Returns the last one's data."""
        for line in filter(None, map(str.strip, script.replace(";", "\n").splitlines())):
            self.reply = self.table.run(line)
            assert self.reply.ok, f"{line}: {self.reply.text}"
        return json.loads(json.dumps(self.reply.data))

    def text(self, script):
        self(script)
        return self.reply.text

    def refused(self, line, kind):
        """Returns the refusal's text, having checked its kind and that nothing changed."""
        before = self.fight, len(self.table.journal)
        reply = self.table.run(line)
        assert reply.refusal, f"{line} was allowed: {reply.text}"
        assert reply.refusal.kind == kind, reply.text
        assert (self.fight, len(self.table.journal)) == before
        assert "\n" not in reply.text
        return reply.text

    def dice(self, who):
        """Their dice as counts, less the states that have none."""
        return {state: dice for state, dice in self(f"show {who}")["dice"].items() if dice}

    def effects(self, who):
        return self(f"show {who}")["effects"]

    def turns(self, amount):
        return [self("next")["active"] for _ in range(amount)]
