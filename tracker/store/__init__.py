"""Saves on disk: one append-only JSON Lines file for each fight."""
