"""Measures how fast and how lean the camera's work is on this machine."""
