package org.ontodef.protege.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ontodef.protege.support.Ontologies.BILLHOOK;
import static org.ontodef.protege.support.Ontologies.TOMATO_BED;

import java.awt.Component;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.JTextComponent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ontodef.protege.support.Desk;
import org.ontodef.protege.support.Ui;

class SuggestionPanelTest {
  private Desk desk;
  private SuggestionPanel panel;
  private JTextComponent draft;

  @BeforeEach
  void open() throws Exception {
    desk = Desk.inGarden();
    panel = Ui.get(() -> new SuggestionPanel(desk.session, iri -> true));
    draft = (JTextComponent) part("draft");
  }

  @AfterEach
  void close() {
    desk.close();
  }

  @Test
  void tabMovesBetweenGapsAndAcceptWaitsForTheLast() {
    desk.look(BILLHOOK);
    Ui.run(
        () -> {
          desk.session.edit("A tool that has … for ….");
          press("TAB");
          assertEquals(16, draft.getSelectionStart());
          press("TAB");
          assertEquals(22, draft.getSelectionStart());
          press("shift TAB");
          draft.replaceSelection("a hook");
          press("ENTER");
          assertFalse(part("accept").isEnabled());
          draft.replaceSelection("hedges");
          assertEquals("A tool that has a hook for hedges.", desk.session.sheet().text());
          assertTrue(part("accept").isEnabled());
          press("ENTER");
        });
    Ui.await("the definition", () -> desk.session.sheet().isDefined());
  }

  @Test
  void theTextIsGreyUntilItIsEditedAndHasItsOwnUndo() {
    desk.look(TOMATO_BED);
    Ui.run(
        () -> {
          String suggested = draft.getText();
          assertEquals(Look.GREY, draft.getForeground());
          draft.replaceSelection("!");
          assertNotEquals(Look.GREY, draft.getForeground());
          press(System.getProperty("os.name").startsWith("Mac") ? "meta Z" : "ctrl Z");
          assertEquals(suggested, desk.session.sheet().text());
        });
  }

  @Test
  void labelsAreNeverReadAsHtml() throws Exception {
    String label = "<html><b>rose</b> bed";
    desk.change(
        List.of("AnnotationAssertion(rdfs:label obo:GARDEN_0000021 'rose bed')"),
        List.of("AnnotationAssertion(rdfs:label obo:GARDEN_0000021 '" + label + "')"));
    desk.look(TOMATO_BED);
    Ui.run(
        () -> {
          assertTrue(((JTextComponent) part("details")).getText().contains(label));
          assertTrue(
              Ui.within(panel)
                  .filter(JComponent.class::isInstance)
                  .allMatch(
                      part ->
                          ((JComponent) part).getClientProperty(BasicHTML.propertyKey) == null));
        });
  }

  @Test
  void aPanelThatIsPinnedToOneClassHidesForOthers() {
    SuggestionPanel pinned = Ui.get(() -> new SuggestionPanel(desk.session, TOMATO_BED::equals));
    desk.look(TOMATO_BED);
    assertTrue(Ui.get(pinned::isVisible));
    desk.look(BILLHOOK);
    assertFalse(Ui.get(pinned::isVisible));
  }

  private Component part(String name) {
    return Ui.within(panel)
        .filter(part -> ("ontodef." + name).equals(part.getName()))
        .findFirst()
        .orElseThrow();
  }

  private void press(String key) {
    draft
        .getActionMap()
        .get(draft.getInputMap().get(KeyStroke.getKeyStroke(key)))
        .actionPerformed(null);
  }
}
