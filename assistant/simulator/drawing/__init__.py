"""How things look through a lens. Each becomes a few stamps, which a canvas keeps until the thing changes."""
