"""The contract that a game implements, and what games share. Pure, as the games' rules are."""
