"""`ontodef evaluate` and `ontodef dataset`. Nothing here needs torch."""
