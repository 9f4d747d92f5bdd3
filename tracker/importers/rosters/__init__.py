"""What the roster formats share: a `Worksheet` of text becomes one `add` command for each row."""
