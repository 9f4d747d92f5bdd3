"""What a seat may know. This is the only code that keeps secrets.

`secrets` decides what is hidden, `view` builds the fight that a seat is sent, and `events` words its log.
"""
