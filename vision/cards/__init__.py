"""Paper cards: which one lies on top of the discard pile."""
