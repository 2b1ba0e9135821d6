package org.ontodef.protege.owl;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontodef.protege.Problem;
import org.ontodef.v1.Settings;
import org.ontodef.v1.Source;
import org.ontodef.v1.Term;
import org.ontodef.v1.UpdateTermsRequest;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/**
 * An ontology under one team's settings. Its habits are fixed when it is read; its classes are
 * live.
 */
public final class Reading {
  private final Closure closure;
  private final TermReader reader;
  private final Habits habits;

  Reading(OWLOntology ontology, Settings settings) {
    closure = new Closure(ontology);
    reader = new TermReader(closure, settings);
    habits = new Habits(reader);
  }

  /** Reads every entity, and learns the habits on the way. Call it once. */
  List<UpdateTermsRequest> everything() {
    Batches batches = new Batches(reader);
    batches.addPrefixes();
    Set<IRI> entities =
        closure.<OWLEntity>all(OWLOntology::getSignature).stream()
            .map(OWLEntity::getIRI)
            .collect(Collectors.toSet());
    for (IRI iri : entities) {
      List<Statement> statements = closure.statements(iri);
      boolean isClass = closure.isClass(iri);
      if (isClass) {
        Term term = reader.term(iri, statements);
        habits.count(statements, !isImported(term));
        batches.addClass(term);
      }
      if (!isClass || closure.isProperty(iri)) {
        batches.addName(iri, reader.label(statements));
      }
    }
    return batches.finish();
  }

  /** The present state of these entities. */
  List<UpdateTermsRequest> updates(Collection<IRI> changed) {
    Batches batches = new Batches(reader);
    for (IRI iri : changed) {
      List<Statement> statements = closure.statements(iri);
      boolean isClass = closure.isClass(iri);
      if (isClass) {
        batches.addClass(reader.term(iri, statements));
      } else {
        batches.removeClass(iri);
      }
      if (!isClass || closure.isProperty(iri)) {
        batches.addName(iri, reader.label(statements));
      }
    }
    return batches.finish();
  }

  boolean habitsCouldChangeWith(Statement statement) {
    return habits.couldChangeWith(statement);
  }

  public Source source() {
    return habits.source();
  }

  /** Empty for what is obsolete, or not a class. */
  public Optional<Term> liveTerm(String iri) {
    return Optional.of(IRI.create(iri))
        .filter(closure::isClass)
        .map(subject -> reader.term(subject, closure.statements(subject)))
        .filter(term -> !term.getObsolete());
  }

  /** Whether sources are cited as xrefs, which must be ids. */
  public boolean citesWithIds() {
    return habits.referenceProperty().equals(Iris.XREF);
  }

  public boolean isImported(Term term) {
    return !term.getFile().equals(closure.file(closure.main));
  }

  /** The last part of the name of the file that declares a class. */
  public static String fileName(Term term) {
    return Iris.fragment(term.getFile());
  }

  /**
   * The changes that give a class this definition, written as `ontodef apply` writes it.
   *
   * @param replaces the definition that the curator asked to replace, or ""
   */
  public List<OWLOntologyChange> define(
      String iri, String text, List<String> references, String replaces) {
    IRI subject = IRI.create(iri);
    if (!closure.isClass(subject)) {
      throw Problem.lasting("This class is no longer in the ontology.");
    }
    return new Revision(reader, habits, subject).changes(text, references, replaces);
  }
}
