"""Games played without the server: the page that shows one, and how the server takes it in."""
