"""The virtual table in real time, for a visitor to play on against bots."""
