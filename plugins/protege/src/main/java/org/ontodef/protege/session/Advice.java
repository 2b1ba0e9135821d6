package org.ontodef.protege.session;

import java.util.ArrayList;
import java.util.List;
import org.ontodef.protege.owl.Reading;
import org.ontodef.v1.SuggestDefinitionResponse;
import org.ontodef.v1.Suggestion;
import org.ontodef.v1.Term;

/** The answer about one class, with the class as it was when asked. */
final class Advice {
  final Reading reading;
  final Term term;
  final String missingModel;

  /** Best first. Empty if none was wanted. */
  final List<Suggestion> suggestions = new ArrayList<>();

  final List<Term> siblings;

  Advice(Reading reading, Term term, SuggestDefinitionResponse response, String missingModel) {
    this.reading = reading;
    this.term = term;
    this.missingModel = missingModel;
    siblings = response.getSiblingsList();
    if (response.hasSuggestion()) {
      suggestions.add(response.getSuggestion());
      suggestions.addAll(response.getSuggestion().getAlternativesList());
    }
  }
}
