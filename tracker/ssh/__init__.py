"""The SSH server. It runs in a process of its own, and is sent only what each seat may know."""
