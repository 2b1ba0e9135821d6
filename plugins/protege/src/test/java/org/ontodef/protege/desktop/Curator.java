package org.ontodef.protege.desktop;

import static java.awt.event.KeyEvent.VK_A;
import static java.awt.event.KeyEvent.VK_CONTROL;
import static java.awt.event.KeyEvent.VK_E;
import static java.awt.event.KeyEvent.VK_ENTER;
import static java.awt.event.KeyEvent.VK_S;
import static java.awt.event.KeyEvent.VK_TAB;
import static java.awt.event.KeyEvent.VK_Z;

import java.awt.Component;
import java.awt.Rectangle;
import java.awt.event.WindowEvent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.prefs.Preferences;
import javax.swing.AbstractButton;
import javax.swing.JDialog;
import javax.swing.JFrame;
import javax.swing.JList;
import javax.swing.JTabbedPane;
import javax.swing.JTextField;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;
import org.ontodef.protege.support.Ui;

/**
 * Starts Protégé on the garden ontology, and works in it as a curator would. Exits with 1 at a step
 * that fails.
 */
public final class Curator {
  static final String ORCID = "0000-0000-0000-0000";
  static final String DAHLIA_BED = "A garden bed that is planted mainly with dahlia plants.";

  private final Screen screen;
  private final File ontology;

  private Curator(Screen screen, File ontology) {
    this.screen = screen;
    this.ontology = ontology;
  }

  /** Takes the ontology's file and a folder for screenshots. */
  public static void main(String[] arguments) throws Exception {
    Screen screen = new Screen(new File(arguments[1]));
    try {
      Preferences stored =
          Preferences.userRoot().node("PROTEGE_PREFERENCES/application_preferences");
      stored
          .node("org.protege.editor.core.update.PluginManager")
          .putBoolean("CheckForUpdates", false);
      stored.node("org.protege.user").put("user.orcid", ORCID);
      Class.forName("org.protege.osgi.framework.Launcher")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[] {arguments[0]});
      new Curator(screen, new File(arguments[0])).work();
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      screen.photograph("failure");
      Runtime.getRuntime().halt(1);
    }
  }

  private void work() throws IOException {
    JFrame window =
        Screen.await(
            "the ontology", JFrame.class, frame -> frame.getTitle().contains(ontology.getName()));
    Ui.run(() -> window.setBounds(0, 0, 1280, 800));
    openTab("Entities");
    createAcceptAndUndo();
    fillAGap();
    outliveTheServer();
    changeTheProgram();
    addTheView();
    save();
    Files.writeString(Path.of("server.pid"), Long.toString(server().pid()));
    SwingUtilities.invokeLater(
        () -> window.dispatchEvent(new WindowEvent(window, WindowEvent.WINDOW_CLOSING)));
  }

  private void createAcceptAndUndo() throws IOException {
    select("GARDEN_0000020");
    screen.press(VK_CONTROL, VK_E);
    screen.focus(
        Screen.await(
            "the name field",
            JTextField.class,
            field ->
                field.isEditable() && SwingUtilities.getWindowAncestor(field) instanceof JDialog));
    screen.type("dahlia bed");
    choose("OK");
    shown("draft", DAHLIA_BED);
    screen.focus(shown("references", ""));
    screen.type("PMID:123");
    screen.photograph("suggested");

    screen.click(
        Screen.await("Accept", Component.class, part -> "ontodef.accept".equals(part.getName())));
    Ui.await("the annotation", () -> isAnnotation(DAHLIA_BED));
    screen.photograph("accepted");
    screen.press(VK_CONTROL, VK_Z);
    Ui.await("the undo", () -> !isAnnotation(DAHLIA_BED));
    shown("draft", DAHLIA_BED);
    screen.press(VK_CONTROL, VK_ENTER);
    Ui.await("the annotation, by key", () -> isAnnotation(DAHLIA_BED));
  }

  private void fillAGap() throws IOException {
    select("GARDEN_0000006");
    JTextComponent draft = shown("draft", "…");
    screen.focus(draft);
    screen.press(VK_ENTER);
    shown("refusal", "Fill each gap");
    screen.photograph("gap");
    while (Ui.get(draft::getText).contains("…")) {
      Ui.await("a selected gap", () -> "…".equals(draft.getSelectedText()));
      screen.type("hedges");
      if (Ui.get(draft::getText).contains("…")) {
        screen.press(VK_TAB);
      }
    }
    screen.press(VK_ENTER);
    Ui.await("the filled definition", () -> isAnnotation("hedges"));
  }

  private void outliveTheServer() {
    ProcessHandle first = server();
    first.destroyForcibly();
    first.onExit().join();
    select("GARDEN_0000024");
    shown("draft", "tomato plants");
    JTextComponent details = shown("details", "rose bed");
    screen.click(details, Ui.get(() -> placeOf("rose bed", details)));
    Ui.await("the linked class", () -> isAnnotation("with rose plants"));
  }

  private void changeTheProgram() throws IOException {
    setProgram("missing");
    shown("status", "pipx install");
    screen.photograph("not-installed");
    setProgram("ontodef");
    select("GARDEN_0000024");
    shown("draft", "tomato plants");
  }

  private void setProgram(String name) throws IOException {
    choose("File", "Preferences...");
    openTab("ontodef");
    screen.focus(
        Screen.await(
            "the Program field",
            JTextField.class,
            field -> "Program".equals(field.getAccessibleContext().getAccessibleName())));
    screen.press(VK_CONTROL, VK_A);
    screen.type(name);
    screen.photograph("preferences");
    choose("OK");
    Ui.await("the dialog to close", Curator::noDialog);
  }

  private void addTheView() throws IOException {
    choose("Window", "Views", "Class views", "Suggested definition");
    screen.click(Screen.await("a place for the view", JTree.class, any -> true));
    Screen.await(
        "a draft in the view",
        JTextComponent.class,
        draft -> draft.getText().contains("tomato plants") && isInTheView(draft));
    screen.photograph("view");
  }

  private static boolean isInTheView(Component part) {
    return part != null
        && (part.getClass().getSimpleName().equals("SuggestionView")
            || isInTheView(part.getParent()));
  }

  /** Clicks these buttons or menu items in turn. */
  private void choose(String... names) {
    for (String name : names) {
      screen.click(
          Screen.await(
              name,
              AbstractButton.class,
              button -> name.equals(button.getText()) && button.isEnabled()));
    }
  }

  private static void openTab(String name) {
    JTabbedPane tabs = Screen.await(name, JTabbedPane.class, pane -> pane.indexOfTab(name) >= 0);
    Ui.run(() -> tabs.setSelectedIndex(tabs.indexOfTab(name)));
  }

  private static boolean noDialog() {
    return Screen.showing(JDialog.class, any -> true).isEmpty();
  }

  private void save() {
    long before = ontology.length();
    screen.press(VK_CONTROL, VK_S);
    Ui.await("the saved file", () -> ontology.length() > before && noDialog());
  }

  private void select(String id) {
    JTree tree =
        Screen.await(
            "the class tree", JTree.class, any -> any.getRowCount() > 0 && row(any, id) >= 0);
    screen.click(tree, Ui.get(() -> visibleRow(tree, id)));
    Ui.await("the selection", () -> tree.isRowSelected(row(tree, id)));
  }

  private static Rectangle visibleRow(JTree tree, String id) {
    Rectangle bounds = tree.getRowBounds(row(tree, id));
    tree.scrollRectToVisible(bounds);
    return bounds.intersection(tree.getVisibleRect());
  }

  private static int row(JTree tree, String id) {
    for (int row = 0; row < tree.getRowCount(); row++) {
      tree.expandRow(row);
      if (tree.getPathForRow(row).getLastPathComponent().toString().contains(id)) {
        return row;
      }
    }
    return -1;
  }

  private static JTextComponent shown(String name, String text) {
    return Screen.await(
        name + " with: " + text,
        JTextComponent.class,
        part -> ("ontodef." + name).equals(part.getName()) && part.getText().contains(text));
  }

  /** Whether one of Protégé's own lists shows this text. */
  private static boolean isAnnotation(String text) {
    return Screen.showing(JList.class, list -> holds(list, text)).isPresent();
  }

  private static boolean holds(JList<?> list, String text) {
    for (int i = 0; i < list.getModel().getSize(); i++) {
      if (list.getModel().getElementAt(i).toString().contains(text)) {
        return true;
      }
    }
    return false;
  }

  private static Rectangle placeOf(String text, JTextComponent field) {
    try {
      return field.modelToView2D(field.getText().indexOf(text) + 2).getBounds();
    } catch (BadLocationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ProcessHandle server() {
    return ProcessHandle.current()
        .children()
        .filter(child -> List.of(child.info().arguments().orElse(new String[0])).contains("serve"))
        .findAny()
        .orElseThrow();
  }
}
