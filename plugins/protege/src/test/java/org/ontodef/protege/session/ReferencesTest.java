package org.ontodef.protege.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontodef.protege.Problem;

class ReferencesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      value = {
        "'' -> ''",
        "PMID:1,PMID:2; GOC:ab|ISBN:0198506732 -> PMID:1 PMID:2 GOC:ab ISBN:0198506732",
        "pmid 1 PMID:\u00a02, -> PMID:1 PMID:2",
        "10.1000/abc doi: 10.1000/x -> DOI:10.1000/abc doi:10.1000/x",
        "[PMID:1, GOC:ab] -> PMID:1 GOC:ab",
        "PMID: 1. -> PMID:1",
        "DOI:10.1002/(SICI)1096-8644(199601)99:1<1::AID-A1>3.0.CO;2-1 -> DOI:10.1002/(SICI)1096-8644(199601)99:1<1::AID-A1>3.0.CO;2-1",
        "https://example.org/a,b PMID:1 -> https://example.org/a,b PMID:1"
      })
  void sourcesAreReadAsTheyAreTypedOrPasted(String typed, String expected) {
    assertEquals(expected, String.join(" ", References.parse(typed, true)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"123", "PMID:1, 2", "PMID:1,2", "PMID:", "PMID:abc", "Smith 2001"})
  void whatIsNotOneIdIsRefused(String typed) {
    assertThrows(Problem.class, () -> References.parse(typed, true));
  }

  @Test
  void wordsAreAllowedWhereTheOntologyDoesNotCiteWithXrefs() {
    assertEquals(
        List.of("Smith, J. 2001.", "PMID:1"), References.parse("Smith, J. 2001. | PMID:1", false));
  }
}
