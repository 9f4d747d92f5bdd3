"""Verbs that run the session: turns, set-up, notes, seats and files."""
