"""What the axioms alone say of a class, in the house style."""

from collections.abc import Sequence

from ontodef.results import GAP
from ontodef.suggest.context import Context
from ontodef.text.nouns import is_countable

_RELATIONS = 2
_USUAL = 0.5


def axiom_texts(context: Context) -> list[str]:
    """The last is the outline, which is there when nothing else is."""
    subject = context.subject
    if not context.english:
        return [f"{subject.parents[0].name.text} {GAP}" if subject.parents else GAP]
    if subject.differentiae:
        return [logical_definition(context)]
    relations = [axiom.text for axiom in subject.axioms if GAP not in axiom.words][:_RELATIONS]
    return [with_clauses(context, [*relations[:count], GAP]) for count in reversed(range(len(relations) + 1))]


def logical_definition(context: Context) -> str:
    """The differentiae that lack words share the gaps that are left, so none is dropped unseen."""
    clauses = [axiom.text for axiom in context.subject.differentiae]
    worded = [clause for clause in clauses if GAP not in clause]
    partial = [clause for clause in clauses if GAP in clause]
    if sum(clause.count(GAP) for clause in partial) > (2 if context.subject.ancestors else 1):
        partial = [GAP]
    return with_clauses(context, worded + sorted(dict.fromkeys(partial), key=GAP.__eq__))


def with_clauses(context: Context, clauses: Sequence[str]) -> str:
    listed = f"{', '.join(clauses[:-1])} and {clauses[-1]}" if len(clauses) > 1 else clauses[0]
    return f"{opening(context, genus_of(context))} {context.style.relative} {listed}"


def genus_of(context: Context) -> str:
    named = context.subject.parents or context.subject.ancestors
    return named[0].name.text if named else GAP


def opening(context: Context, genus: str) -> str:
    """ "A pool", "Any pool", "Pool" or "A tidal pool is a pool". Spelling settles a or an."""
    style, label = context.style, context.subject.label.text
    article = next((word for word in ("any", "the", "") if style.share(f"article:{word}") > _USUAL), "a")
    if style.has("opens with label") and label:
        return f"{article if is_countable(label) else ''} {label} is a {genus}".lstrip()
    return f"{article} {genus}".lstrip()
