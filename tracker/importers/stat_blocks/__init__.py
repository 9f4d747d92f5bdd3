"""Stat blocks: the one form that every format is read into, and how it becomes a combatant."""
