package org.ontodef.protege.host;

import java.util.List;
import java.util.Optional;
import org.ontodef.protege.session.Workbench;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.user.OrcidPreferencesManager;
import org.protege.editor.owl.model.user.UserPreferences;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** A Protégé window, as a session sees it. */
final class ProtegeWorkbench implements Workbench {
  private final OWLEditorKit kit;

  ProtegeWorkbench(OWLEditorKit kit) {
    this.kit = kit;
  }

  @Override
  public void apply(List<OWLOntologyChange> changes) {
    kit.getModelManager().applyChanges(changes);
  }

  @Override
  public void goTo(String iri) {
    OWLClass target = kit.getModelManager().getOWLDataFactory().getOWLClass(IRI.create(iri));
    kit.getWorkspace().getOWLSelectionModel().setSelectedEntity(target);
  }

  @Override
  public Optional<String> orcid() {
    return new OrcidPreferencesManager(UserPreferences.get())
        .getOrcid()
        .map(orcid -> orcid.toUri().toString());
  }
}
