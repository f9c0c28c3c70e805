"""Pictures in, sightings out. Knows mats, pieces, boards, tiles and cards, but no rules.

Private: nothing here is part of the public interface (docs/interface.md).
"""
