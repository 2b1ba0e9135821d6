package org.ontodef.protege.remote;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontodef.protege.Problem;

class SettingsTest {
  @TempDir private Path home;

  @ParameterizedTest
  @CsvSource({
    "localhost:1, false", "[::1]:1, false", "grpcs://127.0.0.1:1, true",
    "example.org:1, true", "127.0.0.1.example.org:1, true", "grpc://example.org:1, false"
  })
  void onlyLoopbackIsUnencryptedByDefault(String address, boolean tls) {
    assertEquals(tls, new Address(address).usesTls(false));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"localhost", "localhost:99999", "https://localhost:1", "a b:1", "a..b:1", "[:]:1"})
  void aBadAddressIsQuoted(String address) {
    assertTrue(
        assertThrows(Problem.class, () -> new Address(address)).getMessage().contains(address));
  }

  @Test
  void theProgramIsFoundOnThePathThenWherePipxInstalls() throws Exception {
    File byPipx = install(".local/bin");
    File onPath = install("my bin");
    assertEquals(byPipx, Program.find("", "", home.toString()));
    assertEquals(onPath, Program.find("", onPath.getParent(), home.toString()));
    String pasted = new ServerSettings("", "", "", " \"~/my bin/ontodef\" ", "").program;
    assertEquals(onPath, Program.find(pasted, "", home.toString()));
  }

  @Test
  void aBadTokenOrCertificateFileIsNamed() throws Exception {
    String file = Files.writeString(home.resolve("notes.txt"), "two words").toString();
    String missing = home.resolve("missing.txt").toString();
    assertTrue(
        assertThrows(Problem.class, () -> Credentials.token(file)).getMessage().contains(file));
    assertTrue(
        assertThrows(Problem.class, () -> Credentials.tls(file)).getMessage().contains(file));
    assertTrue(
        assertThrows(Problem.class, () -> Credentials.token(missing))
            .getMessage()
            .contains(missing));
  }

  private File install(String folder) throws Exception {
    File program =
        Files.createFile(Files.createDirectories(home.resolve(folder)).resolve("ontodef")).toFile();
    assertTrue(program.setExecutable(true));
    return program;
  }
}
