"""Plans the terms to graduation."""
