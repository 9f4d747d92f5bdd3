"""The parts of the screen that only a review has: the timeline and the statistics."""

from rich.cells import cell_len

from tracker.core.game import Game
from tracker.core.words import Line
from tracker.review.statistics import Statistics, Strength, table_of
from tracker.ui.draw.text import fit


def timeline(rounds: list[tuple[int, int]], at: int, entries: int, columns: int) -> list[Line]:
    """A track with the present entry on it, over the numbers of the rounds. Those are (entry, round)."""

    def place(n: int) -> int:
        return n * (columns - 1) // max(entries, 1)

    track, labels = ["─"] * columns, ""
    for n, number in rounds:
        if place(n) > len(labels) or not labels:
            track[place(n)], labels = "┬", labels.ljust(place(n)) + f"R{number}"
    here = place(at)
    line = [("".join(track[:here]), "turn"), ("◆", "heading"), ("".join(track[here + 1 :]), "frame")]
    return [line, [(labels, "muted")]]


def statistics_rows(found: Statistics, game: Game, columns: int) -> list[Line]:
    headings, *rows = table_of(found, game)
    names = min(max(cell_len(row[0]) for row in (headings, *rows)), max(columns - 9 * len(headings) + 9, 10))
    lines: list[Line] = []
    for row, role in zip((headings, *rows), ("heading", *(each.side for each in found.combatants)), strict=True):
        figures = "".join(cell.rjust(len(title) + 2) for cell, title in zip(row[1:], headings[1:], strict=True))
        lines.append([*fit([(row[0], role)], names), (figures, "heading" if row is headings else "")])
    return lines + ([[], *strength_rows(found.strength, columns)] if found.strength else [])


def strength_rows(strength: list[Strength], columns: int) -> list[Line]:
    bar, most = min((columns - 22) // 2, 30), max(max(each.party, each.foes) for each in strength) or 1
    lines = [[("Strength, in unhurt combatants", "heading")], [(f"{'':7}{'Party':<{bar + 7}}Foes", "muted")]]
    for each in strength:
        lines.append([(f"{f'R{each.round}' if each.round else 'Start':<7}", "muted")])
        for value, role in ((each.party, "pc"), (each.foes, "foe")):
            lines[-1] += fit([("█" * round(value * bar / most), role), (f" {value:.1f}", "")], bar + 7)
    return lines
