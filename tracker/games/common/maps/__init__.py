"""Verbs that build the map: zones, links, grids, walls and doors."""
