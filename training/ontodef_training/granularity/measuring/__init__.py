"""Measures granularity, parents and placement warnings on held-out classes, for docs/results/granularity.md."""
