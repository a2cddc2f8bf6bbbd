"""A folder for each feature. They meet through the session, and never import each other."""
