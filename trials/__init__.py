"""Trials of the real server on loopback: `python -m trials.power` and `python -m trials.load`. See docs/trials.md."""
