import pytest

from ontodef.runtime.papers.spellings import Spellings, usual_spellings
from ontodef.text.spelling import Spelling
from ontodef.text.tokens import words_of

SENTENCES = [
    "Catalysis of the reaction: ATP + H2O = ADP + H(+)",
    "Binding to H2O2 in a type 2 Golgi vesicle",
    "A type 2 vesicle with mRNA and vitamin A",
    "Binding of a type2 Vesicle",
    "",
]


def test_only_a_words_commonest_spelling_is_kept_and_only_if_it_is_not_plain():
    assert usual_spellings(SENTENCES) == ["ADP", "ATP", "Golgi", "H", "H2O", "H2O2", "mRNA"]


@pytest.mark.parametrize("text", ["ATP and H2O in a type 2 vesicle", "the loss of H2O2, H2O or mRNA from the Golgi"])
def test_tokens_come_back_as_they_are_usually_written(text):
    words = words_of(text)
    assert Spelling(Spellings(usual_spellings(SENTENCES)).within(words)).write(words) == text
