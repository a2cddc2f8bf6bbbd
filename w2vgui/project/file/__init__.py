"""The .w2v file, which docs/formats.md describes."""
