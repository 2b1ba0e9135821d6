package org.ontodef.protege.ui;

import java.awt.Font;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.UIManager;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultHighlighter;
import javax.swing.text.Highlighter;
import org.ontodef.protege.session.Sheet;

/**
 * The suggestion, edited in place. It is grey until the curator changes it, and Tab selects the
 * next gap.
 */
final class DraftField extends JTextArea {
  private static final Highlighter.HighlightPainter GAP_PAINTER =
      new DefaultHighlighter.DefaultHighlightPainter(Look.GAP);

  DraftField() {
    setName("ontodef.draft");
    getAccessibleContext().setAccessibleName("Suggested definition");
    setLineWrap(true);
    setWrapStyleWord(true);
    Look.bind(
        this,
        WHEN_FOCUSED,
        KeyStroke.getKeyStroke("TAB"),
        () -> {
          if (!selectGap(getText().indexOf(Sheet.GAP, getSelectionEnd()))
              && !selectFirstGapElsewhere()) {
            transferFocus();
          }
        });
    Look.bind(
        this,
        WHEN_FOCUSED,
        KeyStroke.getKeyStroke("shift TAB"),
        () -> {
          if (!selectGap(getText().lastIndexOf(Sheet.GAP, getSelectionStart() - 1))) {
            transferFocusBackward();
          }
        });
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            int caret = getCaretPosition();
            int gap = getText().indexOf(Sheet.GAP, caret - 1);
            if (event.getClickCount() == 1 && gap <= caret) {
              selectGap(gap);
            }
          }
        });
  }

  void restyle(boolean edited) {
    setForeground(edited ? UIManager.getColor("TextArea.foreground") : Look.GREY);
    setFont(UIManager.getFont("Label.font").deriveFont(edited ? Font.PLAIN : Font.ITALIC));
    for (Highlighter.Highlight mark : getHighlighter().getHighlights()) {
      if (mark.getPainter() == GAP_PAINTER) {
        getHighlighter().removeHighlight(mark);
      }
    }
    String text = getText();
    try {
      for (int gap = text.indexOf(Sheet.GAP); gap >= 0; gap = text.indexOf(Sheet.GAP, gap + 1)) {
        getHighlighter().addHighlight(gap, gap + 1, GAP_PAINTER);
      }
    } catch (BadLocationException e) {
      throw new IllegalStateException(e);
    }
  }

  void selectFirstGap() {
    selectGap(getText().indexOf(Sheet.GAP));
  }

  /**
   * From the end of the text Tab goes round to the first gap, but from the last gap it leaves the
   * field.
   */
  private boolean selectFirstGapElsewhere() {
    return getSelectedText() == null && selectGap(getText().indexOf(Sheet.GAP));
  }

  private boolean selectGap(int at) {
    if (at >= 0) {
      select(at, at + 1);
    }
    return at >= 0;
  }
}
