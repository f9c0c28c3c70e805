"""ZOOB The Game on the simulator's table."""
