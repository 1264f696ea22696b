"""Which names the site refuses."""
