"""Maps of words: layouts, and scenes that any painter can draw."""
