"""What a seat may know.

These words have one meaning each:

- **Secret**: kept from players by the GM's word, or by being in a secret or unexplored place. Fog has no part in it.
- **Unseen**: out of a viewer's sight under fog. A place is unseen until it has first been seen.
- **Hidden**: secret or unseen. Whatever is hidden from a seat is missing from its view and its log.
- **Closed**: a foe whose sheet players may not know, though they can see it.
- **Viewer**: one whose sight and memory the fog keeps. That is `PARTY`, and under `rule fog own` each player's seat.

`secrets` decides what is hidden, `view` builds the fight that a seat is sent, and `events` words its log. `recording`
runs the steps that keep all this up to date after a change.

Other code helps to keep secrets. A rule names all that an event is about, and gives its wording for a closed foe.
`table.players` judges a player's command on their view, and `table.seat_log` leaves no gap where an entry was withheld.
"""
