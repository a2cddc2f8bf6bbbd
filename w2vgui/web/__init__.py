"""A run as one web page that works offline. Its script and styles are in resources/web."""
