"""The sockets. Each parses a message, calls one service, and relays the answer."""
