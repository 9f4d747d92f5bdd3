"""Distances and places, and what they mean in story mode, in zones and on a grid."""
