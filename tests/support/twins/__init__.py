"""Generates two fights that differ only in what the seat `ana` cannot know, and compares what she is given."""
