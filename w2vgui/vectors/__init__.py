"""Word vectors, apart from how they were made, and the questions that they answer."""
