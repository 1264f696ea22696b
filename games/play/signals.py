"""What other code can listen for. Each signal is sent with `sender=Match` and `match`."""

from django.dispatch import Signal

# After the transaction that changed a match has committed. It also has `event`, a `snapshots.Event` or None,
# and `changed`, the names of the fields. A receiver that raises is logged, and the change stands.
match_changed = Signal(use_caching=True)

# Inside the transaction that ends a match, once for each match. If a receiver raises, the game does not end.
match_finished = Signal()

# Inside the transaction that creates a slow game, or changes its moves, status or offers.
# It also has `changed`, a set of the names of the fields.
slow_game_changed = Signal()
