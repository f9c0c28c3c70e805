"""Zoink! on paper: the rules and a deck."""
