"""Who a visitor is: guests, sessions, signing up and signing in."""
