"""The parts of the screen that only a review has: the timeline and the statistics."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from rich.cells import cell_len

from tracker.core.game import Game, Games
from tracker.core.words import Line
from tracker.review.chapters import Chapter
from tracker.review.statistics import Statistics, Strength
from tracker.review.tables import table_of
from tracker.ui.draw.text import fit, shorten, width

LONGEST_HEADING = 8
SHORTEST_TITLE = 8
"""A fight with fewer columns than this on the timeline is labelled by its number alone."""


def _fight_label(fight: Chapter, room: int) -> Line:
    """Names the fight as fully as there is room for."""
    title, number = fight.final.setup.title, str(fight.number)
    if cell_len(fight.heading) <= room:
        return [(fight.heading, "strong")]
    if title and room >= SHORTEST_TITLE:
        return shorten([(f"{number}: {title}", "strong")], room)
    return [(number, "strong")] if len(number) <= room else []


def timeline(
    rounds: Sequence[tuple[int, int]], at: int, entries: int, columns: int, fights: Sequence[Chapter] = ()
) -> list[Line]:
    """Draws a track with entry `at` marked on it, over the names of the fights and the numbers of the rounds.

    Each of `rounds` is the entry at which a round began, and that round's number. A fight that fills the whole log is
    not marked. Where a fight's name and a round's number would meet, the round keeps only its tick.
    """

    def place(n: int) -> int:
        return n * (columns - 1) // max(entries, 1)

    track = ["─"] * columns
    labels: dict[int, Line] = {}
    free = 0
    for n, number in rounds:
        label = f"R{number}"
        if place(n) >= free:
            track[place(n)], free = "┬", place(n) + len(label) + 1
            labels[place(n)] = [(label, "muted")]
    marked = [fight for fight in fights if fight.first > 1 or fight.last < entries]
    starts = {place(fight.first) if fight.first > 1 else 0: fight for fight in marked}
    for start, following in pairwise([*starts, columns + 1]):
        track[start] = "┳"
        name = _fight_label(starts[start], following - start - 1)
        end = start + width(name)
        labels = {left: each for left, each in labels.items() if left + width(each) < start or left > end}
        labels[start] = name
    below: Line = []
    for left in sorted(labels):
        below = [*fit(below, left), *labels[left]]
    here = place(at)
    return [[("".join(track[:here]), "turn"), ("◆", "heading"), ("".join(track[here + 1 :]), "frame")], below]


def evening_rows(found: Statistics, games: Games, columns: int) -> list[Line]:
    """Draws the statistics of each fight, and if there are several, the totals of them all."""
    game = games[found.fights[-1].game]
    if len(found.fights) == 1:
        return statistics_rows(found, game, columns)
    lines: list[Line] = []
    for fight in found.fights:
        rows = statistics_rows(Statistics(fight.combatants, fight.strength), games[fight.game], columns)
        lines += [[(f"Fight {fight.fight}: {fight.title}", "strong")], *rows, []]
    return [
        *lines,
        [("The whole evening", "strong")],
        *statistics_rows(Statistics(found.combatants, []), game, columns),
    ]


def statistics_rows(found: Statistics, game: Game, columns: int) -> list[Line]:
    """Draws the table of combatants, and then the chart of each side's strength."""
    headings, *rows = table_of(found, game)
    longest_name = max(cell_len(row[0]) for row in (headings, *rows))
    # A long heading takes two rows, so that the table stays narrow.
    parts = (title.rpartition(" ") if len(title) > LONGEST_HEADING else ("", "", title) for title in headings)
    above, _, below = zip(*parts, strict=True)
    widths = [max(map(len, cells)) + 2 for cells in zip(above, below, *rows, strict=True)][1:]
    room_for_names = max(columns - sum(widths), 10)
    name_width = min(longest_name, room_for_names)

    def drawn(row: Sequence[str], name_role: str, figures_role: str) -> Line:
        figures = "".join(cell.rjust(width) for cell, width in zip(row[1:], widths, strict=True))
        return [*fit([(row[0], name_role)], name_width), (figures, figures_role)]

    lines = [drawn(row, "heading", "heading") for row in (above, below) if any(row)]
    lines += [drawn(row, tally.side, "") for row, tally in zip(rows, found.combatants, strict=True)]
    if found.strength:
        lines += [[], *strength_rows(found.strength, columns)]
    return lines


def strength_rows(strength: list[Strength], columns: int) -> list[Line]:
    """Draws a row for each round, with a bar for the party and a bar for the foes."""
    longest_bar = min((columns - 22) // 2, 30)
    greatest = max(max(each.party, each.foes) for each in strength) or 1

    def bar(value: float, role: str) -> Line:
        return fit([("█" * round(value * longest_bar / greatest), role), (f" {value:.1f}", "")], longest_bar + 7)

    lines = [[("Strength, in unhurt combatants", "heading")], [(f"{'':7}{'Party':<{longest_bar + 7}}Foes", "muted")]]
    for part, rounds in groupby(strength, lambda each: each.part):
        if part > 1:
            lines.append([(f"Part {part}", "muted")])
        lines += [[(each.label.ljust(7), "muted"), *bar(each.party, "pc"), *bar(each.foes, "foe")] for each in rounds]
    return lines
