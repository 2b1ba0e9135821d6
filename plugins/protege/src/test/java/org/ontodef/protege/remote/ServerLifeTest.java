package org.ontodef.protege.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ontodef.protege.support.Ontologies.BILLHOOK;
import static org.ontodef.protege.support.Ontologies.TOMATO_BED;
import static org.ontodef.protege.support.Ontologies.TOMATO_BED_TEXT;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontodef.protege.support.Desk;
import org.ontodef.protege.support.Ontologies;
import org.ontodef.protege.support.Servers;
import org.ontodef.protege.support.Ui;

class ServerLifeTest {
  @TempDir private Path folder;

  @Test
  void aMissingProgramSaysHowToInstallIt() throws Exception {
    try (Connection connection = Servers.local(folder.resolve("ontodef").toString());
        Desk desk = garden(connection)) {
      desk.awaitStatus("pipx install");
    }
  }

  @Test
  void aServerThatCannotStartSaysWhy() throws Exception {
    String model = folder.resolve("no-such-model").toString();
    try (Connection connection = new Connection(new ServerSettings("", "", "", "", model));
        Desk desk = garden(connection)) {
      desk.awaitStatus("ontodef did not start.");
      assertTrue(Ui.get(desk.session::status).contains("no-such-model"));
    }
  }

  @Test
  void aLocalServerIsStartedAgainAndEndsWithItsConnection() throws Exception {
    Set<ProcessHandle> others = ProcessHandle.current().children().collect(Collectors.toSet());
    ProcessHandle second;
    try (Connection connection = Servers.local("");
        Desk desk = garden(connection)) {
      desk.look(BILLHOOK);
      desk.add(
          "SubClassOf(:new obo:GARDEN_0000020)", "AnnotationAssertion(rdfs:label :new 'iris bed')");
      desk.look(TOMATO_BED);
      ProcessHandle first = childBesides(others);
      first.destroyForcibly();
      first.onExit().get(1, TimeUnit.MINUTES);

      desk.look(Ontologies.EX + "new");
      assertEquals("A garden bed that is planted mainly with iris plants.", desk.text());
      second = childBesides(others);
    }
    second.onExit().get(1, TimeUnit.MINUTES);
  }

  @Test
  void aConfiguredServerNeedsTrustAndATokenAndMayRestart() throws Exception {
    makeCertificate();
    Files.writeString(folder.resolve("token"), "right");
    Path token = Files.writeString(folder.resolve("my token"), "wrong");
    Process server = serve("0");
    try {
      String address = addressOf(server);
      try (Connection untrusting =
              new Connection(new ServerSettings("grpcs://" + address, "", "", "", ""));
          Desk desk = garden(untrusting)) {
        desk.awaitStatus("was not trusted");
      }
      String ca = folder.resolve("cert.pem").toString();
      try (Connection connection =
              new Connection(new ServerSettings(address, ca, token.toString(), "", ""));
          Desk desk = garden(connection)) {
        desk.awaitStatus("needs a valid token");
        Files.writeString(token, "\uFEFFright\r\n");
        desk.look(BILLHOOK);

        server.destroyForcibly().waitFor();
        assertEquals("", desk.accept("A cutting tool that has a hooked blade.", ""));
        Ui.run(() -> desk.session.select(TOMATO_BED));
        desk.awaitStatus("is not answering");
        server = serve(address.split(":")[1]);
        desk.awaitDraft(TOMATO_BED_TEXT);
        Ui.await("the status to clear", () -> desk.session.status().isEmpty());
      }
    } finally {
      server.destroyForcibly();
    }
  }

  private static Desk garden(Connection connection) throws Exception {
    return new Desk(Ontologies.load(Ontologies.GARDEN), connection);
  }

  private static ProcessHandle childBesides(Set<ProcessHandle> others) {
    return ProcessHandle.current()
        .children()
        .filter(child -> !others.contains(child))
        .findAny()
        .orElseThrow();
  }

  private void makeCertificate() throws Exception {
    Process openssl =
        start(
            "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem"
                + " -subj /CN=test -addext subjectAltName=IP:127.0.0.1");
    assertEquals(0, openssl.waitFor());
  }

  private Process serve(String port) throws IOException {
    return start(
        "ontodef serve --exit-with-stdin --tls-cert cert.pem --tls-key key.pem --token-file token --port "
            + port);
  }

  private Process start(String command) throws IOException {
    return new ProcessBuilder(command.split(" "))
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private static String addressOf(Process server) throws IOException {
    return new BufferedReader(new InputStreamReader(server.getInputStream(), UTF_8))
        .readLine()
        .replace("Listening on ", "");
  }
}
