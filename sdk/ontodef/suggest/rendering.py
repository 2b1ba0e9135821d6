"""Writes words out as finished text in the house style."""

import re
from collections.abc import Sequence

from ontodef.ontology.graph import Graph
from ontodef.results import GAP
from ontodef.runtime.generators import Sample
from ontodef.suggest.context import Context
from ontodef.suggest.genus import ends_phrase
from ontodef.text.citations import CITED_ID
from ontodef.text.spelling import Spelling, capitalised, uncapitalised
from ontodef.text.tokens import TOKEN, Words, occurrences

_TITLE_WORD = re.compile(r"\b[A-Z][a-z]{2,}\b")


class Renderer:
    def __init__(self, graph: Graph, context: Context, samples: Sequence[Sample] = ()) -> None:
        self._context = context
        subject = context.subject
        names = [passage.text for passage in subject.own_passages()] + [axiom.text for axiom in subject.axioms]
        names = [*names, *(ancestor.name.text for ancestor in subject.ancestors), *subject.term.related_synonyms]
        if not _keeps_underscores(context):
            names = [name.replace("_", " ") for name in names]
        if _lowers_labels(context):
            names = [_TITLE_WORD.sub(lambda word: word[0].lower(), name) for name in names]
        definitions = [neighbour.rewrite.original.text for neighbour in context.neighbours]
        rules = (rule for neighbour in context.neighbours for rule in neighbour.rewrite.rules)
        definitions += dict.fromkeys(term.definition or "" for rule in rules for term in rule.examples[:1])
        sentences = [uncapitalised(text) for text in (*definitions, *(sample.text for sample in samples)) if text]
        sources = [*names, *([uncapitalised(subject.notes.strip())] if subject.notes.strip() else ()), *sentences]
        self._ids: dict[Words, str] = {}
        if context.style.has("cites ids"):
            named = (*subject.parents, *(filler for axiom in subject.axioms for filler in axiom.fillers))
            ids = {item.name.words: f" ({graph.curie(item.iri)})" for item in named}
            self._ids = {name: cited for name, cited in ids.items() if CITED_ID.fullmatch(cited)}
        self._spelling = Spelling(sources)

    def text(self, words: Words) -> str:
        style = self._context.style
        text = self._with_ids(words, self._spelling.write(words, self._context.english))
        text = capitalised(text) if style.has("capital") else text
        return f"{text}." if style.has("stop") and not text.endswith((GAP, ".")) else text

    def _with_ids(self, words: Words, text: str) -> str:
        """Only the class's own parents and fillers get one, from their axioms and never from another text."""
        ends = [match.end() for match in TOKEN.finditer(text)] if self._ids else []
        if len(ends) != len(words):
            return text
        cited: dict[int, str] = {}
        for name in sorted(self._ids, key=len, reverse=True):
            whole = (
                start + len(name)
                for start in occurrences(words, name)
                if ends_phrase(words, start + len(name)) and (not start or ends_phrase(words, start - 1))
            )
            if end := next(whole, None):
                cited.setdefault(ends[end - 1], self._ids[name])
        for end in sorted(cited, reverse=True):
            text = text[:end] + cited[end] + text[end:]
        return text


def _keeps_underscores(context: Context) -> bool:
    """SO's labels are "tRNA_gene", and its definitions mostly "tRNA gene"."""
    rewrites = [neighbour.rewrite for neighbour in context.neighbours]
    return 2 * sum("_" in rewrite.original.text for rewrite in rewrites) > len(rewrites)


def _lowers_labels(context: Context) -> bool:
    """Where labels are capitalised, some ontologies keep the capitals in running text and some do not."""
    if context.style.share("capital label") < 0.5:
        return False
    kept = lowered = 0
    for rewrite in (neighbour.rewrite for neighbour in context.neighbours):
        written = set(TOKEN.findall(rewrite.original.text)[1:])
        for word in _TITLE_WORD.findall(rewrite.label.text):
            kept, lowered = kept + (word in written), lowered + (word.lower() in written)
    return lowered > kept
