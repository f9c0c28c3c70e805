"""Zoink! on the simulator's table."""
