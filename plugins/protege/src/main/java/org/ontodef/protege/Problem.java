package org.ontodef.protege;

/** Something that went wrong, worded for the curator. */
public final class Problem extends RuntimeException {
  private final boolean passing;

  private Problem(String message, boolean passing, Throwable cause) {
    super(message, cause);
    this.passing = passing;
  }

  /** One that stays until the curator changes something. */
  public static Problem lasting(String message) {
    return new Problem(message, false, null);
  }

  /** One that may go away by itself, so the call is worth repeating. */
  public static Problem passing(String message, Throwable cause) {
    return new Problem(message, true, cause);
  }

  public boolean isPassing() {
    return passing;
  }
}
