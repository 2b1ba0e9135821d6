"""Writes accepted definitions into an ontology file, and leaves every other byte as it is."""
