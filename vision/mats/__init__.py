"""Mats: what is printed on them, and where they lie in a picture."""
