"""A stanza may add to a class that an import declares. Editing the stanza must not lose the import's part."""

from dataclasses import replace
from typing import Any

from ontodef.ontology.identifiers import fragment
from ontodef.ontology.terms import Term

_SETS = ("parents", "synonyms", "related_synonyms", "relations")
_DEFINITION = ("definition", "references", "generated")


def imported_share(loaded: Term | None, own: Term | None) -> Term | None:
    """What the loaded class has beyond what the buffer's stanzas say."""
    if loaded is None or own is None:
        return loaded
    extra: dict[str, Any] = {
        name: tuple(value for value in getattr(loaded, name) if value not in getattr(own, name)) for name in _SETS
    }
    if loaded.definition != own.definition:
        extra |= {name: getattr(loaded, name) for name in _DEFINITION}
    extra |= {
        name: getattr(loaded, name)
        for name in ("label", "logical_definition", "obsolete")
        if getattr(loaded, name) != getattr(own, name)
    }
    if not any(extra.values()):
        return None
    return replace(Term(loaded.iri, loaded.id, fragment(loaded.iri), file=loaded.file, line=loaded.line), **extra)


def with_share(own: Term | None, share: Term | None) -> Term | None:
    if own is None or share is None:
        return own or share
    merged: dict[str, Any] = {name: tuple(dict.fromkeys(getattr(own, name) + getattr(share, name))) for name in _SETS}
    merged["parents"] = tuple(sorted(merged["parents"]))
    if own.definition is None:
        merged |= {name: getattr(share, name) for name in _DEFINITION}
    if own.label == fragment(own.iri):
        merged |= {"label": share.label, "file": share.file, "line": share.line}
    return replace(
        own,
        logical_definition=own.logical_definition or share.logical_definition,
        obsolete=own.obsolete or share.obsolete,
        **merged,
    )
