"""The sockets. Each parses a message, passes it on as a command, and sends back what changed."""
