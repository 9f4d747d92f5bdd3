"""A fight's replay. The page holds every turn as text, and its script shows them one at a time."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.words import listing
from tracker.export.html.markup import escaped, spans
from tracker.export.html.picture import Moment
from tracker.export.html.scenes import Scenes
from tracker.review.replay import Replay
from tracker.review.summary import FightSummary
from tracker.review.turns import Turn, turns_of
from tracker.review.wording import round_name
from tracker.store.format import Entry
from tracker.table.preparation import without_set_up
from tracker.transcript import headline
from tracker.ui.draw.view import turn_name

MOST_STILLS = 12
"""Without the script, the map is shown as each round ends. A fight with more rounds than this is sampled."""
CONTROLS = """<div class="controls">
<button type="button" data-does="back" aria-label="Previous turn">←</button>
<input type="range" min="0" value="0" aria-label="Turn">
<button type="button" data-does="on" aria-label="Next turn">→</button>
<output aria-live="polite"></output>
<button type="button" data-does="whole" aria-pressed="false">Whole map</button>
<button type="button" data-does="list" aria-pressed="false">All turns</button>
</div>"""
STAGE = """<div class="stage"><div class="map"><svg role="img"></svg></div><p class="key"></p></div>
<ul class="people live" aria-label="Everyone after this turn"></ul>
<p class="hint">Step with ← and →, or swipe. <kbd>{</kbd> and <kbd>}</kbd> step by round.</p>"""


def _event(event: Event, marks: Mapping[str, str]) -> str:
    parts = []
    for words, role in headline(event, marks):
        if role == "faces":
            parts += [f'<span class="die">{escaped(face)}</span>' for face in event.faces]
        else:
            parts.append(spans([(words, role)]))
    if event.working:
        parts.append(f"<small>{escaped(event.working)}</small>")
    return "".join(parts)


def _events(events: Sequence[Event], marks: Mapping[str, str]) -> str:
    return "".join(f"<p>{_event(event, marks)}</p>" for event in events)


def _folded(set_up: str) -> str:
    return f"<details><summary>What was set up</summary>{set_up}</details>"


def _start_of_play(replay: Replay, entry: Entry) -> int:
    """A prepared fight is set up and started in one entry. Returns the index of its first round's event, or else 0."""
    round_before = replay.entries[entry.n - 2].round if entry.n > 1 else 0
    if not entry.round or len(without_set_up(entry, round_before)) == len(entry.events):
        return 0
    return [event.topic for event in entry.events].index("round")


def _entry(replay: Replay, entry: Entry, marks: Mapping[str, str]) -> str:
    start = _start_of_play(replay, entry)
    events = _events(entry.events[start:], marks)
    if start:
        events = _folded(_events(entry.events[:start], marks)) + events
    body = f"<del>{events}</del><small>undone</small>" if entry.n in replay.undone else events
    return f'<div class="entry" id="e{entry.n}"><a href="#e{entry.n}">{entry.n}</a><div>{body}</div></div>'


def _whose(turn: Turn, fight: Fight) -> str:
    if not turn.round:
        return "Setting up"
    if fight.turns.ended and not turn.acting:
        return "The end"
    names = dict.fromkeys(turn_name(fight, fight.combatants[key]) for key in turn.acting if key in fight.combatants)
    return listing(names) or "The fight goes on"


def _with_stills(turns: list[Turn]) -> set[int]:
    ends = [at for at, turn in enumerate(turns[:-1]) if turns[at + 1].round != turn.round]
    return {*ends[:: len(ends) // MOST_STILLS + 1], len(turns) - 1}


def _shared_out(entries: list[Entry], turns: list[Turn]) -> list[list[Entry]]:
    """Gives each turn its entries. One that was undone goes with the turn in which it was made."""
    starts = [turn.entries[0].n for turn in turns[1:]]
    shares: list[list[Entry]] = [[] for _ in turns]
    for entry in entries:
        shares[bisect_right(starts, entry.n)].append(entry)
    return shares


def replay_of(replay: Replay, found: FightSummary, entries: list[Entry], scenes: Scenes) -> str:
    """Only `entries` are written out, but the maps follow all that happened."""
    chapter = found.chapter
    turns = turns_of(replay, chapter) or [Turn(0, (), ())]
    shares = _shared_out([entry for entry in entries if chapter.holds(entry.n)], turns)
    stills, is_player = _with_stills(turns), replay.player is not None
    parts, before = [], None
    for at, (turn, share) in enumerate(zip(turns, shares, strict=True)):
        fight = chapter.final if turn is turns[-1] else turn.fight_after(replay)
        game = replay.games[fight.setup.game]
        scene = scenes.of(Moment(fight, game, tuple(turn.marks), is_player, before))
        before = fight
        log = "".join(_entry(replay, entry, game.marks) for entry in share)
        if not turn.round and len(turns) > 1:
            log = _folded(log)
        when = found.with_part(round_name(turn.round), turn.entries[0].n if turn.entries else 0)
        still = scene.still() if at in stills else ""
        parts.append(
            f'<article data-round="{turn.round}" {scene.attributes()}><div class="told">'
            f"<h4><small>{when}</small> {escaped(_whose(turn, fight))}</h4>{log}</div>{still}</article>"
        )
    return (
        f'<section class="replay" aria-label="Replay of {escaped(chapter.heading)}"><h3>Replay</h3>{CONTROLS}'
        f'<div class="turns">{"".join(parts)}</div>{STAGE}</section>'
    )
