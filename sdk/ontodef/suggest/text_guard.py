"""Which whole texts a suggestion may be. These rules are not learned: no score overrides them."""

from dataclasses import replace
from itertools import pairwise

from ontodef.ontology.graph import Graph, Groups
from ontodef.results import GAP
from ontodef.suggest.candidates import Candidate
from ontodef.suggest.context import Context
from ontodef.suggest.genus import opening_genus, opening_phrase
from ontodef.suggest.subject import Axiom
from ontodef.text.direction import contradicts
from ontodef.text.faults import duplicate_key, is_circular, is_rubble
from ontodef.text.tokens import NEGATIONS, Words, content_stems, first_sentence, is_content, is_number, stem

MOST_GAPS = 2
_DENIALS = NEGATIONS | {"absence", "absent", "except", "unable", "inability", "fails", "failure", "negative", "other"}
_REACH = 6  # how many words before a filler its qualifier may stand


def by_first_sentence() -> Groups:
    return Groups(lambda term: (duplicate_key(first_sentence(term.definition)),) if term.definition else ())


def with_true_genus(graph: Graph, context: Context, candidate: Candidate, is_doubtful: bool) -> Candidate | None:
    """The parent takes the place of an opening class that is no ancestor, or of a genus that `is_doubtful`."""
    subject, words = context.subject, candidate.words
    phrase = opening_phrase(words, subject.label.words)
    genus = opening_genus(graph, words, subject.label.words)
    if genus is None or not genus.iris.isdisjoint(subject.ancestor_iris):
        end = max(phrase.stop, genus.end if genus else 0)
        if not is_doubtful or (genus is None and words[end : end + 1] not in (("that",), ("which",))):
            return candidate
        name = words[genus.start : end] if genus else subject.parents[0].name.words if subject.parents else ()
    else:
        end, name = genus.end, subject.parents[0].name.words if subject.parents else ()
    if not name:
        return None
    chances = candidate.chances and (*candidate.chances[: phrase.start], *[0.5] * len(name), *candidate.chances[end:])
    return replace(candidate, words=(*words[: phrase.start], *name, *words[end:]), chances=chances, has_new_genus=True)


def is_sound(context: Context, words: Words) -> bool:
    label = context.subject.label.words
    return not (
        words.count(GAP) > MOST_GAPS
        or (context.english and is_rubble(words))
        or is_circular(label, words)
        or contradicts(label, words)
        or _affirms_what_the_label_denies(label, words)
        or any(_changes_meaning(context, axiom, words) for axiom in context.subject.axioms)
    )


def is_anothers(graph: Graph, context: Context, words: Words, text: str) -> bool:
    """Neighbours are compared without their citations too."""
    bare = tuple(word for word in words if word != GAP)
    holders = graph.index(by_first_sentence)[duplicate_key(first_sentence(text))]
    return bool(holders - {context.subject.term.iri}) or any(
        neighbour.rewrite.original.words == bare for neighbour in context.neighbours
    )


def drops_a_differentia(context: Context, words: Words) -> bool:
    """One counts as said if its filler is named, if the label names it, or if the text's neighbours share it."""
    stems = content_stems(words)

    def is_said(axiom: Axiom) -> bool:
        if sum(axiom.expression in n.rewrite.term.logical_definition for n in context.neighbours[:3]) >= 2:
            return not axiom.qualifiers or not (axiom.qualifiers | _DENIALS).isdisjoint(words)
        names = [filler.name.stems for filler in axiom.fillers]
        if GAP in axiom.words or not names:
            return GAP not in axiom.words and content_stems(axiom.words) <= stems
        paraphrasable = frozenset() if axiom.qualifiers else context.subject.label.stems
        return all(2 * len(name & stems) > len(name) or name <= paraphrasable for name in names)

    return not all(map(is_said, context.subject.differentiae))


def _affirms_what_the_label_denies(label: Words, words: Words) -> bool:
    label = tuple(word for word in label if word != "-")
    denied = {stem(after) for word, after in pairwise(label) if word in NEGATIONS and is_content(after)}
    return not denied.isdisjoint(content_stems(words)) and _DENIALS.isdisjoint(words)


def _changes_meaning(context: Context, axiom: Axiom, words: Words) -> bool:
    """The text names the axiom's filler without its "not", "only" or count, or adds a "not" that it lacks."""
    if not axiom.qualifiers and (not axiom.defining or NEGATIONS.isdisjoint(words)):
        return False
    subject = context.subject
    others = [other for other in subject.axioms if other is not axiom]
    shared = frozenset().union(*(p.name.stems for p in subject.parents), *(content_stems(o.words) for o in others))
    telling = frozenset().union(*(filler.name.stems for filler in axiom.fillers)) - shared
    first = opening_phrase(words, subject.label.words).start
    mention = next((i for i in range(first, len(words)) if stem(words[i]) in telling), None)
    if mention is None:
        return False
    before = set(words[max(mention - _REACH, 0) : mention])
    if not axiom.qualifiers:
        is_explained = any(other.qualifiers for other in others) or not _DENIALS.isdisjoint(subject.label.words)
        return not is_explained and not before.isdisjoint(NEGATIONS - set(axiom.words))
    if not axiom.qualifiers.isdisjoint(NEGATIONS):
        return _DENIALS.isdisjoint(before)
    counts = {word for word in axiom.words if is_number(word)}
    return not (axiom.qualifiers - {"exactly"} | counts) <= set(words) or not before.isdisjoint(NEGATIONS)
