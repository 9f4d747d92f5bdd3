"""Carrying out `import`: each file is read by `tracker.importers`, and all that it holds becomes one change."""
