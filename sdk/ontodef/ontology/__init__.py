"""Private: ontologies in memory, and the readers that fill them."""
