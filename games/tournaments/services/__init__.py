"""Everything that changes a tournament. The views check who asks.

A game that ends locks its match first and its tournament second. So whatever needs both does the same.
"""
