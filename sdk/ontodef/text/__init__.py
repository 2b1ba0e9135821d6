"""Private: English text, with no knowledge of ontologies."""
