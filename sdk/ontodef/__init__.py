"""Suggests definitions for ontology classes. `ontodef.sdk` is the public API; every other module is private."""
