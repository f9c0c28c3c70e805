"""A drawn table that stands in for the camera, and bots that play on it. Only pixels pass from here to the referee."""
