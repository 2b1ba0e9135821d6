"""Trains the aligned granularity head and the ranker of parents, and measures both."""
