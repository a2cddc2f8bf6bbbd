"""The parts of the window. Each talks to the session, and never to another panel."""
