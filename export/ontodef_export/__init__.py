"""Private: the code behind `ontodef export`."""
