"""How players meet: codes, invitations, challenges, seeks, rematches, and who is there."""
