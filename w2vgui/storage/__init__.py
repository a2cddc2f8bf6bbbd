"""Everything that is written to disk or read back from it."""
