"""What every export says of itself: its title, its subtitle, and any fault in the save."""

from tracker.core.words import count, listing
from tracker.review.chapters import Chapter
from tracker.review.replay import Replay


def title_of(fights: list[Chapter]) -> str:
    return f"An evening of {count(len(fights), 'fight')}" if fights[1:] else fights[0].title


def subtitle(replay: Replay, fights: list[Chapter]) -> str:
    """Names the game unless it is the one for any other, the day, how far play got, and the seat that saw it."""
    games = listing(dict.fromkeys(each.game.title for each in fights if not each.game.is_fallback))
    day = replay.entries[fights[0].first - 1].time[:10] if replay.entries else ""
    progress = count(len(fights), "fight") if fights[1:] else fights[0].final.progress()
    seen = f"as {replay.seat.name} saw it" if replay.seat else ""
    return " · ".join(filter(None, [games, day, progress, seen]))


def save_fault(replay: Replay) -> str:
    """Says what is wrong with the save. It leaves out the path, since an export is for passing on."""
    return replay.save.fault_naming("The save")
