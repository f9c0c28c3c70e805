"""Proposals from photographs of a family's own box. They know no edition's art, and a person corrects them."""
