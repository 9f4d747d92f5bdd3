"""Serving a table to remote seats: the host, and the protocol that it speaks with the server's process."""
