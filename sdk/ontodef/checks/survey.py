"""Checks many classes of one ontology."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ontodef.checks.api import findings_on
from ontodef.checks.history import brought_in, is_rewritten
from ontodef.checks.results import Finding
from ontodef.checks.scope import Waivers
from ontodef.granularity.progress import with_progress
from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term


def survey(
    graph: Graph, terms: Sequence[Term], waivers: Waivers, *, rules_only: bool = False, earlier: Graph | None = None
) -> Iterator[Finding]:
    """With `earlier`, only what it did not have. A change to one class can bring in a finding on another."""
    for term in with_progress(terms, "Checking", len(terms), "classes"):
        before = earlier.terms.get(term.iri) if earlier else None
        findings = findings_on(graph, term, waivers, rules_only=rules_only or not is_rewritten(term, before))
        if findings and earlier and before:
            yield from brought_in(term, findings, before, findings_on(earlier, before, waivers, rules_only=True))
        else:
            yield from findings


def survey_remotely(
    findings_by_iri: Callable[[str], Iterable[Finding]], terms: Sequence[Term], waivers: Waivers
) -> Iterator[Finding]:
    """The waivers are applied here too, since a server knows none for a file that was uploaded."""
    for term in with_progress(terms, "Checking", len(terms), "classes"):
        yield from (finding for finding in findings_by_iri(term.iri) if finding.code not in waivers.codes_for(term))
