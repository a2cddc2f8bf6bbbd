"""What every feature stands on: the session, the jobs, and the window that holds them."""
