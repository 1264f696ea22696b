"""Every ending with few pieces, solved: one file for each material balance."""
