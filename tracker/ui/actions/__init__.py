"""What the keys of a fight do. Each class implements the protocol of a table in `ui/keys`."""
