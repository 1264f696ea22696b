"""How the site is doing: a row of totals for each day, and the plots that are drawn from those rows."""
