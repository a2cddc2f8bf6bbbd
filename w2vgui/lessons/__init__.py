"""Walking through real updates, and the words that explain them."""
