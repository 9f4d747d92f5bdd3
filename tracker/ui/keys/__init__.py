"""Every key of the screen: one table of bindings for each context, and the user's changes to them.

A table acts on a protocol, which a screen implements. So nothing here imports Textual, and the config file, the
footers and the reference page can all read the tables.
"""
