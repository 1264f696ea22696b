"""Accounts that programs play on: becoming one, their socket, and the page that lists them."""
