"""Data files that ship with w2vgui."""
