package org.ontodef.protege.remote;

import java.util.List;

/** Which server to use. An empty string leaves a setting at its default. */
public final class ServerSettings {
  public final String address;
  public final String caFile;
  public final String tokenFile;
  public final String program;
  public final String model;

  /** With no address, `program` is started with `model`. */
  public ServerSettings(
      String address, String caFile, String tokenFile, String program, String model) {
    this.address = unquoted(address);
    this.caFile = unquoted(caFile);
    this.tokenFile = unquoted(tokenFile);
    this.program = unquoted(program);
    this.model = unquoted(model);
  }

  /** Windows' "Copy as path" adds quotes. */
  private static String unquoted(String value) {
    return value.strip().replaceFirst("^\"(.*)\"$", "$1");
  }

  private List<String> values() {
    return List.of(address, caFile, tokenFile, program, model);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ServerSettings && values().equals(((ServerSettings) other).values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }
}
