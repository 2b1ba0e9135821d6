package org.ontodef.protege.host;

import java.util.ArrayList;
import java.util.List;
import org.ontodef.protege.remote.Connection;

/**
 * One server for all of Protégé's windows, from the first one's opening to the last one's closing.
 */
final class SharedServer {
  private static final List<OntodefHook> WINDOWS = new ArrayList<>();
  private static Connection connection;

  private SharedServer() {}

  static synchronized void join(OntodefHook window) {
    WINDOWS.add(window);
  }

  static synchronized void leave(OntodefHook window) {
    WINDOWS.remove(window);
    if (WINDOWS.isEmpty()) {
      disconnect();
    }
  }

  static synchronized Connection connection() {
    if (connection == null) {
      connection = new Connection(StoredSettings.read());
    }
    return connection;
  }

  static synchronized void settingsChanged() {
    disconnect();
    WINDOWS.forEach(OntodefHook::open);
  }

  private static void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }
}
