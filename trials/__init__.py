"""Trials that put the umpire under strain, each run as `python -m trials.NAME`. See docs/trials.md."""
