"""Attacks, ranges, areas, effects and hit points."""
