"""Recasts a requester's own wording as a definition."""

import re

from ontodef.ontology.graph import Graph
from ontodef.suggest.context import Context
from ontodef.suggest.genus import opening_genus, opening_phrase
from ontodef.suggest.outline import genus_of, opening, with_clauses
from ontodef.suggest.passages import sentence_of
from ontodef.text.faults import is_placeholder
from ontodef.text.nouns import plural, with_article
from ontodef.text.spelling import uncapitalised
from ontodef.text.tokens import ARTICLES, AUXILIARIES, DETERMINERS, PREPOSITIONS, RELATIVES, words_of

_PARTICIPLE = re.compile(
    r"(?!s[hl]ed)[a-z]+[^e]ed|found|made|left|held|built|grown|kept|seen|known|caught|worn|taken|part"
)
_VERB = re.compile(r"[a-z]+[^saiu]s|does|cannot|must|will")
_ADVERB = re.compile(r"[a-z]{3,}ly|often|also|always|never|sometimes|not")
_ARTICLE = re.compile(r"^(?:an?|the|any) (?:(?:kind|type|sort|form) of )?", re.IGNORECASE)


def recast(graph: Graph, context: Context) -> str | None:
    """The notes' first sentence, under a genus that is an ancestor. None if they say nothing."""
    text = sentence_of(" ".join(context.subject.notes.split())).text
    if is_placeholder(text) or not context.english:
        return None if is_placeholder(text) else text
    text = _predicate(uncapitalised(text), context.subject.label.text)
    words = words_of(text)
    if not words:
        return None
    first = next((word for word in words if not _ADVERB.fullmatch(word)), words[0])
    if first in RELATIVES or words[:2] == ("in", "which"):
        return f"{opening(context, genus_of(context))} {text}"
    if _names_its_genus(graph, context, words):
        return opening(context, _ARTICLE.sub("", text))
    if first in DETERMINERS:
        return with_clauses(context, [f"is {text}"])
    if first == "with":
        return with_clauses(context, [text.replace("with", "has", 1)])
    if first in AUXILIARIES or (_VERB.fullmatch(first) and words[1:2] not in (("of",), ("that",), ("which",))):
        return with_clauses(context, [text])
    second = words[min(words.index(first) + 1, len(words) - 1)]
    if first in PREPOSITIONS or (
        _PARTICIPLE.fullmatch(first) and (second in PREPOSITIONS or _ADVERB.fullmatch(second))
    ):
        return with_clauses(context, [f"is {text}"])
    if first.endswith("ing") and second in DETERMINERS | PREPOSITIONS - {"of"}:
        return f"{opening(context, genus_of(context))} {text}"
    noun = " ".join(words[: opening_phrase(words).stop])
    return with_clauses(context, [f"is {with_article(noun).removesuffix(noun)}{text}"])


def _predicate(text: str, label: str) -> str:
    """Without an opening such as "A tidal pool is", "Tidal pool:" or "It"."""
    names = "|".join(map(re.escape, (plural(label), label))) if label else "it"
    subject = rf"(?:(?:an?|the) )?(?:{names})|it|this(?: term| class)?|they|these|def(?:inition)?"
    link = r"\s*[:=–—]\s*| - |['’]s | (?:is|are)(?: defined as)? | means | refers to | (?=[a-z]+s |can )"
    return re.sub(rf"^(?:{subject})(?:{link})", "", text, flags=re.IGNORECASE)


def _names_its_genus(graph: Graph, context: Context, words: tuple[str, ...]) -> bool:
    first = words[0]
    if first not in ARTICLES and (first in AUXILIARIES | PREPOSITIONS or _VERB.fullmatch(first)):
        return False
    genus = opening_genus(graph, words)
    return genus is not None and not genus.iris.isdisjoint(context.subject.ancestor_iris)
