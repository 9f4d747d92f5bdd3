"""Plays the twins side by side, and fails at the first thing that tells them apart."""

from itertools import zip_longest
from random import Random

from tests.support.gm import GM
from tests.support.twins import given, open_lines, secret_lines
from tracker.clients.local import LocalClient
from tracker.clients.view_as import ViewAsClient
from tracker.core.structs import replace
from tracker.hosting.protocol import Update
from tracker.hosting.publisher import Publisher
from tracker.visibility.secrets import hidden


class Twin:
    def __init__(self, save, game):
        self.save, self.gm, self.updates = save, GM(save), []
        self.gm(f"game {game}")
        self.table, fight = self.gm.table, self.gm.fight
        counters, turns = (
            replace(fight.counters, last_id=given.FIRST_ID),
            replace(fight.turns, serial=given.FIRST_SERIAL),
        )
        self.table.commit(replace(fight, counters=counters, turns=turns), "", self.gm.reply.events, None)
        self.client = ViewAsClient(LocalClient(self.table), "ana")
        self._publisher = Publisher(self.table, self.updates.append, print)

    def publish(self):
        """Returns the updates that Ana is sent now."""
        self.updates.clear()
        self._publisher.set_online(("ana",))
        return self.updates

    def run(self, line, seat, seed):
        """Runs the line, and then passes over any hidden turns, whose pause is a known sign."""
        self.table.random.seed(seed)
        reply = self.table.run(line, seat)
        fight = self.table.fight
        while fight.active and hidden(fight, fight.seat("ana")).issuperset(fight.turns.takers):
            self.table.random.seed(seed)
            self.gm("next force")
            fight = self.table.fight
        return reply


class Twins:
    def __init__(self, scene, seed, folder):
        self.scene, self.random = scene, Random(f"{scene} {seed}")
        self.plain, self.secretive = self.both = [Twin(folder / f"{name}.jsonl", scene.game) for name in "ab"]
        self.script = []
        """The lines so far, to explain a failure. Those of the secretive twin alone are marked."""
        self.secrets = self.actions = 0

    def play(self, steps):
        with self.plain.table.journal, self.secretive.table.journal:
            self._prepare()
            for number in range(steps):
                self._in_secret(secret_lines.in_play(self.random, self.scene, self.secretive.gm, number))
                self._type(self.random.choice(open_lines.QUESTIONS))
                self._in_the_open(number)
            self._compare([given.afterwards(twin.client, twin.save) for twin in self.both])

    def _prepare(self):
        seats = "seat ana Mira; seat ben Odo"
        steps = [self.scene.set_up(self.random), seats, self.scene.leave_cellar()]
        # A seat that is made late has no memory of its own, and one that is made early is not yet connected.
        if self.random.random() < 0.5:
            steps.append(steps.pop(1))
        for script in steps:
            self.script.append(script)
            for twin in self.both:
                twin.gm(script)
            self._in_secret(
                secret_lines.preparation(self.random, self.scene, self.secretive.gm, len(self.script)), is_online=False
            )
        self._run("start")

    def _in_the_open(self, number):
        random, scene, client, chance = self.random, self.scene, self.plain.client, self.random.random()
        if chance < 0.5:
            self._run(open_lines.by_gm(random, scene, client.fight, number))
        elif chance < 0.6:
            if self._run(open_lines.move(random, scene), "ana").entry:
                self._in_secret(secret_lines.note(random, scene))
                self._run("undo", "ana")
        else:
            line = open_lines.by_player(random, scene, client)
            self._type(line)
            # An undo after a secret change and the pause after her own turn are known signs.
            if line.split()[0] not in ("undo", "next", "delay", "act"):
                self._run(line, "ana")

    def _in_secret(self, script, *, is_online=True):
        for line in script.split("; "):
            self.script.append(f"(secret) {line}")
            if not self.secretive.table.run(line).ok:
                return
            self.secrets += 1
            if is_online:
                assert not self.secretive.publish(), self._explained(f"Ana was sent {self.secretive.updates}")

    def _type(self, line):
        cut = self.random.choice([len(line), line.rfind(" ") + 1, self.random.randint(0, len(line))])
        self._compare([given.while_typing(twin.client, line, cut) for twin in self.both], f"typing {line}")

    def _run(self, script, seat=None):
        for line in script.split("; "):
            self.script.append(f"@{seat} {line}" if seat else line)
            seed, results, replies = self.random.random(), [], []
            for twin in self.both:
                replies.append(twin.run(line, seat, seed))
                messages = twin.publish()
                entries = [entry for each in messages if isinstance(each, Update) for entry in each.entries]
                results.append(given.sent(twin.client.fight, entries, replies[-1] if seat else None))
                results[-1]["other messages"] = repr([each for each in messages if not isinstance(each, Update)])
            self._compare(results)
            self.actions += bool(seat and replies[0].entry)
            if not replies[0].ok:
                break
        return replies[0]

    def _compare(self, results, doing=""):
        plain, secretive = results
        assert plain.keys() == secretive.keys()
        for label, text in plain.items():
            if text != secretive[label]:
                pairs = enumerate(zip_longest(text, secretive[label]))
                start = max(0, next(at for at, (one, other) in pairs if one != other) - 100)
                one, other = (each[label][start : start + 300] for each in results)
                raise AssertionError(self._explained(f"{doing} {label} differs:\n  {one}\n  {other}"))

    def _explained(self, fault):
        return "\n".join([*self.script, fault])
