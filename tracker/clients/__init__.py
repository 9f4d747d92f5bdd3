"""What a screen talks to: the fight as one person sees it, and a way to send their commands."""
