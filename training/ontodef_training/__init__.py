"""Private: the code behind `ontodef train`, `evaluate` and `dataset`."""
