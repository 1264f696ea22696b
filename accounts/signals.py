"""What other apps may need to hear about an account."""

from django.dispatch import Signal

# With `guest` and `account`, both Visitors: what the guest owned is now the account's. A receiver must be
# safe to repeat. One with much to move does a part, and returns True to be called again.
guest_signed_in = Signal()
# With `account`, inside the transaction that deletes it.
account_closing = Signal()
# With `account`, and `data`, a dict that a receiver adds to. A long list may be an iterator of batches.
exporting_data = Signal()
# With `user`, who has changed whose challenges they take.
challengers_changed = Signal()
# With `visitor`, who has blocked `other`.
player_blocked = Signal()
# With `user` and their `former` name, inside the transaction that changes it.
username_changed = Signal()
# With `user`, a bot that has lost one or more of its tokens.
tokens_revoked = Signal()
