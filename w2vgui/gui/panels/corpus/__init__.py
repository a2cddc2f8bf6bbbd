"""The Corpus tab: the vocabulary, and a word in the text."""
