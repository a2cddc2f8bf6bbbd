"""The map of words: what is on it, how it is painted, and how it is handled."""
