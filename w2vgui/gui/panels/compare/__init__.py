"""The Compare tab: runs, scores and corpora."""
