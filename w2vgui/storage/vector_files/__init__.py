"""The formats in which other tools keep word vectors."""
