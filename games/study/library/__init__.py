"""Collections of games: importing, editing and downloading them."""
