"""O Zoo le Mio on the simulator's table."""
