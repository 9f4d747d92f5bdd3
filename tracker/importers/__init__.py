"""Reads the files that a GM already has. `formats` has one file for each format, and the table that lists them."""
