"""Plausible commands, made from the command table, for playing random fights."""

from tracker.core.commands.kinds import Context
from tracker.core.words import quote

NAMES = ("Ana", "Imp", "Gate", "Yard", "Hall", "Den", "Ward", "Weakened", "Slowed", "bow")
WORDS = {
    "N": ("1", "1", "2", "3", "0"),
    "N[/MAX]": ("5", "2/9"),
    "DICE": ("1d6", "7", "2d4!"),
    "DISTANCE": ("5m", "10m", "20m", "4sp"),
    "WxH": ("9x9", "20x12"),
    "METRES": ("12",),
    "NAME:N,…": ("art:2",),
    "N|WHO.SCORE": ("1", "2"),
    "POSITIONS|misses": ("1", "misses"),
    "KINDS": ("ad", "md", "used"),
}


def _word(random, param, context):
    label = param.kind.label
    if context.fight.grid and ("CELL" in label or (label.endswith("PLACE") and context.fight.setup.mode == "grid")):
        return f"{random.choice('ABCDEFGHIJ')}{random.choice('3456')}"
    known = [*WORDS.get(param.kind.label, ()), *param.kind.complete(context)]
    return random.choice(known if known and random.random() < 0.85 else [*known, *NAMES])


def playable(game, seat=None, fight=None):
    """Not `host`: a random address is no place for a test to listen, nor a random name for a file to write.

    Not `forecast` either, which takes many seconds.
    """
    return [
        command
        for command in game.commands.values()
        if command.verb not in ("host", "script", "saveas", "forecast") and command.is_for(seat, fight)
    ]


def random_line(random, table, seat=None):
    commands = playable(table.game, seat, table.fight)
    command = random.choice([*commands, *(each for each in commands if each.key)])
    if command.verb == "add" and random.random() < 0.7:
        marks = random.choice(["pc", "pc", "foe", "x2 squad"])
        return f"add {random.choice(NAMES[:2])} {table.game.sample_stats} {marks} init=1d6"
    words, line = {}, [command.verb]
    for param in command.arguments:
        if seat and param.key == "who" and random.random() < 0.9:
            words["who"] = table.fight.combatants[random.choice(seat.plays)].name
            line.append(quote(words["who"]))
        elif param.required or random.random() < 0.6:
            words[param.key] = _word(random, param, Context(table.fight, table.games, words))
            line.append(quote(words[param.key]))
    for key, param in command.options.items():
        if param.required or random.random() < 1.3 / (len(command.options) + 2):
            line.append(f"{key}={quote(_word(random, param, Context(table.fight, table.games, words)))}")
    return " ".join(line + ["force"] * (not seat and random.random() < 0.4))
