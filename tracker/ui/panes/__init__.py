"""Widgets that paint lines, and repaint only those that changed."""
