"""One reader for each family of syntaxes. All fill a `Collector`, so a class is the same whatever it was read from."""
