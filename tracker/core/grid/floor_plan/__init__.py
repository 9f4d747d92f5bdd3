"""Turns a map of zones into rooms and passages on a square grid."""
