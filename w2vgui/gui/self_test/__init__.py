"""Driving the real window through the main job, to prove an installation."""
