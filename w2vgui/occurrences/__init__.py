"""Questions about the places where words stand in the text."""
