"""Playing a fight out many times by the real rules, and adding up how it ends."""
