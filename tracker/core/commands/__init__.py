"""What a command is: its signature and arguments, the step that it works on, and how it answers or is refused."""
