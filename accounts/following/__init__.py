"""The players whom an account follows."""
