"""What the owner of a public site needs: reports, actions against abuse, and figures."""
