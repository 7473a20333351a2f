"""Between pixels and the rules: what a drag means, where a token should stand, which zones touch."""
