package org.ontodef.protege.ui;

import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import javax.swing.text.JTextComponent;
import javax.swing.undo.UndoManager;

/** The keys that differ between platforms. */
final class Keys {
  private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");
  private static final int MENU = MAC ? InputEvent.META_DOWN_MASK : InputEvent.CTRL_DOWN_MASK;

  static final KeyStroke ACCEPT = KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, MENU);
  static final String ACCEPT_NAME = MAC ? "Cmd+Enter" : "Ctrl+Enter";

  private Keys() {}

  /** Without its own undo, that key in a field would take back the last edit to the ontology. */
  static UndoManager undoIn(JTextComponent field) {
    UndoManager history = new UndoManager();
    field.getDocument().addUndoableEditListener(history);
    Look.bind(
        field,
        JComponent.WHEN_FOCUSED,
        KeyStroke.getKeyStroke(KeyEvent.VK_Z, MENU),
        () -> {
          if (history.canUndo()) {
            history.undo();
          }
        });
    Look.bind(
        field,
        JComponent.WHEN_FOCUSED,
        KeyStroke.getKeyStroke(KeyEvent.VK_Z, MENU | InputEvent.SHIFT_DOWN_MASK),
        () -> {
          if (history.canRedo()) {
            history.redo();
          }
        });
    return history;
  }
}
