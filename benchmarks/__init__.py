"""Commands that print ratios measured within one run. The tests never run them."""
