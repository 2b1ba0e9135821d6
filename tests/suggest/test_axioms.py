import pytest

from ontodef import sdk
from ontodef.sdk import Expression
from suggest.building import family, iri, offers, ontology_of, term

HAS_PART = "http://purl.obolibrary.org/obo/BFO_0000051"
NUCLEUS = (iri("nucleus"),)
SOME = Expression("some", NUCLEUS, HAS_PART)


def defined_by(*differentiae):
    return term("odd cell", None, "cell", logical_definition=(iri("cell"), *differentiae))


@pytest.mark.parametrize(
    ("differentiae", "expected"),
    [
        ([SOME], "has a nucleus as a part."),
        ([Expression("not", (SOME,))], "does not have any nucleus as a part."),
        ([Expression("exactly", NUCLEUS, HAS_PART, 0)], "does not have any nucleus as a part."),
        ([Expression("only", (iri("vacuole"),), HAS_PART)], "has only vacuoles as parts."),
        ([Expression("min", (iri("vacuole"),), HAS_PART, 2)], "has at least two vacuoles as parts."),
        ([Expression("max", NUCLEUS, HAS_PART, 1)], "has at most one nucleus as a part."),
        ([SOME, Expression("min", (iri("vacuole"),), HAS_PART, 0)], "has a nucleus as a part."),
        ([SOME, Expression("some", (iri("not declared"),), HAS_PART)], "has a nucleus as a part and has … as a part."),
        ([SOME, Expression("other")], "has a nucleus as a part and …"),
    ],
)
def test_axioms_keep_their_meaning(differentiae, expected):
    ontology = ontology_of(term("cell"), term("nucleus"), term("vacuole"), defined_by(*differentiae))
    assert sdk.suggest_definition(ontology, "odd cell").text == f"A cell that {expected}"


def with_siblings(*differentiae):
    parts = ("cilium", "flagellum", "vacuole", "plastid")
    siblings = [
        term(
            f"{part} cell",
            f"A cell that has a {part}.",
            "cell",
            logical_definition=(iri("cell"), Expression("some", (iri(part),), HAS_PART)),
        )
        for part in parts
    ]
    return ontology_of(*map(term, ("cell", "nucleus", *parts)), *siblings, defined_by(*differentiae))


def test_the_siblings_wording_never_drops_a_not():
    for text in offers(with_siblings(Expression("not", (SOME,))), "odd cell"):
        assert "nucleus" not in text or " not " in text


def test_the_siblings_wording_never_drops_a_differentia():
    suggestion = sdk.suggest_definition(with_siblings(SOME, Expression("some", (iri("opaque"),), HAS_PART)), "odd cell")
    assert not any(one.complete for one in (suggestion, *suggestion.alternatives))
    assert "unworded-axiom" in [warning.code for warning in suggestion.warnings]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("a probe that detects {}", "a probe that detects Ca2+"),
        ("Probe which detects {}.", "Probe which detects Ca2+."),
        (
            "A {0} probe is a probe that binds {0} at its 5'-end.",
            "A Ca2+ probe is a probe that binds Ca2+ at its 5'-end.",
        ),
        ("A probe made of DNA that detects {}.", "A probe made of DNA that detects Ca2+."),
    ],
)
def test_the_house_style_and_real_spelling_are_kept(pattern, expected):
    siblings = {f"{ion} probe": pattern.format(ion) for ion in ("zinc", "copper", "nitrate", "sodium")}
    assert (
        sdk.suggest_definition(ontology_of(*family("probe", siblings)), sdk.Draft("Ca2+ probe", ["probe"])).text
        == expected
    )


@pytest.mark.parametrize("phrase", ["an apple", "a uniform", "an mRNA", "an 8-cell embryo", "a UTR", "an hour"])
def test_a_or_an_follows_the_sound(phrase):
    siblings = {f"{name} image": f"An image that shows a {name}." for name in ("pear", "plum", "bone", "tree")}
    draft = sdk.Draft(f"{phrase.split(' ', 1)[1]} image", ["image"])
    assert (
        sdk.suggest_definition(ontology_of(*family("image", siblings)), draft).text == f"An image that shows {phrase}."
    )
