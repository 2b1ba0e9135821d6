"""Private: suggestions for a whole ontology, a table of new terms, or a folder of ontologies."""
