"""Private: the `ontodef` command."""
