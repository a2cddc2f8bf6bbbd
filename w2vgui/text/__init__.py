"""From files to tokens: documents, the corpus and its vocabulary."""
