"""Search and the opening explorer, over a collection or the site's own games."""
