"""How players meet: codes, invitations, challenges, seeks and rematches."""
