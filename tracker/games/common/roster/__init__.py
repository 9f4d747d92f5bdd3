"""Verbs that add, change, hide and describe combatants."""
