"""`crownhead hub`: the engine behind version 2 of the Hub protocol, which Scan and its GUIs speak."""
