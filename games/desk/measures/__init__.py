"""What staff can do. Each measure returns the details that its undoing needs."""
