package org.ontodef.protege.session;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.ontodef.protege.Problem;

/** Reads the sources that a curator types or pastes beside a definition. */
final class References {
  private static final String PREFIX = "[A-Za-z][\\w.-]*:";
  private static final String BARE_DOI = "10\\.\\d{4,9}/";
  private static final Pattern ID = Pattern.compile(PREFIX + "\\S+");
  private static final Pattern NAMED =
      Pattern.compile("(?i)\\b(PMID|DOI|ISBN|ORCID)(?: ?: ?| )(?=\\d)");
  // A DOI or a web address may hold a comma or a semicolon, so those separate only where another id
  // begins.
  private static final Pattern SEPARATOR =
      Pattern.compile("\\||[,; ]+(?=" + PREFIX + "\\S|" + BARE_DOI + ")");

  private References() {}

  /** With `idsOnly`, for an ontology that cites with xrefs, a citation in words is refused. */
  static List<String> parse(String typed, boolean idsOnly) {
    // An OBO file lists them in brackets.
    String listed = Sheet.oneLine(typed).replaceFirst("^\\[([^\\]]*)]$", "$1");
    String text = NAMED.matcher(listed).replaceAll(match -> prefix(match.group(1)));
    List<String> references = new ArrayList<>();
    for (String part : SEPARATOR.split(text)) {
      String reference =
          part.replaceAll("^[,; ]+|[,; ]+$", "")
              .replaceFirst("^" + BARE_DOI, "DOI:$0")
              .replaceFirst("^(PMID:\\d+)\\.$", "$1");
      if (reference.isEmpty()) {
        continue;
      }
      if (reference.matches("(?i)[\\d,; ]+|PMID:(?!\\d+$).*")
          || (idsOnly && !ID.matcher(reference).matches())) {
        throw Problem.lasting(
            "\""
                + reference
                + "\" is not one id. Write each source like PMID:123 or DOI:10.1000/abc.");
      }
      references.add(reference);
    }
    return references;
  }

  /** Ontologies write both "doi" and "DOI", but only "PMID". */
  private static String prefix(String typed) {
    return (typed.equalsIgnoreCase("PMID") ? "PMID" : typed) + ":";
  }
}
