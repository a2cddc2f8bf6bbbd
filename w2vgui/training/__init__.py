"""word2vec itself. Start with reference.py, then read kernel.py against it."""
