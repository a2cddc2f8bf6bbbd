"""The manual. It is installed with the app, which shows it under Help."""
