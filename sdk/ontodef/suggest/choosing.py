"""Chooses the suggestion and its alternatives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ontodef.ontology.graph import Graph
from ontodef.results import GAP, Notice, Suggestion
from ontodef.runtime.generators import Sample
from ontodef.suggest.candidates import Origin
from ontodef.suggest.context import Context
from ontodef.suggest.evidence import evidence_for
from ontodef.suggest.genus import body_start
from ontodef.suggest.grounding import Grounding
from ontodef.suggest.judges import Judges
from ontodef.suggest.notes import recast
from ontodef.suggest.outline import genus_of, opening
from ontodef.suggest.rendering import Renderer
from ontodef.suggest.style import FIRM_HABIT
from ontodef.suggest.text_guard import drops_a_differentia, is_anothers, is_sound
from ontodef.text.tokens import Words, content_stems, overlap, words_of

# The costs of harm and dropping, and the worth of length, were compared on the validation parts. The rest were not.
HARM_COST = 0.1  # in ROUGE-L, of a text that holds borrowed facts
NEAR_WORTH = 0.1  # in ROUGE-L, of a text that needs only a light edit
DROPPING_COST = 0.15  # in ROUGE-L, of leaving to a gap what the logical definition could say
OFF_STYLE_COST = 0.3  # in ROUGE-L, of not opening with the label where nearly all definitions do
LENGTH_WORTH = 0.03  # in ROUGE-L, of a best guess that is e times as long; overlap alone favours curt ones
SURE_ENOUGH = 0.4  # the confidence from which a text may stand without a gap
_RISKIEST_ALTERNATIVE = 0.4
_WORSE_AT_MOST = 0.08
_ALTERNATIVES = 3
_TOO_ALIKE = 0.85
_CONFIDENCE_IN_NOTES = 0.5  # no data pairs requests with their final definitions, so this is not calibrated


@dataclass(frozen=True, slots=True)
class _Offer:
    words: Words
    origin: Origin
    confidence: float
    worth: float = 0.0
    risk: float = 0.0


def choose(graph: Graph, context: Context, samples: Sequence[Sample], judges: Judges, best_guess: bool) -> Suggestion:
    grounding = Grounding(graph, context, samples)
    renderer = Renderer(graph, context, samples)
    chosen: list[Suggestion] = []
    shown: list[_Offer] = []
    for offer in _offers(graph, context, grounding, judges, best_guess):
        if shown and not _is_an_alternative(offer, shown, best_guess):
            continue
        if offer.origin != "axioms" and not is_sound(context, offer.words):
            continue
        text = renderer.text(offer.words)
        if is_anothers(graph, context, offer.words, text, best_guess) and not (
            offer.origin == "axioms" and GAP in text
        ):
            continue
        shown.append(offer)
        guessed = grounding.guard.unsupported(offer.words) if best_guess and offer.origin != "axioms" else ()
        chosen.append(
            Suggestion(
                text=text,
                complete=GAP not in text,
                confidence=round(offer.confidence, 3),
                evidence=evidence_for(graph, context, offer.words, offer.origin),
                warnings=_guess_warning([word for word, flag in zip(offer.words, guessed, strict=False) if flag]),
            )
        )
        if len(chosen) > _ALTERNATIVES:
            break
    return replace(chosen[0], alternatives=tuple(chosen[1:]))


def _is_an_alternative(offer: _Offer, shown: Sequence[_Offer], best_guess: bool) -> bool:
    """What the axioms say is always one. Another text must be nearly as good, and more than a cut of one shown."""
    if any(offer.words == other.words for other in shown):
        return False
    if offer.origin == "axioms":
        return (
            not any(other.origin == "axioms" for other in shown) and overlap(offer.words, shown[0].words) < _TOO_ALIKE
        )
    is_sound_enough = best_guess or (offer.risk <= _RISKIEST_ALTERNATIVE and GAP not in offer.words[:-1])
    is_new = all(content_stems(offer.words) - content_stems(other.words) for other in shown)
    return is_sound_enough and is_new and offer.worth >= shown[0].worth - _WORSE_AT_MOST


def _offers(graph: Graph, context: Context, grounding: Grounding, judges: Judges, best_guess: bool) -> Iterator[_Offer]:
    """The best first. The last ones always pass the guards."""
    if notes := recast(graph, context):
        words = words_of(notes)
        is_partial = drops_a_differentia(graph, context, words) and not best_guess
        yield _Offer((*words, "and", GAP) if is_partial else words, "notes", _CONFIDENCE_IN_NOTES)
    if texts := grounding.texts(judges.words, best_guess):
        closeness, near, risk = judges.texts(grounding.text_rows(texts)).T
        length = np.log([len(text.words) for text in texts])
        worth = closeness + NEAR_WORTH * near
        worth += LENGTH_WORTH * length if best_guess else -HARM_COST * risk
        drops = [
            text.candidate.origin != "axioms" and not best_guess and drops_a_differentia(graph, context, text.words)
            for text in texts
        ]
        is_qualified = any(axiom.qualifiers and GAP not in axiom.words for axiom in context.subject.differentiae)
        worth -= np.array(drops) * (1 if is_qualified else DROPPING_COST * (1 - near))  # patterns miss a "not"
        if context.style.share("opens with label") >= FIRM_HABIT:
            label = context.subject.label.words
            worth -= OFF_STYLE_COST * np.array([body_start(text.words, label) <= len(label) for text in texts])
        offers = []
        for i in np.argsort(-worth, kind="stable"):
            words, origin = texts[i].words, texts[i].candidate.origin
            is_open = GAP not in words and origin != "axioms" and not best_guess
            if is_open and (near[i] < SURE_ENOUGH or drops[i]):
                words = (*words, GAP)
            offers.append(_Offer(words, origin, float(near[i]), float(worth[i]), float(risk[i])))
        yield from offers
    if best_guess and context.english and context.subject.ancestors:
        yield _Offer(words_of(opening(context, f"kind of {genus_of(context)}")), "axioms", 0.0)
    relative = f" {context.style.relative}" if context.english else ""
    genus = opening(context, genus_of(context)) if context.english else genus_of(context)
    yield _Offer(words_of(f"{genus}{relative} {GAP}"), "axioms", 0.0)


def _guess_warning(words: Sequence[str]) -> tuple[Notice, ...]:
    message = f"These words are guesses, with no support in the class or in several neighbours: {', '.join(words)}."
    return (Notice("guessed-words", "warning", message),) if words else ()
