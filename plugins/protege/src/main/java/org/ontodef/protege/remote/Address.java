package org.ontodef.protege.remote;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ontodef.protege.Problem;

/** HOST:PORT, read as the SDK reads it. */
final class Address {
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(?<scheme>grpcs?)://)?(?<authority>\\[(?<v6>[0-9A-Fa-f:.]+)]|(?<host>[A-Za-z0-9.-]+))"
              + ":(?<port>\\d{1,5})/?");
  private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|::1");

  final String host;
  final int port;
  private final String scheme;

  Address(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()
        || Integer.parseInt(parts.group("port")) > 65535
        || !isAuthority(parts.group("authority"))) {
      throw Problem.lasting(
          "The server's address must be HOST:PORT, such as 127.0.0.1:7327, not \"" + text + "\".");
    }
    scheme = parts.group("scheme");
    host = parts.group("host") == null ? parts.group("v6") : parts.group("host");
    port = Integer.parseInt(parts.group("port"));
  }

  /** gRPC would refuse it later, with no word for the curator. */
  private static boolean isAuthority(String host) {
    try {
      return new URI("//" + host).getHost() != null;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  /** Nothing leaves the machine unencrypted unless the address asks for that with grpc://. */
  boolean usesTls(boolean hasCaFile) {
    return scheme == null ? hasCaFile || !LOOPBACK.matcher(host).matches() : scheme.equals("grpcs");
  }
}
