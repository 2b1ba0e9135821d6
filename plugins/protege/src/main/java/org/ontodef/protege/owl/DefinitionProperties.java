package org.ontodef.protege.owl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontodef.protege.Problem;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;

/** Finds the annotation properties whose values are definitions, best first. */
final class DefinitionProperties {
  private DefinitionProperties() {}

  static List<String> find(Closure closure, String configured) {
    if (configured.isBlank()) {
      return detect(closure);
    }
    String property = named(closure, configured.strip().replaceAll("^<|>$", ""));
    return property.equals(Iris.DEFINITION)
        ? List.of(property, Iris.ELUCIDATION)
        : List.of(property);
  }

  private static List<String> detect(Closure closure) {
    List<Set<String>> own = new ArrayList<>();
    List<Set<String>> imported = new ArrayList<>();
    for (OWLClass cls : closure.<OWLClass>all(OWLOntology::getClassesInSignature)) {
      if (closure.isClass(cls.getIRI())) {
        List<Statement> statements = closure.statements(cls.getIRI());
        (closure.home(cls, statements) == closure.main ? own : imported)
            .add(
                statements.stream()
                    .map(statement -> statement.property)
                    .collect(Collectors.toSet()));
      }
    }
    List<Set<String>> classes = own.isEmpty() ? imported : own;
    long defined =
        classes.stream().filter(used -> !Collections.disjoint(used, Iris.DEFINITIONS)).count();
    List<String> found = new ArrayList<>(Iris.DEFINITIONS);
    for (String description : Iris.DESCRIPTIONS) {
      long described = classes.stream().filter(used -> used.contains(description)).count();
      // A few comments are remarks. Only where many classes have one are they the definitions.
      if (described > 10 * defined
          && (!description.equals(Iris.COMMENT) || described * 3 >= classes.size())) {
        found.add(description);
        break;
      }
    }
    return found;
  }

  /** The property with this IRI, CURIE or label. */
  private static String named(Closure closure, String name) {
    String expanded = name.equals("def") ? Iris.DEFINITION : expand(closure, name);
    if (Iris.DEFINITIONS.contains(expanded) || Iris.DESCRIPTIONS.contains(expanded)) {
      return expanded;
    }
    return closure
        .<OWLAnnotationProperty>all(OWLOntology::getAnnotationPropertiesInSignature)
        .stream()
        .map(OWLAnnotationProperty::getIRI)
        .filter(iri -> iri.toString().equals(expanded) || isCalled(closure, iri, name))
        .map(IRI::toString)
        .sorted()
        .findFirst()
        .orElseThrow(
            () ->
                Problem.lasting(
                    "ontodef.toml: the definition property \""
                        + name
                        + "\" is not in this ontology."));
  }

  private static String expand(Closure closure, String name) {
    String[] parts = name.split(":", 2);
    if (parts.length < 2 || name.contains("://")) {
      return name;
    }
    Map<String, String> prefixes = new HashMap<>(Iris.WELL_KNOWN_PREFIXES);
    prefixes.putAll(closure.prefixes());
    return prefixes.getOrDefault(parts[0], Iris.OBO + parts[0] + "_") + parts[1];
  }

  private static boolean isCalled(Closure closure, IRI iri, String name) {
    return key(Iris.fragment(iri.toString())).equals(key(name))
        || closure.statements(iri).stream()
            .anyMatch(
                label -> Iris.LABELS.contains(label.property) && key(label.text).equals(key(name)));
  }

  private static String key(String label) {
    return label.replaceAll("[_\\s]+", " ").toLowerCase(Locale.ROOT);
  }
}
