"""Takes names from an OBO file's `! comments`. A base file has no other label for the classes that it borrows."""

from collections.abc import Iterable

from ontodef.ontology.identifiers import is_curie, is_iri
from ontodef.ontology.readers.collector import Collector

Mention = tuple[str, str, str]  # the relation's IRI or "", the class's IRI, and the comment on that line


def add_hints(mentions: Iterable[Mention], collector: Collector) -> None:
    """A comment is the class's name, or the relation's, or the relation's followed by the class's."""

    def names(iri: str) -> list[str]:
        entry = collector.entries.get(iri)
        if entry and entry.labels:
            return [label[1] for label in entry.labels]
        return [collector.hints[iri]] if iri in collector.hints else []

    ordered = sorted(mentions, key=lambda mention: bool(mention[0]))  # a comment on is_a can only mean one thing
    for relation, iri, comment in ordered:
        if not relation and not names(iri) and _is_name(comment):
            collector.hints[iri] = comment
        elif relation and not names(relation):
            for name in names(iri):
                if comment.endswith(f" {name}") and _is_name(rest := comment.removesuffix(name).strip()):
                    collector.hints[relation] = rest
    for relation, iri, comment in ordered:
        if relation and not names(iri):
            rests = (comment[len(name) + 1 :] for name in names(relation) if f"{comment} ".startswith(f"{name} "))
            if _is_name(name := next(rests, comment)):
                collector.hints[iri] = name


def _is_name(comment: str) -> bool:
    return bool(comment) and not is_curie(comment) and not is_iri(comment)
