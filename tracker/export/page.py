"""One HTML page that needs nothing else: no script, font or image is fetched."""

from collections.abc import Mapping
from importlib.resources import files

from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game
from tracker.core.house_rules import LEGEND
from tracker.export.chart import chart
from tracker.export.grid_map import grid_map
from tracker.export.markup import escaped
from tracker.export.prose import damage, subtitle
from tracker.export.zone_map import zone_map
from tracker.review.replay import Replay
from tracker.review.statistics import MOST_ROUNDS, Statistics, statistics, table_of
from tracker.store.format import Entry
from tracker.transcript import headline

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def _event(event: Event, marks: Mapping[str, str]) -> str:
    spans = []
    for text, role in headline(event, marks):
        if role == "faces":
            spans += [f'<span class="die">{escaped(face)}</span>' for face in event.faces]
        else:
            spans.append(f'<span class="{role}">{escaped(text)}</span>' if role else escaped(text))
    if event.working:
        spans.append(f"<small>{escaped(event.working)}</small>")
    return "".join(spans)


def _map(fight: Fight, seat: Seat | None) -> str:
    """Draws the map of the fight's present mode, or nothing if it has none."""
    if fight.setup.mode == "grid" and fight.grid:
        return grid_map(fight, is_player=seat is not None and not seat.gm)
    if fight.setup.mode == "zones" and fight.zones:
        return zone_map(fight)
    return ""


def _folded_map(fight: Fight, seat: Seat | None, *, is_open: bool) -> str:
    """Draws the map at the start of a round, in a section that the reader can fold away."""
    picture = _map(fight, seat) if fight.turns.running else ""
    if not picture:
        return ""
    opening = "<details open>" if is_open else "<details>"
    return f"{opening}<summary>The map</summary>{picture}</details>"


def _log(replay: Replay, entries: list[Entry]) -> tuple[list[str], list[str]]:
    """Returns the log's HTML in parts, and a link to each round. All that precedes the first round is folded away."""
    parts: list[str] = []
    links: list[str] = []
    for entry in entries:
        is_undone = entry.n in replay.undone
        classes = "event undone" if is_undone else "event"
        number = f'<a id="e{entry.n}" href="#e{entry.n}">{entry.n}</a>'
        for event in entry.events:
            if event.topic != "round" or is_undone:
                parts.append(f'<p class="{classes}">{number}<span>{_event(event, replay.game.marks)}</span></p>')
                number = "<a></a>"
                continue
            heading = f'<h2 id="r{entry.n}">{escaped(event.text)}</h2>'
            if links:
                parts.append(heading)
            else:
                parts = ["<details><summary>Setting up</summary>", *parts, f"</details>{heading}"]
            links.append(f'<a href="#r{entry.n}">{escaped(event.text)}</a>')
            if len(links) <= MOST_ROUNDS:
                parts.append(_folded_map(replay.fight_at(entry.n), replay.seat, is_open=len(links) == 1))
    return parts, links


def _table(found: Statistics, game: Game) -> str:
    headings, *rows = table_of(found, game)
    cells = ["".join(f"<th>{heading}</th>" for heading in headings)]
    cells += ["".join(f"<td>{escaped(cell)}</td>" for cell in row) for row in rows]
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def as_html(replay: Replay, entries: list[Entry]) -> str:
    found = statistics(replay)
    log, links = _log(replay, entries)
    last_map = _map(replay.last, replay.seat)
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><link rel="icon" href="data:,">',
        f"<title>{escaped(replay.title)}</title>",
        f"<style>{files(__package__).joinpath('page.css').read_text(encoding='utf-8')}</style></head><body>",
        f'<h1>{escaped(replay.title)}</h1><p class="muted">{escaped(subtitle(replay))}</p>',
        f'<p class="muted">{escaped(LEGEND)}</p>',
        f'<p class="warning">{escaped(damage(replay))}</p>' if replay.fault else "",
        f'<nav>{"".join(links[:MOST_ROUNDS])}<a href="#statistics">Statistics</a></nav>',
        *log,
        f"<h2>Where it stands</h2>{last_map}" if last_map else "",
        f'<h2 id="statistics">Statistics</h2><div class="wide">{_table(found, replay.game)}</div>',
        f"<h2>Strength, in unhurt combatants</h2>{chart(found.strength)}" if found.strength else "",
        "</body></html>",
    ]
    return "\n".join(filter(None, parts)) + "\n"
