package org.ontodef.protege.owl;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.ontodef.v1.Source;
import org.semanticweb.owlapi.model.OWLAnnotation;

/**
 * Counts how an ontology writes its definitions: the property, the language tag and the way to
 * cite.
 */
final class Habits {
  private static final int SETTLED_FROM = 20;

  private final TermReader reader;
  private final Tally properties = new Tally();
  private final Tally languages = new Tally();
  private final Tally citations = new Tally();
  private int ownDefinitions;

  Habits(TermReader reader) {
    this.reader = reader;
  }

  void count(List<Statement> statements, boolean own) {
    List<Statement> definitions = reader.definitions(statements);
    if (definitions.isEmpty()) {
      return;
    }
    Statement best = definitions.get(0);
    ownDefinitions += own ? 1 : 0;
    properties.add(best.property, own);
    languages.add(best.language, own);
    List<OWLAnnotation> cited = reader.citations(best, statements);
    if (!cited.isEmpty()) {
      citations.add(Statement.property(cited.get(0)), own);
    }
  }

  /** Whether writing or deleting this could change the habits, as it can in a young ontology. */
  boolean couldChangeWith(Statement statement) {
    if (ownDefinitions >= SETTLED_FROM) {
      return false;
    }
    if (statement.property.equals(definitionProperty())) {
      return !statement.language.equals(languageTag())
          || statement.citations().stream()
              .anyMatch(note -> !Statement.property(note).equals(referenceProperty()));
    }
    return Iris.DEFINITIONS.contains(statement.property)
        || Iris.DESCRIPTIONS.contains(statement.property);
  }

  String definitionProperty() {
    return properties.commonest().orElse(reader.definitionProperties.get(0));
  }

  /** Empty for no tag. */
  String languageTag() {
    return languages.commonest().orElse(reader.language.equals("en") ? "" : reader.language);
  }

  /** An ontology that cites nothing yet gets what its kind commonly uses. */
  String referenceProperty() {
    return citations
        .commonest()
        .orElseGet(
            () ->
                definitionProperty().startsWith(Iris.OBO) || reader.closure.isObo()
                    ? Iris.XREF
                    : Iris.SOURCE);
  }

  Source source() {
    Source.Builder source =
        Source.newBuilder()
            .setFile(reader.closure.file(reader.closure.main))
            .setSyntax("memory")
            .setIri(reader.closure.ontologyIri())
            .setLanguage(reader.language)
            .setDefinitionProperty(definitionProperty());
    languages.commonest().filter(tag -> !tag.isEmpty()).ifPresent(source::setDefinitionLanguage);
    citations.commonest().ifPresent(source::setReferenceProperty);
    return source.build();
  }

  /** The imports have a say only where the main file is silent. */
  private static final class Tally {
    private final Map<String, Integer> own = new TreeMap<>();
    private final Map<String, Integer> imported = new TreeMap<>();

    void add(String value, boolean isOwn) {
      (isOwn ? own : imported).merge(value, 1, Integer::sum);
    }

    Optional<String> commonest() {
      return (own.isEmpty() ? imported : own)
          .entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
  }
}
