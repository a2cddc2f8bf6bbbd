"""The user's work: its model, the edits to it, and its file."""
