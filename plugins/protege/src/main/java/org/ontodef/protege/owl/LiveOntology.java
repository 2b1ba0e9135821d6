package org.ontodef.protege.owl;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import org.ontodef.protege.Problem;
import org.ontodef.v1.Settings;
import org.ontodef.v1.UpdateTermsRequest;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/**
 * An ontology that is being edited. The UI thread only queues its changes. One other thread at a
 * time reads it, which Protégé's concurrent ontology manager allows; a change made during a read
 * stays queued, so the next read puts it right.
 */
public final class LiveOntology {
  private static final int MOST_QUEUED = 50_000;

  private final OWLOntology ontology;
  private final Queue<OWLOntologyChange> queued = new LinkedBlockingQueue<>(MOST_QUEUED);
  private volatile boolean overflowed;
  private Reading reading;

  public LiveOntology(OWLOntology ontology) {
    this.ontology = ontology;
  }

  public void changed(List<? extends OWLOntologyChange> changes) {
    if (!changes.stream().allMatch(queued::offer)) {
      overflowed = true;
    }
  }

  /** The text of the ontodef.toml beside the file, or "". */
  public String settingsToml() {
    IRI document = ontology.getOWLOntologyManager().getOntologyDocumentIRI(ontology);
    if (!"file".equals(document.getScheme())) {
      return "";
    }
    Path file =
        new File(document.toURI().getSchemeSpecificPart()).toPath().resolveSibling("ontodef.toml");
    try {
      return Files.isRegularFile(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw Problem.lasting(file + " cannot be read as UTF-8 text.");
    }
  }

  /** Reads everything afresh. */
  public List<UpdateTermsRequest> readAll(Settings settings) {
    overflowed = false;
    queued.clear();
    reading = new Reading(ontology, settings);
    return reading.everything();
  }

  /** What has changed since the last read, or nothing if everything must be read again. */
  public Optional<List<UpdateTermsRequest>> readChanges() {
    Set<IRI> touched = new HashSet<>();
    for (OWLOntologyChange change = queued.poll(); change != null; change = queued.poll()) {
      if (change.isImportChange()) {
        return Optional.empty();
      }
      if (!change.isAxiomChange()) {
        continue;
      }
      change.getSignature().forEach(entity -> touched.add(entity.getIRI()));
      if (change.getAxiom() instanceof OWLAnnotationAssertionAxiom) {
        OWLAnnotationAssertionAxiom axiom = (OWLAnnotationAssertionAxiom) change.getAxiom();
        if (reading.habitsCouldChangeWith(new Statement(change.getOntology(), axiom))) {
          return Optional.empty();
        }
        if (axiom.getSubject() instanceof IRI) {
          touched.add((IRI) axiom.getSubject());
        }
      }
    }
    return overflowed ? Optional.empty() : Optional.of(reading.updates(touched));
  }

  /** As of the last readAll. */
  public Reading reading() {
    return reading;
  }
}
