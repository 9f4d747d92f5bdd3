"""What the roster formats share: a `Sheet` of text becomes one `add` command for each row."""
