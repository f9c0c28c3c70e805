"""Trials that put the umpire under strain, each run as `python -m tools.trials.NAME`. See docs/trials.md."""
