"""How often a true parent is suggested, and how often a class's place draws a warning."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from ontodef import sdk
from ontodef.checks.api import findings_on
from ontodef.checks.scope import Waivers
from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term
from ontodef.placement.candidates import self_and_descendants
from ontodef.placement.patterns import longest_endings
from ontodef.placement.ranking import rank_parents
from ontodef.settings import CheckSettings
from ontodef.text.tokens import words_of
from ontodef_training.granularity.measuring.held_out import HeldOut
from ontodef_training.granularity.measuring.table import Figures

FIRST_FEW = 5
PLACEMENT_CODES = ("genus-not-ancestor", "logical-definition-conflict", "definition-too-general", "better-parent")


def by_ranker(graph: Graph, label: str, definition: str | None = None) -> list[str]:
    return [parent.iri for parent in sdk.suggest_parents(sdk.Ontology(graph), sdk.Draft(label, definition=definition))]


def by_rule(graph: Graph, label: str) -> list[str]:
    """The longest label that ends this one, then the next longest."""
    return longest_endings(graph, words_of(label))


def share_found(leaves: Sequence[Term], rankings: Sequence[Sequence[str]], first: int = FIRST_FEW) -> float:
    return fmean(not set(ranking[:first]).isdisjoint(t.parents) for t, ranking in zip(leaves, rankings, strict=True))


def parent_figures(held: HeldOut) -> Figures:
    """Each leaf is removed, asked about as a Draft, and put back."""
    graph, leaves = held.graph, held.leaves
    ways: dict[str, Callable[[Term], list[str]]] = {
        "label": lambda leaf: by_ranker(graph, leaf.label),
        "rule": lambda leaf: by_rule(graph, leaf.label),
        "label, no encoder": lambda leaf: list(rank_parents(graph, Term(leaf.iri, label=leaf.label), None).scores),
        "label and definition": lambda leaf: by_ranker(graph, leaf.label, leaf.definition),
    }
    rankings: dict[str, list[list[str]]] = {name: [] for name in ways}
    for leaf in leaves:
        stored = graph.terms[leaf.iri]
        graph.remove(leaf.iri)
        for name, way in ways.items():
            rankings[name].append(way(leaf))
        graph.put(stored)
    return {
        "leaves": len(leaves),
        **{f"first five: {name}": share_found(leaves, ranking) for name, ranking in rankings.items()},
        **{f"first: {name}": share_found(leaves, rankings[name], 1) for name in ("label", "rule")},
    }


def moved(graph: Graph, term: Term, iris: Sequence[str], chance: random.Random) -> Term:
    """Under a random class that is neither above it nor below it. Its logical definition, naming a parent, goes."""
    lineage = self_and_descendants(graph, term.iri) | set(graph.ancestors(term))
    parent = next((iri for iri in chance.choices(iris, k=1000) if iri not in lineage), None)
    return replace(term, parents=(parent,), logical_definition=()) if parent else term


def warning_figures(held: HeldOut) -> Figures:
    graph, terms, chance, iris = held.graph, held.placed, random.Random(0), sorted(held.graph.terms)
    figures: Figures = {"classes": len(terms)}
    for name, shown in (("as placed", terms), ("moved", [moved(graph, term, iris, chance) for term in terms])):
        counts: Counter[str] = Counter()
        for term in shown:
            codes = {finding.code for finding in findings_on(graph, term, Waivers(CheckSettings()))}
            counts.update(codes)
            counts["any"] += not codes.isdisjoint(PLACEMENT_CODES)
        figures |= {f"{name}: {code}": counts[code] / len(terms) for code in ("any", *PLACEMENT_CODES)}
    return figures
