package org.ontodef.protege.support;

import org.ontodef.protege.remote.Connection;
import org.ontodef.protege.remote.ServerSettings;

/** Real servers. They end with this JVM. */
public final class Servers {
  /** Started at first use, as in Protégé. */
  public static final Connection SHARED = local("");

  private Servers() {}

  public static Connection local(String program) {
    return new Connection(new ServerSettings("", "", "", program, ""));
  }
}
