package org.ontodef.protege.owl;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/** An annotation assertion as plain strings, and the ontology that holds it. */
final class Statement {
  static final int FOREIGN = 9;

  final OWLOntology ontology;
  final OWLAnnotationAssertionAxiom axiom;
  final String property;
  final String text;
  final String language;

  Statement(OWLOntology ontology, OWLAnnotationAssertionAxiom axiom) {
    this.ontology = ontology;
    this.axiom = axiom;
    OWLAnnotationValue value = axiom.getValue();
    property = property(axiom.getAnnotation());
    text = text(axiom.getAnnotation());
    language = value instanceof OWLLiteral ? ((OWLLiteral) value).getLang() : "";
  }

  static String property(OWLAnnotation annotation) {
    return annotation.getProperty().getIRI().toString();
  }

  static String text(OWLAnnotation annotation) {
    OWLAnnotationValue value = annotation.getValue();
    return (value instanceof OWLLiteral ? ((OWLLiteral) value).getLiteral() : value.toString())
        .strip();
  }

  boolean isText() {
    return axiom.getValue() instanceof OWLLiteral && !text.isEmpty();
  }

  boolean saysTheSame(Statement other) {
    return property.equals(other.property) && text.equals(other.text);
  }

  /** The annotations on this one that name a source. */
  List<OWLAnnotation> citations() {
    return axiom.getAnnotations().stream()
        .filter(note -> Iris.REFERENCES.contains(property(note)))
        .sorted()
        .collect(Collectors.toList());
  }

  /** How well the language tag fits, from 0 to FOREIGN. */
  int rank(String wanted) {
    if (language.isEmpty()) {
      return 2;
    }
    String tag = wanted.toLowerCase(Locale.ROOT).replace('_', '-');
    if (language.equalsIgnoreCase(tag)) {
      return 0;
    }
    return language.split("-", 2)[0].equalsIgnoreCase(tag.split("-", 2)[0]) ? 1 : FOREIGN;
  }
}
