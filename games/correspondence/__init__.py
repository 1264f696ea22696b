"""What only slow games have."""
