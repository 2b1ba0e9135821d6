"""Files that people wrote by hand, and ontologies' own ways of citing."""

import pytest

from apply.peers import added_lines, facts
from ontodef.ontology.load import load_ontology
from ontodef.ontology.source import DEFINITION
from reading.samples import EX, MANCHESTER, TURTLE, functional, owl_xml, rdf_xml

TEXT = "A thing of 5 µm → hooked."
LATIN_1 = '<?xml version="1.0" encoding="ISO-8859-1"?>\n'
ENTITY = f'<!DOCTYPE rdf:RDF [<!ENTITY ex "{EX}">]>\n'
NESTED = '<owl:Class rdf:about="B">\n<rdfs:subClassOf>\n<owl:Class rdf:about="Hook"/>\n</rdfs:subClassOf>\n</owl:Class>'

LAYOUTS = [
    (".ttl", TURTLE + ":Hook a owl:Class .\n"),
    (".ttl", TURTLE + ':Hook a owl:Class ; # one; two.\n  rdfs:label """a ".\n;""" .\n:B a owl:Class.\n'),
    (".ttl", TURTLE + f"BASE <{EX}>\n<Hook>\n    a owl:Class ;\n    rdfs:label 'hook' ;\n.\n"),
    (".ttl", "<http://example.org/Hook> a <http://www.w3.org/2002/07/owl#Class> .\n"),
    (".ofn", functional("Declaration(Class(:Hook))")),
    (".ofn", functional("  SubClassOf(\n    :Hook # why\n    :Tool\n  ) # so")),
    (".omn", MANCHESTER + "Class: Hook\nClass: Tool\n"),
    (".omn", MANCHESTER + "Class: Tool\nClass: Hook\n  SubClassOf: Tool\n"),
    (".omn", MANCHESTER + 'Class: Hook Annotations: obo:IAO_0000111 "hook"\n'),
    (".omn", MANCHESTER + 'Class: Hook\n  Annotations:\n    <http://a.example/p> "first"\n'),
    (".owl", rdf_xml('<owl:Class rdf:about="Hook"/>')),
    (".owl", rdf_xml('<owl:Class rdf:about="Hook"><rdfs:label>hook</rdfs:label></owl:Class>')),
    (".owl", rdf_xml('<owl:Class rdf:about="&ex;Hook">\n\t<rdfs:label>é</rdfs:label>\n</owl:Class>', ENTITY)),
    (".owl", rdf_xml('<owl:Class rdf:about="Hook">\n <rdfs:label>é</rdfs:label>\n</owl:Class>', LATIN_1)),
    (".owl", rdf_xml('<owl:Class rdf:about="Hook">\n <rdfs:label>h</rdfs:label>\n</owl:Class>', "", ' xml:lang="en"')),
    (".owl", rdf_xml(NESTED)),
    (".owx", owl_xml(f'  <Declaration>\n    <Class IRI="{EX}Hook"/>\n  </Declaration>')),
]  # fmt: skip


def annotations(found):
    return [fact for fact in found if not fact[0].startswith("Declaration(AnnotationProperty(")]


@pytest.mark.parametrize(("suffix", "content"), LAYOUTS, ids=range(len(LAYOUTS)))
def test_any_layout_only_gains_lines(apply, tmp_path, suffix, content):
    file = tmp_path / f"hand{suffix}"
    file.write_bytes(old := content.encode("latin-1" if LATIN_1 in content else "utf-8"))
    before = facts(file)
    assert "1 added" in apply(file, [(EX + "Hook", TEXT, "PMID:1")]).stderr
    assert added_lines(old, file.read_bytes())
    after = facts(file)
    assert ([fact[:3] for fact in annotations(after - before)], list(before - after)) == (
        [(EX + "Hook", DEFINITION, TEXT)],
        [],
    )
    assert "1 replaced" in apply(file, [(EX + "Hook", "A bent thing.")], "--replace").stderr
    assert [fact[2] for fact in annotations(facts(file) - before)] == ["A bent thing."]


def test_manchester_gets_the_declarations_that_the_owl_api_needs(apply, tmp_path, robot):
    file, saved = tmp_path / "hand.omn", tmp_path / "saved.ofn"
    file.write_text(old := f"{MANCHESTER}AnnotationProperty: <{DEFINITION}>\nClass: Hook\nClass: Tool\n")
    apply(file, [("Hook", TEXT), ("Tool", "A help.")])
    assert sum(line.startswith("AnnotationProperty:") for line in added_lines(old, file.read_text())) == 1
    robot("convert", "--input", file, "--output", saved)
    assert [(term.definition, term.generated) for term in load_ontology(saved)] == [(TEXT, True), ("A help.", True)]


CITING = [
    (
        functional(
            'SubClassOf(:Tool :Thing)\nAnnotationAssertion(obo:IAO_0000115 :Tool "A help."@en)\n'
            'AnnotationAssertion(obo:IAO_0000119 :Tool "A book")\nSubClassOf(:Hook :Tool)'
        ),
        'AnnotationAssertion(obo:IAO_0000115 :Hook "A bent tool."@en)\n'
        'AnnotationAssertion(obo:IAO_0000119 :Hook "PMID:1")\n'
        'AnnotationAssertion(obo:IAO_0000119 :Hook "ontodef:generated")\n',
    ),
    (
        functional(
            "SubClassOf(:Tool :Thing)\nSubClassOf(:Hook :Tool)\n"
            'AnnotationAssertion(rdfs:label :Hook "hook"^^xsd:string)\n'
            'AnnotationAssertion(Annotation(obo:IAO_0000119 "A book") obo:IAO_0000115 :Tool "A help.")'
        ).replace("Ontology(", "Prefix(xsd:=<http://www.w3.org/2001/XMLSchema#>)\nOntology("),
        'AnnotationAssertion(Annotation(obo:IAO_0000119 "PMID:1"^^xsd:string) Annotation(obo:IAO_0000119 '
        '"ontodef:generated"^^xsd:string) obo:IAO_0000115 :Hook "A bent tool."^^xsd:string)\n',
    ),
    (
        TURTLE + ':Hook a skos:Concept ;\n  skos:prefLabel "hook"@en, "Haken"@de .\n',
        '  dcterms:source "PMID:1" ;\n  dcterms:source "ontodef:generated" ;\n  skos:definition "A bent tool."@en ;\n',
    ),
    (
        '[Term]\nid: EX:2\nname: hook\nis_a: EX:1\n\n[Term]\nid: EX:1\ndef: "A help." []\n'
        'property_value: IAO:0000119 "A book" xsd:string\n',
        'def: "A bent tool." []\nproperty_value: IAO:0000119 "PMID:1" xsd:string\n'
        'property_value: IAO:0000119 "ontodef:generated" xsd:string\n',
    ),
    (
        "[Term]\nid: EX:2\nname: hook\nis_a: EX:1\n\n[Term]\nid: EX:1\ncomment: A help.\n",
        'comment: A bent tool. {xref="PMID:1", xref="ontodef:generated"}\n',
    ),
]


@pytest.mark.parametrize(("content", "lines"), CITING, ids=["beside", "on, typed", "skos", "obo beside", "comments"])
def test_sources_and_the_mark_follow_the_ontology(apply, tmp_path, content, lines):
    (file := tmp_path / "own.txt").write_text(content)
    apply(file, [("hook", "A bent tool.", "PMID:1")])
    assert "".join(added_lines(content, file.read_text())) == lines
    hook = load_ontology(file).term("hook")
    assert (hook.references, hook.generated) == (("PMID:1",), True)
    apply(file, [("hook", "A curved tool.", "PMID:1")], "--replace")
    assert "".join(added_lines(content, file.read_text())) == lines.replace("bent", "curved")


def test_sources_on_the_class_outlive_a_replaced_definition_with_a_warning(apply, tmp_path):
    (file := tmp_path / "own.ofn").write_text(CITING[0][0])
    assert "sources of its old definition: A book" in apply(file, [("Tool", "An aid.")], "--replace").stderr
    assert load_ontology(file).term("Tool").references == ("A book",)


def test_other_languages_are_left_alone(apply, tmp_path):
    (file := tmp_path / "terms.ttl").write_text(
        TURTLE + ':Hook a skos:Concept ;\n  skos:definition "A."@en, "Ein."@de .\n'
    )
    apply(file, [("hook", "Un outil courbe.")], "--language", "fr")
    apply(file, [("hook", "Ein krummes Werkzeug.")], "--language", "de", "--replace")
    found = [load_ontology(file, language=tag).term("hook").definition for tag in ("en", "de", "fr")]
    assert found == ["A.", "Ein krummes Werkzeug.", "Un outil courbe."]


def test_an_empty_definition_is_filled_and_bytes_that_are_not_utf8_stay(apply, tmp_path):
    (file := tmp_path / "old.obo").write_bytes(b'[Term]\nid: EX:1\ndef: "" []\ncreated_by: Ren\xe9')
    apply(file, [("EX:1", "A bent tool.")])
    assert file.read_bytes() == b'[Term]\nid: EX:1\ndef: "A bent tool." [ontodef:generated]\ncreated_by: Ren\xe9'


def test_an_empty_definition_with_sources_needs_replace(apply, tmp_path):
    (file := tmp_path / "old.obo").write_text('[Term]\nid: EX:1\ndef: "" [PMID:1]\n')
    assert "may cite sources; --replace" in apply(file, [("EX:1", "A bent tool.")]).stderr
    assert "1 added" in apply(file, [("EX:1", "A bent tool.")], "--replace").stderr


def test_an_elucidation_stays_and_rival_definitions_stop_a_replacement(apply, tmp_path):
    content = '[Term]\nid: EX:1\nproperty_value: IAO:0000600 "It is so." xsd:string\n\n'
    (file := tmp_path / "two.obo").write_text(content := content + '[Term]\nid: EX:2\ndef: "One." []\ndef: "Two." []\n')
    assert "several definitions" in apply(file, [("EX:1", "A thing."), ("EX:2", "Three.")], "--replace").stderr
    assert added_lines(content, file.read_text()) == ['def: "A thing." [ontodef:generated]\n']


GERMAN = TURTLE + "".join(
    f':{name} a skos:Concept ; skos:prefLabel "{name}"@de {said}.\n'
    for name, said in [("Axt", '; skos:definition "Eins."@de'), ("Beil", '; skos:definition "Zwei."@de'), ("Zange", "")]
)


@pytest.mark.parametrize("more", ["", ':Saw a skos:Concept ; skos:definition "A tool."@en .\n'])
def test_a_file_in_another_language_is_refused_until_one_is_named(apply, tmp_path, more):
    (file := tmp_path / "de.ttl").write_text(GERMAN + more)
    assert "--language" in apply(file, [("Zange", "Ein Werkzeug.")], status=1).stderr
    assert file.read_text() == GERMAN + more


@pytest.mark.parametrize("tag", ["de", "en", "fr"])
def test_the_first_definition_in_a_language_follows_the_others(apply, tmp_path, tag):
    (file := tmp_path / "de.ttl").write_text(GERMAN)
    apply(file, [("Zange", "Ein Werkzeug.")], "--language", tag)
    assert f'skos:definition "Ein Werkzeug."@{tag}' in file.read_text()
    assert 'dcterms:source "ontodef:generated"' in file.read_text()
