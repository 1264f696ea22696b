"""The analysis board, the position editor and the review. The library and learn/ are built on it."""
