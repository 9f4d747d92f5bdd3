"""Placing and moving combatants."""
