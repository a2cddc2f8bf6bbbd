"""The Explore tab: the map and the curves."""
