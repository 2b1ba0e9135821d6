"""Errors whose messages are written for the user: the CLI and the server show them without a traceback."""


class OntodefError(Exception):
    """The base of every error that ontodef raises on purpose."""


class InputError(OntodefError, ValueError):
    """An argument, a table or a setting cannot be used."""


class OntologyError(OntodefError):
    """An ontology cannot be read or written. The message has the file, the line where known, and the cause."""


class LimitError(OntodefError):
    """The input is past a documented limit."""


class TermError(OntodefError, LookupError):
    """A name does not lead to exactly one class. The message lists the candidates."""


class ModelError(OntodefError):
    """A model is missing, damaged or too new, or cannot run on the device asked for."""


class ServerError(OntodefError):
    """A server cannot be reached, refuses the token, or stays busy."""
