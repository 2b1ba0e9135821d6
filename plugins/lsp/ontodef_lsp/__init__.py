"""Private: the language server behind `ontodef lsp`."""
