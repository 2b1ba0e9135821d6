package org.ontodef.protege.owl;

import java.util.Comparator;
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
  private final Tally labelLanguages = new Tally();
  private final Tally citations = new Tally();
  private final Tally citationsBeside = new Tally();
  private int ownDefinitions;

  Habits(TermReader reader) {
    this.reader = reader;
  }

  void count(List<Statement> statements, boolean own) {
    List<Statement> definitions = reader.definitions(statements);
    if (definitions.isEmpty()) {
      reader
          .bestLabel(statements)
          .filter(reader::isOurs)
          .ifPresent(label -> labelLanguages.add(label.language, own));
      return;
    }
    Statement best = definitions.get(0);
    ownDefinitions += own ? 1 : 0;
    // Elucidations are for primitive classes only.
    if (!best.property.equals(Iris.ELUCIDATION)) {
      properties.add(best.property, own);
    }
    languages.add(best.language, own);
    List<OWLAnnotation> on = TermReader.citedOn(best, statements);
    (on.isEmpty() ? TermReader.citedBeside(statements) : on)
        .stream()
            .map(Statement::property)
            .min(Comparator.naturalOrder())
            .ifPresent(
                property -> {
                  citations.add(property, own);
                  if (on.isEmpty()) {
                    citationsBeside.add(property, own);
                  }
                });
  }

  /** Whether writing or deleting this could change the habits, as it can in a young ontology. */
  boolean couldChangeWith(Statement statement) {
    if (ownDefinitions >= SETTLED_FROM) {
      return false;
    }
    if (Iris.LABELS.contains(statement.property)) {
      return languages.commonest().isEmpty() && !statement.language.equals(languageTag());
    }
    if (statement.property.equals(definitionProperty())) {
      return !statement.language.equals(languageTag())
          || statement.citations().stream()
              .anyMatch(
                  note -> citesBeside() || !Statement.property(note).equals(referenceProperty()));
    }
    if (!TermReader.citedBeside(List.of(statement)).isEmpty()) {
      return !(citesBeside() && statement.property.equals(referenceProperty()));
    }
    return Iris.DEFINITIONS.contains(statement.property)
        || Iris.DESCRIPTIONS.contains(statement.property);
  }

  String definitionProperty() {
    return properties.commonest().orElse(reader.definitionProperties.get(0));
  }

  /** Empty for no tag. With no definitions yet, it is that of the labels. */
  String languageTag() {
    return usualTag().orElse(reader.language.equals("en") ? "" : reader.language);
  }

  private Optional<String> usualTag() {
    return languages.commonest().or(labelLanguages::commonest).filter(tag -> !tag.isEmpty());
  }

  /** Whether sources are annotations of the class, and not of its definition. */
  boolean citesBeside() {
    boolean own = citations.hasOwn();
    return citations
        .commonest()
        .map(property -> 2 * citationsBeside.count(property, own) > citations.count(property, own))
        .orElseGet(() -> !referenceProperty().equals(Iris.XREF));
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
    usualTag().ifPresent(source::setDefinitionLanguage);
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

    boolean hasOwn() {
      return !own.isEmpty();
    }

    int count(String value, boolean isOwn) {
      return (isOwn ? own : imported).getOrDefault(value, 0);
    }

    Optional<String> commonest() {
      return (own.isEmpty() ? imported : own)
          .entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
  }
}
