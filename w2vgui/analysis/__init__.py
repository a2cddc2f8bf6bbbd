"""What can be learnt from trained vectors: maps, scores and comparisons."""
