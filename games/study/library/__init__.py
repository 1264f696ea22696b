"""Games as PDN: imports and downloads."""
