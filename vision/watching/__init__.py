"""Vision in a running game: frames in, sightings out."""
