"""Dice, where their faces come from, and the notation for rolling them."""
