"""Measurements of recognition and game balance, each run as `python -m tools.benchmarks.NAME`."""
