package org.ontodef.protege.remote;

import io.grpc.ChannelCredentials;
import io.grpc.TlsChannelCredentials;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Objects;
import org.ontodef.protege.Problem;

/**
 * The token and the CA certificate, from files or the SDK's variables: Protégé's preferences are
 * not secret.
 */
final class Credentials {
  static final String TOKEN_VARIABLE = "ONTODEF_TOKEN";
  private static final String CA_FILE_VARIABLE = "ONTODEF_CA_FILE";
  private static final int MOST_BYTES = 1 << 20;

  private Credentials() {}

  /** Empty for none. */
  static String token(String file) {
    String text =
        file.isEmpty()
            ? Objects.toString(System.getenv(TOKEN_VARIABLE), "")
            : new String(read(file), StandardCharsets.UTF_8);
    String token = text.replace("\uFEFF", "").strip();
    if (!token.matches(file.isEmpty() ? "[!-~]*" : "[!-~]+")) {
      throw Problem.lasting(
          "The token in "
              + (file.isEmpty() ? TOKEN_VARIABLE : file)
              + " must be printable ASCII with no spaces, and not empty.");
    }
    return token;
  }

  static ChannelCredentials tls(String configured) {
    String file =
        configured.isEmpty() ? Objects.toString(System.getenv(CA_FILE_VARIABLE), "") : configured;
    if (file.isEmpty()) {
      return TlsChannelCredentials.create();
    }
    byte[] roots = read(file);
    try {
      // gRPC would find this out later, and not name the file.
      CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(roots));
      return TlsChannelCredentials.newBuilder()
          .trustManager(new ByteArrayInputStream(roots))
          .build();
    } catch (CertificateException | IOException e) {
      throw Problem.lasting(file + " is not a PEM certificate.");
    }
  }

  private static byte[] read(String file) {
    try (InputStream in = new FileInputStream(new File(Program.atHome(file)))) {
      return in.readNBytes(MOST_BYTES);
    } catch (IOException e) {
      throw Problem.lasting("Cannot read " + e.getMessage() + ".");
    }
  }
}
