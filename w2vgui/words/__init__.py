"""Questions about words: queries, scores, stability and comparison."""
