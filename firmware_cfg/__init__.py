"""The hardware's description: pins, camera settings, boot fragment and wiring diagram.

Private: nothing here is part of the public interface (docs/interface.md).
"""
