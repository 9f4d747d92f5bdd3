"""How a sheet words the options of a Narateer weapon or spell."""

from tracker.games.common.combat import action_phrases

ACTION_PHRASES = {
    "md": "a spell of {} MD",
    "skill": "with {}",
    "boost": "Boost {}",
    "boost-md": "Boost {} in MD",
    "bonus": "{} bonus dice",
    "extra": "costs {} more",
    **action_phrases.ACTION_PHRASES,
    "dr": "Difficulty {}",
    "on": "on {}",
    "ongoing": "held in Trance",
    "turns": "for {} turns",
    "until": "until the {} of the turn",
    "impairs": "impairs Refresh",
}
